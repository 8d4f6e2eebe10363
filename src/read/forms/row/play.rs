//! The fields of a row that are about play: whose turn it is, the dice, and the move or an event.

use super::cell::{Cell, Quoting, Row, find};
use super::fields::Field;
use super::game_fields::claim;
use crate::read::builder::Hints;
use crate::read::forms::items::{BufferedTurn, Items};
use crate::read::forms::transcript;
use crate::read::grammar::context::{ItemContext, Layout};
use crate::read::grammar::diagnose::turn_marks;
use crate::read::grammar::event::event;
use crate::read::grammar::moves::{MoveBuffer, unplayed, whole_move};
use crate::read::grammar::tokens::{at_end, blank, trim};
use crate::read::grammar::turn::turn_start;
use crate::read::grammar::words::{Verb, Word, whole_word};
use crate::read::grammar::{self, Input, Mistake, cells, json};
use crate::read::item::{Resemblance, TurnNumber};
use crate::record::{Action, Segment, SegmentForm, Span, SyntaxError};
use crate::rules::{Dice, Ending, Side};

/// What all the turns of a row share.
#[derive(Clone, Copy)]
struct RowContext<'a> {
    start: Input<'a>,
    number: Option<TurnNumber>,
    side: Option<Side>,
}

#[inline]
fn is_number(cell: &Cell) -> bool {
    match cell.field {
        Field::Number => true,
        Field::Move => {
            matches!(cell.written, [b'0'..=b'9', ..]) && cells::integer(cell.written).is_some()
        }
        _ => false,
    }
}

#[inline]
pub(in crate::read::forms) fn is_play(cell: &Cell) -> bool {
    matches!(cell.field, Field::Dice(_) | Field::Move | Field::Turns(_)) && !is_number(cell)
}

/// A die in a column of its own.
fn is_one_die(cell: &Cell) -> bool {
    matches!(cell.field, Field::Dice(_))
        && cells::integer(cell.value()).is_some_and(|face| face < 10)
}

#[inline]
pub(in crate::read::forms) fn turn_number(row: &Row) -> Option<TurnNumber> {
    let cell = row.iter().find(|cell| is_number(cell))?;
    cells::integer(cell.value()).map(TurnNumber::new)
}

/// Whether a cell has dice and a move, as a line of a transcript would.
pub(in crate::read::forms) fn holds_turn(cell: Input, hints: Hints) -> bool {
    let numbered = grammar::turn::turn_number(cell).ok();
    let body = numbered.map_or(cell, |(rest, _)| blank(rest));
    let Ok((rest, start)) = turn_start(body, hints) else {
        return false;
    };
    let is_announced = start.roll.marked || start.side.is_some() || numbered.is_some();
    is_announced && !at_end(rest) && cells::dice(cell).is_none() && cells::date(cell).is_none()
}

/// Reads the turns or the event of a row, and says whose the row is.
pub(in crate::read::forms) fn push_play<'a>(
    row: &Row<'a>,
    number: Option<TurnNumber>,
    start: Input<'a>,
    items: &mut Items<'a>,
) -> Option<Side> {
    let mut context = RowContext {
        start,
        number,
        side: None,
    };
    match side(row, items) {
        Ok(side) => context.side = side,
        Err(mistake) => {
            items.push_unread(start, Resemblance::Turn(number), mistake);
            return None;
        }
    }
    let rolls = row
        .iter()
        .filter(|cell| matches!(cell.field, Field::Dice(_)));
    let roll_count = rolls.clone().count();
    if roll_count == 1 || (roll_count == 2 && rolls.clone().all(is_one_die)) {
        push_turn(row, context, items);
    } else if let Some(cell) = find(row, Field::Unreadable) {
        items.push_unread(
            start,
            Resemblance::Event,
            Mistake::new(SyntaxError::Text, cell.value()),
        );
    } else if roll_count == 0 && row.iter().all(|cell| cell.quoting == Quoting::Json) {
        match action(row, context) {
            Ok((action, written)) => items.push_event(start, context.side, action, written),
            Err(mistake) => items.push_unread(start, Resemblance::Event, mistake),
        }
    } else {
        // Each side has columns of its own: a move goes with the dice before it.
        let plays: Vec<Cell> = row.iter().copied().filter(is_play).collect();
        let is_same_turn = |left: &Cell, right: &Cell| {
            roll_count > 0
                && (right.field == Field::Move || (is_one_die(left) && is_one_die(right)))
        };
        for turn in plays.chunk_by(is_same_turn) {
            push_turn(turn, context, items);
        }
    }
    context.side
}

/// The side that a row names. It is a mistake if the row has a turn and names nobody who plays.
#[inline]
fn side<'a>(row: &Row<'a>, items: &Items) -> Result<Option<Side>, Mistake<'a>> {
    let mut unknown = None;
    for cell in row.iter().filter(|cell| cell.field == Field::Side) {
        let side = match cell.written {
            b"\"white\"" => Some(Side::White),
            b"\"black\"" => Some(Side::Black),
            _ => items
                .names()
                .whole_side(trim(cell.text(items.source).as_bytes())),
        };
        if side.is_some() {
            return Ok(side);
        }
        unknown.get_or_insert(cell);
    }
    let has_figures = |cell: &Cell| {
        is_play(cell) && (turn_marks(cell.value()) > 0 || cells::dice(cell.value()).is_some())
    };
    match unknown {
        Some(cell) if cell.quoting == Quoting::Json || row.iter().any(has_figures) => {
            Err(Mistake::new(SyntaxError::UnknownSide, cell.written))
        }
        _ => Ok(None),
    }
}

fn push_turn<'a>(turn: &Row<'a>, context: RowContext<'a>, items: &mut Items<'a>) {
    if let Err(mistake) = read_turn(turn, context, items) {
        items.push_unread(context.start, Resemblance::Turn(context.number), mistake);
    }
}

/// One turn's cells: its dice and its move, or an event, or the whole turn in one.
fn read_turn<'a>(
    turn: &Row<'a>,
    mut context: RowContext<'a>,
    items: &mut Items<'a>,
) -> Result<(), Mistake<'a>> {
    let mut rolls = turn
        .iter()
        .filter(|cell| matches!(cell.field, Field::Dice(_)));
    let first = rolls.next().unwrap_or(&turn[0]);
    if let Field::Dice(Some(side)) | Field::Turns(side) = first.field {
        context.side = Some(side);
    }
    let Some([one, other]) = faces(first, rolls.next()) else {
        return read_as_text(turn, first, context, items);
    };
    let dice = Dice::new(one, other).ok_or(Mistake::new(SyntaxError::BadDie, first.written))?;
    items.buffer.clear();
    let mut written: Option<Span> = None;
    let mut is_played = true;
    for cell in turn
        .iter()
        .filter(|cell| cell.field == Field::Move && !is_number(cell))
    {
        if unplayed(cell.value()).is_ok() {
            is_played = false;
        } else {
            read_move(cell, dice, &mut items.buffer)?;
        }
        let span = items.source.span(cell.written);
        written = Some(written.map_or(span, |before| before.joined(span)));
    }
    let rolled = items.source.span(first.written);
    let written = written.unwrap_or(rolled);
    let span = if is_played {
        Span {
            end: written.end,
            ..rolled.joined(written)
        }
    } else {
        written
    };
    let turn = BufferedTurn {
        number: context.number,
        side: context.side,
        dice,
        span,
        move_start: written.start,
        is_played,
    };
    items.push_turn(context.start, turn);
    Ok(())
}

/// The two faces in one cell, or in a cell each.
#[inline]
fn faces(first: &Cell, second: Option<&Cell>) -> Option<[u8; 2]> {
    let face = |cell: &Cell| cells::integer(cell.value()).map(|face| face.min(9) as u8);
    match (first.field, second) {
        (Field::Dice(_), Some(second)) => Some([face(first)?, face(second)?]),
        (Field::Dice(_), None) => match json::pair(first.written) {
            Ok((_, faces)) => Some(faces),
            Err(_) => cells::dice(first.value()).map(|roll| roll.faces),
        },
        _ => None,
    }
}

/// Cells with no roll among them hold events, or whole turns as a transcript has them.
fn read_as_text<'a>(
    turn: &Row<'a>,
    first: &Cell<'a>,
    context: RowContext<'a>,
    items: &mut Items<'a>,
) -> Result<(), Mistake<'a>> {
    if first.quoting == Quoting::Json {
        return Err(Mistake::new(SyntaxError::JsonMove, first.written));
    }
    let plays = turn.iter().filter(|cell| is_play(cell));
    let is_item =
        event(first.value(), &items.names()).is_ok() || holds_turn(first.value(), items.hints());
    let is_meant_as_turn =
        turn_marks(first.value()) > 0 || plays.clone().count() > 1 || context.side.is_some();
    if !is_item && is_meant_as_turn && !matches!(first.field, Field::Turns(_)) {
        return Err(Mistake::new(SyntaxError::NoDice, first.written));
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

/// A move as text, as JSON steps, or as the date that a spreadsheet made of it.
#[inline]
fn read_move<'a>(cell: &Cell<'a>, dice: Dice, buffer: &mut MoveBuffer) -> Result<(), Mistake<'a>> {
    if cell.quoting == Quoting::Json && cell.written.starts_with(b"[") {
        return match json::steps(cell.written, buffer) {
            Ok(_) => Ok(()),
            Err(_) => Err(Mistake::new(SyntaxError::JsonMove, cell.written)),
        };
    }
    let value = cell.value();
    if cell.quoting == Quoting::Csv
        && let Some(date) = cells::date(value)
    {
        let span = buffer.source.span(value);
        for pair in date.points(dice).windows(2) {
            buffer.segments.push(Segment {
                form: SegmentForm::Date,
                ..Segment::new(pair[0], pair[1], span)
            });
        }
        return Ok(());
    }
    // An apostrophe is how people keep a spreadsheet from making a date.
    for line in value
        .strip_prefix(b"'")
        .unwrap_or(value)
        .split(|&byte| byte == b'\n')
    {
        whole_move(line, buffer)?;
    }
    Ok(())
}

/// The event that a row's `action` names, and where it is written.
fn action<'a>(row: &Row<'a>, context: RowContext<'a>) -> Result<(Action, Input<'a>), Mistake<'a>> {
    let Some(cell) = find(row, Field::Action) else {
        let shown = find(row, Field::Move).or(find(row, Field::Side));
        return Err(Mistake::new(
            SyntaxError::JsonMove,
            shown.map_or(&context.start[..1], |cell| cell.written),
        ));
    };
    let concession = |end| {
        let loser = context
            .side
            .ok_or(Mistake::new(SyntaxError::NoSide, cell.written))?;
        Ok(Action::Concede(end, claim(row, Some(loser.opponent()))?))
    };
    let action = match whole_word(cell.value()) {
        Word::Verb(Verb::Doubles) => {
            Action::Double(find(row, Field::Value).and_then(|value| cells::integer(value.value())))
        }
        Word::Verb(Verb::Takes) => Action::Take,
        Word::Verb(Verb::Drops) => Action::Drop,
        Word::Verb(Verb::Resigns) => concession(Ending::Resignation)?,
        Word::Verb(Verb::Forfeits) => concession(Ending::Forfeit)?,
        _ => return Err(Mistake::new(SyntaxError::JsonMove, cell.written)),
    };
    Ok((action, cell.written))
}
