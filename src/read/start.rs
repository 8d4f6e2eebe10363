//! Reads the `Position` tag. Its points are taken to be in each side's own numbering. They are taken to be in the
//! numbering of the `Numbering` tag instead if the first two turns fit that position better, or if only that one can
//! exist and one of them fits it.

use crate::record::{Action, Numbering, Record};
use crate::rules::{BySide, ParseError, Position, Side};

pub(super) fn start_position(
    text: &str,
    numbering: Option<BySide<Numbering>>,
    record: &Record,
) -> Result<Position, ParseError> {
    let as_own = text.parse::<Position>();
    let Some(numbering) = numbering else {
        return as_own;
    };
    let as_numbered = numbered_position(text, numbering);
    let fits = |position| sides_that_can_begin(position, numbering, record);
    match (as_own, as_numbered) {
        (Ok(own), Some(other)) if fits(other) > fits(own) => Ok(other),
        (Err(_), Some(other)) if fits(other) > 0 => Ok(other),
        (as_own, _) => as_own,
    }
}

/// A position that is written in this numbering, if it can exist.
pub(crate) fn numbered_position(text: &str, numbering: BySide<Numbering>) -> Option<Position> {
    let (white, black) = text.split_once('|')?;
    let mut sides = Vec::new();
    for (stacks, side) in [white, black].into_iter().zip(Side::BOTH) {
        let mut own = Vec::new();
        for stack in stacks.split_whitespace() {
            if stack == "-" {
                own.push(stack.into());
                continue;
            }
            let count = stack.trim_start_matches(|sign: char| sign.is_ascii_digit());
            let number = stack.strip_suffix(count)?.parse().ok()?;
            own.push(format!(
                "{}{count}",
                numbering[side].point(number)?.number()
            ));
        }
        sides.push(own.join(" "));
    }
    sides.join(" | ").parse().ok()
}

/// How many of the first two turns move a checker that the position has.
fn sides_that_can_begin(
    position: Position,
    numbering: BySide<Numbering>,
    record: &Record,
) -> usize {
    let mut count = 0;
    let mut side = Side::Black;
    let turns = record
        .events
        .iter()
        .filter_map(|event| match &event.action {
            Action::Turn(turn) => Some((event.side, turn)),
            _ => None,
        });
    for (stated, turn) in turns.take(2) {
        side = stated.unwrap_or(side.opponent());
        let segments = record.segments_of(turn).iter();
        let mut starts = segments.filter_map(|segment| numbering[side].point(segment.from));
        count += usize::from(starts.any(|point| position.of(side).occupied() & point.bit() != 0));
    }
    count
}
