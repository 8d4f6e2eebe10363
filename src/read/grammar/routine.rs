//! A line of turns in the middle of a game, spelt as programs write it. Nine lines in ten are such, and much of the time
//! of a check is spent here.
//!
//! It reads what `line` would read, without the heuristics that such a line never needs. It takes a whole line or none.

use super::Input;
use super::moves::segment;
use super::names::common_side;
use super::segment_table::known_segment;
use super::tokens::{past_spaces, small_number};
use super::turn::RIGHT_COLUMN;
use crate::read::grammar::BlockText;
use crate::read::item::{MoveState, TurnItem};
use crate::record::{Segment, Span};
use crate::rules::{Dice, Side};

/// Takes the parts of routine lines as they are read. With `None` it refuses the line.
pub trait RoutineListener {
    fn number(&mut self, number: u32) -> Option<()>;

    fn segment(&mut self, segment: Segment);

    /// Comes after the turn's segments.
    fn turn(&mut self, turn: TurnItem) -> Option<()>;
}

const LONGEST_TURN: usize = 64;
const WORD_BYTES: usize = size_of::<u64>();

/// The text from the start of a turn on. Its size is fixed, so that no read from it needs a check of bounds.
#[derive(Clone, Copy)]
struct Window<'a>(&'a [u8; LONGEST_TURN + 2 * WORD_BYTES]);

impl Window<'_> {
    /// The 16 bytes from an offset, unless the turn is too long.
    #[inline]
    fn at(&self, offset: usize) -> Option<&[u8; 2 * WORD_BYTES]> {
        self.0.get(offset..)?.first_chunk()
    }
}

/// `12. White 6-5: 24/18 18/13`, or `12) 65: 24/13    31: 24/20`. The number or the side may be left out.
///
/// Gives the input after the line. With `None`, what the listener has been given must be taken back.
#[inline]
pub fn routine_line<'a>(
    line: Input<'a>,
    source: BlockText,
    is_mat: bool,
    listener: &mut impl RoutineListener,
) -> Option<Input<'a>> {
    let mut item = if matches!(line, [b' ', ..]) {
        past_spaces(line)
    } else {
        line
    };
    let mut window = Window(item.first_chunk()?);
    let mut at = 0;
    if let Some((length, number)) = turn_number(window.0) {
        listener.number(number)?;
        at = length;
    }
    let mut is_announced = at > 0;
    let mut column = if line.len() - item.len() + at < RIGHT_COLUMN {
        Side::White
    } else {
        Side::Black
    };
    loop {
        let body = window.at(at)?;
        let side = match common_side(body) {
            Some((rest, side)) => {
                at += body.len() - rest.len();
                Some(side)
            }
            None if !is_announced => return None,
            None if is_mat => Some(column),
            None => None,
        };
        let (length, dice) = roll(window.at(at)?)?;
        let start = source.offset(item) as u32;
        let move_start = at + length;
        let move_end = segments(window, move_start, start, listener)?;
        let span = Span {
            start,
            end: start + move_end as u32,
        };
        listener.turn(TurnItem {
            number: None,
            state: MoveState::Played,
            side,
            dice,
            span,
            move_start: start + move_start as u32,
        })?;
        item = match &item[move_end..] {
            [b'\n', next @ ..] | [b'\r', b'\n', next @ ..] => return Some(next),
            gap @ [b' ', ..] => past_spaces(gap),
            _ => return None,
        };
        // A second turn on the line is taken only if it begins like `31:`, which no segment does.
        let [b'0'..=b'9', _, b':', ..] = item else {
            return None;
        };
        window = Window(item.first_chunk()?);
        at = 0;
        column = Side::Black;
        is_announced = true;
    }
}

/// `12. ` or `112) `, with its length.
#[inline]
fn turn_number(input: Input) -> Option<(usize, u32)> {
    let (rest, number) = small_number(input).ok()?;
    let figures = input.len() - rest.len();
    match *rest {
        [b'.' | b')', b' ', ..] => Some((figures + 2, number.into())),
        [last @ b'0'..=b'9', b'.' | b')', b' ', ..] => {
            Some((figures + 3, 10 * u32::from(number) + u32::from(last - b'0')))
        }
        _ => None,
    }
}

/// `6-5: `, `65: ` or `6:5 `, with its length.
#[inline]
fn roll(input: Input) -> Option<(usize, Dice)> {
    let (length, first, second) = match *input {
        [first, b'-', second, b':', b' ', ..] => (5, first, second),
        [first, second, b':', b' ', ..] | [first, b':', second, b' ', ..] => (4, first, second),
        _ => return None,
    };
    Some((
        length,
        Dice::new(first.wrapping_sub(b'0'), second.wrapping_sub(b'0'))?,
    ))
}

/// `24/18 18/13`, `24-18, 18-13` or `pass`. Gives the offset of its end. `start` is the window's offset in the text.
#[inline]
fn segments(
    window: Window,
    move_start: usize,
    start: u32,
    listener: &mut impl RoutineListener,
) -> Option<usize> {
    let mut at = move_start;
    loop {
        let bytes = u64::from_le_bytes(*window.at(at)?.first_chunk()?);
        let (length, [from, to]) = match known_segment(bytes) {
            Some(known) => known,
            None if at == move_start && window.at(at)?.starts_with(b"pass\n") => {
                return Some(at + "pass".len());
            }
            None => rarer_segment(&window.0[at..])?,
        };
        let first = start + at as u32;
        listener.segment(Segment::new(
            from,
            to,
            Span {
                start: first,
                end: first + length as u32,
            },
        ));
        at += length;
        match window.at(at)? {
            [b'\n', ..] | [b' ', _, _, b':', ..] => return Some(at),
            [b' ', b'0'..=b'9', ..] => at += 1,
            [b',', b' ', b'0'..=b'9', ..] => at += 2,
            _ => return Some(at),
        }
    }
}

/// A segment that is not in the table of common ones, such as `24/13` or `3-выброс`, with its length. One that starts
/// from the bar or ends on 0 gives `None`, so that the full grammar can look for a hit or a score such as `1-0`.
#[inline(never)]
fn rarer_segment(input: Input) -> Option<(usize, [u8; 2])> {
    match segment(input).ok()? {
        (_, [Segment::BAR, _] | [_, 0]) => None,
        (rest, points) => Some((input.len() - rest.len(), points)),
    }
}
