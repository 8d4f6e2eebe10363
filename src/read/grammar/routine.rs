//! A line of turns in the middle of a game, spelt as programs write it. Nine lines in ten are such, and most of the
//! time of a check is spent here.
//!
//! It reads what `line` would read, without the heuristics that such a line never needs. It takes a whole line or none.

use super::moves::{common_separator, segment};
use super::names::common_side;
use super::roll::common_roll;
use super::tokens::{past_spaces, small_number, taken};
use super::turn::RIGHT_COLUMN;
use super::{Input, Source};
use crate::read::item::RoutineTurn;
use crate::record::{Segment, Span};
use crate::rules::Side;

/// `12. White 6-5: 24/18 18/13`, or `12) 65: 24/13    31: 24/20`. The number or the side may be left out.
///
/// Each turn is given to `take` when it is read. With `None` those that were given must be taken back.
#[inline(always)]
pub fn routine_line<'a>(
    line: Input<'a>,
    source: Source,
    is_mat: bool,
    mut take: impl FnMut(&RoutineTurn) -> Option<()>,
) -> Option<Input<'a>> {
    let mut item = if matches!(line, [b' ', ..]) {
        past_spaces(line)
    } else {
        line
    };
    let (mut body, mut number) = match turn_number(item) {
        Some((rest, number)) => (rest, Some(number)),
        None => (item, None),
    };
    let mut column = if line.len() - body.len() < RIGHT_COLUMN {
        Side::White
    } else {
        Side::Black
    };
    let mut is_announced = number.is_some();
    loop {
        let (at_roll, side) = match common_side(body) {
            Some((rest, side)) => (rest, Some(side)),
            None if is_mat && is_announced => (body, Some(column)),
            None if is_announced => (body, None),
            None => return None,
        };
        let ([b' ', move_start @ ..], roll) = common_roll(at_roll).ok()? else {
            return None;
        };
        let mut turn = RoutineTurn {
            number,
            side,
            dice: roll.dice()?,
            segments: [Segment::new(0, 0, Span::default()); 4],
            count: 0,
            span: source.span(item),
            move_start: source.offset(move_start) as u32,
        };
        let rest = segments(move_start, source, &mut turn)?;
        take(&turn)?;
        if let [b'\n', next @ ..] = rest {
            return Some(next);
        }
        item = rest;
        body = rest;
        number = None;
        column = Side::Black;
        is_announced = true;
    }
}

/// `12. ` or `112) `.
#[inline(always)]
fn turn_number(input: Input) -> Option<(Input, u32)> {
    let (rest, number) = small_number(input).ok()?;
    match *rest {
        [b'.' | b')', b' ', ..] => Some((&rest[2..], number.into())),
        [last @ b'0'..=b'9', b'.' | b')', b' ', ..] => {
            Some((&rest[3..], 10 * u32::from(number) + u32::from(last - b'0')))
        }
        _ => None,
    }
}

/// `24/18 18/13`, up to the line feed or the dice of the next turn.
#[inline(always)]
fn segments<'a>(mut input: Input<'a>, source: Source, turn: &mut RoutineTurn) -> Option<Input<'a>> {
    loop {
        let (end, [from, to]) = segment(input).ok()?;
        if from == Segment::BAR || to == 0 {
            return None;
        }
        let span = source.span(taken(input, end));
        *turn.segments.get_mut(turn.count)? = Segment::new(from, to, span);
        turn.count += 1;
        turn.span.end = span.end;
        input = common_separator(end)?;
        if matches!(input, [b'\n', ..] | [_, _, b':', ..]) {
            return if turn.count > turn.dice.steps() {
                None
            } else {
                Some(input)
            };
        }
    }
}
