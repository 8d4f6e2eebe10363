//! The verdict on one written move.

use std::hint::select_unpredictable;

use super::board::TABLE_LEN;
use super::ways::Way;
use super::{Checkers, Dice, Die, IllegalMove, Point, Situation, Step};

/// What the rules make of a written move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub illegal: Option<IllegalMove>,
    /// The mover's checkers as written, if such a position can exist.
    pub after: Option<Checkers>,
    /// The pips of the dice that a legal move could not play.
    pub lost_pips: u8,
}

impl Situation {
    pub fn judge(&self, segments: &[Step]) -> Verdict {
        match self.play_as_written(segments) {
            Some(after) => Verdict {
                illegal: None,
                after: Some(after),
                lost_pips: 0,
            },
            None => self.search(segments),
        }
    }

    /// The checkers after a move that has one legal step for each die, in an order that works. Nearly every move is
    /// like that, and needs no search.
    #[inline(always)]
    pub fn play_as_written(&self, segments: &[Step]) -> Option<Checkers> {
        let Dice(one, other) = self.dice;
        match *segments {
            [first, second] if !self.dice.is_double() => {
                // Which die a player moves first cannot be predicted, so it is chosen without a branch.
                let in_order = first.from.after(one) == first.to;
                let first_die = select_unpredictable(in_order, one, other);
                let second_die = select_unpredictable(in_order, other, one);
                self.play_in_order([first, second], [first_die, second_die])
            }
            [first, second, third, fourth] if self.dice.is_double() => {
                self.play_in_order([first, second, third, fourth], [one; 4])
            }
            _ => None,
        }
    }

    /// Plays each step with its die, if all are legal. The tests are joined with `&`, so that they need no branches.
    #[inline(always)]
    fn play_in_order<const STEPS: usize>(
        &self,
        steps: [Step; STEPS],
        dice: [Die; STEPS],
    ) -> Option<Checkers> {
        let mut checkers = self.mine;
        let mut from_head = 0;
        let mut is_legal = true;
        for index in 0..STEPS {
            let step = steps[index];
            let die = dice[index];
            is_legal &=
                self.is_source(checkers, step.from, die) & (step.from.after(die) == step.to);
            checkers = checkers.moved(step);
            is_legal &= !self.blocks_midway(checkers);
            from_head += u8::from(step.from == Point::HEAD);
        }
        // One checker may always leave the head, so the allowance is worked out only for a second.
        if !is_legal || (from_head > 1 && from_head > self.head_allowance()) {
            return None;
        }
        if self.block(checkers).is_some() {
            return None;
        }
        Some(checkers)
    }

    #[inline(never)]
    fn search(&self, segments: &[Step]) -> Verdict {
        if let Some(verdict) = self.double_that_runs_out(segments) {
            return verdict;
        }
        let Some(way) = self.kindest_way(segments) else {
            return self.unplayable(segments);
        };
        let illegal = way.illegal.or_else(|| self.shortfall(&way));
        // Playing the smaller die is a fault only in some books, and in the others it is a move like any other.
        let could_not_play_more = matches!(illegal, None | Some(IllegalMove::SmallerDie));
        let lost_pips = if could_not_play_more && !way.checkers.finished() {
            way.pips_left(self.dice)
        } else {
            0
        };
        Verdict {
            illegal,
            after: self.if_it_can_exist(way.checkers),
            lost_pips,
        }
    }

    /// The verdict on a double with fewer than four legal steps as written, after which no checker can move. No other
    /// order would get further, as the checkers of one side never stand in each other's way.
    fn double_that_runs_out(&self, steps: &[Step]) -> Option<Verdict> {
        if !self.dice.is_double() {
            return None;
        }
        let die = self.dice.high();
        let after = match *steps {
            [] => self.mine,
            [only] => self.play_in_order([only], [die])?,
            [first, second] => self.play_in_order([first, second], [die; 2])?,
            [first, second, third] => self.play_in_order([first, second, third], [die; 3])?,
            _ => return None,
        };
        let from_head = steps.iter().filter(|step| step.from == Point::HEAD).count();
        let closed = if from_head < self.head_allowance().into() {
            0
        } else {
            Point::HEAD.bit()
        };
        if self.sources(after, die) & !closed != 0 {
            return None;
        }
        let steps_left = if after.finished() {
            0
        } else {
            self.dice.steps() - steps.len()
        };
        Some(Verdict {
            illegal: None,
            after: Some(after),
            lost_pips: steps_left as u8 * die.pips(),
        })
    }

    /// The verdict on a move that cannot be made with these checkers and dice, even by breaking other rules.
    fn unplayable(&self, segments: &[Step]) -> Verdict {
        match self.mine.after_segments(segments) {
            Err(segment) => Verdict {
                illegal: Some(IllegalMove::EmptyPoint { segment }),
                after: None,
                lost_pips: 0,
            },
            Ok(after) => {
                let segment = segments.iter().position(|&one| !self.dice.can_make(&[one]));
                Verdict {
                    illegal: Some(IllegalMove::WrongDistance { segment }),
                    after: self.if_it_can_exist(after),
                    lost_pips: 0,
                }
            }
        }
    }

    /// No position has checkers of both sides on one point.
    fn if_it_can_exist(&self, after: Checkers) -> Option<Checkers> {
        let shared = after.occupied() & self.theirs.held();
        if shared == 0 { Some(after) } else { None }
    }

    /// Holds legal steps against the full-move and larger-die rules.
    fn shortfall(&self, way: &Way) -> Option<IllegalMove> {
        if way.steps_left() == 0 || way.checkers.finished() {
            return None;
        }
        let high = self.dice.high();
        let low = self.dice.low();
        if self.sources(self.mine, high) == 0 && self.sources(self.mine, low) == 0 {
            return None;
        }
        // All legal plays have the same number of steps.
        let mut possible = 0;
        let mut ends_as_a_play = false;
        self.each_play(|play| {
            possible = play.steps.len() as u8;
            ends_as_a_play |= play.after == way.checkers;
        });
        let played = self.dice.steps() as u8 - way.steps_left();
        if possible > played && !ends_as_a_play {
            return Some(IllegalMove::Incomplete {
                played,
                possible,
                unplayed: if way.leaves_high_die() { high } else { low },
            });
        }
        let smaller_alone =
            !self.dice.is_double() && possible == 1 && played == 1 && way.leaves_high_die();
        if smaller_alone && self.single_steps(high) != 0 {
            return Some(IllegalMove::SmallerDie);
        }
        None
    }
}

impl Dice {
    /// Whether the dice can make these segments, on a board with nothing in the way. They need not be used up.
    #[inline]
    pub(crate) fn can_make(self, steps: &[Step]) -> bool {
        let [first, second] = self.faces();
        // A checker may be borne off with more pips than it needs.
        let takes = |step: &Step, pips: u8| {
            step.from > step.to && step.from.number().saturating_sub(pips) == step.to.number()
        };
        if self.is_double() {
            let dice_needed =
                |step| (1..=self.steps()).find(|&count| takes(step, count as u8 * first));
            let needed: Option<usize> = steps.iter().map(dice_needed).sum();
            return needed.is_some_and(|needed| needed <= self.steps());
        }
        match steps {
            [] => true,
            [only] => takes(only, first) || takes(only, second) || takes(only, first + second),
            [one, other] => {
                (takes(one, first) && takes(other, second))
                    || (takes(one, second) && takes(other, first))
            }
            _ => false,
        }
    }
}

impl Checkers {
    /// The checkers after the segments, taken in any order, or the index of the first segment that finds no checker.
    pub fn after_segments(self, segments: &[Step]) -> Result<Checkers, usize> {
        let mut counts = [0_usize; TABLE_LEN];
        for (point, count) in self.stacks() {
            counts[point.slot()] = count.into();
        }
        let reachable = self.reachable_by(segments);
        for segment in segments {
            if (reachable & segment.from.bit()) != 0 {
                counts[segment.to.slot()] += 1;
            }
        }
        for (index, segment) in segments.iter().enumerate() {
            if counts[segment.from.slot()] == 0 {
                return Err(index);
            }
            counts[segment.from.slot()] -= 1;
        }
        let mut after = Checkers::ALL_OFF;
        for point in Point::all() {
            for _ in 0..counts[point.slot()] {
                after = after.placed(point);
            }
        }
        Ok(after)
    }

    /// The points on which a checker stands or to which the segments can take one. A circle of segments such as
    /// `20/17 17/20` reaches nothing unless a checker gets into it.
    fn reachable_by(self, segments: &[Step]) -> u32 {
        let mut reached = self.occupied();
        loop {
            let before = reached;
            for segment in segments {
                if (before & segment.from.bit()) != 0 {
                    reached |= segment.to.bit();
                }
            }
            if reached == before {
                return reached;
            }
        }
    }
}
