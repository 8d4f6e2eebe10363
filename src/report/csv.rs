//! CSV in which no text becomes a formula, and with `--excel` none becomes a date.

use serde_json::Value;

use super::plain::plain;
use crate::record::month;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Standard,
    /// For a Russian Excel: a byte order mark, `;`, and a decimal comma.
    Excel,
}

fn may_become_a_date(text: &str) -> bool {
    let lower = text.to_lowercase();
    let mut parts = lower
        .split(['-', '/', '.', ':', ' '])
        .filter(|part| !part.is_empty());
    let is_figures = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    parts.clone().count() > 1
        && parts.clone().any(is_figures)
        && parts.all(|part| is_figures(part) || month(part).is_some())
}

impl Dialect {
    fn cell(self, column: &str, value: &Value) -> String {
        let is_excel = self == Dialect::Excel;
        match value {
            Value::Null => String::new(),
            Value::Number(number) if is_excel => number.to_string().replace('.', ","),
            // Excel leaves these spellings alone, and nardy reads them back.
            Value::String(text) if is_excel && matches!(column, "dice" | "move") => {
                text.replace('-', "–").replace('/', "→")
            }
            Value::String(text) => {
                let text = plain(text);
                let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-";
                if is_formula || (is_excel && column != "date" && may_become_a_date(&text)) {
                    format!("'{text}")
                } else {
                    text.into()
                }
            }
            other => other.to_string(),
        }
    }

    fn write(self, rows: impl Iterator<Item = Vec<String>>, out: &mut Vec<u8>) {
        let (delimiter, end) = if self == Dialect::Excel {
            (b';', csv::Terminator::CRLF)
        } else {
            (b',', csv::Terminator::Any(b'\n'))
        };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .terminator(end)
            .from_writer(out);
        rows.for_each(|row| {
            writer
                .write_record(row)
                .expect("rows are of one length, and memory does not fail")
        });
    }

    pub fn header(self, columns: &[&str], out: &mut Vec<u8>) {
        out.extend_from_slice(
            if self == Dialect::Excel {
                "\u{feff}"
            } else {
                ""
            }
            .as_bytes(),
        );
        self.write(
            std::iter::once(columns.iter().map(|&column| column.into()).collect()),
            out,
        );
    }

    /// Writes these columns of each JSON object. A pair of dice is written `6-5`.
    pub fn rows(self, columns: &[&str], rows: impl IntoIterator<Item = Value>, out: &mut Vec<u8>) {
        let cell = |row: &Value, column: &str| match row.get(column).unwrap_or(&Value::Null) {
            Value::Array(dice) => self.cell(
                column,
                &dice
                    .iter()
                    .map(Value::to_string)
                    .collect::<Vec<_>>()
                    .join("-")
                    .into(),
            ),
            value => self.cell(column, value),
        };
        self.write(
            rows.into_iter()
                .map(|row| columns.iter().map(|column| cell(&row, column)).collect()),
            out,
        );
    }
}
