//! Finds play that a layout has passed over. A game whose moves are spelt differently from the rest of its file must be
//! reported, and not dropped as if it were talk.

use super::marks::{Mark, MarkKind, lines, span_of};
use super::pattern::HIGHEST_POINT;
use crate::record::Span;

/// Fewer lines may be a remark that quotes some moves.
const LINES_OF_A_GAME: usize = 12;
const LONGEST_STEP: u16 = 6;

/// The first of the lines that look like turns, if the talk above or below a game has many.
pub(super) fn unread_play(talk: &[Mark]) -> Option<Span> {
    let mut turns = lines(talk).filter(|line| looks_like_turn(line));
    let first = turns.next()?;
    Some(span_of(first)).filter(|_| turns.count() + 1 >= LINES_OF_A_GAME)
}

fn looks_like_turn(line: &[Mark]) -> bool {
    let has_step = line
        .iter()
        .any(|mark| matches!(mark.kind, MarkKind::Step(_)));
    let numbers: Vec<u16> = line.iter().filter_map(number).collect();
    let steps = numbers
        .windows(2)
        .filter(|pair| may_be_step(pair[0], pair[1]));
    has_step || steps.count() >= 2
}

fn number(mark: &Mark) -> Option<u16> {
    match mark.kind {
        MarkKind::Number(number) => Some(number),
        _ => None,
    }
}

/// Two numbers up to six are as likely a roll or a score.
fn may_be_step(from: u16, to: u16) -> bool {
    let higher = from.max(to);
    higher > LONGEST_STEP
        && higher <= HIGHEST_POINT
        && (1..=LONGEST_STEP).contains(&from.abs_diff(to))
}
