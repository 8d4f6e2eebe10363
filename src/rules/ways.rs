//! The search among the ways to play a written move with the dice.
//!
//! A move does not say in which order its segments were played, or which die came first in a long one. Every order is
//! tried, and the player gets the benefit of the doubt.

use std::cmp::Reverse;

use super::plays::MAX_STEPS;
use super::{Checkers, Dice, Die, IllegalMove, Point, Situation, Step};

/// The places of the two dice in [`Way::left`].
const HIGH: usize = 0;
const LOW: usize = 1;

/// One way to play a written move, part of the way through.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub checkers: Checkers,
    /// The most basic rule that has been broken so far.
    pub illegal: Option<IllegalMove>,
    /// Where each segment's checker has got to.
    reached: [Point; MAX_STEPS],
    /// How many steps of each die are left. All four of a double count as the high die's.
    left: [u8; 2],
    from_head: u8,
}

/// How kind a way is to the player. Each field breaks the ties of those before it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Kindness {
    /// The rank of the rule that is broken, or the highest value if none is.
    rank: u8,
    steps_left: Reverse<u8>,
    high_steps_left: Reverse<u8>,
}

impl Way {
    pub fn steps_left(&self) -> u8 {
        self.left[HIGH] + self.left[LOW]
    }

    pub fn leaves_high_die(&self) -> bool {
        self.left[HIGH] > 0
    }

    pub fn pips_left(&self, dice: Dice) -> u8 {
        self.left[HIGH] * dice.high().pips() + self.left[LOW] * dice.low().pips()
    }

    fn breaks(&mut self, rule: IllegalMove) {
        if self
            .illegal
            .is_none_or(|earlier| rule.rank() < earlier.rank())
        {
            self.illegal = Some(rule);
        }
    }

    fn merit(&self) -> Kindness {
        Kindness {
            rank: self.illegal.map_or(u8::MAX, IllegalMove::rank),
            steps_left: Reverse(self.steps_left()),
            high_steps_left: Reverse(self.left[HIGH]),
        }
    }

    /// Whether no other way could be kinder. All ways to play a move with a double use the same number of steps.
    fn is_perfect(&self, dice: Dice) -> bool {
        self.illegal.is_none() && (self.steps_left() == 0 || dice.is_double())
    }
}

impl Situation {
    /// The way to play all the segments that is kindest to the player, or `None` if the dice do not fit them.
    pub(super) fn kindest_way(&self, segments: &[Step]) -> Option<Way> {
        let all_go_forwards = segments.iter().all(|segment| segment.from > segment.to);
        if segments.len() > self.dice.steps() || !all_go_forwards {
            return None;
        }
        let mut start = Way {
            checkers: self.mine,
            illegal: None,
            reached: [Point::OFF; MAX_STEPS],
            left: if self.dice.is_double() {
                [4, 0]
            } else {
                [1, 1]
            },
            from_head: 0,
        };
        for (reached, segment) in start.reached.iter_mut().zip(segments) {
            *reached = segment.from;
        }
        let mut kindest = None;
        self.try_ways(start, segments, &mut kindest);
        kindest
    }

    /// Tries every way to go on from `way`, and leaves the kindest complete one so far in `kindest`.
    fn try_ways(&self, mut way: Way, segments: &[Step], kindest: &mut Option<Way>) {
        let mut is_complete = true;
        for (index, segment) in segments.iter().enumerate() {
            let from = way.reached[index];
            if from == segment.to {
                continue;
            }
            is_complete = false;
            // Another segment may yet bring a checker here.
            if (way.checkers.occupied() & from.bit()) == 0 {
                continue;
            }
            for (which, die) in [(HIGH, self.dice.high()), (LOW, self.dice.low())] {
                if way.left[which] == 0 || from.after(die) < segment.to {
                    continue;
                }
                let mut next = self.step(way, index, die);
                next.left[which] -= 1;
                self.try_ways(next, segments, kindest);
                if let Some(kindest) = kindest
                    && kindest.is_perfect(self.dice)
                {
                    return;
                }
            }
        }
        if !is_complete {
            return;
        }
        if let Some(lowest) = self.block(way.checkers) {
            way.breaks(IllegalMove::SixBlock { lowest });
        }
        if kindest.is_none_or(|other| way.merit() > other.merit()) {
            *kindest = Some(way);
        }
    }

    /// Takes a segment's checker one die further, and notes any rule that this breaks.
    #[inline]
    fn step(&self, mut way: Way, segment: usize, die: Die) -> Way {
        let step = Step::by(way.reached[segment], die);
        if !self.is_source(way.checkers, step.from, die) {
            way.breaks(why_unplayable(way.checkers, segment, step, die));
        }
        if step.from == Point::HEAD {
            way.from_head += 1;
        }
        // One checker may always leave the head, so the allowance is worked out only for a second.
        if way.from_head > 1 && way.from_head > self.head_allowance() {
            way.breaks(IllegalMove::HeadLimit {
                segment,
                allowed: self.head_allowance(),
            });
        }
        way.checkers = way.checkers.moved(step);
        way.reached[segment] = step.to;
        if self.blocks_midway(way.checkers)
            && let Some(lowest) = self.block(way.checkers)
        {
            way.breaks(IllegalMove::SixBlock { lowest });
        }
        way
    }
}

/// The rule that forbids a step, where there is a checker to make it and it is known to be forbidden.
#[inline]
fn why_unplayable(before: Checkers, segment: usize, step: Step, die: Die) -> IllegalMove {
    if step.to != Point::OFF {
        IllegalMove::BlockedPoint {
            segment,
            point: step.to,
        }
    } else if before.all_home() {
        IllegalMove::Overshoot {
            segment,
            die,
            from: step.from,
            rearmost: before.rearmost(),
        }
    } else {
        IllegalMove::EarlyBearOff {
            segment,
            away: before.away(),
        }
    }
}
