//! `nardy export`.

use std::io;

use clap::ValueEnum;

use super::error::{CommandError, Done};
use super::filters::Filters;
use super::inputs::{BLOCK_BYTES, Inputs, run_games};
use super::options::dialect;
use super::session::Session;
use crate::mend::{Applying, Offers};
use crate::pipeline::{FULL_BATCH_BYTES, Flush};
use crate::replay::Game;
use crate::report::export::{ExportBatch, ExportForm, Exporter};
use crate::words::{Language, say};

/// Rows of turns are many times the size of their source, so they are made from smaller blocks.
const TURN_ROWS_BLOCK_BYTES: usize = BLOCK_BYTES / 4;

/// Write games or turns as JSON Lines, CSV, a clean transcript or .mat
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy export scoresheets.xlsx --format text -o games.txt
  nardy export season/ --player north --format mat
  nardy export season/ --per turn --format csv -o turns.csv
  nardy export season/ | jq '.moves | length'")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// What to write
    #[arg(short, long, default_value = "jsonl")]
    format: Format,
    /// One line or row for each game, or for each turn
    #[arg(long, default_value = "game")]
    per: Per,
    /// Write CSV for a Russian Excel: BOM, semicolons, and no cell that turns into a date
    #[arg(long)]
    excel: bool,
    /// Use the mends that `nardy fix` proves, and change no file
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    filters: Filters,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Format {
    Jsonl,
    Csv,
    Text,
    Mat,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Per {
    Game,
    Turn,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let language = session.language;
        let form = form(self.format, self.per, self.excel, language)?;
        let block_bytes = match self.per {
            Per::Game => BLOCK_BYTES,
            Per::Turn => TURN_ROWS_BLOCK_BYTES,
        };
        let mut plan = self.inputs.prepare(&self.filters, block_bytes, session)?;
        plan.has_byes = true;
        plan.applying = Applying::proved_if(self.fix);
        if !matches!(form, ExportForm::Jsonl) {
            plan.offers = Offers::Unwanted;
        }
        let mut exporter = session.write(|out| Exporter::new(form, out))?;
        let job = |game: &Game, batch: &mut ExportBatch, flush: Flush<ExportBatch>| {
            batch.add(game, form, language, &mut |batch| {
                if batch.size() > FULL_BATCH_BYTES {
                    flush(batch);
                }
            });
        };
        run_games(&plan, session, job, |batch, session| {
            deliver(&mut exporter, batch, session)
        })?;
        Ok(())
    }
}

/// The form that `--format`, `--per` and `--excel` ask for, if they go together.
pub(super) fn form(
    format: Format,
    per: Per,
    excel: bool,
    language: Language,
) -> Result<ExportForm, CommandError> {
    let dialect = dialect(excel, format == Format::Csv, language)?;
    match (format, per) {
        (Format::Jsonl, Per::Game) => Ok(ExportForm::Jsonl),
        (Format::Jsonl, Per::Turn) => Ok(ExportForm::TurnsJsonl),
        (Format::Csv, Per::Game) => Ok(ExportForm::GamesCsv(dialect)),
        (Format::Csv, Per::Turn) => Ok(ExportForm::TurnsCsv(dialect)),
        (Format::Text, Per::Game) => Ok(ExportForm::Text),
        (Format::Mat, Per::Game) => Ok(ExportForm::Mat),
        (Format::Text | Format::Mat, Per::Turn) => {
            Err(CommandError::Usage(say!(language, "usage-per-turn")))
        }
    }
}

/// Empties a batch: its notes go to standard error, and its games to the output.
pub(super) fn deliver(
    exporter: &mut Exporter,
    batch: &mut ExportBatch,
    session: &mut Session,
) -> io::Result<()> {
    for note in batch.notes.drain(..) {
        session.note(&note);
    }
    session.write(|out| exporter.write(batch, out))
}
