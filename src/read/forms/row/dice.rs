//! The roll in a row's fields: in one cell, or a die in each of two.

use super::cell::{Cell, Row};
use super::fields::Field;
use crate::read::grammar::{cells, json};
use crate::record::BLOT;

#[inline]
pub(in crate::read::forms) fn is_dice(cell: &Cell) -> bool {
    matches!(cell.field, Field::Dice(_))
}

/// A cell of dice that holds a whole roll.
pub(in crate::read::forms) fn is_roll(cell: &Cell) -> bool {
    is_dice(cell) && faces(cell).is_some()
}

/// A die in a column of its own.
pub(super) fn is_one_die(cell: &Cell) -> bool {
    is_dice(cell)
        && (cell.value() == b"?" || cells::integer(cell.value()).is_some_and(|face| face < 10))
}

/// The two faces of a cell that holds a whole roll.
#[inline]
pub(in crate::read::forms) fn faces(cell: &Cell) -> Option<[u8; 2]> {
    match json::common_pair(cell.written) {
        Some((_, faces)) => Some(faces),
        None if cell.written.len() == 1 => None,
        None => cells::dice(cell.value())
            .map(|roll| roll.faces)
            .or_else(|| json::dice(cell.value())),
    }
}

/// The roll among a turn's cells: in one of them, or in the first two that have a die each.
#[inline]
pub(super) fn roll_of<'r, 'a>(turn: &'r Row<'a>) -> Option<(&'r Cell<'a>, [u8; 2])> {
    let mut rolls = turn.iter().filter(|cell| is_dice(cell));
    if let Some(whole) = rolls.clone().find_map(|cell| Some((cell, faces(cell)?))) {
        return Some(whole);
    }
    let face = |cell: &Cell| match cell.value() {
        b"?" => Some(BLOT),
        value => cells::integer(value).map(|face| face.min(9) as u8),
    };
    // Of three, one is the die that the step used, and the roll's two stand side by side.
    let first = match rolls.clone().collect::<Vec<_>>()[..] {
        [first, second, third]
            if second.column != first.column + 1 && third.column == second.column + 1 =>
        {
            rolls.nth(1)?
        }
        _ => rolls.next()?,
    };
    Some((first, [face(first)?, face(rolls.next()?)?]))
}
