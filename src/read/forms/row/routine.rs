//! A row of a log that is a turn or a checker and nothing else, read without the questions that other rows need.

use super::cell::{Cell, Origin, Row};
use super::context::RowContext;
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

/// The cells of a routine row, by what they are. No field has two.
#[derive(Default)]
struct Parts<'r, 'a> {
    key: Option<&'r Cell<'a>>,
    names: BySide<Option<&'r Cell<'a>>>,
    ids: BySide<Option<&'r Cell<'a>>>,
    number: Option<&'r Cell<'a>>,
    side: Option<&'r Cell<'a>>,
    /// The roll, or its first die.
    roll: Option<&'r Cell<'a>>,
    second_die: Option<&'r Cell<'a>>,
    from: Option<&'r Cell<'a>>,
    to: Option<&'r Cell<'a>>,
    written_move: Option<&'r Cell<'a>>,
}

impl<'r, 'a> Parts<'r, 'a> {
    #[inline(always)]
    fn of(row: &'r Row<'a>) -> Option<Self> {
        let mut parts = Parts::default();
        for cell in row {
            let place = match cell.field {
                Field::Game | Field::GameId | Field::Container => &mut parts.key,
                Field::Tag(Key::White) => &mut parts.names[Side::White],
                Field::Tag(Key::Black) => &mut parts.names[Side::Black],
                Field::PlayerId(side) => &mut parts.ids[side],
                Field::Number => &mut parts.number,
                Field::Side => &mut parts.side,
                Field::Dice(None) if parts.roll.is_none() => &mut parts.roll,
                Field::Dice(None) => &mut parts.second_die,
                Field::From => &mut parts.from,
                Field::To => &mut parts.to,
                Field::Move => &mut parts.written_move,
                Field::Ignored | Field::Tag(Key::Id | Key::Date) => continue,
                _ => return None,
            };
            if place.replace(cell).is_some() {
                return None;
            }
        }
        Some(parts)
    }

    /// `6-5` or `6:5` in one cell, or a die in each of two that stand side by side.
    #[inline(always)]
    fn dice(&self) -> Option<Dice> {
        let roll = self.roll?;
        let faces = match (roll.written, self.second_die) {
            (&[first, b'-' | b':', second], None) => [first, second],
            (
                &[first],
                Some(
                    other @ &Cell {
                        written: &[second], ..
                    },
                ),
            ) if other.column == roll.column + 1 => [first, second],
            _ => return None,
        };
        let [first, second] = faces.map(|digit| digit.wrapping_sub(b'0'));
        Dice::new(first, second)
    }

    /// Puts the move in the buffer: `from` and `to` in figures, or segments in a cell of their own.
    #[inline(always)]
    fn read_move(&self, row: &Row<'a>, dice: Dice, items: &mut Items) -> Option<MoveFields> {
        match (self.from, self.to, self.written_move) {
            (Some(from), Some(to), None) if from.column < to.column => {
                let ([], start) = small_number(from.written).ok()? else {
                    return None;
                };
                let ([], end) = small_number(to.written).ok()? else {
                    return None;
                };
                let span = items
                    .source
                    .span(from.written)
                    .joined(items.source.span(to.written));
                items.buffer.clear();
                items.buffer.segments.push(short_segment(start, end, span));
                Some(MoveFields {
                    span: Some(span),
                    is_unplayed: false,
                    is_one_step: true,
                })
            }
            (
                None,
                None,
                Some(Cell {
                    written: [b'0'..=b'9', b'/', ..] | [b'0'..=b'9', b'0'..=b'9', b'/', ..],
                    ..
                }),
            ) => {
                let fields = read_moves(row, Some(dice), &mut items.buffer).ok()?;
                if items.buffer.blot().is_some() {
                    None
                } else {
                    Some(fields)
                }
            }
            _ => None,
        }
    }
}

/// Reads a row whose cells have no quotes or escapes, if it is routine. With `None` nothing has been read.
#[inline(always)]
pub(in crate::read::forms) fn push_routine_row<'a>(
    row: &Row<'a>,
    start: Input<'a>,
    items: &mut Items<'a>,
) -> Option<()> {
    let parts = Parts::of(row)?;
    let dice = parts.dice()?;
    let number = match parts.number {
        Some(cell) => Some(TurnNumber::new(cells::integer(cell.written)?)),
        None => None,
    };
    let fields = parts.read_move(row, dice, items)?;
    let roll_cell = parts.roll?;

    let source = items.source;
    let text = |cell: Option<&Cell>| cell.map(|cell| source.text(cell.written));
    let heading = RowHeading {
        key: text(parts.key),
        names: BySide(parts.names.0.map(text)),
        ids: BySide(parts.ids.0.map(text)),
        number,
        kind: RowKind::Turn,
        form: Form::Table,
    };
    items.push(start, Item::Heading(Heading::Row(heading)));
    if !items.hints().has_turns() || !items.hints().has_both_names() {
        push_tags(row, start, items);
    }

    let origin = Origin::Table {
        headings: &[],
        has_move_column: true,
    };
    let side = parts.side.and_then(|cell| match cell.written {
        b"white" | b"White" => Some(Side::White),
        b"black" | b"Black" => Some(Side::Black),
        id if starts_with_digit(id) => items.hints().side_with_id(source.text(id)),
        _ => None,
    });
    if side.is_some() {
        let context = RowContext {
            row,
            origin,
            start,
            number,
            side,
            action: None,
        };
        push_rolled(roll_cell, dice, fields, context, items);
    } else {
        push_play(row, origin, number, start, items);
    }
    Some(())
}
