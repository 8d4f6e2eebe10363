//! An analysed game for people: the verdict, the costliest plays, the mars, and then each turn.

use super::costly::CostlyPlay;
use super::cube::cube_sentences;
use super::{performance, turn_by_turn};
use crate::analysis::{CubeMove, MarsStory, Performance, Review, TurnReview, is_cube_misused};
use crate::evaluator::Chances;
use crate::replay::{FindingKind, Game};
use crate::report::document::{ChancesGraph, Curve, ReportBlock, ReportBuilder};
use crate::report::labels::{
    capital, game_place, game_title, match_after, match_before, result_sentence, who,
};
use crate::report::viewer::{self, Shown};
use crate::rules::Side;
use crate::words::finding::{Notation, wording};
use crate::words::{Language, say};

/// How many of the costliest plays get a board.
const COSTLIEST: usize = 3;
/// A smaller difference between the sides' error rates is within the model's noise.
const LEVEL_PLAY: f64 = 0.001;
/// A smaller difference between the sides' luck is within the model's noise.
const LEVEL_LUCK: f64 = 0.1;

/// What a report has beside the main points.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extras {
    Nothing,
    TableOfTurns,
    Viewer,
}

/// The report on one game.
pub(crate) fn game<'a>(
    shown: &'a Shown,
    review: &Review<'a>,
    detail: Extras,
    language: Language,
) -> Vec<ReportBlock> {
    let game = &shown.game();
    let story = Story {
        game,
        review,
        language,
    };
    let mut page = ReportBuilder::new(language, None);
    if detail == Extras::Viewer {
        page.blocks = viewer::introduction(game, language);
    } else {
        page.push(ReportBlock::Heading(capital(&game_title(game, language))));
        page.text(game_place(game));
        page.blocks
            .extend(match_before(game, language).map(ReportBlock::Text));
    }
    if review.turns.is_empty() {
        if let Some(result) = game.judged.result {
            page.lead(result_sentence(result, language));
        }
        page.text(say!(language, "analysis-no-turns"));
        story.cube(&mut page);
        story.errors(&mut page);
        return page.blocks;
    }
    story.verdict(&mut page);
    story.errors(&mut page);
    if detail == Extras::Viewer {
        let viewer = turn_by_turn::viewer(shown, review, story.graph(), language);
        page.push(ReportBlock::Markup(viewer::markup(&viewer)));
    }
    story.cube(&mut page);
    for costly in review.costliest(COSTLIEST) {
        let costly = CostlyPlay::of(game, costly, review.is_plain, language);
        page.push(ReportBlock::Subheading(costly.title.clone()));
        page.blocks.extend(costly.into_blocks());
    }
    if let Some(result) = game.judged.result
        && let Some(mars) = MarsStory::of(review, result)
    {
        story.mars(&mut page, &mars);
    }
    if detail == Extras::TableOfTurns {
        page.subheading("analysis-turns");
        let row = |turn| turn_by_turn::row(game, turn, language);
        let rows = review.turns.iter().map(row).collect();
        page.table(&turn_by_turn::COLUMNS, 3, rows);
    }
    page.blocks
}

/// Over its plays and its decisions about the cube together.
fn mean_loss(total: &Performance) -> f64 {
    (total.plays.loss + total.cube.loss) / (total.plays.count + total.cube.count).max(1) as f64
}

/// The side that is ahead by at least `level`, where a positive `lead` is White's.
fn leader(lead: f64, level: f64) -> Option<Side> {
    if lead >= level {
        Some(Side::White)
    } else if lead <= -level {
        Some(Side::Black)
    } else {
        None
    }
}

/// All that the parts of a game's report are made from.
struct Story<'r, 'a> {
    game: &'r Game<'a>,
    review: &'r Review<'a>,
    language: Language,
}

impl Story<'_, '_> {
    fn who(&self, side: Side) -> String {
        who(side, self.game.player(side), self.language)
    }

    fn made_move(&self, review: &TurnReview) -> String {
        Notation::of(self.game, review.turn.side, self.language).steps(&review.turn.steps)
    }

    fn best_move(&self, review: &TurnReview) -> String {
        Notation::of(self.game, review.turn.side, self.language).steps(&review.best.play.steps)
    }

    /// Who won, who played better and who was luckier, and the figures behind that.
    fn verdict(&self, page: &mut ReportBuilder) {
        let language = self.language;
        let white = &self.review.sides[Side::White];
        let black = &self.review.sides[Side::Black];
        let result = match self.game.judged.result {
            Some(result) => result_sentence(result, language),
            None => say!(language, "analysis-no-result"),
        };
        let play = match leader(mean_loss(black) - mean_loss(white), LEVEL_PLAY) {
            Some(side) => say!(language, "analysis-better", who = self.who(side)),
            None => say!(language, "analysis-level-play"),
        };
        let luck = match leader(white.luck - black.luck, LEVEL_LUCK) {
            Some(side) => say!(language, "analysis-luckier", who = self.who(side)),
            None => say!(language, "analysis-level-luck"),
        };
        let mut sentences = vec![result];
        sentences.extend(match_after(self.game, language));
        sentences.extend([play, luck]);
        page.lead(sentences.join(" "));

        let row = |side| performance::side_row(self.who(side), &self.review.sides[side], language);
        page.table(&performance::SIDE_COLUMNS, 1, Side::BOTH.map(row).into());
        if !self.review.is_plain {
            page.text(say!(language, "moves-value"));
        }
    }

    /// The referee's errors, and the turn at which judging stopped, if it did.
    fn errors(&self, page: &mut ReportBuilder) {
        let language = self.language;
        let judged = self.game.judged;
        for finding in judged
            .listed_findings()
            .filter(|finding| finding.is_error())
        {
            let id = match finding.kind {
                FindingKind::Move { .. } => "analysis-illegal",
                _ => "analysis-fault",
            };
            let message = wording(finding, self.game, language, judged.numbering).message;
            page.text(say!(
                language,
                id,
                turn = finding.turn.unwrap_or(0),
                code = finding.code().name(),
                message = message
            ));
        }
        if judged.stopped && judged.turns > 0 {
            page.text(say!(language, "analysis-stopped", turn = judged.turns));
        }
    }

    fn graph(&self) -> ChancesGraph {
        let history = self.review.history(Side::White);
        let curve = |name, part: fn(&Chances) -> f32| Curve {
            name,
            chances: history.iter().map(|(_, all)| part(all)).collect(),
        };
        let costliest = self.review.costliest(COSTLIEST);
        ChancesGraph {
            win: curve(say!(self.language, "graph-win"), |all| all.win),
            win_mars: curve(say!(self.language, "graph-mars"), |all| all.win_mars),
            lose_mars: curve(say!(self.language, "graph-marsed"), |all| all.lose_mars),
            axis: say!(self.language, "graph-axis"),
            marks: costliest
                .iter()
                .map(|costly| costly.turn.number as usize)
                .collect(),
        }
    }

    /// How the chance of a mars rose or fell, and how much of that was the dice and how much each side's play.
    fn mars(&self, page: &mut ReportBuilder, mars: &MarsStory) {
        let language = self.language;
        let who = self.who(mars.side);
        let from = language.percent(mars.from.into(), 0);
        let to = language.percent(mars.to.into(), 0);
        let id = if mars.suffered {
            page.subheading("analysis-mars-suffered");
            "analysis-mars-rose"
        } else {
            page.subheading("analysis-mars-slipped");
            "analysis-mars-fell"
        };
        page.text(say!(
            language,
            id,
            who = who,
            from = from,
            to = to,
            turn = mars.since_turn
        ));

        let plays_of = |side: Side| say!(language, "analysis-plays-of", side = side.key());
        let row = |cause, swing: f32| vec![cause, language.signed(100.0 * f64::from(swing), 1)];
        let rows = vec![
            row(say!(language, "analysis-dice"), mars.dice),
            row(plays_of(mars.side), mars.own_plays),
            row(plays_of(mars.side.opponent()), mars.opponent_plays),
            row(say!(language, "analysis-other"), mars.other),
        ];
        page.table(&["cause", "swing"], 1, rows);
        page.text(self.mars_blame(mars));
    }

    /// Names the play that did the side most harm, or says that none did any.
    fn mars_blame(&self, mars: &MarsStory) -> String {
        let language = self.language;
        let Some((review, best_chance, chance)) = mars.costliest else {
            return say!(language, "analysis-mars-blameless", side = mars.side.key());
        };
        say!(
            language,
            "analysis-mars-play",
            turn = review.turn.number,
            dice = review.turn.dice.to_string(),
            made = self.made_move(review),
            chance = language.percent(chance.into(), 1),
            best = self.best_move(review),
            best_chance = language.percent(best_chance.into(), 1)
        )
    }

    /// Each side's sums, and then every double, answer, and missed double that is marked.
    fn cube(&self, page: &mut ReportBuilder) {
        let language = self.language;
        if is_cube_misused(self.game) {
            page.text(say!(language, "analysis-cube-misused"));
        }
        if self.review.cube.is_empty() {
            return;
        }
        if let [only] = &self.review.cube[..]
            && matches!(only.made, CubeMove::Resign { .. })
        {
            page.subheading("analysis-resignation");
        } else {
            self.cube_sums(page);
        }
        for (_, sentence) in cube_sentences(self.game, &self.review.cube, language) {
            page.text(sentence);
        }
    }

    fn cube_sums(&self, page: &mut ReportBuilder) {
        let language = self.language;
        page.subheading("analysis-cube");
        let row = |side| performance::cube_row(self.who(side), &self.review.sides[side], language);
        let columns = performance::cube_columns("side");
        page.table(&columns, 1, Side::BOTH.map(row).into());
    }
}
