//! Finds how a record numbers the points for one side.

use crate::record::{Numbering, Record, Segment, SegmentForm};
use crate::rules::{Dice, Point, Step};

/// A first move that does not fit its dice still counts as leaving the head if it goes no further than this.
const LONGEST_PLAUSIBLE_STEP: u8 = 12;
/// How many segments are looked at to tell which way a record's moves run.
const SEGMENTS_TRIED: usize = 40;

/// How well a side's first move fits a numbering, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NumberingFit {
    None,
    LeavesHead,
    FitsDice,
}

/// The numbering in which a side's first move leaves the head, and best fits its dice.
pub(super) fn of_first_move(segments: &[Segment], dice: Dice, record: &Record) -> Numbering {
    // Nearly every record is in each side's own numbering, and then no other can fit as well.
    let is_in_order = |segment: &Segment| segment.form != SegmentForm::Date;
    if segments.iter().all(is_in_order)
        && fit(Numbering::Down24, segments, dice) == NumberingFit::FitsDice
    {
        return Numbering::Down24;
    }
    let fits = Numbering::FROM_ONE.map(|numbering| fit(numbering, segments, dice));
    let best = fits.into_iter().max().unwrap_or(NumberingFit::None);
    let mut candidates = Numbering::FROM_ONE
        .into_iter()
        .filter(|&numbering| fits[numbering as usize] == best);
    let chosen = match candidates.clone().count() {
        _ if best == NumberingFit::None => None,
        1 => candidates.next(),
        // A date such as 12 January can be 12/1 or 1/12. The way that the other moves run decides.
        _ => candidates.min_by_key(|&numbering| backward_segments(numbering, record)),
    };
    chosen.unwrap_or_default()
}

/// `None` unless the step goes forwards.
fn distance(step: Step) -> Option<u8> {
    step.from
        .number()
        .checked_sub(step.to.number())
        .filter(|&pips| pips > 0)
}

fn fit(numbering: Numbering, segments: &[Segment], dice: Dice) -> NumberingFit {
    let steps = segments.iter().map(|&segment| numbering.step(segment));
    let from_head = steps
        .clone()
        .flatten()
        .filter(|step| step.from == Point::HEAD);
    let Some(shortest_from_head) = from_head.filter_map(distance).min() else {
        return NumberingFit::None;
    };
    let total: Option<u32> = steps.map(|step| distance(step?).map(u32::from)).sum();
    let rolled = u32::from(dice.pips());
    // The first double is often played only in part.
    let is_part_of_double = |pips: u32| {
        dice.is_double() && pips < rolled && pips.is_multiple_of(dice.high().pips().into())
    };
    if total.is_some_and(|pips| pips == rolled || is_part_of_double(pips)) {
        NumberingFit::FitsDice
    } else if shortest_from_head <= LONGEST_PLAUSIBLE_STEP {
        NumberingFit::LeavesHead
    } else {
        NumberingFit::None
    }
}

fn backward_segments(numbering: Numbering, record: &Record) -> usize {
    let ordered = record
        .segments
        .iter()
        .filter(|segment| segment.form != SegmentForm::Date);
    ordered
        .take(SEGMENTS_TRIED)
        .filter(|&&segment| numbering.step(segment).and_then(distance).is_none())
        .count()
}
