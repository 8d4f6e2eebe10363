//! Writes the cells of a sheet as CSV, so that a workbook is read like any other table.

use calamine::Data;

use super::error::ReadError;

/// Cells further to the right are moved up to this column.
const MAX_COLUMNS: u32 = 1024;
/// With this many fields, no row looks like a line of text or a `;` comment.
const MIN_COLUMNS: u32 = 3;

/// Stands for a line break inside a cell, so that the row stays one line.
const VERTICAL_TAB: &str = "\u{b}";

const MINUTES_A_DAY: f64 = 1440.0;
/// A spreadsheet keeps a moment as a number of days. One below this is a time that has no date.
const FIRST_DATE: f64 = 2.0;
/// A number of days from this one up lies thousands of years ahead, and is no date.
const END_OF_DATES: f64 = 1e6;

/// The error for a workbook that a library could not handle, in the library's own words.
pub(super) fn damaged(error: impl ToString) -> ReadError {
    ReadError::Workbook(error.to_string())
}

/// A sheet's text so far. Cells must be added in reading order.
pub(super) struct SheetText<'a> {
    writer: csv::Writer<Vec<u8>>,
    row: u32,
    column: u32,
    /// How many more bytes all the sheets of the workbook may take.
    room: &'a mut u64,
}

impl<'a> SheetText<'a> {
    pub fn new(room: &'a mut u64) -> Self {
        let writer = csv::WriterBuilder::new()
            .delimiter(b';')
            .flexible(true)
            .from_writer(Vec::new());
        SheetText {
            writer,
            row: 0,
            column: 0,
            room,
        }
    }

    /// Writes a cell, after empty rows and fields for all that were passed over.
    pub fn add(&mut self, row: u32, column: u32, data: &Data) -> Result<(), ReadError> {
        let field = shown(data);
        if field.is_empty() {
            return Ok(());
        }
        while self.row < row {
            self.end_row()?;
        }
        while self.column < column.min(MAX_COLUMNS) {
            self.field("")?;
        }
        self.field(&field)
    }

    /// Writes a formula that has no stored value. Left empty, its cell could be taken for a pass.
    pub fn add_formula(&mut self, row: u32, column: u32, formula: &str) -> Result<(), ReadError> {
        self.add(row, column, &Data::String(format!("={formula}")))
    }

    /// The text, which is empty if all the cells were.
    pub fn finish(mut self) -> Result<Vec<u8>, ReadError> {
        if self.column > 0 {
            self.end_row()?;
        }
        self.writer.into_inner().map_err(damaged)
    }

    fn field(&mut self, field: &str) -> Result<(), ReadError> {
        let with_delimiter = field.len() as u64 + 1;
        if with_delimiter > *self.room {
            return Err(ReadError::LargeWorkbook);
        }
        *self.room -= with_delimiter;
        self.column += 1;
        self.writer.write_field(field).map_err(damaged)
    }

    fn end_row(&mut self) -> Result<(), ReadError> {
        while self.column < MIN_COLUMNS {
            self.field("")?;
        }
        self.row += 1;
        self.column = 0;
        self.writer.write_record(None::<&[u8]>).map_err(damaged)
    }
}

/// A cell as CSV would have it: a date as `2026-05-06`, and a time as `6:05`.
fn shown(data: &Data) -> String {
    match data {
        Data::DateTime(moment) if moment.is_duration() || moment.as_f64() < FIRST_DATE => {
            time((moment.as_f64() * MINUTES_A_DAY).round() as i64)
        }
        Data::DateTime(moment) if moment.as_f64() < END_OF_DATES => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        Data::DurationIso(text) => match text.parse::<jiff::SignedDuration>() {
            Ok(length) => time(length.as_mins()),
            Err(_) => text.clone(),
        },
        other => other
            .to_string()
            .replace("\r\n", "\n")
            .replace(['\n', '\r'], VERTICAL_TAB),
    }
}

fn time(minutes: i64) -> String {
    format!("{}:{:02}", minutes / 60, minutes % 60)
}
