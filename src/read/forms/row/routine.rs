//! The fast path for a row that has one turn or one step and nothing else. It skips the checks for events, results and
//! unknown fields that other rows need.

use super::cell::{Cell, Quoting, RowContext, RowOrigin};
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
pub(in crate::read::forms) enum RoutineColumn {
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
    /// A column that is ignored, or whose value is taken only with the game's tags, such as its date.
    Passed,
    /// The row is routine only if this is empty.
    Other,
}

impl RoutineColumn {
    /// The role of each column, unless some field has two, or they stand in an order that needs a closer look.
    pub fn of_columns(columns: &[Field]) -> Option<Vec<RoutineColumn>> {
        let mut roles = Vec::new();
        for &field in columns {
            let role = match field {
                Field::Game | Field::GameId | Field::Container => RoutineColumn::Key,
                Field::Tag(Key::White) => RoutineColumn::WhiteName,
                Field::Tag(Key::Black) => RoutineColumn::BlackName,
                Field::PlayerId(Side::White) => RoutineColumn::WhiteId,
                Field::PlayerId(Side::Black) => RoutineColumn::BlackId,
                Field::Number => RoutineColumn::Number,
                Field::Side => RoutineColumn::Side,
                Field::Dice(None) if roles.last() == Some(&RoutineColumn::Roll) => {
                    RoutineColumn::SecondDie
                }
                Field::Dice(None) => RoutineColumn::Roll,
                Field::From => RoutineColumn::From,
                Field::To if roles.contains(&RoutineColumn::From) => RoutineColumn::To,
                Field::Move => RoutineColumn::Move,
                Field::Ignored | Field::Tag(Key::Id | Key::Date) => RoutineColumn::Passed,
                _ => RoutineColumn::Other,
            };
            if !matches!(role, RoutineColumn::Passed | RoutineColumn::Other)
                && roles.contains(&role)
            {
                return None;
            }
            roles.push(role);
        }
        Some(roles)
    }
}

/// A row's cells by their roles. None has quotes or escapes, and one that the row lacks is empty.
pub(in crate::read::forms) type RoutineRow<'a> = [Input<'a>; RoutineColumn::Other as usize + 1];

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
    match (
        row[RoutineColumn::Roll as usize],
        row[RoutineColumn::SecondDie as usize],
    ) {
        (&[first, b'-' | b':', second], []) | (&[first], &[second]) => {
            Dice::new(first.wrapping_sub(b'0'), second.wrapping_sub(b'0'))
        }
        _ => None,
    }
}

/// Puts the move in the buffer: `from` and `to` in figures, or segments in a cell of their own.
#[inline(always)]
fn read_move(row: &RoutineRow, dice: Dice, items: &mut Items) -> Option<MoveFields> {
    let from = row[RoutineColumn::From as usize];
    let to = row[RoutineColumn::To as usize];
    match row[RoutineColumn::Move as usize] {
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
    let number = match row[RoutineColumn::Number as usize] {
        [] => None,
        written => Some(TurnNumber::new(cells::integer(written)?)),
    };
    let fields = read_move(row, dice, items)?;

    let has_names = !row[RoutineColumn::WhiteName as usize].is_empty()
        || !row[RoutineColumn::BlackName as usize].is_empty();
    let has_ids = !row[RoutineColumn::WhiteId as usize].is_empty()
        || !row[RoutineColumn::BlackId as usize].is_empty();
    let says_no_more = !has_names && (!has_ids || items.hints().has_both_ids());
    if !says_no_more
        || !items
            .builder
            .goes_on_with_row(row[RoutineColumn::Key as usize], number)
    {
        push_heading(row, number, start, items);
        if !items.hints().has_turns() || ((has_names || has_ids) && !items.hints().has_both_names())
        {
            push_tags(&whole_row(), start, items);
        }
    }

    let origin = RowOrigin::Table {
        headings: &[],
        has_move_column: true,
    };
    let side = match row[RoutineColumn::Side as usize] {
        b"white" | b"White" => Some(Side::White),
        b"black" | b"Black" => Some(Side::Black),
        id if starts_with_digit(id) => items.hints().side_with_id(id),
        _ => None,
    };
    if side.is_some() || row[RoutineColumn::Side as usize].is_empty() {
        let context = RowContext {
            row: &[],
            origin,
            start,
            number,
            side,
            action: None,
        };
        push_rolled(
            &csv_cell(Field::Dice(None), row[RoutineColumn::Roll as usize]),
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
    let text = |role: RoutineColumn| match row[role as usize] {
        [] => None,
        written => Some(source.text(written)),
    };
    let heading = RowHeading {
        key: text(RoutineColumn::Key),
        names: BySide([
            text(RoutineColumn::WhiteName),
            text(RoutineColumn::BlackName),
        ]),
        ids: BySide([text(RoutineColumn::WhiteId), text(RoutineColumn::BlackId)]),
        number,
        kind: RowKind::Turn,
        form: Form::Table,
    };
    items.push(start, Item::Heading(Heading::Row(heading)));
}
