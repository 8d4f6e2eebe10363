//! An analysed game for people: the verdict, the costliest plays, the mars, and then each turn.

use super::data::grade_key;
use crate::analysis::{Grade, MarsStory, Performance, Review, TurnReview};
use crate::evaluator::Chances;
use crate::replay::{FindingKind, Game};
use crate::report::board::{Board, Marked};
use crate::report::document::{Block, Builder, Graph};
use crate::report::finding::{Notation, outcome, wording};
use crate::report::labels::{capital, game_place, game_title, who};
use crate::report::moves::chance_cells;
use crate::report::plain::brief;
use crate::report::words::{Language, say};
use crate::rules::Side;

const COSTLIEST: usize = 3;
/// Smaller differences between the sides are within the model's noise.
const LEVEL_PLAY: f64 = 0.001;
const LEVEL_LUCK: f64 = 0.1;

fn performance(name: String, total: &Performance, language: Language) -> Vec<String> {
    let (mistakes, blunders) = (
        language.count(total.mistakes),
        language.count(total.blunders),
    );
    vec![
        name,
        language.decimal(total.error_rate(), 4),
        mistakes,
        blunders,
        language.signed(total.luck, 2),
    ]
}

struct Story<'r, 'a> {
    game: &'r Game<'a>,
    review: &'r Review<'a>,
    page: Builder,
}

/// `all_turns` adds the table of every turn.
pub(crate) fn game<'a>(
    game: &Game<'a>,
    review: &Review<'a>,
    all_turns: bool,
    language: Language,
) -> Vec<Block> {
    let mut story = Story {
        game,
        review,
        page: Builder::new(language, None),
    };
    story
        .page
        .blocks
        .push(Block::Heading(capital(&game_title(game, language))));
    story.page.text(game_place(game));
    if review.turns.is_empty() {
        story.page.text(say!(language, "analysis-no-turns"));
        story.faults();
        return story.page.blocks;
    }
    story.verdict();
    story.faults();
    story.graph();
    story.costliest();
    game.judged
        .result
        .and_then(|result| MarsStory::of(review, result))
        .into_iter()
        .for_each(|mars| story.mars(&mars));
    if all_turns {
        story.turns();
    }
    story.page.blocks
}

/// The table by player, over many games.
pub(crate) fn players(standings: &[(String, Performance)], language: Language) -> Vec<Block> {
    let mut page = Builder::new(language, None);
    page.heading("heading-players");
    page.list(
        &[
            "player",
            "games",
            "error-rate",
            "mistakes",
            "blunders",
            "luck",
        ],
        1,
        standings,
        |(name, total)| {
            let mut row = performance(brief(name, 40).into(), total, language);
            row.insert(1, language.count(total.games));
            row
        },
    );
    page.blocks
}

impl Story<'_, '_> {
    fn who(&self, side: Side) -> String {
        who(side, self.game.player(side), self.page.language)
    }

    /// The move that was made, and the best one.
    fn moves(&self, review: &TurnReview) -> [String; 2] {
        let notation = Notation {
            language: self.page.language,
            numbering: self.game.judged.numbering[review.turn.side],
        };
        [
            notation.steps(&review.turn.steps),
            notation.steps(&review.best.play.steps),
        ]
    }

    fn verdict(&mut self) {
        let (language, sides) = (self.page.language, &self.review.sides);
        let leader = |lead: f64, level: f64| {
            (lead.abs() >= level).then_some(if lead > 0.0 { Side::White } else { Side::Black })
        };
        let better = leader(
            sides[Side::Black].error_rate() - sides[Side::White].error_rate(),
            LEVEL_PLAY,
        );
        let luckier = leader(
            sides[Side::White].luck - sides[Side::Black].luck,
            LEVEL_LUCK,
        );
        let sentences = [
            self.game.judged.result.map_or_else(
                || say!(language, "analysis-no-result"),
                |result| capital(&outcome(result, language)) + ".",
            ),
            better.map_or_else(
                || say!(language, "analysis-level-play"),
                |side| say!(language, "analysis-better", who = self.who(side)),
            ),
            luckier.map_or_else(
                || say!(language, "analysis-level-luck"),
                |side| say!(language, "analysis-luckier", who = self.who(side)),
            ),
        ];
        self.page.lead(sentences.join(" "));
        let rows = Side::BOTH.map(|side| performance(self.who(side), &sides[side], language));
        self.page.table(
            &["side", "error-rate", "mistakes", "blunders", "luck"],
            1,
            rows.into(),
        );
    }

    fn faults(&mut self) {
        let (language, judged) = (self.page.language, self.game.judged);
        for finding in judged.findings.iter().filter(|finding| finding.is_error()) {
            let message = wording(finding, self.game, language, judged.numbering).message;
            let is_move = matches!(finding.kind, FindingKind::Move { .. });
            let id = if is_move {
                "analysis-illegal"
            } else {
                "analysis-fault"
            };
            self.page.text(say!(
                language,
                id,
                turn = finding.turn.unwrap_or(0),
                code = finding.code().name(),
                message = message
            ));
        }
        if judged.stopped && judged.turns > 0 {
            self.page
                .text(say!(language, "analysis-stopped", turn = judged.turns));
        }
    }

    fn graph(&mut self) {
        let (language, turns) = (self.page.language, &self.review.turns);
        let start = turns[0].seen_by(Side::White, turns[0].before_roll);
        let chances = || {
            std::iter::once(start).chain(
                turns
                    .iter()
                    .filter_map(|turn| Some(turn.seen_by(Side::White, turn.played?))),
            )
        };
        let line =
            |id, part: fn(Chances) -> f32| (say!(language, id), chances().map(part).collect());
        self.page.blocks.push(Block::Graph(Graph {
            lines: [
                line("graph-win", |all| all.win),
                line("graph-mars", |all| all.win_mars),
                line("graph-marsed", |all| all.lose_mars),
            ],
            axis: say!(language, "graph-axis"),
            marks: self
                .review
                .costliest(COSTLIEST)
                .iter()
                .map(|review| review.turn.number as usize)
                .collect(),
        }));
    }

    fn costliest(&mut self) {
        let language = self.page.language;
        for review in self.review.costliest(COSTLIEST) {
            let (turn, [made, best]) = (&review.turn, self.moves(review));
            let loss = language.decimal(review.loss().unwrap_or(0.0).into(), 3);
            let title = say!(
                language,
                "analysis-costly",
                turn = turn.number,
                who = self.who(turn.side),
                dice = turn.dice.to_string(),
                loss = loss,
                grade = grade_key(review.grade)
            );
            let marked = Marked {
                side: turn.side,
                dice: turn.dice,
                steps: review.best.play.steps.to_vec(),
                made: false,
            };
            let board = Board {
                marked: Some(marked),
                ..Board::new(self.game, turn.before, turn.side, language)
            };
            self.page
                .blocks
                .extend([Block::Subheading(title), Block::Board(Box::new(board))]);
            let row = |id, play, chances| {
                std::iter::once(say!(language, id, play = play))
                    .chain(chance_cells(chances, language))
                    .collect()
            };
            let rows = vec![
                row("analysis-played", made, review.played.unwrap_or_default()),
                row("analysis-best", best, review.best.chances),
            ];
            self.page
                .table(&["play", "equity", "win", "win-mars", "lose-mars"], 1, rows);
        }
    }

    fn mars(&mut self, mars: &MarsStory) {
        let language = self.page.language;
        let percent = |share: f32| language.percent(share.into(), 0);
        self.page.subheading(if mars.suffered {
            "analysis-mars-suffered"
        } else {
            "analysis-mars-slipped"
        });
        let id = if mars.suffered {
            "analysis-mars-rose"
        } else {
            "analysis-mars-fell"
        };
        self.page.text(say!(
            language,
            id,
            who = self.who(mars.side),
            from = percent(mars.from),
            to = percent(mars.to),
            turn = mars.since_turn
        ));
        let plays = |side: Side| say!(language, "analysis-plays-of", side = side.key());
        let parts = [
            (say!(language, "analysis-dice"), mars.dice),
            (plays(mars.side), mars.own_plays),
            (plays(mars.side.opponent()), mars.opponent_plays),
            (say!(language, "analysis-other"), mars.other),
        ];
        self.page.table(
            &["cause", "swing"],
            1,
            parts
                .map(|(cause, swing)| vec![cause, language.signed(100.0 * f64::from(swing), 1)])
                .into(),
        );
        let text = mars.costliest.map(|(review, best_chance, chance)| {
            let ([made, best], [best_chance, chance]) = (
                self.moves(review),
                [best_chance, chance].map(|share| language.percent(share.into(), 1)),
            );
            say!(
                language,
                "analysis-mars-play",
                turn = review.turn.number,
                dice = review.turn.dice.to_string(),
                made = made,
                chance = chance,
                best = best,
                best_chance = best_chance
            )
        });
        self.page.text(
            text.unwrap_or_else(|| {
                say!(language, "analysis-mars-blameless", side = mars.side.key())
            }),
        );
    }

    fn turns(&mut self) {
        let language = self.page.language;
        let row = |review: &TurnReview| {
            let (turn, [made, best]) = (&review.turn, self.moves(review));
            let mark = match review.grade {
                Grade::Mistake => " ?",
                Grade::Blunder => " ??",
                _ => "",
            };
            let loss = review.loss().filter(|&loss| loss >= 0.0005);
            let best = if review.grade == Grade::Illegal {
                say!(language, "analysis-not-rated")
            } else {
                loss.map_or(String::new(), |_| best)
            };
            vec![
                format!(
                    // With a hyphen, a narrow column would break the dice in two.
                    "{}. {} {}:{}",
                    turn.number,
                    say!(language, "initial", side = turn.side.key()),
                    turn.dice.0.pips(),
                    turn.dice.1.pips()
                ),
                made + mark,
                best,
                loss.map_or(String::new(), |loss| language.decimal(loss.into(), 3)),
                language.signed(review.luck().into(), 2),
                review.played.map_or(String::new(), |played| {
                    language.percent(review.seen_by(Side::White, played).win.into(), 0)
                }),
            ]
        };
        let rows = self.review.turns.iter().map(row).collect();
        self.page.subheading("analysis-turns");
        self.page.table(
            &["turn", "play", "best", "loss", "luck", "white-wins"],
            3,
            rows,
        );
    }
}
