//! Tells a table's rows from lines of text, and its header, tags and play from each other.

use super::columns::Table;
use super::splitter::{DELIMITERS, Splitter};
use super::tag_row;
use crate::read::forms::items::{Items, Next};
use crate::read::forms::row::{self, Field, Row, holds_turn};
use crate::read::forms::transcript;
use crate::read::grammar::context::{ItemContext, Layout};
use crate::read::grammar::diagnose::turn_marks;
use crate::read::grammar::tokens::{spaces, split_line};
use crate::read::grammar::{Input, cells};
use crate::read::item::Item;

/// What came of taking a line's cells for a row.
enum Attempt {
    /// Nothing has been read.
    NotARow,
    Read,
    /// It is the header or the first row of a table.
    BeganTable(Table),
}

/// Reads a line below the rows of a table, unless it is no row.
pub(in crate::read::forms) fn next_row<'a>(
    line: Input<'a>,
    table: &mut Table,
    splitter: &mut Splitter,
    items: &mut Items<'a>,
) -> Option<Next<'a>> {
    let mut begun = None;
    let next = any_row(line, Some(table), &mut begun, splitter, items);
    if let Some(begun) = begun {
        *table = begun;
    }
    next
}

/// Reads a line that is unreadable as text, unless it is no row either. `begun` gets the table that it begins.
pub(in crate::read::forms) fn first_row<'a>(
    line: Input<'a>,
    begun: &mut Option<Table>,
    splitter: &mut Splitter,
    items: &mut Items<'a>,
) -> Option<Next<'a>> {
    any_row(line, None, begun, splitter, items)
}

fn any_row<'a>(
    line: Input<'a>,
    table: Option<&Table>,
    begun: &mut Option<Table>,
    splitter: &mut Splitter,
    items: &mut Items<'a>,
) -> Option<Next<'a>> {
    for delimiter in likely_delimiters(split_line(line).0, table) {
        let Some(split) = splitter.row(line, delimiter, items.more) else {
            return Some(Next::NeedMore(line));
        };
        let same_table = table.filter(|table| table.delimiter == delimiter);
        match attempt(line, &split.cells, delimiter, same_table, items) {
            Attempt::NotARow => continue,
            Attempt::Read => {}
            Attempt::BeganTable(table) => *begun = Some(table),
        }
        return Some(Next::Line(split.rest));
    }
    None
}

/// Those that the line has, the table's own first. A sheet of one column has none, but its cells may be in quotes.
fn likely_delimiters<'a>(
    line: Input<'a>,
    table: Option<&Table>,
) -> impl Iterator<Item = u8> + use<'a> {
    let own = table.map(|table| table.delimiter);
    let others = DELIMITERS
        .into_iter()
        .filter(move |&delimiter| Some(delimiter) != own);
    let is_one_cell =
        is_quoted(line) && !DELIMITERS.iter().any(|delimiter| line.contains(delimiter));
    own.into_iter()
        .chain(others)
        .filter(move |delimiter| is_one_cell || line.contains(delimiter))
}

fn is_quoted(line: Input) -> bool {
    spaces(line).starts_with(b"\"")
}

fn attempt<'a>(
    line: Input<'a>,
    cells: &[Input<'a>],
    delimiter: u8,
    table: Option<&Table>,
    items: &mut Items<'a>,
) -> Attempt {
    if let Some(table) = Table::with_header(cells, delimiter) {
        return Attempt::BeganTable(table);
    }
    let headless = Table::without_header(delimiter);
    let columns = table.unwrap_or(&headless);
    let mut row = columns.row(cells);
    if row.is_empty() {
        items.push(line, Item::Gap);
        return Attempt::Read;
    }
    if is_text(line, cells, &row, delimiter, items) {
        return Attempt::NotARow;
    }
    let context = ItemContext::first(line, Layout::Cell(None));
    let tags = tag_row::tags(&row, table.is_some() || delimiter != b',', items);
    if !tags.is_empty() {
        for tag in tags {
            transcript::push_tag(tag, tag.value, &[], &context, items);
        }
        return Attempt::Read;
    }
    columns.complete(&mut row, items.hints());
    let has_dice = row
        .iter()
        .any(|cell| matches!(cell.field, Field::Dice(_)) && cells::dice(cell.written).is_some());
    if let [only] = row[..]
        && !has_dice
        && !matches!(only.field, Field::Turns(_))
    {
        // A row that is numbered in advance is empty.
        if cells::integer(only.written).is_none() {
            transcript::cell(only.written, context, items);
        }
        return Attempt::Read;
    }
    if table.is_some() {
        push_row_of_play(line, &row, items);
        return Attempt::Read;
    }
    // Commas part the segments of a transcript too, so whole turns between them make a row only in quotes.
    let may_hold_turns = is_quoted(line) || delimiter != b',';
    if has_dice
        || (may_hold_turns
            && row
                .iter()
                .any(|cell| holds_turn(cell.written, items.hints())))
    {
        push_row_of_play(line, &row, items);
        return Attempt::BeganTable(headless);
    }
    Attempt::NotARow
}

/// `1. White 6-5: 24/18, 18/13`, `[White "a;b"]` and `; a remark` have delimiters, and are lines of text.
fn is_text(line: Input, cells: &[Input], row: &Row, delimiter: u8, items: &Items) -> bool {
    let begins_with_turn = holds_turn(row[0].written, items.hints());
    if begins_with_turn && delimiter == b';' {
        return false;
    }
    (begins_with_turn && row.len() > 1 && !matches!(row[0].field, Field::Turns(_) | Field::Move))
        || matches!(spaces(line), [b'[' | b'{' | b'#', ..])
        || (delimiter == b';' && matches!(cells, [[], _]))
}

fn push_row_of_play<'a>(line: Input<'a>, row: &Row<'a>, items: &mut Items<'a>) {
    let number = row::turn_number(row);
    if row.iter().any(row::is_play) {
        row::push_game_fields(row, number, line, items);
        let side = row::push_play(row, number, line, items);
        row::push_late_fields(row, side, line, items);
        return;
    }
    // A turn that has slipped out of its columns must not be lost.
    let context = ItemContext {
        number,
        ..ItemContext::first(line, Layout::Cell(None))
    };
    for cell in row {
        if matches!(cell.field, Field::Unknown | Field::Side | Field::Number)
            && turn_marks(cell.written) > 0
        {
            transcript::cell(cell.written, context, items);
        }
    }
}
