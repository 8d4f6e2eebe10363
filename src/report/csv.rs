//! CSV in which no text becomes a formula, and with `--excel` none becomes a date.

use std::io::{self, Write};

use csv::{Terminator, Writer, WriterBuilder};
use serde_json::{Number, Value};

use crate::record::month;
use crate::words::plain::plain;

const CANNOT_FAIL: &str = "rows are of one length, and memory does not fail";

/// A way of writing CSV.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Standard,
    /// For a Russian Excel: a byte order mark, `;`, and a decimal comma.
    Excel,
}

impl Dialect {
    /// Begins a file with the names of its columns.
    pub fn header(self, columns: &[&str], out: &mut Vec<u8>) {
        if self == Dialect::Excel {
            out.extend_from_slice("\u{feff}".as_bytes());
        }
        self.writer(out).write_record(columns).expect(CANNOT_FAIL);
    }

    /// Writes these columns of each JSON object.
    pub fn rows(self, columns: &[&str], rows: impl IntoIterator<Item = Value>, out: &mut Vec<u8>) {
        self.write_rows(columns, rows, out).expect(CANNOT_FAIL);
    }

    /// The same, for rows that are too many to hold.
    pub fn write_rows(
        self,
        columns: &[&str],
        rows: impl IntoIterator<Item = Value>,
        out: impl Write,
    ) -> io::Result<()> {
        let mut writer = self.writer(out);
        for row in rows {
            let cells = columns
                .iter()
                .map(|&column| self.cell(column, &row[column]));
            writer
                .write_record(cells)
                .map_err(|error| match error.into_kind() {
                    csv::ErrorKind::Io(error) => error,
                    _ => io::ErrorKind::InvalidData.into(),
                })?;
        }
        writer.flush()
    }

    fn writer<W: Write>(self, out: W) -> Writer<W> {
        let mut builder = WriterBuilder::new();
        match self {
            Dialect::Standard => builder.delimiter(b',').terminator(Terminator::Any(b'\n')),
            Dialect::Excel => builder.delimiter(b';').terminator(Terminator::CRLF),
        };
        builder.from_writer(out)
    }

    fn cell(self, column: &str, value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::Number(number) if self == Dialect::Excel => {
                rounded(number).to_string().replace('.', ",")
            }
            Value::String(text) => self.text_cell(column, text),
            // The only array in a row is a pair of dice, which is written `6-5`.
            Value::Array(dice) => {
                let faces: Vec<String> = dice.iter().map(Value::to_string).collect();
                self.text_cell(column, &faces.join("-"))
            }
            other => other.to_string(),
        }
    }

    fn text_cell(self, column: &str, text: &str) -> String {
        let is_excel = self == Dialect::Excel;
        if is_excel && matches!(column, "dice" | "move") {
            // Excel leaves these spellings alone, and nardy reads them back.
            return text.replace('-', "–").replace('/', "→");
        }
        let text = plain(text);
        let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-";
        if is_formula || (is_excel && column != "date" && may_become_a_date(&text)) {
            // A spreadsheet takes whatever follows an apostrophe for text.
            format!("'{text}")
        } else {
            text.into()
        }
    }
}

/// Whether the text is like `3-1` or `14 March`: two or more numbers and months, of which one at least is a number.
fn may_become_a_date(text: &str) -> bool {
    let mut numbers = 0;
    let mut months = 0;
    for part in text.to_lowercase().split(['-', '/', '.', ':', ' ']) {
        if part.is_empty() {
            continue;
        }
        if part.bytes().all(|byte| byte.is_ascii_digit()) {
            numbers += 1;
        } else if month(part).is_some() {
            months += 1;
        } else {
            return false;
        }
    }
    numbers > 0 && numbers + months > 1
}

/// A fraction to four places, which is as many as a sum of money can have.
fn rounded(number: &Number) -> Number {
    const PARTS: f64 = 10_000.0;
    match number.as_f64() {
        Some(value) if number.is_f64() => {
            Number::from_f64((value * PARTS).round() / PARTS).unwrap_or(number.clone())
        }
        _ => number.clone(),
    }
}
