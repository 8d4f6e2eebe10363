//! Whether a row is a header, and what it says of each column.

use super::columns::{Table, TableKind};
use crate::read::forms::row::{Field, field};
use crate::read::grammar::players::name;
use crate::read::grammar::tokens::{starts_with_digit, text};
use crate::read::grammar::words::words;
use crate::read::grammar::{Input, cells};
use crate::record::Key;
use crate::rules::Side;

/// A cross-table has at least so many players.
const MIN_PLAYERS: usize = 3;

/// The table that a row heads, if it is a header. `above` is the table of the row above, if that was a header too.
pub(super) fn table(cells: &[Input], delimiter: u8, above: Option<&Table>) -> Option<Table> {
    // Nearly every row has a roll or a segment, and is told from a header by that alone.
    let is_play = |cell: &Input| {
        matches!(
            cell,
            [b'0'..=b'9', b'-' | b':' | b'/', b'0'..=b'9', ..]
                | [b'0'..=b'9', b'0'..=b'9', b'-' | b'/', b'0'..=b'9', ..]
        )
    };
    if cells.iter().any(is_play) {
        return None;
    }
    // A row with three numbers or more is no header, unless they run 1, 2, 3 as those of a cross-table do.
    let numbers = cells.iter().filter_map(|cell| cells::integer(cell));
    if numbers.clone().count() >= MIN_PLAYERS && numbers.zip(1..).any(|(number, due)| number != due)
    {
        return None;
    }
    if cells
        .iter()
        .any(|cell| starts_with_digit(cell) && field(text(cell)) == Field::Unknown)
    {
        return summary(cells, delimiter);
    }
    let mut columns: Vec<Field> = cells.iter().map(|cell| field(text(cell))).collect();
    if gives_both_names(&columns, cells) {
        return None;
    }
    if let Some(above) = above {
        join_with_header_above(&mut columns, cells, above);
    }
    let Some(kind) = kind(&mut columns) else {
        return summary(cells, delimiter);
    };
    let headings = cells
        .iter()
        .map(|cell| text(cell).chars().take(80).collect())
        .collect();
    Some(Table::under_header(delimiter, kind, columns, headings))
}

/// `White;north;;Black;south` is a row of two tags.
fn gives_both_names(columns: &[Field], cells: &[Input]) -> bool {
    let filled: Vec<Field> = columns
        .iter()
        .zip(cells)
        .filter(|(_, cell)| !cell.is_empty())
        .map(|(&column, _)| column)
        .collect();
    matches!(&filled[..], [first, Field::Unknown, second, Field::Unknown] if first.is_player() && second.is_player())
}

/// Tells the kind of a table from its columns, and settles those whose meaning hangs on the others.
fn kind(columns: &mut [Field]) -> Option<TableKind> {
    let count =
        |wanted: fn(Field) -> bool| columns.iter().filter(|&&column| wanted(column)).count();
    let has = |wanted: Field| columns.contains(&wanted);
    let known = count(|column| column != Field::Unknown);
    let has_dice = count(|column| matches!(column, Field::Dice(_))) > 0;
    let has_steps = has(Field::From) && has(Field::To);
    let has_sided_moves =
        has(Field::Move) && (has(Field::Side) || has(Field::Number)) && count(Field::is_player) < 2;
    if (has_dice && known > 1) || has_steps || has_sided_moves {
        // Beside a column of dice, White and Black give the players' names.
        for column in columns {
            if let Field::Turns(side) = *column {
                *column = Field::Tag(Key::player(side));
            }
        }
        return Some(TableKind::Play);
    }
    let names_two = count(|column| matches!(column, Field::Side | Field::Opponent)) == 2;
    let has_both_outcomes = has(Field::Winner) && has(Field::Loser);
    let has_sides =
        count(Field::is_player) >= 2 || count(|column| matches!(column, Field::MoveOf(_))) == 2;
    let lists_games = has_sides || has_both_outcomes || (names_two && count(Field::is_result) > 0);
    if !lists_games {
        return None;
    }
    let mut unnamed = Side::BOTH.into_iter().skip(if has_sides { 2 } else { 0 });
    for column in columns {
        *column = match *column {
            Field::MoveOf(side) => Field::Turns(side),
            Field::Side | Field::Opponent => unnamed
                .next()
                .map_or(Field::Unknown, |side| Field::Tag(Key::player(side))),
            other => other,
        };
    }
    Some(TableKind::Games)
}

/// Combines the second line of a header with the first, which is `above`. A side's name above `Dice` and `Move` makes
/// both columns that side's. Any other column whose lower cell is empty keeps the meaning of its upper cell.
fn join_with_header_above(columns: &mut [Field], cells: &[Input], above: &Table) {
    let mut side = None;
    for (index, column) in columns.iter_mut().enumerate() {
        let upper = above.columns.get(index).copied().unwrap_or(Field::Unknown);
        match upper {
            Field::Turns(named) => side = Some(named),
            Field::Tag(Key::White) => side = Some(Side::White),
            Field::Tag(Key::Black) => side = Some(Side::Black),
            _ if above
                .headings
                .get(index)
                .is_some_and(|heading| !heading.is_empty()) =>
            {
                side = None
            }
            _ => {}
        }
        *column = match (*column, side) {
            (Field::Dice(None), Some(_)) => Field::Dice(side),
            (Field::Move, Some(side)) => Field::MoveOf(side),
            (_, None) if cells[index].is_empty() => upper,
            (column, _) => column,
        };
    }
}

/// `;north;south;east`, `Player;1;2;3` or `Игрок;Очки;Место`: the head of a cross-table or of standings.
fn summary(cells: &[Input], delimiter: u8) -> Option<Table> {
    let is_word_or_number =
        |cell: &Input| !cell.iter().any(u8::is_ascii_digit) || cells::integer(cell).is_some();
    if !cells.iter().all(is_word_or_number) {
        return None;
    }
    let filled: Vec<Input> = cells
        .iter()
        .copied()
        .filter(|cell| !cell.is_empty())
        .collect();
    let has_player = filled.iter().any(|cell| {
        matches!(
            field(text(cell)),
            Field::Side | Field::Name | Field::Players
        )
    });
    let is_name = |cell: &&Input| {
        name(cell).is_ok_and(|(rest, _)| rest.is_empty()) && field(text(cell)) == Field::Unknown
    };
    let numbers = filled.iter().filter_map(|cell| cells::integer(cell));
    let counts_players = numbers.clone().count() >= MIN_PLAYERS
        && numbers.clone().zip(1..).all(|(number, due)| number == due);
    let has_names =
        filled.iter().filter(is_name).count() >= MIN_PLAYERS && numbers.clone().count() == 0;
    let has_corner = cells[0].is_empty() || words(cells[0]).next().is_none() || has_player;
    let has_points = filled
        .iter()
        .any(|cell| field(text(cell)) == Field::Points(None))
        && numbers.count() == 0;
    let is_summary = (has_corner && has_names) || (has_player && (counts_players || has_points));
    if is_summary {
        Some(Table::without_columns(delimiter, TableKind::Summary))
    } else {
        None
    }
}

/// The column `id`, where no other tells the games apart. It may be the game's id, or each row's own.
pub(super) fn doubtful_id_column(table: &Table) -> Option<usize> {
    let has_key = table.columns.iter().any(|column| column.is_key());
    if has_key || table.kind != TableKind::Play {
        return None;
    }
    table
        .columns
        .iter()
        .position(|&column| column == Field::Tag(Key::Id))
}
