//! A row that is an opening throw, a cube action or a resignation.

use super::cell::{RowContext, find, unreadable_entry};
use super::dice::{is_dice, roll_of};
use super::fields::Field;
use super::meaning::is_play;
use super::result::claim;
use super::sides::side_of;
use super::turn::read_turn;
use crate::read::forms::items::Items;
use crate::read::grammar::words::Verb;
use crate::read::grammar::{Mistake, cells};
use crate::read::item::Item;
use crate::record::{Action, SyntaxError};
use crate::rules::{Dice, Ending, Side};

/// Where each side's die has a row of its own, the first turn's side says who won the throw.
pub(super) fn push_opening<'a>(
    context: RowContext<'_, 'a>,
    items: &mut Items<'a>,
) -> Result<(), Mistake<'a>> {
    let has_move = context
        .row
        .iter()
        .any(|cell| is_play(cell) && !is_dice(cell));
    if has_move {
        return read_turn(context.row, context, items);
    }
    match (roll_of(context.row), context.side) {
        (Some((cell, [white, black])), None) => {
            let dice =
                Dice::new(white, black).ok_or(Mistake::new(SyntaxError::BadDie, cell.written))?;
            items.push_event(context.start, None, Action::Opening(dice), cell.written);
        }
        _ => items.push(context.start, Item::Remark),
    }
    Ok(())
}

pub(super) fn push_event<'a>(
    verb: Verb,
    context: RowContext<'_, 'a>,
    items: &mut Items<'a>,
) -> Result<(), Mistake<'a>> {
    let row = context.row;
    let written = unreadable_entry(context).part;
    let value = find(row, Field::Value).and_then(|value| cells::integer(value.value()));
    let concession = |end| {
        let winner = context
            .side
            .map(Side::opponent)
            .or_else(|| side_of(find(row, Field::Winner)?, items));
        let winner = winner.ok_or(Mistake::new(SyntaxError::NoSide, written))?;
        Ok((
            Some(winner.opponent()),
            Action::Concede(end, claim(row, Some(winner))?),
        ))
    };
    let (side, action) = match verb {
        Verb::Doubles => (context.side, Action::Double(value)),
        Verb::Takes => (context.side, Action::Take),
        Verb::Beavers => (context.side, Action::Beaver(value)),
        Verb::Drops | Verb::Passes => (context.side, Action::Drop),
        Verb::Forfeits => concession(Ending::Forfeit)?,
        Verb::Resigns | Verb::Wins | Verb::Loses => concession(Ending::Resignation)?,
    };
    items.push_event(context.start, side, action, written);
    // `double` may stand beside the turn that followed it.
    if row
        .iter()
        .any(|cell| is_play(cell) && !is_dice(cell) && !cell.is_blank() && cell.written != b"[]")
    {
        return read_turn(row, context, items);
    }
    Ok(())
}
