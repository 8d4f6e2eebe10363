//! Fields whose name can mean two things, and whose value shows which.

use std::collections::HashSet;

use super::actions::{RowAction, row_action};
use super::cell::{Cell, Quoting, Row};
use super::dice::is_dice;
use super::fields::Field;
use crate::read::More;
use crate::read::builder::Hints;
use crate::read::grammar::diagnose::turn_marks;
use crate::read::grammar::tokens::{at_end, blank, text};
use crate::read::grammar::turn::{turn_number, turn_start};
use crate::read::grammar::words::{Word, whole_word};
use crate::read::grammar::{Input, cells, json};
use crate::record::Key;

/// A game's second row is looked for so far below its first.
const LOOKAHEAD_BYTES: usize = 256 << 10;

/// A cell that holds dice or a move.
#[inline]
pub(in crate::read::forms) fn is_play(cell: &Cell) -> bool {
    matches!(
        cell.field,
        Field::Dice(_) | Field::Move | Field::MoveOf(_) | Field::From | Field::To | Field::Turns(_)
    )
}

/// Whether a cell has dice and a move, as a line of a transcript would.
pub(in crate::read::forms) fn holds_turn(cell: Input, hints: Hints) -> bool {
    let numbered = turn_number(cell).ok();
    let body = numbered.map_or(cell, |(rest, _)| blank(rest));
    let Ok((rest, start)) = turn_start(body, hints) else {
        return false;
    };
    let is_announced = start.roll.marked || start.side.is_some() || numbered.is_some();
    is_announced && !at_end(rest) && cells::dice(cell).is_none() && cells::date(cell).is_none()
}

#[inline]
pub(in crate::read::forms) fn settle_meanings(row: &mut Row) {
    let is_plain = |cell: &Cell| match cell.field {
        Field::Side | Field::Dice(_) => true,
        Field::Move => cell.written.starts_with(b"["),
        _ => false,
    };
    if !row.iter().all(is_plain) {
        settle_doubtful_meanings(row);
    }
}

/// Whether a cell says that the first player is Black, or the second White.
pub(super) fn swaps_colours(cell: &Cell) -> bool {
    let Field::ColourOf(place) = cell.field else {
        return false;
    };
    matches!(whole_word(cell.value()), Word::Side(side) | Word::Initial(side) if side != place)
}

fn swap_players(row: &mut Row) {
    for cell in row {
        cell.field = match cell.field {
            Field::Tag(Key::White) => Field::Tag(Key::Black),
            Field::Tag(Key::Black) => Field::Tag(Key::White),
            Field::PlayerId(side) => Field::PlayerId(side.opponent()),
            Field::Points(Some(side)) => Field::Points(Some(side.opponent())),
            field => field,
        };
    }
}

fn settle_doubtful_meanings(row: &mut Row) {
    if row.iter().any(swaps_colours) {
        swap_players(row);
    }
    let has = |field| row.iter().any(|cell| cell.field == field);
    let mut has_number = has(Field::Number);
    let has_from = has(Field::From);
    let has_to = has(Field::To);
    let has_action = has(Field::Action);
    let has_dice = row.iter().any(is_dice);
    let first_dice = row.iter().position(is_dice);
    let last_move = row.iter().rposition(|cell| cell.field == Field::Move);
    for (index, cell) in row.iter_mut().enumerate() {
        let value = cell.value();
        let leads_turn = Some(index) < first_dice && Some(index) < last_move;
        let is_point = || json::figure(value).is_ok_and(|(rest, _)| rest.is_empty());
        let is_action =
            || !matches!(row_action(text(value)), RowAction::Unknown) && !value.contains(&b' ');
        cell.field = match cell.field {
            Field::Move if cells::integer(value).is_some() => {
                if std::mem::replace(&mut has_number, true) {
                    Field::Ignored
                } else {
                    Field::Number
                }
            }
            // A formula that counted the turns has broken.
            Field::Move if leads_turn && matches!(value, [b'#' | b'=', ..]) => Field::Ignored,
            // `"turn": "white"`.
            Field::Move if matches!(whole_word(value), Word::Side(_) | Word::Initial(_)) => {
                Field::Side
            }
            // `start` and `end` may be times or points.
            Field::From if !has_to && !is_point() && turn_marks(value) == 0 && value.len() > 3 => {
                Field::Ignored
            }
            Field::Reason if has_from && !has_to && is_point() => Field::To,
            Field::Tag(Key::Event) | Field::Kind if !has_action && is_action() => Field::Action,
            Field::Action if turn_marks(value) > 0 || value.starts_with(b"[") => Field::Move,
            Field::Turns(side)
                if cell.quoting == Quoting::Json && (has_dice || turn_marks(value) == 0) =>
            {
                Field::Tag(Key::player(side))
            }
            field => field,
        };
    }
}

/// The text that is looked at to tell.
pub(in crate::read::forms) fn lookahead(input: Input) -> Input {
    &input[..input.len().min(LOOKAHEAD_BYTES)]
}

/// Whether a field `id` is the game's ([`Field::GameId`]) or each row's own ([`Field::Ignored`]). `ids` are its values
/// in the rows of the [`lookahead`] of `input`. It is the game's if a value is repeated or empty, or if there is only
/// one row. `None` if more text is needed to tell.
pub(in crate::read::forms) fn meaning_of_id<'a>(
    ids: impl Iterator<Item = Input<'a>>,
    input: Input,
    more: More,
) -> Option<Field> {
    let mut seen = HashSet::new();
    for id in ids {
        if id.is_empty() || !seen.insert(id) {
            return Some(Field::GameId);
        }
    }
    if more != More::None && input.len() < LOOKAHEAD_BYTES {
        return None;
    }
    Some(if seen.len() > 1 {
        Field::Ignored
    } else {
        Field::GameId
    })
}
