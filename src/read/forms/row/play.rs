//! The fields of a row that are about play: whose turn it is, the dice, and the move or an event.

use super::actions::{RowAction, row_action};
use super::cell::{Cell, Origin, Quoting, Row, find};
use super::fields::Field;
use super::meaning::{holds_turn, is_play};
use super::result::claim;
use super::sides::{push_mentions, push_name_beside_colour, row_side, side_of};
use super::steps::{MoveFields, read_moves};
use crate::read::forms::items::{BufferedTurn, Items, MoveState};
use crate::read::forms::transcript;
use crate::read::grammar::context::{ItemContext, Layout};
use crate::read::grammar::diagnose::{find_turn, turn_marks};
use crate::read::grammar::event::event;
use crate::read::grammar::tokens::cell_lines;
use crate::read::grammar::words::Verb;
use crate::read::grammar::{Input, Mistake, cells, json};
use crate::read::item::{Item, Resemblance, TurnNumber};
use crate::record::{Action, SegmentForm, Span, SyntaxError};
use crate::rules::{Dice, Ending, Side};

/// An id is at least so long, and may have anything in it that looks like a segment.
const ID_BYTES: usize = 32;

/// What all the turns of a row share.
#[derive(Clone, Copy)]
struct RowContext<'r, 'a> {
    row: &'r Row<'a>,
    origin: Origin<'r>,
    start: Input<'a>,
    number: Option<TurnNumber>,
    side: Option<Side>,
    action: Option<RowAction>,
}

#[inline]
fn is_dice(cell: &Cell) -> bool {
    matches!(cell.field, Field::Dice(_))
}

/// A die in a column of its own.
fn is_one_die(cell: &Cell) -> bool {
    is_dice(cell) && cells::integer(cell.value()).is_some_and(|face| face < 10)
}

/// The two faces of a cell that holds a whole roll.
#[inline]
pub(in crate::read::forms) fn faces(cell: &Cell) -> Option<[u8; 2]> {
    match json::common_pair(cell.written) {
        Some((_, faces)) => Some(faces),
        None => cells::dice(cell.value())
            .map(|roll| roll.faces)
            .or_else(|| json::dice(cell.value())),
    }
}

pub(super) fn action_of(row: &Row, items: &Items) -> Option<RowAction> {
    find(row, Field::Action).map(|cell| row_action(items.source.text(cell.value())))
}

/// Reads the turns or the event of a row.
pub(in crate::read::forms) fn push_play<'a>(
    row: &Row<'a>,
    origin: Origin,
    number: Option<TurnNumber>,
    start: Input<'a>,
    items: &mut Items<'a>,
) {
    let action = action_of(row, items);
    let has_play = row.iter().any(is_play);
    let is_event = matches!(
        action,
        Some(
            RowAction::Verb(_)
                | RowAction::Undo
                | RowAction::Pass
                | RowAction::Move
                | RowAction::Roll
        )
    );
    if !has_play && !is_event && !matches!(origin, Origin::JsonList) {
        refuse_turns_in_other_fields(row, start, items);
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

/// A log's row with no dice may hold the rest of the move above, which must then not be judged.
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

/// A note may quote a move. One with a turn in a later line has swallowed the rows below it.
fn refuse_turns_in_other_fields(row: &Row, start: Input, items: &mut Items) {
    for cell in row {
        let remark_lines = match cell.field {
            Field::Unknown => 0,
            Field::Note => 1,
            _ => continue,
        };
        for line in cell_lines(cell.value()).skip(remark_lines) {
            items.refuse_misplaced_turn(start, line);
        }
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
        Some(RowAction::Undo) => return Err(unreadable_entry(context)),
        Some(RowAction::Opening) => return push_opening(context, items),
        _ => {}
    }
    if let Some(cell) = find(row, Field::Unreadable) {
        items.push_unread(
            context.start,
            Resemblance::Event,
            Mistake::new(SyntaxError::Text, cell.value()),
        );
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

/// The roll among a turn's cells: in one of them, or in the first two that have a die each.
#[inline]
fn roll_of<'r, 'a>(turn: &'r Row<'a>) -> Option<(&'r Cell<'a>, [u8; 2])> {
    let mut rolls = turn.iter().filter(|cell| is_dice(cell));
    if let Some(whole) = rolls.clone().find_map(|cell| Some((cell, faces(cell)?))) {
        return Some(whole);
    }
    let face = |cell: &Cell| cells::integer(cell.value()).map(|face| face.min(9) as u8);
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

/// One turn's cells: its dice and its move, more steps of the last turn, or text.
fn read_turn<'a>(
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
    let dice =
        Dice::new(first, second).ok_or(Mistake::new(SyntaxError::BadDie, roll_cell.written))?;
    let fields = match read_moves(turn, Some(dice), &mut items.buffer) {
        Ok(fields) => fields,
        Err(mistake) => {
            return roll_then_event(turn, roll_cell, dice, context, items).ok_or(mistake);
        }
    };
    let rolled = items.source.span(roll_cell.written);
    if items.buffer.segments.len() < dice.steps()
        && push_doubt_of_move(fields, roll_cell, context, items)
    {
        return Ok(());
    }
    let written = fields.span.unwrap_or(rolled);
    if goes_on_with_last_turn(Some(dice), fields, context, items) {
        items.push_more_steps(context.start, written);
        return Ok(());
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
    let turn = BufferedTurn {
        number: context.number,
        side: context.side,
        dice,
        span,
        move_start: written.start,
        state,
    };
    items.push_turn(context.start, turn);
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
    if !matches!(
        phrase.verb,
        Some(Verb::Resigns | Verb::Forfeits | Verb::Loses)
    ) {
        return None;
    }
    items.buffer.clear();
    let span = items.source.span(roll_cell.written);
    let RowContext {
        number,
        side,
        start,
        ..
    } = context;
    items.push_turn(
        start,
        BufferedTurn {
            number,
            side,
            dice,
            span,
            move_start: span.start,
            state: MoveState::Played,
        },
    );
    transcript::cell(
        cell.value(),
        ItemContext::first(start, Layout::Cell(side)),
        items,
    );
    Some(())
}

/// A missing move is a pass only if nothing unread stands where it might be, and half a move likewise is no fault.
/// Says whether the turn has been reported as unreadable.
fn push_doubt_of_move(
    fields: MoveFields,
    roll_cell: &Cell,
    context: RowContext,
    items: &mut Items,
) -> bool {
    let has_move_field = fields.span.is_some()
        || matches!(
            context.origin,
            Origin::Table {
                has_move_column: true,
                ..
            }
        );
    let unknown = context
        .row
        .iter()
        .filter(|cell| cell.field == Field::Unknown);
    let is_point = |cell: &&Cell| {
        json::figure(cell.value()).is_ok_and(|(rest, point)| rest.is_empty() && point <= 25)
    };
    let looks_like_move = |cell: &&Cell| {
        let value = cell.value();
        let is_list = matches!(value, [b'[' | b'{', _, _, ..]);
        let is_written = value.len() < ID_BYTES
            && (turn_marks(value) > 0 || cells::date(value).is_some() && !has_move_field);
        is_list || is_written || value.starts_with(b"=")
    };
    let mut suspect = unknown.clone().find(looks_like_move);
    if suspect.is_none()
        && unknown.clone().filter(is_point).count() > 1
        && (!has_move_field || fields.span.is_some())
    {
        suspect = unknown.clone().find(is_point);
    }
    if !has_move_field && matches!(context.origin, Origin::Table { .. }) {
        suspect = suspect.or(unknown.clone().next());
    }
    let Some(cell) = suspect else { return false };
    if let Some(last) = items.buffer.segments.last_mut() {
        last.form = SegmentForm::Remarked;
        return false;
    }
    // A pass in so many words is one, and the steps of a log's roll have rows of their own.
    if fields.span.is_some() || matches!(context.action, Some(RowAction::Roll | RowAction::Pass)) {
        return false;
    }
    let name = match cell.name(context.origin, items.source) {
        "" => items.source.text(cell.value()),
        name => name,
    };
    let mistake = Mistake::new(
        SyntaxError::UnknownField,
        if cell.written.len() > ID_BYTES {
            roll_cell.written
        } else {
            cell.written
        },
    );
    items.push_explained(
        context.start,
        Resemblance::Turn(context.number),
        mistake,
        name,
    );
    true
}

/// Whether the segments in the buffer are more of the last turn, as where each checker has a row.
#[inline]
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
    // The same whole move twice is a turn that was written twice.
    let is_repeat =
        !last_dice.is_double() && last_segments[0].numbers() == only.numbers() && !is_same_number;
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
        && find_unread_roll(context).is_none()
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
        ..ItemContext::first(context.start, Layout::Cell(context.side))
    };
    for cell in plays {
        transcript::cell(cell.value(), in_cell, items);
    }
    Ok(())
}

/// Whether `6-5 24/13` in a cell is a whole turn. Under a table's column for dice, it may be a move with none.
fn is_announced_inside(cell: &Cell, context: RowContext) -> bool {
    cell.value().contains(&b'/') || context.side.is_none() || cell.quoting == Quoting::Json
}

/// A field of unknown name that holds a roll, so that the row is a turn of its own.
fn find_unread_roll<'r, 'a>(context: RowContext<'r, 'a>) -> Option<&'r Cell<'a>> {
    let is_roll = |cell: &&Cell| {
        faces(cell).is_some_and(|[first, second]| Dice::new(first, second).is_some())
    };
    let unknown = context
        .row
        .iter()
        .filter(|cell| cell.field == Field::Unknown && cells::integer(cell.value()).is_none());
    unknown.clone().find(is_roll)
}

/// A row that says nothing which can be read, at the field that comes nearest to it.
fn unreadable_entry<'a>(context: RowContext<'_, 'a>) -> Mistake<'a> {
    let shown = [Field::Action, Field::Move, Field::Side]
        .into_iter()
        .find_map(|field| find(context.row, field));
    let part = shown
        .or(context.row.first())
        .map_or(&context.start[..1], |cell| cell.written);
    Mistake::new(SyntaxError::JsonMove, part)
}

/// Where each side's die has a row of its own, the first turn's side says who won the throw.
fn push_opening<'a>(context: RowContext<'_, 'a>, items: &mut Items<'a>) -> Result<(), Mistake<'a>> {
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

fn push_event<'a>(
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
