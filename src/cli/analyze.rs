//! `nardy analyze`.

use std::mem::take;

use clap::ValueEnum;

use super::error::Done;
use super::filters::Filters;
use super::inputs::Inputs;
use super::options::DepthArg;
use super::session::Session;
use crate::analysis::{Performance, Review, Standings};
use crate::pipeline::{FULL_BATCH_BYTES, Flush};
use crate::replay::Game;
use crate::report::analysis::{self, AnalysisLine};
use crate::report::document::{Block, html, text};
use crate::report::json;
use crate::report::style::OutputStyle;
use crate::report::words::say;
use crate::rules::{BySide, Side};

/// A game takes thousands of times longer to analyse than to read, so small blocks share the work out evenly.
const BLOCK_BYTES: usize = 8 << 10;

/// Estimate how well each side played, and how lucky it was
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy analyze game.txt
  nardy analyze club.txt --game 3 --depth 2 --format html -o game.html
  nardy analyze season/ --summary
  nardy analyze season/ --format jsonl | jq .sides.white.error_rate")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How to write the report
    #[arg(short, long, default_value = "text")]
    format: Format,
    /// 1 rates the position after each play; 2 also looks at every reply, and is slower
    #[arg(long, default_value = "1")]
    depth: DepthArg,
    /// List every turn in text too, as HTML and JSON always do
    #[arg(long)]
    turns: bool,
    /// Only the table by player, in text and HTML
    #[arg(long, conflicts_with = "turns")]
    summary: bool,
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
        let prepared = self
            .inputs
            .prepare(&self.filters, BLOCK_BYTES, session)?
            .mending(self.fix);
        let style = session.style();
        if self.format == Format::Html {
            let title = say!(style.language, "analysis-title");
            session.print(html::start(&title, style.language))?;
        }
        let mut standings = Standings::default();
        let naming = prepared.plan().filter.naming.clone();
        let mut games = 0;
        let job = |game: &Game, batch: &mut AnalysedBatch, flush: Flush<AnalysedBatch>| {
            self.analyse(game, batch, style);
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
                        participant.performance,
                    );
                }
            }
            session.print(take(&mut batch.out))
        })?;
        if games > 0 {
            session.print(self.conclusion(standings, games, style))?;
        }
        if self.format == Format::Html {
            session.print(html::END)?;
        }
        Ok(())
    }

    fn analyse(&self, game: &Game, batch: &mut AnalysedBatch, style: OutputStyle) {
        let review = Review::of(game, self.depth.into());
        if self.format == Format::Jsonl {
            json::write_line(&AnalysisLine::of(game, &review), &mut batch.out);
            return;
        }
        if !self.summary {
            let all_turns = self.turns || self.format == Format::Html;
            let blocks = analysis::game(game, &review, all_turns, style.language);
            let report = self.render(&blocks, style);
            batch.out.extend_from_slice(report.as_bytes());
            batch.out.push(b'\n');
        }
        if !review.turns.is_empty() {
            batch.games.push(BySide::from_fn(|side: Side| Participant {
                name: game.player(side).map_or_else(
                    || say!(style.language, "side", side = side.key()),
                    String::from,
                ),
                performance: review.sides[side],
            }));
        }
    }

    /// The table by player, unless it would only repeat the one game's, and a word on how far to trust the figures.
    fn conclusion(&self, standings: Standings, games: u64, style: OutputStyle) -> String {
        let mut blocks = Vec::new();
        if games > 1 || self.summary {
            blocks.extend(analysis::players(&standings.ranked(), style.language));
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
