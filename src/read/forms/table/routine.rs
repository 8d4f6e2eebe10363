//! The fast path of a table. It cuts *routine* rows into cells: those that have one turn or one step, in plain ASCII
//! with no quotes. A server's log may have billions of them, and the general path takes 16 times as long over them.

use super::columns::{Table, TableKind};
use crate::read::forms::items::Items;
use crate::read::forms::row::{RoutineColumn, RoutineRow, push_routine_row};
use crate::read::grammar::Input;
use crate::read::grammar::tokens::taken;

/// A wider table is no log.
const MAX_COLUMNS: usize = 64;

/// The bytes of ids, names, numbers, times and moves in ASCII.
static IS_PLAIN: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte: u8 = 0;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric()
            || matches!(byte, b' ' | b'-' | b'+' | b'/' | b':' | b'.' | b'_');
        byte += 1;
    }
    table
};

/// Sets `table.roles` if the table can use the fast path. Call it once the meaning of every column is final.
pub(super) fn find_roles(table: &mut Table) {
    if table.kind == TableKind::Play && table.columns.len() <= MAX_COLUMNS {
        table.roles = RoutineColumn::of_columns(&table.columns);
    }
}

/// Reads rows for as long as they are routine and no game ends, and gives the input after them.
#[inline(never)]
pub(super) fn routine_rows<'a>(
    mut input: Input<'a>,
    table: &Table,
    items: &mut Items<'a>,
) -> Input<'a> {
    let Some(roles) = &table.roles else {
        return input;
    };
    let games_done = items.builder.games_done();
    let mut row = RoutineRow::default();
    while items.builder.games_done() == games_done
        && let Some(rest) = cut(input, roles, table.delimiter, &mut row)
    {
        let whole_row = || {
            let line = taken(input, rest).trim_ascii_end();
            table.row(
                &line
                    .split(|&byte| byte == table.delimiter)
                    .collect::<Vec<_>>(),
            )
        };
        if push_routine_row(&row, whole_row, input, items).is_none() {
            break;
        }
        input = rest;
    }
    input
}

/// Cuts a line that has a cell for each column, and nothing that a cell's reader would look at twice: no quote, escape,
/// remark, or space at either end. Gives the input after the line.
#[inline(always)]
fn cut<'a>(
    input: Input<'a>,
    roles: &[RoutineColumn],
    delimiter: u8,
    row: &mut RoutineRow<'a>,
) -> Option<Input<'a>> {
    let (&last, others) = roles.split_last()?;
    let mut input = input;
    for &role in others {
        let ([first, next @ ..], cell) = plain_cell(input)? else {
            return None;
        };
        if *first != delimiter {
            return None;
        }
        if role == RoutineColumn::Other && !cell.is_empty() {
            return None;
        }
        row[role as usize] = cell;
        input = next;
    }
    let ([b'\n', next @ ..] | [b'\r', b'\n', next @ ..], cell) = plain_cell(input)? else {
        return None;
    };
    row[last as usize] = cell;
    if row[RoutineColumn::Other as usize].is_empty() {
        Some(next)
    } else {
        None
    }
}

/// The input after a cell, and the cell.
#[inline(always)]
fn plain_cell(input: Input) -> Option<(Input, Input)> {
    let figures = input.iter().position(|byte| !byte.is_ascii_digit())?;
    let (cell, rest) = input.split_at(figures);
    if !IS_PLAIN[usize::from(rest[0])] {
        return Some((rest, cell));
    }
    let (cell, rest) = input.split_at(
        input
            .iter()
            .position(|&byte| !IS_PLAIN[usize::from(byte)])?,
    );
    if matches!(cell, [b' ', ..] | [.., b' '] | b"NULL" | b"null") {
        None
    } else {
        Some((rest, cell))
    }
}
