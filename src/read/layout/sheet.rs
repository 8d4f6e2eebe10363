//! The rows of a table as cells, and the names of its columns.

use super::description::Delimiter;
use super::marks::{FieldId, Mark, MarkKind, span, tokenize};
use super::walker::FieldNames;
use crate::read::More;
use crate::read::forms::{Field, Splitter, field, name_words};
use crate::read::grammar::BlockText;
use crate::record::Span;

/// A title or a block of tags may stand above the header, so columns can be renamed until so many rows of data.
const ROWS_THAT_SETTLE_NAMES: usize = 3;

pub(super) struct SheetRow {
    pub cells: Vec<Span>,
    pub span: Span,
}

/// The row that begins at `start`. `None` at the end of the text, or if the row may go on past it.
pub(super) fn next_row(
    text: &str,
    start: usize,
    delimiter: Delimiter,
    more: More,
    splitter: &mut Splitter,
) -> Option<SheetRow> {
    let input = text
        .as_bytes()
        .get(start..)
        .filter(|rest| !rest.is_empty())?;
    let row = splitter.row(input, delimiter.byte(), more)?;
    let source = BlockText(text);
    Some(SheetRow {
        cells: row.cells.iter().map(|cell| source.span(cell)).collect(),
        span: span(start, text.len() - row.rest.len()),
    })
}

/// The rows of a text that is whole.
pub(super) fn sheet_rows(text: &str, delimiter: Delimiter) -> impl Iterator<Item = SheetRow> {
    let mut splitter = Splitter::default();
    let mut start = 0;
    std::iter::from_fn(move || {
        let row = next_row(text, start, delimiter, More::None, &mut splitter)?;
        start = row.span.end as usize;
        Some(row)
    })
}

/// Adds cells to `out` as one line of tokens, which ends at `end`.
pub(super) fn tokenize_cells(text: &str, cells: &[Span], end: u32, out: &mut Vec<Mark>) {
    let first = out.len();
    for cell in cells.iter().filter(|cell| cell.start < cell.end) {
        if out.len() > first {
            out.push(Mark::empty(MarkKind::Break, cell.start - 1));
        }
        tokenize(text, *cell, out);
    }
    out.push(Mark::empty(MarkKind::LineEnd, end));
}

/// Whether a column with this heading may join its table to another.
fn is_id(heading: &str) -> bool {
    name_words(heading).iter().any(|word| word == "id")
        || matches!(field(heading), Field::Game | Field::GameId)
}

/// The sheets of a workbook as one text, if its moves refer to a table of games. The sheet of moves comes first, so that
/// its rows keep their numbers, and its place among the sheets is given too.
pub(crate) fn joined_sheets(
    sheets: &[&str],
    given: Option<&super::Layout>,
) -> Option<(usize, String)> {
    /// So much of the moves is enough to see which ids they have.
    const MOVES_LOOKED_AT: usize = 2000;
    let has_ids = |sheet: &&str| {
        sheet
            .lines()
            .take(ROWS_THAT_SETTLE_NAMES)
            .any(|row| row.split(';').any(is_id))
    };
    let moves = (0..sheets.len()).max_by_key(|&index| sheets[index].len())?;
    let others: Vec<&str> = (0..sheets.len())
        .filter(|&index| index != moves)
        .map(|index| sheets[index])
        .collect();
    let lines = |sheet: &str| sheet.lines().count();
    let are_lists = others
        .iter()
        .all(|other| 4 * lines(other) < lines(sheets[moves]));
    if !has_ids(&sheets[moves]) || !others.iter().any(has_ids) || !are_lists {
        return None;
    }
    let start_of = |sheet: &str| {
        sheet
            .split_inclusive('\n')
            .take(MOVES_LOOKED_AT)
            .collect::<String>()
    };
    let sample: String = [sheets[moves]]
        .iter()
        .chain(&others)
        .map(|sheet| start_of(sheet))
        .collect();
    let sample = super::Sample {
        text: &sample,
        is_whole: false,
    };
    let layout = given
        .cloned()
        .or_else(|| Some(sample.find_layout().ok()?.layout))?;
    if layout.field_names(super::description::Role::Game).len() < 2 {
        return None;
    }
    Some((moves, [sheets[moves].into(), others.concat()].concat()))
}

/// The field of each column, by the header above it. A file may have several tables, each under its own header.
#[derive(Clone, Default)]
pub(super) struct Columns {
    headings: Vec<String>,
    fields: Vec<FieldId>,
    rows_of_data: usize,
    tables_above: usize,
}

impl Columns {
    /// Takes the row's cells for the names of the columns if it is a header, and says whether it is.
    pub fn take_header(&mut self, cells: &[Span], text: &str) -> bool {
        let filled = || {
            let all = cells.iter().map(|cell| &text[cell.range()]);
            all.filter(|cell| !cell.is_empty())
        };
        let is_data = |cell: &str| {
            cell.starts_with(|sign: char| sign.is_ascii_digit() || "[{(".contains(sign))
        };
        // `1-й кубик` and `2 шаг` head columns, and a row of data has more figures than that.
        let is_heading = |cell: &str| {
            !is_data(cell)
                || (cell.contains(char::is_alphabetic)
                    && cell.matches(char::is_numeric).count() == 1)
        };
        if !filled().all(is_heading) {
            self.rows_of_data += usize::from(filled().count() > 1);
            return false;
        }
        if filled().count() < 2 {
            return false;
        }
        if self
            .headings
            .iter()
            .filter(|heading| !heading.is_empty())
            .eq(filled())
        {
            return true;
        }
        if self.rows_of_data > 0
            && filled().any(is_id)
            && self.headings.iter().any(|heading| is_id(heading))
        {
            self.tables_above += 1;
            self.headings.clear();
        } else if self.rows_of_data >= ROWS_THAT_SETTLE_NAMES {
            return false;
        }
        self.rows_of_data = 0;
        self.fields.clear();
        self.headings
            .resize(cells.len().max(self.headings.len()), String::new());
        for (heading, cell) in self.headings.iter_mut().zip(cells) {
            if cell.start < cell.end {
                *heading = text[cell.range()].trim_start_matches('\u{feff}').into();
            }
        }
        true
    }

    /// The cells that are not empty, each with its column's field.
    pub fn name(&mut self, cells: &[Span], names: &mut FieldNames, out: &mut Vec<(FieldId, Span)>) {
        while self.fields.len() < cells.len() {
            let table = match self.tables_above {
                0 => FieldNames::ROOT,
                above => names.child(FieldNames::ROOT, &format!("table {}", above + 1)),
            };
            let column = self.fields.len();
            let name = match self
                .headings
                .get(column)
                .filter(|heading| !heading.is_empty())
            {
                Some(heading) if !self.headings[..column].contains(heading) => heading.clone(),
                Some(heading) => format!("{heading} #{}", column + 1),
                None => format!("#{}", column + 1),
            };
            self.fields.push(names.child(table, &name));
        }
        out.clear();
        let named = self.fields.iter().copied().zip(cells.iter().copied());
        out.extend(named.filter(|(_, cell)| cell.start < cell.end));
    }
}
