//! Tells a table's rows from lines of text, and its header, tags and play from each other.

use super::columns::{Table, TableKind, find_move_under_unknown_heading};
use super::routine::{find_roles, routine_rows};
use super::splitter::{SplitRow, Splitter};
use super::{header, headless, tag_row};
use crate::read::More;
use crate::read::forms::items::{Items, Next};
use crate::read::forms::row::{self, Cell, Field, Row, holds_turn, is_roll};
use crate::read::forms::transcript;
use crate::read::grammar::cells::{self, DELIMITERS};
use crate::read::grammar::context::ItemContext;
use crate::read::grammar::diagnose::{find_turn, is_piece_of_json, turn_marks};
use crate::read::grammar::event::event;
use crate::read::grammar::heading::game_heading;
use crate::read::grammar::tag::{WrittenTag, plain_tag, tag_word};
use crate::read::grammar::tokens::{spaces, split_line, trim};
use crate::read::grammar::words::{Word, whole_word};
use crate::read::grammar::{Input, Mistake};
use crate::read::item::Item;
use crate::record::{Key, SyntaxError};
use crate::rules::Side;

/// What came of taking a line's cells for a row.
enum RowAttempt {
    /// Nothing has been read.
    NotARow,
    Read,
    /// It is the header or the first row of a table.
    BeganTable(Table),
}

/// Reads the next row of a table, or a run of rows if the fast path takes them. A new header replaces `table`. `None`
/// if the line is not a row, and then nothing has been read.
pub(in crate::read::forms) fn next_row<'a>(
    line: Input<'a>,
    table: &mut Table,
    splitter: &mut Splitter,
    items: &mut Items<'a>,
) -> Option<Next<'a>> {
    let rest = routine_rows(line, table, items);
    if rest.len() < line.len() {
        table.is_fresh = false;
        return Some(Next::Line(rest));
    }
    let mut begun = None;
    let next = any_row(line, Some(table), &mut begun, splitter, items);
    table.is_fresh = false;
    if let Some(begun) = begun {
        *table = begun;
    }
    next
}

/// Tries a line that the transcript grammar could not read as the header or the first row of a table. If it begins a
/// table, that is put in `begun`. `None` if the line is not a row, and then nothing has been read.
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
        match attempt(line, &split, delimiter, same_table, items) {
            RowAttempt::NotARow => continue,
            RowAttempt::Read => {}
            RowAttempt::BeganTable(mut table) => {
                if settle_id_column(&mut table, split.rest, splitter, items).is_none() {
                    return Some(Next::NeedMore(line));
                }
                find_roles(&mut table);
                *begun = Some(table);
            }
        }
        return Some(Next::Line(split.rest));
    }
    None
}

/// Decides from the `rows` below the header whether a column `id` is the game's id or each row's own, and updates
/// `table`. `None` if more rows are needed to tell.
fn settle_id_column(
    table: &mut Table,
    rows: Input,
    splitter: &mut Splitter,
    items: &Items,
) -> Option<()> {
    let Some(index) = header::doubtful_id_column(table) else {
        return Some(());
    };
    let lines = row::lookahead(rows)
        .split_inclusive(|&byte| byte == b'\n')
        .filter(|line| line.contains(&table.delimiter));
    let ids = lines.filter_map(|line| {
        splitter
            .row(line, table.delimiter, More::None)?
            .cells
            .get(index)
            .copied()
    });
    table.columns[index] = row::meaning_of_id(ids, rows, items.more)?;
    Some(())
}

/// The delimiters to try on a line: those that it contains, with the current table's first. A quoted line that has none
/// may be a row of a sheet with one column, and then all are tried.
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

/// The `:---` under the header of a table in Markdown.
fn is_rule(cell: Input) -> bool {
    cell.len() > 2 && cell.iter().all(|byte| b"-:".contains(byte))
}

fn is_quoted(line: Input) -> bool {
    spaces(line).starts_with(b"\"")
}

fn attempt<'a>(
    line: Input<'a>,
    split: &SplitRow<'a>,
    delimiter: u8,
    table: Option<&Table>,
    items: &mut Items<'a>,
) -> RowAttempt {
    let cells = &split.cells[..];
    let text = split_line(line).0;
    if table.is_none() && is_piece_of_json(text) && !text.windows(2).any(|pair| pair == b"\"\"") {
        return RowAttempt::NotARow;
    }
    let headless = Table::without_columns(delimiter, TableKind::Headless);
    if push_heading_with_players(line, cells, &headless, items) {
        return RowAttempt::Read;
    }
    if let Some(table) = header::table(cells, delimiter, table.filter(|table| table.is_fresh)) {
        return RowAttempt::BeganTable(table);
    }
    let columns = table.unwrap_or(&headless);
    let mut row = columns.row(cells);
    if row.is_empty() {
        items.push(line, Item::Gap);
        return RowAttempt::Read;
    }
    if delimiter == b'|' && row.iter().all(|cell| is_rule(cell.written)) {
        items.push(line, Item::Remark);
        return RowAttempt::Read;
    }
    if is_text(line, cells, &row, columns, items) {
        return RowAttempt::NotARow;
    }
    if columns.kind == TableKind::Games && name_as_game(&mut row, items) {
        row::push_listed_game(&row, line, split.rest, items);
        return RowAttempt::Read;
    }
    let is_summary = columns.kind == TableKind::Summary;
    if push_tags(
        line,
        &row,
        (table.is_some() || delimiter != b',') && !is_summary,
        items,
    ) {
        return RowAttempt::Read;
    }
    if is_summary && row.len() > 1 && find_turn(text).is_none() {
        items.push(line, Item::Remark);
        return RowAttempt::Read;
    }
    if matches!(columns.kind, TableKind::Headless | TableKind::Summary) {
        if !items.hints().is_under_way() && headless::name_as_result(&mut row) {
            row::push_listed_game(&row, line, split.rest, items);
            return RowAttempt::Read;
        }
        headless::name_as_turn(&mut row, items.hints());
    }
    row::settle_meanings(&mut row);
    let has_dice = row.iter().any(is_roll);
    if let [only] = row[..]
        && !has_dice
        && !is_lone_step(&only, columns, items)
    {
        // A row with only a number is a blank row of a score sheet that was numbered in advance, and is skipped.
        if cells::integer(only.written).is_none() {
            transcript::cell(only.written, ItemContext::in_cell(line, None), items);
        }
        return RowAttempt::Read;
    }
    // Commas part the segments of a transcript too, so whole turns between them make a row only in quotes.
    let may_hold_turns = is_quoted(line) || delimiter != b',';
    let begins_table = has_dice
        || (may_hold_turns
            && row
                .iter()
                .any(|cell| holds_turn(cell.written, items.hints())));
    // In the title `At the club, 5 May`, the date is no roll.
    let is_title = row
        .iter()
        .all(|cell| cell.field == Field::Unknown || cells::date(cell.written).is_some())
        && row[0].field == Field::Unknown;
    if table.is_none() && (!begins_table || (has_dice && is_title)) {
        return RowAttempt::NotARow;
    }
    push_row_of_play(line, &mut row, columns, items);
    if table.is_none() || (is_summary && begins_table) {
        RowAttempt::BeganTable(headless)
    } else {
        RowAttempt::Read
    }
}

/// A row with nothing but one side's turn, or with the next segment under a turn whose other cells are merged.
fn is_lone_step(cell: &Cell, table: &Table, items: &Items) -> bool {
    let is_segment = matches!(cell.field, Field::Move | Field::MoveOf(_))
        && !holds_turn(cell.written, items.hints());
    matches!(cell.field, Field::Turns(_))
        || (table.kind == TableKind::Play && is_segment && turn_marks(cell.written) > 0)
}

/// `1. White 6-5: 24/18, 18/13`, `[White "a;b"]` and `; a remark` have delimiters, and are lines of text.
/// `#REF!` is a cell.
fn is_text(line: Input, cells: &[Input], row: &Row, table: &Table, items: &Items) -> bool {
    let begins_with_turn = holds_turn(row[0].written, items.hints());
    if begins_with_turn && table.delimiter == b';' {
        return false;
    }
    let is_remark = spaces(line).starts_with(b"#") && (cells[0].contains(&b' ') || row.len() < 3);
    (begins_with_turn && row.len() > 1 && !matches!(row[0].field, Field::Turns(_) | Field::Move))
        || (matches!(spaces(line), [b'[' | b'{', ..])
            && !matches!(row[0].field, Field::Dice(_) | Field::Move))
        || is_remark
        || (table.delimiter == b';' && matches!(cells, [[], _]))
}

/// In a table with a column for each side, says whether this row is a whole game, and if so marks its names.
fn name_as_game(row: &mut Vec<Cell>, items: &Items) -> bool {
    let is_turn = |cell: &Cell| {
        let written = cell.written;
        turn_marks(written) > 0
            || event(written, &items.names()).is_ok()
            || items.hints().is_under_way()
    };
    let has_result = row.iter().any(|cell| {
        matches!(
            cell.field,
            Field::Result | Field::Winner | Field::Score | Field::Valid
        )
    });
    let holds_turns = row
        .iter()
        .any(|cell| matches!(cell.field, Field::Turns(_)) && is_turn(cell));
    let first_word = tag_word(row[0].written.strip_suffix(b":").unwrap_or(row[0].written));
    let is_tag_or_total = matches!(
        first_word,
        Word::Tag(_) | Word::Result | Word::Opening | Word::Title
    ) && row[0].field != Field::Tag(Key::Event);
    let is_name =
        |cell: &&Cell| cell.field.is_player() || matches!(cell.field, Field::Winner | Field::Loser);
    let name_count = row.iter().filter(is_name).count();
    if holds_turns
        || (is_tag_or_total && name_count < 2)
        || row.len() < 2
        || (name_count < 2 && !has_result)
    {
        return false;
    }
    let has_sides = row.iter().any(|cell| {
        matches!(
            cell.field,
            Field::Turns(_) | Field::Tag(Key::White) | Field::PlayerId(_)
        )
    });
    // With no colours, the winner is White.
    if !has_sides
        && let (Some(&winner), Some(&loser)) =
            (row::find(row, Field::Winner), row::find(row, Field::Loser))
    {
        row.push(Cell {
            field: Field::Tag(Key::White),
            ..winner
        });
        row.push(Cell {
            field: Field::Tag(Key::Black),
            ..loser
        });
    }
    for cell in row.iter_mut() {
        cell.field = match cell.field {
            Field::Turns(side) => Field::Tag(Key::player(side)),

            Field::Move if cells::integer(cell.written).is_some() => Field::Ignored,
            other => other,
        };
    }
    true
}

/// Reads a row such as `Game 2;White;north;Black;south`. Says whether it was one.
fn push_heading_with_players<'a>(
    line: Input<'a>,
    cells: &[Input<'a>],
    headless: &Table,
    items: &mut Items<'a>,
) -> bool {
    let [heading, rest @ ..] = cells else {
        return false;
    };
    if !matches!(game_heading(heading), Ok(([], _))) {
        return false;
    }
    let tags = tag_row::tags(&headless.row(rest), false, items);
    let is_player = |tag: &&WrittenTag| {
        matches!(tag_word(tag.name), Word::Tag(Key::White | Key::Black))
            && row::field(items.source.text(tag.value)) == Field::Unknown
    };
    if tags.iter().filter(is_player).count() != 2 {
        return false;
    }
    let context = ItemContext::in_cell(line, None);
    transcript::cell(heading, context, items);
    for tag in tags {
        transcript::push_tag(tag, tag.value, &[], &context, items);
    }
    true
}

/// Reads a row of tags, whether each has two cells or one. Says whether it was such a row.
fn push_tags<'a>(
    line: Input<'a>,
    row: &Row<'a>,
    takes_any_name: bool,
    items: &mut Items<'a>,
) -> bool {
    let context = ItemContext::in_cell(line, None);
    let is_whole_tag = |cell: &Cell| {
        plain_tag(cell.written)
            .is_ok_and(|(_, tag)| !tag.value.is_empty() && tag_word(tag.name) != Word::Other)
            && !holds_turn(cell.written, items.hints())
    };
    if row.len() > 1 && is_whole_tag(&row[0]) && row[1..].iter().any(is_whole_tag) {
        for cell in row {
            transcript::cell(cell.written, context, items);
        }
        return true;
    }
    let tags = tag_row::tags(row, takes_any_name, items);
    for &tag in &tags {
        transcript::push_tag(tag, tag.value, &[], &context, items);
    }
    !tags.is_empty()
}

fn push_row_of_play<'a>(line: Input<'a>, row: &mut Row<'a>, table: &Table, items: &mut Items<'a>) {
    let origin = table.origin(row);
    if table.kind == TableKind::Play && !origin.has_move_column() {
        find_move_under_unknown_heading(row);
    }
    if !items.hints().has_turns() {
        name_lone_right_column(row, table);
    }
    let is_of_game = |cell: &Cell| {
        row::is_play(cell) || matches!(cell.field, Field::Action | Field::Winner | Field::Result)
    };
    if row.iter().any(is_of_game) {
        row::push_row(row, origin, line, items);
        return;
    }
    // A turn that has slipped out of its columns must not be lost.
    let context = ItemContext::in_cell(line, None);
    for cell in row.iter() {
        let may_be_turn = matches!(
            cell.field,
            Field::Unknown | Field::Side | Field::Number | Field::Note
        );
        let is_event = || event(cell.written, &items.names()).is_ok();
        if may_be_turn && (turn_marks(cell.written) > 0 || is_event()) {
            transcript::cell(cell.written, context, items);
        }
    }
    // Such a row may have been meant to name the players.
    if !items.hints().is_under_way()
        && row
            .iter()
            .any(|cell| whole_word(cell.written) == Word::Other)
    {
        let text = trim(split_line(line).0);
        items.push_words(line, Mistake::new(SyntaxError::Text, text), text);
    }
}

/// Under `Dice;Move;Dice;Move`, a first row with only its right half filled is Black's.
fn name_lone_right_column(row: &mut Row, table: &Table) {
    let Some([left, right]) = table.two_rolls else {
        return;
    };
    let has_left = row.iter().any(|cell| usize::from(cell.column) == left);
    for cell in row
        .iter_mut()
        .filter(|cell| usize::from(cell.column) == right)
    {
        if !has_left && right > left + 1 {
            cell.field = Field::Dice(Some(Side::Black));
        }
    }
}
