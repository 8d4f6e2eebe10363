//! What a sample looks like before any game is sought in it: JSON, a sheet, or plain lines.

use std::collections::HashMap;

use super::Sample;
use super::merit::{self, Merit};
use super::shapes::may_be_point;
use crate::read::More;
use crate::read::forms::Splitter;
use crate::read::layout::description::{Delimiter, Layout};
use crate::read::layout::marks::{Mark, MarkKind};
use crate::read::layout::sheet::{next_row, sheet_rows, tokenize_cells};
use crate::read::layout::wrapping::{may_be_wrapped, next_line, tokenize_line};
use crate::record::NoLayout;

/// So many words, numbers and signs of a text are searched.
const MAX_TOKENS: usize = 40_000;
/// The search also stops at this many numbers from 7 to 25, which may be points and cannot be dice. A terse text has
/// enough games by then.
const MAX_POINTS: usize = 2_000;

const LINES_LOOKED_AT: usize = 500;

impl Sample<'_> {
    pub(super) fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        self.text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .take(LINES_LOOKED_AT)
    }

    fn is_true_of_most_lines(&self, test: impl Fn(&str) -> bool) -> bool {
        2 * self.lines().filter(|line| test(line)).count() > self.lines().count()
    }

    /// A workbook's rows end at their last cell, but have three at least.
    fn is_workbook(&self, delimiter: Delimiter) -> bool {
        delimiter == Delimiter::Semicolon && self.lines().all(|line| line.matches(';').count() >= 2)
    }

    /// Splits the first rows at this delimiter. Returns how many of them have the commonest number of cells, if that is
    /// more than one, and how many were looked at and are not empty.
    fn even_rows(&self, delimiter: Delimiter) -> (usize, usize) {
        let mut widths = HashMap::<usize, usize>::new();
        let mut rows = 0;
        for row in sheet_rows(self.text, delimiter) {
            if rows == LINES_LOOKED_AT {
                break;
            }
            rows += usize::from(row.span.range().len() > 2);
            *widths.entry(row.cells.len()).or_default() += usize::from(row.cells.len() > 1);
        }
        (widths.into_values().max().unwrap_or(0), rows)
    }

    /// The sign that most lines have equally often outside quotes.
    pub(in crate::read::layout) fn delimiter(&self) -> Option<Delimiter> {
        let evenness = |delimiter| {
            let (even, rows) = self.even_rows(delimiter);
            let is_in_each = self.is_workbook(delimiter);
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
        self.is_workbook(delimiter) || 20 * even >= 19 * rows
    }

    /// Whether all lines but one, which may be a header, have at least two numbers. Such a sample has no line of talk
    /// that could name the players.
    pub(super) fn has_only_figures(&self) -> bool {
        let is_talk = |line: &&str| {
            line.split(|sign: char| !sign.is_ascii_digit())
                .filter(|figures| !figures.is_empty())
                .count()
                < 2
        };
        self.lines().filter(is_talk).count() <= 1
    }

    /// A person puts a space after a comma, and a spreadsheet does not.
    pub(super) fn has_typed_commas(&self) -> bool {
        self.is_true_of_most_lines(|line| line.contains(", ") && !line.contains('"'))
    }

    /// Whether most lines are as long as a mail program leaves them.
    pub(super) fn may_be_wrapped(&self) -> bool {
        self.is_true_of_most_lines(may_be_wrapped)
    }

    /// `layout` gives the delimiter, and whether lines are wrapped.
    pub(in crate::read::layout) fn tokens(&self, layout: &Layout) -> Vec<Mark> {
        let mut tokens = Vec::new();
        let mut splitter = Splitter::default();
        let mut start = 0;
        let mut points = 0;
        while tokens.len() < MAX_TOKENS && points < MAX_POINTS {
            let first = tokens.len();
            let row = layout.delimiter.and_then(|delimiter| {
                next_row(self.text, start, delimiter, More::None, &mut splitter)
            });
            if let Some(row) = row {
                tokenize_cells(self.text, &row.cells, row.span.end, &mut tokens);
                start = row.span.end as usize;
            } else if let Some(line) = next_line(self.text, start, layout.wrapped, More::None) {
                tokenize_line(self.text, line, layout.wrapped, &mut tokens);
                start = line.end as usize;
            } else {
                break;
            }
            let is_point = |mark: &&Mark| matches!(mark.kind, MarkKind::Number(number) if number > 6 && may_be_point(number));
            points += tokens[first..].iter().filter(is_point).count();
        }
        tokens.truncate(MAX_TOKENS);
        tokens
    }

    pub(super) fn cause(&self, best: Option<Merit>) -> NoLayout {
        let start = self.text.trim_start_matches('\u{feff}').trim_start();
        let share =
            |test: fn(&str) -> bool| self.is_true_of_most_lines(|line| test(line.trim_start()));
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
