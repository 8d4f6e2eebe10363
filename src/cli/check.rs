//! `nardy check`.

use std::mem::take;

use clap::ValueEnum;

use super::inputs::{BLOCK_BYTES, Filters, Inputs};
use super::session::{Done, Session, Status};
use crate::replay::Game;
use crate::report::check::{self, Summary};
use crate::report::json::{self, GameLine, SCHEMA};

/// Replay records and report every fault
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy check club.txt
  nardy check season/ --format short --strict
  nardy check club.txt --rules classic,block-release=home
  nardy check games.jsonl.gz --format jsonl --failing | jq .id

Exit status: 0 no errors, 1 some game has an error, 2 wrong usage or an unreadable input.")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How to write the findings
    #[arg(short, long, default_value = "text")]
    format: Format,
    /// Make warnings fail too
    #[arg(long)]
    strict: bool,
    /// Leave passing games out of the JSON
    #[arg(long)]
    failing: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Short,
    Json,
    Jsonl,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let (reading, look) = (
            self.inputs
                .prepare(&Filters::default(), BLOCK_BYTES, session)?,
            session.look(),
        );
        let job = |game: &Game, (out, summary): &mut (Vec<u8>, Summary)| {
            summary.count(game.judged);
            let passes = if self.strict {
                game.judged.findings.is_empty()
            } else {
                game.judged.is_valid()
            };
            match self.format {
                Format::Text => check::text(game, look, summary, out),
                Format::Short => check::short(game, look.language, out),
                _ if self.failing && passes => {}
                Format::Jsonl => json::write_line(&GameLine::of(game), out),
                Format::Json => {
                    out.extend_from_slice(b",\n");
                    json::write(&GameLine::of(game), out);
                }
            }
        };
        let (mut total, mut needs_no_comma) = (Summary::default(), self.format == Format::Json);
        if self.format == Format::Json {
            session.print(format!("{{\"schema\":{SCHEMA},\"games\":["))?;
        }
        let games = reading.run(session, job, |(out, summary), session| {
            if summary.errors > 0 || (self.strict && summary.warnings > 0) {
                session.raise(Status::FoundErrors);
            }
            total.absorb(take(summary));
            session.print(&out[usize::from(!out.is_empty() && take(&mut needs_no_comma))..])?;
            out.clear();
            Ok(())
        })?;
        match self.format {
            Format::Text if games > 0 => session.print(total.text(look.language))?,
            Format::Json => {
                let mut end = b"\n],\"summary\":".to_vec();
                json::write(&total, &mut end);
                session.print([&end[..], b"}\n"].concat())?;
            }
            _ => {}
        }
        Ok(())
    }
}
