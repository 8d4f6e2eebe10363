//! What a sample looks like before any game is sought in it: JSON, a sheet, or plain lines.

use std::collections::BTreeMap;

use super::Sample;
use super::merit::{self, Merit};
use crate::read::More;
use crate::read::forms::Splitter;
use crate::read::layout::description::Delimiter;
use crate::read::layout::marks::{Mark, tokenize};
use crate::read::layout::sheet::{next_row, tokenize_cells};
use crate::record::{NoLayout, Span};

/// So many words, numbers and signs of a text are searched.
const MAX_TOKENS: usize = 40_000;

const LINES_LOOKED_AT: usize = 500;

impl Sample<'_> {
    pub(super) fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        self.text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .take(LINES_LOOKED_AT)
    }

    /// How many of the first rows have the commonest number of cells, and how many rows those are of.
    fn even_rows(&self, delimiter: Delimiter) -> (usize, usize) {
        let mut splitter = Splitter::default();
        let mut widths = BTreeMap::<usize, usize>::new();
        let mut start = 0;
        let mut rows = 0;
        while let Some(row) = next_row(self.text, start, delimiter, More::None, &mut splitter)
            .filter(|_| rows < LINES_LOOKED_AT)
        {
            start = row.span.end as usize;
            rows += usize::from(row.span.range().len() > 2);
            *widths.entry(row.cells.len()).or_default() += usize::from(row.cells.len() > 1);
        }
        (widths.into_values().max().unwrap_or(0), rows)
    }

    /// The sign that most lines have equally often outside quotes.
    pub(in crate::read::layout) fn delimiter(&self) -> Option<Delimiter> {
        let evenness = |delimiter| {
            let (even, rows) = self.even_rows(delimiter);
            let is_in_each = delimiter == Delimiter::Semicolon
                && self.lines().all(|line| line.matches(';').count() >= 2);
            Some(if is_in_each { rows } else { even }).filter(|&even| 2 * even > rows)
        };
        let all = Delimiter::ALL
            .into_iter()
            .rev()
            .filter_map(|delimiter| Some((delimiter, evenness(delimiter)?)));
        all.max_by_key(|&(delimiter, even)| {
            even + even / 4 * usize::from(delimiter != Delimiter::Comma)
        })
        .map(|(delimiter, _)| delimiter)
    }

    pub(in crate::read::layout) fn is_json(&self) -> bool {
        let start = self
            .text
            .trim_start_matches(['\u{feff}', '[', ' ', '\n', '\r', '\t']);
        start.starts_with('{')
    }

    /// A spreadsheet pads every row to one width.
    pub(in crate::read::layout) fn is_spreadsheet(&self, delimiter: Option<Delimiter>) -> bool {
        let Some(delimiter) = delimiter
            .filter(|delimiter| matches!(delimiter, Delimiter::Semicolon | Delimiter::Comma))
        else {
            return false;
        };
        let (even, rows) = self.even_rows(delimiter);
        // A workbook's rows end at their last cell, but have three at least.
        let is_workbook = delimiter == Delimiter::Semicolon
            && self.lines().all(|line| line.matches(';').count() >= 2);
        is_workbook || 20 * even >= 19 * rows
    }

    /// A person puts a space after a comma, and a spreadsheet does not.
    pub(super) fn has_typed_commas(&self) -> bool {
        2 * self
            .lines()
            .filter(|line| line.contains(", ") && !line.contains('"'))
            .count()
            > self.lines().count()
    }

    pub(in crate::read::layout) fn tokens(&self, delimiter: Option<Delimiter>) -> Vec<Mark> {
        let mut tokens = Vec::new();
        let mut splitter = Splitter::default();
        let mut start = 0;
        while start < self.text.len() && tokens.len() < MAX_TOKENS {
            let row = delimiter.and_then(|delimiter| {
                next_row(self.text, start, delimiter, More::None, &mut splitter)
            });
            let end = match row {
                Some(row) => {
                    tokenize_cells(self.text, &row.cells, row.span.end, &mut tokens);
                    row.span.end as usize
                }
                None => {
                    let end = self.text[start..]
                        .find('\n')
                        .map_or(self.text.len(), |at| start + at + 1);
                    tokenize(
                        self.text,
                        Span {
                            start: start as u32,
                            end: end as u32,
                        },
                        &mut tokens,
                    );
                    end
                }
            };
            start = end;
        }
        tokens.truncate(MAX_TOKENS);
        tokens
    }

    pub(super) fn cause(&self, best: Option<Merit>) -> NoLayout {
        let start = self.text.trim_start_matches('\u{feff}').trim_start();
        let share = |test: fn(&str) -> bool| {
            2 * self.lines().filter(|line| test(line.trim_start())).count() > self.lines().count()
        };
        match best {
            Some(merit) if merit.is_backgammon => NoLayout::Backgammon,
            _ if start.starts_with('<') && share(|line| line.starts_with('<')) => NoLayout::Xml,
            _ if self.text.contains("\n  - ")
                && share(|line| {
                    line.starts_with("- ")
                        || line.split(' ').next().is_some_and(|key| key.ends_with(':'))
                }) =>
            {
                NoLayout::Yaml
            }
            Some(merit) if merit.moves >= merit::MIN_MOVES => NoLayout::DoesNotReplay,
            Some(merit) if merit.moves > 0 => NoLayout::TooFewTurns,
            _ => NoLayout::NoRollsAndSteps,
        }
    }
}
