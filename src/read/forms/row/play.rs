//! The fields of a row that are about play: whose turn it is, the dice, and the move or an event.

use super::actions::{RowAction, row_action};
use super::cell::{Cell, Row, RowContext, RowOrigin, find};
use super::dice::{is_dice, is_one_die};
use super::events::{push_event, push_opening};
use super::fields::Field;
use super::meaning::is_play;
use super::sides::{push_mentions, push_name_beside_colour, row_side};
use super::turn::read_turn;
use super::unknown_fields::refuse_turns_in_other_fields;
use crate::read::forms::items::Items;
use crate::read::grammar::words::Verb;
use crate::read::grammar::{Input, Mistake};
use crate::read::item::{Item, Resemblance, TurnNumber};
use crate::record::{PassedOver, SyntaxError};

pub(super) fn action_of(row: &Row, items: &Items) -> Option<RowAction> {
    find(row, Field::Action).map(|cell| row_action(items.source.text(cell.value())))
}

/// Reads the turns or the event of a row.
pub(super) fn push_play<'a>(
    row: &Row<'a>,
    origin: RowOrigin,
    number: Option<TurnNumber>,
    start: Input<'a>,
    items: &mut Items<'a>,
) {
    let action = action_of(row, items);
    let has_play = row.iter().any(is_play);
    let is_event = match action {
        Some(RowAction::Verb(_) | RowAction::Undo | RowAction::Pass | RowAction::Roll) => true,
        // `TURN_CONFIRMED` is about a move, but has no field that could hold one.
        Some(RowAction::Move) => find(row, Field::Unknown).is_some(),
        _ => false,
    };
    if !has_play && !is_event && !matches!(origin, RowOrigin::JsonList) {
        pass_over_event(row, start, items);
        return;
    }
    if action == Some(RowAction::Refused) {
        return;
    }
    let side = match row_side(row, start, items) {
        Ok(side) => side,
        Err(mistake) => {
            items.push_unread(start, resemblance(row, number), mistake);
            return;
        }
    };
    // A row of only a side, dice and a move needs none of what follows the turn.
    let has_other_fields = row.len() > 3 || side.is_none();
    if side.is_none()
        && (!items.hints().has_turns() || number.is_some_and(|number| number.value <= 1))
    {
        push_mentions(row, origin, start, items);
    }
    let context = RowContext {
        row,
        origin,
        start,
        number,
        side,
        action,
    };
    if let Err(mistake) = read_row(context, items) {
        items.push_unread(start, resemblance(row, number), mistake);
    }
    if has_other_fields {
        if let Some(side) = side {
            push_name_beside_colour(row, side, start, items);
        }
        refuse_turns_in_other_fields(row, start, items);
    }
}

/// A row with no roll or step is passed over. If its event is unknown, the turn above may still be in doubt.
pub(super) fn pass_over_event(row: &Row, start: Input, items: &mut Items) {
    refuse_turns_in_other_fields(row, start, items);
    if let (Some(RowAction::Unknown), Some(event)) =
        (action_of(row, items), find(row, Field::Action))
    {
        let has_figures = |cell: &Cell| {
            cell.field == Field::Unknown && cell.value().iter().any(u8::is_ascii_digit)
        };
        let event = PassedOver {
            span: items.source.span(event.written),
            has_figures: row.iter().any(has_figures),
        };
        items.push(start, Item::PassedOver(event));
    }
}

/// What an unreadable row is reported as. A log's row with no dice may hold the rest of the move above. It is reported
/// as segments, so that the builder does not let half of that move be judged.
fn resemblance(row: &Row, number: Option<TurnNumber>) -> Resemblance {
    let is_of_log = row
        .iter()
        .any(|cell| matches!(cell.field, Field::Action | Field::From));
    if is_of_log && !row.iter().any(is_dice) {
        Resemblance::Segments
    } else {
        Resemblance::Turn(number)
    }
}

fn read_row<'a>(context: RowContext<'_, 'a>, items: &mut Items<'a>) -> Result<(), Mistake<'a>> {
    let row = context.row;
    let rolls = row.iter().filter(|cell| is_dice(cell));
    let roll_count = rolls.clone().count();
    match context.action {
        Some(RowAction::Verb(verb)) => return push_event(verb, context, items),
        Some(RowAction::Pass) if roll_count == 0 && items.hints().is_doubled() => {
            return push_event(Verb::Drops, context, items);
        }
        Some(RowAction::Undo) => {
            items.push(context.start, Item::Undo);
            return Ok(());
        }
        Some(RowAction::Opening) => return push_opening(context, items),
        _ => {}
    }
    if let Some(cell) = find(row, Field::Unreadable) {
        items.push_unread_event(context.start, SyntaxError::Text, cell.value());
        return Ok(());
    }
    // A log may have the die that a step used beside the roll.
    let single_dice = if roll_count > 1 {
        rolls.clone().filter(|cell| is_one_die(cell)).count()
    } else {
        0
    };
    let has_side_columns = row
        .iter()
        .any(|cell| matches!(cell.field, Field::Turns(_) | Field::MoveOf(_)));
    let is_one_turn = (roll_count - single_dice) + single_dice / 2 <= 1
        || (single_dice == roll_count && context.side.is_some());
    if is_one_turn && !(has_side_columns && roll_count == 0) {
        return read_turn(row, context, items);
    }
    // Each side has columns of its own: a move goes with the dice before it.
    let plays: Vec<Cell> = row.iter().copied().filter(is_play).collect();
    let is_same_turn = |left: &Cell, right: &Cell| {
        roll_count > 0
            && (!matches!(right.field, Field::Dice(_) | Field::Turns(_))
                || (is_one_die(left) && is_one_die(right)))
    };
    for turn in plays.chunk_by(is_same_turn) {
        read_turn(turn, context, items)?;
    }
    Ok(())
}
