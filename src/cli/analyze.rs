//! `nardy analyze`.

use clap::ValueEnum;

use super::inputs::{Filters, Inputs};
use super::session::{Done, Session};
use crate::analysis::{Performance, Review, Standings};
use crate::evaluator::Depth;
use crate::replay::Game;
use crate::report::analysis::{self, AnalysisLine};
use crate::report::document::{Block, html, text};
use crate::report::json;
use crate::report::words::say;
use crate::rules::Side;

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
    #[command(flatten)]
    filters: Filters,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Jsonl,
    Html,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum DepthArg {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
}

impl From<DepthArg> for Depth {
    fn from(depth: DepthArg) -> Depth {
        if matches!(depth, DepthArg::One) {
            Depth::One
        } else {
            Depth::Two
        }
    }
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let (reading, look) = (
            self.inputs.prepare(&self.filters, BLOCK_BYTES, session)?,
            session.look(),
        );
        let (language, is_html) = (look.language, self.format == Format::Html);
        let render = |blocks: &[Block]| {
            if is_html {
                html::render(blocks)
            } else {
                text::render(blocks, look.colour)
            }
        };
        let job = |game: &Game, (out, sides): &mut (Vec<u8>, Vec<(String, Performance)>)| {
            let review = Review::of(game, self.depth.into());
            if self.format == Format::Jsonl {
                return json::write_line(&AnalysisLine::of(game, &review), out);
            }
            if !self.summary {
                out.extend(
                    (render(&analysis::game(
                        game,
                        &review,
                        self.turns || is_html,
                        language,
                    )) + "\n")
                        .into_bytes(),
                );
            }
            let performance = |side: Side| {
                (
                    game.player(side).unwrap_or(side.title()).into(),
                    review.sides[side],
                )
            };
            sides.extend(
                Side::BOTH
                    .map(performance)
                    .into_iter()
                    .filter(|_| !review.turns.is_empty()),
            );
        };
        if is_html {
            session.print(html::start(&say!(language, "analysis-title"), language))?;
        }
        let (mut standings, mut games) = (Standings::default(), 0);
        reading.run(session, job, |(out, sides), session| {
            games += sides.len() / 2;
            sides
                .drain(..)
                .for_each(|(name, performance)| standings.add(name, performance));
            session.print(std::mem::take(out))
        })?;
        if games > 0 {
            let mut end = if games > 1 || self.summary {
                analysis::players(&standings.ranked(), language)
            } else {
                Vec::new()
            };
            end.push(Block::Text(say!(language, "analysis-caveat")));
            session.print(render(&end))?;
        }
        Ok(session.print(if is_html { html::END } else { "" })?)
    }
}
