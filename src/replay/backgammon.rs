//! Recognises short backgammon, so that it is not accused of breaking the rules of another game.

use super::{Code, Judged};
use crate::record::{Action, Key, Record, Segment, Span, Turn};
use crate::rules::{BySide, Side};

const TURNS_TRIED: usize = 8;

/// The part of the record that shows it to be short backgammon, if it is.
pub(super) fn evidence(record: &Record, judged: &Judged) -> Option<Span> {
    if record.tags.get(Key::Position).is_some() || (record.hit.is_none() && judged.is_valid()) {
        return None;
    }
    let is_stuck = judged
        .findings
        .iter()
        .any(|finding| matches!(finding.code(), Code::EmptyPoint | Code::Syntax));
    // The number 25 may be a slip, and the word `bar` is not.
    let is_word = |span: &Span| record.source(*span).starts_with(char::is_alphabetic);
    let bar = || {
        record
            .segments
            .iter()
            .filter(|segment| segment.from == Segment::BAR)
            .map(|segment| segment.span())
            .find(is_word)
    };
    record
        .hit
        .or_else(bar)
        .or_else(|| is_stuck.then(|| short_start(record, judged)).flatten())
}

/// The first move that takes a checker which only short backgammon has there, if all the first turns fit that game.
fn short_start(record: &Record, judged: &Judged) -> Option<Span> {
    let mut short = BySide([[0i32; 26]; 2]);
    let mut long = short;
    for side in Side::BOTH {
        (
            short[side][24],
            short[side][13],
            short[side][8],
            short[side][6],
            long[side][24],
        ) = (2, 5, 3, 5, 15);
    }
    let turns = record
        .events
        .iter()
        .zip(&judged.acts)
        .filter_map(|(event, act)| match &event.action {
            Action::Turn(turn) => Some((turn, act.side, event.span)),
            _ => None,
        });
    let (mut first, mut weight) = (None, 0);
    for (index, (turn, side, span)) in turns.take(TURNS_TRIED).enumerate() {
        let segments = record.segments_of(turn);
        if !fits_dice(turn, segments) {
            return None;
        }
        for segment in segments {
            let (from, to) = (usize::from(segment.from), usize::from(segment.to));
            for board in [&mut short[side], &mut long[side]] {
                (board[from], board[to]) = (board[from] - 1, board[to] + 1);
            }
            let opposing = &mut short[side.opponent()];
            match opposing[25 - to] {
                0 => {}
                1 => {
                    (opposing[25 - to], opposing[usize::from(Segment::BAR)]) =
                        (0, opposing[usize::from(Segment::BAR)] + 1)
                }
                _ => return None,
            }
        }
        if short[side].iter().any(|&count| count < 0) {
            return None;
        }
        if long[side].iter().any(|&count| count < 0) {
            // One slip in a later turn of a long game can fit by chance. A first move that is not from the head cannot.
            (first, weight) = (first.or(Some(span)), weight + if index < 2 { 2 } else { 1 });
            long[side]
                .iter_mut()
                .for_each(|count| *count = (*count).max(0));
        }
    }
    first.filter(|_| weight > 1)
}

fn fits_dice(turn: &Turn, segments: &[Segment]) -> bool {
    let [first, second] = turn.dice.faces();
    let is_rolled = |pips: u8| {
        [first, second, first + second].contains(&pips)
            || (first == second && pips.is_multiple_of(first))
    };
    let fits = |segment: &Segment| {
        segment.from <= Segment::BAR
            && segment.to > 0
            && segment.from > segment.to
            && is_rolled(segment.from - segment.to)
    };
    segments.len() <= 4 && segments.iter().all(fits)
}
