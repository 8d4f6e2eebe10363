//! The legal plays of a roll, each end position once, with no allocation.

use super::board::TABLE_LEN;
use super::{Checkers, Dice, Die, Point, Position, RuleBook, Side, Situation, Step};

/// A double gives this many steps, and no roll gives more.
pub(crate) const MAX_STEPS: usize = 4;

/// The steps of a play, in an order in which they can be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Steps {
    steps: [Step; MAX_STEPS],
    len: u8,
}

impl Steps {
    #[inline]
    #[must_use]
    fn and(mut self, step: Step) -> Steps {
        // The remainder changes nothing, but spares a bounds check.
        self.steps[usize::from(self.len) % MAX_STEPS] = step;
        self.len += 1;
        self
    }
}

impl std::ops::Deref for Steps {
    type Target = [Step];

    #[inline]
    fn deref(&self) -> &[Step] {
        &self.steps[..usize::from(self.len)]
    }
}

/// A legal play, and the mover's checkers after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Play {
    pub steps: Steps,
    pub after: Checkers,
}

impl Play {
    /// This play with one more step.
    #[inline]
    fn and(self, from: Point, die: Die) -> Play {
        let step = Step::by(from, die);
        Play {
            steps: self.steps.and(step),
            after: self.after.moved(step),
        }
    }
}

/// The two-step plays made so far. Two orders of the dice often end alike.
#[derive(Default)]
struct SeenPairs {
    /// For each source of the high die, a mask of the sources of the low die. The row of [`Point::OFF`], which is never
    /// a source, has the points from which one checker has taken both dice.
    rows: [u32; TABLE_LEN],
}

impl SeenPairs {
    /// Notes the play with these sources, and says whether it is the first that ends as it does.
    #[inline]
    fn is_new(&mut self, dice: Dice, by_high: Point, by_low: Point) -> bool {
        let upper = by_high.max(by_low);
        let lower = by_high.min(by_low);
        if by_high.after(dice.high()) == by_low || by_low.after(dice.low()) == by_high {
            // One checker takes both dice, and where it stops on the way makes no difference.
            self.insert(Point::OFF, upper)
        } else if upper.number() <= dice.low().pips() {
            // Either die bears off either checker.
            self.insert(upper, lower)
        } else {
            self.insert(by_high, by_low)
        }
    }

    #[inline]
    fn insert(&mut self, row: Point, source: Point) -> bool {
        let row = &mut self.rows[row.slot()];
        let is_new = (*row & source.bit()) == 0;
        *row |= source.bit();
        is_new
    }
}

impl Situation {
    /// Visits each legal play. A forced pass is one play with no steps.
    #[inline]
    pub fn each_play(&self, mut visit: impl FnMut(Play)) {
        let start = self.no_steps();
        // A side must play as many steps as it can, so shorter plays are tried only if there are no longer ones.
        let found = if self.dice.is_double() {
            self.double_plays(start, &mut visit)
        } else {
            self.two_step_plays(start, &mut visit) || self.one_step_plays(start, &mut visit)
        };
        if !found {
            visit(start);
        }
    }

    pub fn plays(&self) -> Vec<Play> {
        let mut plays = Vec::new();
        self.each_play(|play| plays.push(play));
        plays
    }

    #[inline]
    fn no_steps(&self) -> Play {
        Play {
            steps: Steps::default(),
            after: self.mine,
        }
    }

    /// Visits the plays of both dice, and says whether there were any.
    #[inline]
    fn two_step_plays(&self, start: Play, visit: &mut impl FnMut(Play)) -> bool {
        let high = self.dice.high();
        let low = self.dice.low();
        let mut seen = SeenPairs::default();
        let mut found = false;
        for [first_die, second_die] in [[high, low], [low, high]] {
            for first in Point::each(self.sources(self.mine, first_die)) {
                let half = start.and(first, first_die);
                if self.blocks_midway(half.after) {
                    continue;
                }
                // Only one checker may leave the head, so the head is closed if the first step began there.
                let closed = first.bit() & Point::HEAD.bit();
                for second in Point::each(self.sources(half.after, second_die) & !closed) {
                    let by_high = if first_die == high { first } else { second };
                    let by_low = if first_die == high { second } else { first };
                    if !seen.is_new(self.dice, by_high, by_low) {
                        continue;
                    }
                    let play = half.and(second, second_die);
                    if self.block(play.after).is_none() {
                        found = true;
                        visit(play);
                    }
                }
            }
        }
        found
    }

    /// Visits the plays of one die alone, and says whether there were any.
    fn one_step_plays(&self, start: Play, visit: &mut impl FnMut(Play)) -> bool {
        let high = self.dice.high();
        let low = self.dice.low();
        let by_high = self.single_steps(high);
        let by_low = if self.book.larger_die && by_high != 0 {
            0
        } else {
            self.single_steps(low)
        };
        for from in Point::each(by_high) {
            visit(start.and(from, high));
        }
        // From the low die's own point and below, both dice bear a checker off, and that is one play.
        let within_low_die = (1 << (low.pips() + 1)) - 1;
        let borne_off_by_either = by_high & within_low_die;
        for from in Point::each(by_low & !borne_off_by_either) {
            visit(start.and(from, low));
        }
        (by_high | by_low) != 0
    }

    /// The points from which one die makes a play by itself.
    pub(super) fn single_steps(&self, die: Die) -> u32 {
        let mut sources = 0;
        for from in Point::each(self.sources(self.mine, die)) {
            let after = self.mine.moved(Step::by(from, die));
            if self.block(after).is_none() {
                sources |= from.bit();
            }
        }
        sources
    }

    /// Visits the longest plays of a double, and says whether there were any.
    #[inline]
    fn double_plays(&self, start: Play, visit: &mut impl FnMut(Play)) -> bool {
        let head_left = self.head_allowance();
        for steps in (1..=MAX_STEPS as u8).rev() {
            if self.continue_double(start, steps, u32::MAX, head_left, false, visit) {
                return true;
            }
        }
        false
    }

    /// Visits the ways to play `steps_left` more steps from the points of `within`, and says whether there were any.
    ///
    /// No step begins on a higher point than the one before it, so each end position is met once. `head_left` is how
    /// many more checkers may leave the head, and `blocked_midway` says that this order has made a forbidden six-block.
    fn continue_double(
        &self,
        play: Play,
        steps_left: u8,
        within: u32,
        head_left: u8,
        blocked_midway: bool,
        visit: &mut impl FnMut(Play),
    ) -> bool {
        let die = self.dice.high();
        let closed = if head_left == 0 { Point::HEAD.bit() } else { 0 };
        let mut found = false;
        for from in Point::each(self.sources(play.after, die) & within & !closed) {
            let mut next = play.and(from, die);
            if steps_left > 1 {
                let within = from.bit() | from.below();
                let head_left = head_left - u8::from(from == Point::HEAD);
                let blocked = blocked_midway || self.blocks_midway(next.after);
                found |=
                    self.continue_double(next, steps_left - 1, within, head_left, blocked, visit);
                continue;
            }
            if self.block(next.after).is_some() {
                continue;
            }
            if blocked_midway {
                match self.reordered(self.no_steps(), &next.steps, 0) {
                    Some(reordered) => next = reordered,
                    None => continue,
                }
            }
            found = true;
            visit(next);
        }
        found
    }

    /// Finds an order of a double's steps that makes no six-block on the way. It is needed when playing them from the
    /// highest point down makes one. Bit `i` of `taken` is set if `play` already has `steps[i]`.
    #[cold]
    fn reordered(&self, play: Play, steps: &[Step], taken: u8) -> Option<Play> {
        if play.steps.len() == steps.len() {
            return Some(play);
        }
        let die = self.dice.high();
        for (index, step) in steps.iter().enumerate() {
            let bit = 1 << index;
            if (taken & bit) != 0 || !self.is_source(play.after, step.from, die) {
                continue;
            }
            let next = play.and(step.from, die);
            if self.block(next.after).is_none()
                && let Some(whole) = self.reordered(next, steps, taken | bit)
            {
                return Some(whole);
            }
        }
        None
    }
}

impl Position {
    /// Whether some roll would leave `side` with no step to play.
    pub(crate) fn can_force_pass(&self, side: Side, book: RuleBook) -> bool {
        Dice::ROLLS.into_iter().any(|dice| {
            let mut passes = false;
            Situation::new(self, side, dice, book).each_play(|play| passes = play.steps.is_empty());
            passes
        })
    }

    /// The leaves after `depth` turns, over the 21 rolls and each distinct play. A finished game is one leaf.
    pub(crate) fn perft(&self, side: Side, book: RuleBook, depth: u32) -> u64 {
        if depth == 0 || self.finisher().is_some() {
            return 1;
        }
        let mut leaves = 0;
        for dice in Dice::ROLLS {
            Situation::new(self, side, dice, book).each_play(|play| {
                let after = self.with(side, play.after);
                leaves += after.perft(side.opponent(), book, depth - 1);
            });
        }
        leaves
    }
}
