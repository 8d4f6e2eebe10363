//! `nardy analyze`.

use std::mem::take;

use clap::ValueEnum;

use super::analyze_turn::TurnQuestion;
use super::error::{CommandError, Done};
use super::filters::Filters;
use super::inputs::{Inputs, PreparedRun};
use super::options::{DepthArg, dialect};
use super::rollouts::Rollouts;
use super::session::Session;
use crate::analysis::{Performance, PlayerReview, Review, Scrutiny, Standings};
use crate::evaluator::Depth;
use crate::pipeline::{FULL_BATCH_BYTES, Flush};
use crate::replay::Game;
use crate::report::analysis::{self, AnalysisLine, Detail, TURN_COLUMNS};
use crate::report::csv::Dialect;
use crate::report::document::{Block, html, text};
use crate::report::json::{self, CheckWriter};
use crate::report::style::OutputStyle;
use crate::report::viewer;
use crate::report::words::{Language, say};
use crate::rules::{BySide, Side};

/// A game takes thousands of times longer to analyse than to read, so small blocks share the work out evenly.
const BLOCK_BYTES: usize = 8 << 10;

/// Estimate how well each side played, and how lucky it was
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy analyze game.txt
  nardy analyze club.txt --game 3 --depth 2 --format html -o game.html
  nardy analyze game.txt --turn 31 --rollout 500
  nardy analyze season/ --summary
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
        let prepared = self
            .inputs
            .prepare(&self.filters, BLOCK_BYTES, session)?
            .mending(self.fix);
        match self.turn {
            Some(turn) => self.list_candidates(turn, prepared, session),
            None => self.analyse_games(dialect, prepared, session),
        }
    }

    fn list_candidates(&self, turn: u32, prepared: PreparedRun, session: &mut Session) -> Done {
        let language = session.language;
        let depth = self.depth.map_or(Depth::Two, Depth::from);
        prepared.run(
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

    fn analyse_games(
        &self,
        dialect: Dialect,
        prepared: PreparedRun,
        session: &mut Session,
    ) -> Done {
        let style = session.style();
        session.print(self.opening(dialect, style.language))?;
        let mut standings = Standings::default();
        let mut json_writer = CheckWriter::default();
        let naming = prepared.plan().filter.naming.clone();
        let mut games = 0;
        let job = |game: &Game, batch: &mut AnalysedBatch, flush: Flush<AnalysedBatch>| {
            self.analyse(game, batch, dialect, style);
            if batch.out.len() > FULL_BATCH_BYTES {
                flush(batch);
            }
        };
        prepared.run(session, job, |batch, session| {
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
            let out = take(&mut batch.out);
            session.print(if self.format == Format::Json {
                json_writer.next_games(&out)
            } else {
                &out
            })
        })?;
        session.print(self.closing(&standings.ranked(self.filters.mars), games, dialect, style))?;
        Ok(())
    }

    fn opening(&self, dialect: Dialect, language: Language) -> Vec<u8> {
        let mut out = Vec::new();
        match self.format {
            Format::Html if self.summary => {
                out = html::start(&say!(language, "analysis-title"), language).into()
            }
            Format::Html => {
                out = viewer::page_start(&say!(language, "analysis-title"), language).into()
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
        let review = Review::of(
            game,
            self.depth
                .map_or(Scrutiny::SecondLook, |depth| Scrutiny::Every(depth.into())),
        );
        let out = &mut batch.out;
        match self.format {
            Format::Jsonl => return json::write_line(&AnalysisLine::of(game, &review), out),
            _ if self.summary => {}
            Format::Json => CheckWriter::add_to_batch(&AnalysisLine::of(game, &review), out),
            Format::Csv => {
                return dialect.rows(TURN_COLUMNS, analysis::turn_rows(game, &review), out);
            }
            Format::Text | Format::Html => {
                let blocks = analysis::game(game, &review, self.detail(), style.language);
                out.extend_from_slice(self.render(&blocks, style).as_bytes());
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

    fn detail(&self) -> Detail {
        match self.format {
            Format::Html => Detail::Viewer,
            _ if self.turns => Detail::TableOfTurns,
            _ => Detail::Nothing,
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
            Format::Text => self.conclusion(players, games, style).into(),
            Format::Html if self.summary => {
                (self.conclusion(players, games, style) + html::END).into()
            }
            Format::Html => (self.conclusion(players, games, style) + &viewer::page_end()).into(),
        }
    }

    /// The table by player, unless it would only repeat the one game's, and a word on how far to trust the figures.
    fn conclusion(&self, players: &[PlayerReview], games: u64, style: OutputStyle) -> String {
        if games == 0 && self.summary {
            let nothing = Block::Text(say!(style.language, "analysis-no-turns"));
            return self.render(&[nothing], style);
        }
        if games == 0 {
            return String::new();
        }
        let mut blocks = Vec::new();
        if games > 1 || self.summary {
            blocks.extend(analysis::players(players, style.language));
        }
        blocks.push(Block::Text(say!(style.language, "analysis-caveat")));
        self.render(&blocks, style)
    }

    fn render(&self, blocks: &[Block], style: OutputStyle) -> String {
        if self.format == Format::Html {
            html::render(blocks)
        } else {
            text::render(blocks, style.colour)
        }
    }
}
