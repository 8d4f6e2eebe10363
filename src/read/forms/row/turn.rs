//! One turn's cells to a turn, or to more steps of the turn above.

use super::actions::RowAction;
use super::cell::{Cell, Quoting, Row, RowContext, find, unreadable_entry};
use super::dice::{faces, is_dice, is_one_die, roll_of};
use super::fields::Field;
use super::meaning::{holds_turn, is_play};
use super::steps::{MoveFields, read_moves};
use super::unknown_fields::push_doubt_of_move;
use crate::read::forms::items::{BufferedSmudge, Items};
use crate::read::forms::transcript;
use crate::read::grammar::context::ItemContext;
use crate::read::grammar::diagnose::{find_turn, turn_marks};
use crate::read::grammar::event::event;
use crate::read::grammar::turn::bad_die;
use crate::read::grammar::words::Verb;
use crate::read::grammar::{Mistake, cells};
use crate::read::item::{Item, MoveState, TurnItem};
use crate::record::{Span, SyntaxError};
use crate::rules::Dice;

/// One turn's cells: its dice and its move, more steps of the last turn, or text.
pub(super) fn read_turn<'a>(
    turn: &Row<'a>,
    mut context: RowContext<'_, 'a>,
    items: &mut Items<'a>,
) -> Result<(), Mistake<'a>> {
    for cell in turn {
        if let Field::Dice(Some(side)) | Field::Turns(side) | Field::MoveOf(side) = cell.field {
            context.side = Some(side);
            break;
        }
    }
    let Some((roll_cell, [first, second])) = roll_of(turn) else {
        return read_without_roll(turn, context, items);
    };
    let Some(dice) = Dice::new(first, second) else {
        let mistake = bad_die(roll_cell.written);
        let fields = read_moves(turn, None, &mut items.buffer).map_err(|_| mistake)?;
        return push_smudge(roll_cell, [first, second], fields, mistake, context, items);
    };
    let fields = match read_moves(turn, Some(dice), &mut items.buffer) {
        Ok(fields) => fields,
        Err(mistake) => {
            return roll_then_event(turn, roll_cell, dice, context, items).ok_or(mistake);
        }
    };
    if let Some(blot) = items.buffer.blot() {
        let mistake = Mistake::new(SyntaxError::Blot, items.source.part(blot));
        return push_smudge(roll_cell, [first, second], fields, mistake, context, items);
    }
    if items.buffer.segments.len() < dice.steps()
        && push_doubt_of_move(fields, roll_cell, context, items)
    {
        return Ok(());
    }
    push_rolled(roll_cell, dice, fields, context, items);
    Ok(())
}

/// A roll whose move is in the buffer: a turn, or more of the last one.
#[inline(always)]
pub(super) fn push_rolled(
    roll_cell: &Cell,
    dice: Dice,
    fields: MoveFields,
    context: RowContext,
    items: &mut Items,
) {
    let rolled = items.source.span(roll_cell.written);
    let written = fields.span.unwrap_or(rolled);
    if goes_on_with_last_turn(Some(dice), fields, context, items) {
        items.push_more_steps(context.start, written);
        return;
    }
    let state = if fields.is_unplayed {
        MoveState::Unplayed
    } else if context.action == Some(RowAction::Roll) && items.buffer.segments.is_empty() {
        MoveState::Awaited
    } else {
        MoveState::Played
    };
    let span = if fields.is_unplayed {
        written
    } else {
        Span {
            end: written.end,
            ..rolled.joined(written)
        }
    };
    let turn = TurnItem {
        number: context.number,
        side: context.side,
        dice,
        span,
        move_start: written.start,
        state,
    };
    items.push_turn(context.start, turn);
}

/// Hands on a turn with a `?` for a number, or with an impossible die, so that it can be mended. If the row has no
/// move, or only one step of it, nothing is handed on and `mistake` is returned.
#[cold]
fn push_smudge<'a>(
    roll_cell: &Cell,
    faces: [u8; 2],
    fields: MoveFields,
    mistake: Mistake<'a>,
    context: RowContext,
    items: &mut Items,
) -> Result<(), Mistake<'a>> {
    let written = match fields.span {
        Some(span) if !fields.is_one_step => span,
        _ => return Err(mistake),
    };
    let rolled = items.source.span(roll_cell.written);
    let span = Span {
        end: written.end,
        ..rolled.joined(written)
    };
    let smudge = BufferedSmudge {
        number: context.number,
        side: context.side,
        faces,
        span,
        move_start: written.start,
    };
    items.push_smudge(context.start, smudge, mistake);
    Ok(())
}

/// `4-2;resigns`: the roll, and an event where its move would be.
fn roll_then_event<'a>(
    turn: &Row<'a>,
    roll_cell: &Cell,
    dice: Dice,
    context: RowContext<'_, 'a>,
    items: &mut Items<'a>,
) -> Option<()> {
    let cell = turn
        .iter()
        .find(|cell| matches!(cell.field, Field::Move | Field::MoveOf(_)))?;
    let ([], phrase) = event(cell.value(), &items.names()).ok()? else {
        return None;
    };
    if !phrase.verb.is_some_and(Verb::is_loss) {
        return None;
    }
    items.buffer.clear();
    let span = items.source.span(roll_cell.written);
    let pass = TurnItem {
        number: context.number,
        side: context.side,
        dice,
        span,
        move_start: span.start,
        state: MoveState::Played,
    };
    items.push_turn(context.start, pass);
    let in_cell = ItemContext::in_cell(context.start, context.side);
    transcript::cell(cell.value(), in_cell, items);
    Some(())
}

/// Whether the segments in the buffer are more of the last turn, as where each checker has a row.
#[inline(always)]
fn goes_on_with_last_turn(
    dice: Option<Dice>,
    fields: MoveFields,
    context: RowContext,
    items: &Items,
) -> bool {
    let hints = items.hints();
    let Some((last_side, last_dice, last_segments)) = hints.last_turn() else {
        return false;
    };
    let is_other_side = context.side.is_some() && last_side.is_some() && context.side != last_side;
    if is_other_side || dice.is_some_and(|dice| dice.index() != last_dice.index()) {
        return false;
    }
    let is_same_side = context.side.is_some() && context.side == last_side;
    let has_room = last_segments.len() < last_dice.steps();
    let is_same_number = context
        .number
        .is_some_and(|number| number.value == hints.last_number().value);
    let is_other_number = context.number.is_some() && !is_same_number;
    let segments = &items.buffer.segments[..];
    if dice.is_none() {
        return !is_other_number || (is_same_side && (has_room || fields.is_one_step));
    }
    if context.action == Some(RowAction::Roll) {
        return false;
    }
    if last_segments.is_empty() {
        return is_same_side && context.action.is_some();
    }
    let [only] = segments else { return false };
    if fields.is_one_step {
        // Two columns of a sheet may share a number, so with no side only the room for a step can tell.
        return (is_same_side && (is_same_number || has_room)) || (has_room && !is_other_number);
    }
    // A row that repeats the last turn's first segment under no shared turn number is a duplicate, and no second step.
    // The exceptions are a double, and bearing off from a point that either die can clear.
    let [from, to] = only.numbers();
    let fits_both_dice = last_dice.is_double() || (to == 0 && from <= last_dice.low().pips());
    let is_repeat = !fits_both_dice && last_segments[0].numbers() == [from, to] && !is_same_number;
    let is_whole_move = only.from.abs_diff(only.to) == last_dice.pips();
    is_same_side && has_room && !is_other_number && !is_repeat && !is_whole_move
}

/// Cells with no roll among them hold more steps of the last turn, an event, or whole turns as a transcript has them.
fn read_without_roll<'a>(
    turn: &Row<'a>,
    context: RowContext<'_, 'a>,
    items: &mut Items<'a>,
) -> Result<(), Mistake<'a>> {
    let plays = turn
        .iter()
        .filter(|cell| is_play(cell) && !cell.is_blank() && !(is_one_die(cell) && turn.len() > 2));
    let Some(first) = plays.clone().next() else {
        let is_pass = context.action == Some(RowAction::Pass) || turn.iter().any(Cell::is_blank);
        if is_pass && goes_on_with_last_turn(None, MoveFields::default(), context, items) {
            items.buffer.clear();
            items.push_more_steps(context.start, items.source.span(turn[0].written));
            return Ok(());
        }
        if context.action == Some(RowAction::Pass) {
            // A log that has no roll for a pass leaves that turn out.
            items.push(context.start, Item::Remark);
            return Ok(());
        }
        return Err(unreadable_entry(context));
    };
    let value = first.value();
    let is_passing =
        event(value, &items.names()).is_ok_and(|(_, phrase)| phrase.verb == Some(Verb::Passes));
    let is_event =
        event(value, &items.names()).is_ok() && (!is_passing || items.hints().is_doubled());
    let is_text =
        is_event || holds_turn(value, items.hints()) || matches!(first.field, Field::Turns(_));
    if !is_text
        && !is_dice(first)
        && let Ok(fields) = read_moves(turn, None, &mut items.buffer)
        && let Some(span) = fields.span
        && goes_on_with_last_turn(None, fields, context, items)
        && (items.hints().has_dice_left() || context.action.is_some() || fields.is_one_step)
        && !has_unread_roll(context.row)
    {
        items.push_more_steps(context.start, span);
        return Ok(());
    }
    let is_meant_as_turn = turn_marks(value) > 0
        || plays.clone().count() > 1
        || context.side.is_some()
        || value.starts_with(b"#");
    let has_turns_inside =
        find_turn(value).is_some() && (find(turn, Field::Dice(None)).is_none() || is_dice(first));
    if !is_text && is_meant_as_turn && !(has_turns_inside && is_announced_inside(first, context)) {
        let error = if first.quoting == Quoting::Json {
            SyntaxError::JsonMove
        } else {
            SyntaxError::NoDice
        };
        return Err(Mistake::new(error, first.written));
    }
    let in_cell = ItemContext {
        number: context.number,
        ..ItemContext::in_cell(context.start, context.side)
    };
    for cell in plays {
        transcript::cell(cell.value(), in_cell, items);
    }
    Ok(())
}

/// Whether a cell such as `6-5 24/13` is to be read as a roll and a move. In a table's row that names its side,
/// `6-5 24-13` is not: with no `/`, it may be two segments whose dice are missing.
fn is_announced_inside(cell: &Cell, context: RowContext) -> bool {
    cell.value().contains(&b'/') || context.side.is_none() || cell.quoting == Quoting::Json
}

/// Whether a field of unknown name holds a roll, so that the row is a turn of its own.
fn has_unread_roll(row: &Row) -> bool {
    row.iter().any(|cell| {
        cell.field == Field::Unknown
            && cells::integer(cell.value()).is_none()
            && faces(cell).is_some_and(|[first, second]| Dice::new(first, second).is_some())
    })
}
