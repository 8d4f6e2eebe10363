//! `nardy export`.

use clap::ValueEnum;

use super::inputs::{BLOCK_BYTES, Filters, Inputs};
use super::session::{CommandError, Done, Session};
use crate::report::csv::Dialect;
use crate::report::export::{Batch, Exporter, Form};
use crate::report::words::say;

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

pub(super) fn dialect(
    excel: bool,
    is_csv: bool,
    session: &Session,
) -> Result<Dialect, CommandError> {
    match (excel, is_csv) {
        (true, false) => Err(CommandError::Usage(say!(session.language, "usage-excel"))),
        (true, true) => Ok(Dialect::Excel),
        (false, _) => Ok(Dialect::Standard),
    }
}

pub(super) fn form(
    format: Format,
    per: Per,
    excel: bool,
    session: &Session,
) -> Result<Form, CommandError> {
    let dialect = dialect(excel, format == Format::Csv, session)?;
    Ok(match (format, per) {
        (Format::Jsonl, Per::Game) => Form::Jsonl,
        (Format::Jsonl, Per::Turn) => Form::TurnsJsonl,
        (Format::Csv, Per::Game) => Form::GamesCsv(dialect),
        (Format::Csv, Per::Turn) => Form::TurnsCsv(dialect),
        (Format::Text, Per::Game) => Form::Text,
        (Format::Mat, Per::Game) => Form::Mat,
        (Format::Text | Format::Mat, Per::Turn) => {
            return Err(CommandError::Usage(say!(
                session.language,
                "usage-per-turn"
            )));
        }
    })
}

pub(super) fn deliver(
    exporter: &mut Exporter,
    batch: &mut Batch,
    session: &mut Session,
) -> std::io::Result<()> {
    batch.notes.drain(..).for_each(|note| session.note(&note));
    session.write(|out| exporter.write(batch, out))
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let (form, language) = (
            form(self.format, self.per, self.excel, session)?,
            session.language,
        );
        // Rows of turns are many times the size of their source.
        let reading = self.inputs.prepare(
            &self.filters,
            if matches!(self.per, Per::Turn) {
                BLOCK_BYTES / 4
            } else {
                BLOCK_BYTES
            },
            session,
        )?;
        let mut exporter = session.write(|out| Exporter::new(form, out))?;
        reading.run(
            session,
            |game, batch: &mut Batch| batch.add(game, form, language),
            |batch, session| deliver(&mut exporter, batch, session),
        )?;
        Ok(())
    }
}
