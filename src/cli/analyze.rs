//! `nardy analyze`.

use std::mem::take;

use clap::ValueEnum;

use super::analyze_mistakes::Study;
use super::analyze_turn::TurnQuestion;
use super::error::{CommandError, Done};
use super::filters::Filters;
use super::inputs::{Inputs, run_games};
use super::options::{DepthArg, dialect};
use super::rollouts::Rollouts;
use super::session::Session;
use crate::analysis::{Performance, PlayerReview, PlayerReviews, Review, Scrutiny};
use crate::evaluator::Depth;
use crate::mend::Applying;
use crate::pipeline::{FULL_BATCH_BYTES, Flush, Plan};
use crate::replay::Game;
use crate::report::analysis::{
    self, AnalysisLine, Extras, KeptMistake, MistakesDocument, TURN_COLUMNS,
};
use crate::report::csv::Dialect;
use crate::report::document::{ReportBlock, html, text};
use crate::report::json::{self, CheckWriter};
use crate::report::style::OutputStyle;
use crate::report::viewer::{GameSection, Shown, ViewerPage};
use crate::rules::{BySide, Side};
use crate::stats::{CountingRules, Tally, bias};
use crate::words::{Language, say};

/// A game takes thousands of times longer to analyse than to read, so small blocks share the work out evenly.
const BLOCK_BYTES: usize = 8 << 10;
const USUAL_MISTAKES: u32 = 10;

/// Estimate how well each side played, and how lucky it was
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy analyze game.txt
  nardy analyze club.txt --game 3 --depth 2 --format html -o game.html
  nardy analyze game.txt --turn 31 --rollout 500
  nardy analyze season/ --summary
  nardy analyze season/ --focus north --mistakes 20 --format html -o problems.html
  nardy analyze season/ --format jsonl | jq .sides.white.error_rate")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How to write the report
    #[arg(short, long, default_value = "text")]
    format: Format,
    /// 1 rates the position after each play; 2 also looks at every reply, and is slower [default: 1, and deeper before a play is marked]
    #[arg(long)]
    depth: Option<DepthArg>,
    /// List the candidates of turn N
    #[arg(long, value_name = "N", conflicts_with_all = ["turns", "summary"])]
    turn: Option<u32>,
    #[command(flatten)]
    rollouts: Rollouts,
    /// List every turn in text too, as HTML and JSON always do
    #[arg(long)]
    turns: bool,
    /// Only the table by player, in any format but jsonl
    #[arg(long, conflicts_with = "turns")]
    summary: bool,
    /// List the N costliest plays in all the games. As HTML they are problems to solve [default with --focus: 10]
    #[arg(long, value_name = "N", conflicts_with_all = ["turn", "turns", "summary"], value_parser = clap::value_parser!(u32).range(1..))]
    mistakes: Option<u32>,
    /// List only this player's costliest plays
    #[arg(long, value_name = "NAME", conflicts_with_all = ["turn", "turns", "summary"])]
    focus: Option<String>,
    /// Write CSV for a Russian Excel: BOM, semicolons, decimal comma
    #[arg(long)]
    excel: bool,
    /// Use the mends that `nardy fix` proves, and change no file
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    filters: Filters,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Jsonl,
    Json,
    Csv,
    Html,
}

/// What a worker makes of some games.
#[derive(Default)]
struct AnalysedBatch {
    out: Vec<u8>,
    sections: Vec<GameSection>,
    /// It tells whether the games were picked by their results.
    tally: Tally,
    /// The games that count in the table by player.
    games: Vec<BySide<Participant>>,
}

/// How one player did in one game.
struct Participant {
    name: String,
    performance: Performance,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let language = session.language;
        let dialect = dialect(self.excel, self.format == Format::Csv, language)?;
        if self.rollouts.rollout.is_some() && self.turn.is_none() {
            return Err(CommandError::Usage(say!(language, "usage-rollout")));
        }
        if self.turn.is_some() && matches!(self.format, Format::Csv | Format::Html) {
            return Err(CommandError::Usage(say!(language, "usage-turn-format")));
        }
        let mut plan = self.inputs.prepare(&self.filters, BLOCK_BYTES, session)?;
        plan.watches_cube = true;
        plan.applying = Applying::proved_if(self.fix);
        match self.turn {
            Some(turn) => self.list_candidates(turn, &plan, session),
            None if self.focus.is_some() || self.mistakes.is_some() => {
                self.list_mistakes(dialect, &plan, session)
            }
            None => self.analyse_games(dialect, &plan, session),
        }
    }

    fn scrutiny(&self) -> Scrutiny {
        self.depth
            .map_or(Scrutiny::SecondLook, |depth| Scrutiny::Every(depth.into()))
    }

    fn list_mistakes(&self, dialect: Dialect, plan: &Plan, session: &mut Session) -> Done {
        let language = session.language;
        let count = self.mistakes.unwrap_or(USUAL_MISTAKES) as usize;
        let study = Study::of(self.focus.as_deref(), count, self.scrutiny(), plan, session)?;
        let mistakes = study.mistakes;
        let player = study.player.as_deref();
        let title = analysis::mistakes_title(player, language);
        let mut out = Vec::new();
        match self.format {
            Format::Json => json::write_line(&MistakesDocument::new(player, &mistakes), &mut out),
            Format::Jsonl => mistakes
                .iter()
                .for_each(|mistake| json::write_line(&mistake.row(), &mut out)),
            Format::Csv => {
                dialect.header(TURN_COLUMNS, &mut out);
                dialect.rows(
                    TURN_COLUMNS,
                    mistakes.iter().map(KeptMistake::row),
                    &mut out,
                );
            }
            Format::Text => {
                let mut blocks = vec![ReportBlock::Heading(title)];
                blocks.extend(analysis::mistakes_blocks(mistakes, false, language));
                out = text::render(&blocks, session.colour).into();
            }
            Format::Html => {
                let problems = html::render(&analysis::mistakes_blocks(mistakes, true, language));
                out = (html::start(&title, language) + &problems + html::END).into();
            }
        }
        Ok(session.print(out)?)
    }

    fn list_candidates(&self, turn: u32, plan: &Plan, session: &mut Session) -> Done {
        let language = session.language;
        let depth = self.depth.map_or(Depth::Two, Depth::from);
        run_games(
            plan,
            session,
            |game, batch: &mut Vec<_>, _| batch.push(TurnQuestion::of(game, turn, language)),
            |batch, session| {
                for question in batch.drain(..) {
                    // The bar of the reading would be in the way of a rollout's.
                    session.end_progress();
                    match question {
                        Ok(question) => question.answer(
                            depth,
                            &self.rollouts,
                            self.format != Format::Text,
                            session,
                        )?,
                        Err(complaint) => session.error(&complaint),
                    }
                }
                Ok(())
            },
        )?;
        Ok(())
    }

    fn analyse_games(&self, dialect: Dialect, plan: &Plan, session: &mut Session) -> Done {
        let style = session.style();
        session.print(self.opening(dialect, style.language))?;
        let mut standings = PlayerReviews::default();
        let mut json_writer = CheckWriter::default();
        let naming = &plan.filter.naming;
        let counting = CountingRules {
            naming,
            side_names: BySide::from_fn(Side::title),
            include_invalid: false,
            stake: None,
        };
        let mut tally = Tally::default();
        let mut page = ViewerPage::default();
        let mut games = 0;
        let job = |game: &Game, batch: &mut AnalysedBatch, flush: Flush<AnalysedBatch>| {
            self.analyse(game, batch, dialect, style);
            batch.tally.add(game, counting);
            let on_page: usize = batch.sections.iter().map(GameSection::bytes).sum();
            if batch.out.len() + on_page > FULL_BATCH_BYTES {
                flush(batch);
            }
        };
        run_games(plan, session, job, |batch, session| {
            for BySide(participants) in batch.games.drain(..) {
                games += 1;
                for participant in participants {
                    standings.add(
                        naming.key(&participant.name),
                        participant.name,
                        &participant.performance,
                    );
                }
            }
            tally.absorb(take(&mut batch.tally));
            for section in batch.sections.drain(..) {
                session.print(page.add(section))?;
            }
            let out = take(&mut batch.out);
            session.print(if self.format == Format::Json {
                json_writer.next_games(&out)
            } else {
                &out
            })
        })?;
        let players = standings.ranked(bias(&tally, self.filters.mars).is_some());
        session.print(self.closing(&players, games, dialect, style))?;
        if self.format == Format::Html {
            session.print(if self.summary {
                html::END.into()
            } else {
                page.end(style.language)
            })?;
        }
        Ok(())
    }

    fn opening(&self, dialect: Dialect, language: Language) -> Vec<u8> {
        let mut out = Vec::new();
        match self.format {
            Format::Html if self.summary => {
                out = html::start(&say!(language, "analysis-title"), language).into()
            }
            Format::Html => {
                out = ViewerPage::start(&say!(language, "analysis-title"), language).into()
            }
            Format::Json if !self.summary => out = CheckWriter::opening().into(),
            Format::Csv if !self.summary => dialect.header(TURN_COLUMNS, &mut out),
            _ => {}
        }
        out
    }

    fn analyse(
        &self,
        game: &Game,
        batch: &mut AnalysedBatch,
        dialect: Dialect,
        style: OutputStyle,
    ) {
        let shown = match self.format {
            Format::Html if !self.summary => Shown::as_mended(game, style.language),
            _ => Shown::as_written(game),
        };
        let game = &shown.game();
        let review = Review::of(game, self.scrutiny());
        let out = &mut batch.out;
        match self.format {
            Format::Jsonl => return json::write_line(&AnalysisLine::of(game, &review), out),
            _ if self.summary => {}
            Format::Json => CheckWriter::add_to_batch(&AnalysisLine::of(game, &review), out),
            Format::Csv => {
                return dialect.rows(TURN_COLUMNS, analysis::turn_rows(game, &review), out);
            }
            Format::Html => {
                let blocks = analysis::game(&shown, &review, Extras::Viewer, style.language);
                batch
                    .sections
                    .push(GameSection::new(game, &blocks, style.language));
            }
            Format::Text => {
                let detail = if self.turns {
                    Extras::TableOfTurns
                } else {
                    Extras::Nothing
                };
                let blocks = analysis::game(&shown, &review, detail, style.language);
                out.extend_from_slice(text::render(&blocks, style.colour).as_bytes());
                out.push(b'\n');
            }
        }
        if !review.turns.is_empty() || !review.cube.is_empty() {
            let language = if matches!(self.format, Format::Text | Format::Html) {
                style.language
            } else {
                Language::English
            };
            batch.games.push(BySide::from_fn(|side: Side| Participant {
                name: game
                    .player(side)
                    .map_or_else(|| say!(language, "side", side = side.key()), String::from),
                performance: review.sides[side],
            }));
        }
    }

    fn closing(
        &self,
        players: &[PlayerReview],
        games: u64,
        dialect: Dialect,
        style: OutputStyle,
    ) -> Vec<u8> {
        match self.format {
            Format::Json => analysis::players_json(players, !self.summary),
            Format::Csv if self.summary => analysis::players_csv(players, dialect),
            Format::Jsonl | Format::Csv => Vec::new(),
            Format::Text | Format::Html => self.conclusion(players, games, style).into(),
        }
    }

    /// The table by player, unless it would only repeat the one game's, and a word on how far to trust the figures.
    fn conclusion(&self, players: &[PlayerReview], games: u64, style: OutputStyle) -> String {
        if games == 0 && self.summary {
            let nothing = ReportBlock::Text(say!(style.language, "analysis-no-turns"));
            return self.render(&[nothing], style);
        }
        if games == 0 {
            return String::new();
        }
        let mut blocks = Vec::new();
        if games > 1 || self.summary {
            blocks.extend(analysis::players(players, style.language));
        }
        blocks.push(ReportBlock::Text(say!(style.language, "analysis-caveat")));
        self.render(&blocks, style)
    }

    fn render(&self, blocks: &[ReportBlock], style: OutputStyle) -> String {
        if self.format == Format::Html {
            html::render(blocks)
        } else {
            text::render(blocks, style.colour)
        }
    }
}
