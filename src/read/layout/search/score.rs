//! A quick measure of a layout: how well the steps that it finds fit the rolls beside them. It needs no board.

use crate::read::layout::counting::{Counting, Fit};
use crate::read::layout::cuts::Landings;
use crate::read::layout::description::Layout;
use crate::read::layout::marks::{Mark, MarkKind};
use crate::read::layout::turns::Turns;
use crate::record::Span;

/// So many steps show how the points are counted.
const STEPS_THAT_SHOW_COUNTING: usize = 100;

/// A layout with its measure.
#[derive(Clone)]
pub(in crate::read::layout) struct Scored {
    pub layout: Layout,
    pub points: i32,
    /// How many turns it finds, and how many of them use all their dice.
    pub turns: usize,
    pub whole_turns: usize,
    pub steps: usize,
    /// The text from each turn that does not use all its dice up to the next turn.
    pub troubled: Vec<Span>,
}

impl Scored {
    /// Whether over two thirds of its turns use all their dice.
    pub fn is_mostly_whole(&self) -> bool {
        3 * self.whole_turns > 2 * self.turns
    }

    /// Scores a layout by the `marks` that it has made. The layout's `numbering` is first set to the one that those
    /// steps show.
    pub fn of(mut layout: Layout, marks: &[Mark]) -> Scored {
        let hops = marks.iter().filter_map(|mark| match mark.kind {
            MarkKind::Step(hop) => Some(hop),
            _ => None,
        });
        layout.numbering = Counting::of(hops.take(STEPS_THAT_SHOW_COUNTING));
        let turns = Turns::of(marks, &layout);
        let mut landings = Landings::new(&layout);
        let mut points = 0;
        let mut whole_turns = 0;
        let mut troubled = Vec::new();
        for (index, turn) in turns.all.iter().enumerate() {
            let fit = turns.fit(turn, &layout);
            let had_checkers = landings.play(turns.hops_of(turn), &layout);
            points += match fit {
                Fit::Whole => 2 + 2 * i32::from(had_checkers),
                Fit::Part => i32::from(had_checkers),
                Fit::NoSteps => 0,
                // Talk may quote a step.
                Fit::Over => -1,
                Fit::Wrong => -3,
            };
            if fit == Fit::Whole {
                whole_turns += 1;
                continue;
            }
            let roll = |index: Option<usize>| Some(marks[turns.all.get(index?)?.roll].span);
            let own = marks[turn.roll].span;
            troubled.push(if layout.dice_after_move {
                Span {
                    start: roll(index.checked_sub(1)).map_or(0, |before| before.end),
                    ..own
                }
            } else {
                Span {
                    end: roll(Some(index + 1)).map_or(u32::MAX, |next| next.start),
                    ..own
                }
            });
        }
        Scored {
            layout,
            points,
            turns: turns.all.len(),
            whole_turns,
            steps: turns.steps.len(),
            troubled,
        }
    }

    /// Whether this place in the text belongs to a turn that does not use all its dice.
    pub fn is_troubled(&self, offset: u32) -> bool {
        let later = self.troubled.partition_point(|span| span.start <= offset);
        later > 0 && offset < self.troubled[later - 1].end
    }
}

/// The one with the most points, and of equals the one with the fewest rolls that have no steps.
pub(super) fn best(all: impl IntoIterator<Item = Scored>) -> Option<Scored> {
    all.into_iter().reduce(|best, other| {
        if (other.points, best.turns) > (best.points, other.turns) {
            other
        } else {
            best
        }
    })
}
