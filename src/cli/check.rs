//! `nardy check`, with the options that say which findings make it fail.

use std::mem::take;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::error::Done;
use super::filters::Filters;
use super::inputs::{BLOCK_BYTES, Inputs, run_games};
use super::session::{Session, Status};
use crate::pipeline::{FULL_BATCH_BYTES, Flush};
use crate::replay::{Code, Finding, Game};
use crate::report::check;
use crate::report::json::{self, CheckWriter, GameLine};
use crate::report::style::OutputStyle;
use crate::report::summary::Summary;

/// Replay records and report every fault
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy check club.txt
  nardy check season/ --format short --strict
  nardy check games.jsonl --deny ended-early --allow out-of-turn
  nardy check club.txt --rules classic,block-release=home
  nardy check games.jsonl.gz --format jsonl --failing | jq .id

Exit status: 0 no errors, 1 some game has an error, 2 wrong usage or an unreadable input.")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How to write the findings
    #[arg(short, long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    tolerance: Tolerance,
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

/// What a worker makes of some games.
#[derive(Default)]
struct CheckedBatch {
    out: Vec<u8>,
    summary: Summary,
    has_failures: bool,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let plan = self
            .inputs
            .prepare(&Filters::default(), BLOCK_BYTES, session)?;
        session.is_strict = self.tolerance.strict;
        session.gives_verdict = true;
        let style = session.style();
        let mut total = Summary::default();
        let mut json_writer = CheckWriter::default();
        if self.format == Format::Json {
            session.print(CheckWriter::opening())?;
        }
        let job = |game: &Game, batch: &mut CheckedBatch, flush: Flush<CheckedBatch>| {
            self.check(game, batch, style);
            if batch.out.len() > FULL_BATCH_BYTES {
                flush(batch);
            }
        };
        let outcome = run_games(&plan, session, job, |batch, session| {
            if take(&mut batch.has_failures) {
                session.raise(Status::FoundErrors);
            }
            total.absorb(take(&mut batch.summary));
            if self.format == Format::Json {
                session.print(json_writer.next_games(&batch.out))?;
            } else {
                session.print(&batch.out)?;
            }
            batch.out.clear();
            Ok(())
        })?;
        session.gives_verdict = false;
        total.unread = outcome.unread;
        match self.format {
            Format::Text if outcome.games > 0 => session.print(total.text(style.language))?,
            Format::Json => session.print(CheckWriter::closing(&total))?,
            _ => {}
        }
        Ok(())
    }

    fn check(&self, game: &Game, batch: &mut CheckedBatch, style: OutputStyle) {
        batch.summary.count(game.judged);
        let passes = self.tolerance.passes(game);
        batch.has_failures |= !passes;
        let out = &mut batch.out;
        match self.format {
            Format::Text => check::text(game, style, &mut batch.summary, out),
            Format::Short => check::short(game, style.language, out),
            Format::Jsonl | Format::Json if self.failing && passes => {}
            Format::Jsonl => json::write_line(&GameLine::of(game), out),
            Format::Json => CheckWriter::add_to_batch(&GameLine::of(game), out),
        }
    }
}

#[derive(clap::Args)]
pub(super) struct Tolerance {
    /// Make warnings fail too, and unreadable files in folders that may hold games
    #[arg(long)]
    pub strict: bool,
    /// Make findings with this code fail, even if they are warnings
    #[arg(
        long,
        value_name = "CODE",
        value_delimiter = ',',
        hide_possible_values = true
    )]
    #[arg(value_parser = code_parser(|_| true))]
    deny: Vec<Code>,
    /// Let findings with this code pass. They are still shown
    #[arg(
        long,
        value_name = "CODE",
        value_delimiter = ',',
        hide_possible_values = true
    )]
    // A game that could not be read has not been checked, so it can never pass.
    #[arg(value_parser = code_parser(|code| code != Code::Syntax))]
    allow: Vec<Code>,
}

fn code_parser(is_offered: fn(Code) -> bool) -> impl TypedValueParser<Value = Code> {
    let offered = Code::ALL.iter().filter(|&&code| is_offered(code));
    PossibleValuesParser::new(offered.map(|code| code.name())).try_map(|name| {
        let code = Code::ALL.iter().find(|code| code.name() == name);
        code.copied().ok_or("no such code")
    })
}

impl Tolerance {
    pub fn passes(&self, game: &Game) -> bool {
        let findings = &game.judged.findings;
        !findings.iter().any(|finding| self.fails(finding))
    }

    fn fails(&self, finding: &Finding) -> bool {
        let code = finding.code();
        if self.deny.contains(&code) {
            true
        } else if self.allow.contains(&code) {
            false
        } else {
            self.strict || finding.is_error()
        }
    }
}
