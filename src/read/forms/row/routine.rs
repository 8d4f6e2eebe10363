//! A row of a log that is a turn or a checker and nothing else, read without the questions that other rows need.

use super::cell::{Cell, Origin, Quoting, RowContext};
use super::fields::Field;
use super::game_fields::push_tags;
use super::play::push_play;
use super::steps::{MoveFields, read_moves, short_segment};
use super::turn::push_rolled;
use crate::read::forms::items::Items;
use crate::read::grammar::tokens::{small_number, starts_with_digit};
use crate::read::grammar::{Input, cells};
use crate::read::item::{Heading, Item, RowHeading, RowKind, TurnNumber};
use crate::record::{Form, Key};
use crate::rules::{BySide, Dice, Side};

/// What a column is to a routine row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read::forms) enum Role {
    Key,
    WhiteName,
    BlackName,
    WhiteId,
    BlackId,
    Number,
    Side,
    /// The roll, or its first die.
    Roll,
    SecondDie,
    From,
    To,
    Move,
    /// It matters only before a game's first turn, if at all.
    Passed,
    /// The row is routine only if this is empty.
    Other,
}

impl Role {
    /// The role of each column, unless some field has two, or they stand in an order that needs a closer look.
    pub fn of_columns(columns: &[Field]) -> Option<Vec<Role>> {
        let mut roles = Vec::new();
        for &field in columns {
            let role = match field {
                Field::Game | Field::GameId | Field::Container => Role::Key,
                Field::Tag(Key::White) => Role::WhiteName,
                Field::Tag(Key::Black) => Role::BlackName,
                Field::PlayerId(Side::White) => Role::WhiteId,
                Field::PlayerId(Side::Black) => Role::BlackId,
                Field::Number => Role::Number,
                Field::Side => Role::Side,
                Field::Dice(None) if roles.last() == Some(&Role::Roll) => Role::SecondDie,
                Field::Dice(None) => Role::Roll,
                Field::From => Role::From,
                Field::To if roles.contains(&Role::From) => Role::To,
                Field::Move => Role::Move,
                Field::Ignored | Field::Tag(Key::Id | Key::Date) => Role::Passed,
                _ => Role::Other,
            };
            if !matches!(role, Role::Passed | Role::Other) && roles.contains(&role) {
                return None;
            }
            roles.push(role);
        }
        Some(roles)
    }
}

/// A row's cells by their roles. None has quotes or escapes, and one that the row lacks is empty.
pub(in crate::read::forms) type RoutineRow<'a> = [Input<'a>; Role::Other as usize + 1];

fn csv_cell(field: Field, written: Input) -> Cell {
    Cell {
        field,
        written,
        quoting: Quoting::Csv,
        column: 0,
    }
}

/// `6-5` or `6:5` in one cell, or a die in each of two.
#[inline(always)]
fn dice(row: &RoutineRow) -> Option<Dice> {
    match (row[Role::Roll as usize], row[Role::SecondDie as usize]) {
        (&[first, b'-' | b':', second], []) | (&[first], &[second]) => {
            Dice::new(first.wrapping_sub(b'0'), second.wrapping_sub(b'0'))
        }
        _ => None,
    }
}

/// Puts the move in the buffer: `from` and `to` in figures, or segments in a cell of their own.
#[inline(always)]
fn read_move(row: &RoutineRow, dice: Dice, items: &mut Items) -> Option<MoveFields> {
    let from = row[Role::From as usize];
    let to = row[Role::To as usize];
    match row[Role::Move as usize] {
        [] => {
            let ([], start) = small_number(from).ok()? else {
                return None;
            };
            let ([], end) = small_number(to).ok()? else {
                return None;
            };
            let span = items.source.span(from).joined(items.source.span(to));
            items.buffer.clear();
            items.buffer.segments.push(short_segment(start, end, span));
            Some(MoveFields {
                span: Some(span),
                is_unplayed: false,
                is_one_step: true,
            })
        }
        written @ ([b'0'..=b'9', b'/', ..] | [b'0'..=b'9', b'0'..=b'9', b'/', ..])
            if from.is_empty() && to.is_empty() =>
        {
            let fields = read_moves(
                &[csv_cell(Field::Move, written)],
                Some(dice),
                &mut items.buffer,
            )
            .ok()?;
            if items.buffer.blot().is_some() {
                None
            } else {
                Some(fields)
            }
        }
        _ => None,
    }
}

/// Reads a row if it is routine. With `None` nothing has been read.
///
/// `whole_row` gives it as named fields, for a game's first row and for a side that is not plain to see.
#[inline(always)]
pub(in crate::read::forms) fn push_routine_row<'a>(
    row: &RoutineRow<'a>,
    whole_row: impl Fn() -> Vec<Cell<'a>>,
    start: Input<'a>,
    items: &mut Items<'a>,
) -> Option<()> {
    let dice = dice(row)?;
    let number = match row[Role::Number as usize] {
        [] => None,
        written => Some(TurnNumber::new(cells::integer(written)?)),
    };
    let fields = read_move(row, dice, items)?;

    let has_names =
        !row[Role::WhiteName as usize].is_empty() || !row[Role::BlackName as usize].is_empty();
    let has_ids =
        !row[Role::WhiteId as usize].is_empty() || !row[Role::BlackId as usize].is_empty();
    let says_no_more = !has_names && (!has_ids || items.hints().has_both_ids());
    if !says_no_more
        || !items
            .builder
            .goes_on_with_row(row[Role::Key as usize], number)
    {
        push_heading(row, number, start, items);
        if !items.hints().has_turns() || ((has_names || has_ids) && !items.hints().has_both_names())
        {
            push_tags(&whole_row(), start, items);
        }
    }

    let origin = Origin::Table {
        headings: &[],
        has_move_column: true,
    };
    let side = match row[Role::Side as usize] {
        b"white" | b"White" => Some(Side::White),
        b"black" | b"Black" => Some(Side::Black),
        id if starts_with_digit(id) => items.hints().side_with_id(id),
        _ => None,
    };
    if side.is_some() || row[Role::Side as usize].is_empty() {
        let context = RowContext {
            row: &[],
            origin,
            start,
            number,
            side,
            action: None,
        };
        push_rolled(
            &csv_cell(Field::Dice(None), row[Role::Roll as usize]),
            dice,
            fields,
            context,
            items,
        );
    } else {
        push_play(&whole_row(), origin, number, start, items);
    }
    Some(())
}

#[inline(never)]
fn push_heading(row: &RoutineRow, number: Option<TurnNumber>, start: Input, items: &mut Items) {
    let source = items.source;
    let text = |role: Role| match row[role as usize] {
        [] => None,
        written => Some(source.text(written)),
    };
    let heading = RowHeading {
        key: text(Role::Key),
        names: BySide([text(Role::WhiteName), text(Role::BlackName)]),
        ids: BySide([text(Role::WhiteId), text(Role::BlackId)]),
        number,
        kind: RowKind::Turn,
        form: Form::Table,
    };
    items.push(start, Item::Heading(Heading::Row(heading)));
}
