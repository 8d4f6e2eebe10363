//! The legal plays of a roll, each end position once, with no allocation.

use super::{Checkers, Dice, Die, Point, Position, RuleBook, Side, Situation, Step};

/// The steps of a play, in an order in which they can be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Steps {
    steps: [Step; 4],
    len: u8,
}

impl Steps {
    #[inline]
    #[must_use]
    fn and(mut self, step: Step) -> Steps {
        self.steps[usize::from(self.len & 3)] = step;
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
    #[inline]
    fn then(self, from: Point, die: Die) -> Play {
        let step = Step {
            from,
            to: from.after(die),
        };
        Play {
            steps: self.steps.and(step),
            after: self.after.moved(step),
        }
    }
}

/// The two-step plays made so far. Two orders of the dice often end alike.
#[derive(Default)]
struct SeenPairs {
    /// For each source of the high die, the sources of the low die. Row 0 has the sources of one checker that takes both.
    rows: [u32; 32],
}

impl SeenPairs {
    #[inline]
    fn is_new(&mut self, dice: Dice, by_high: Point, by_low: Point) -> bool {
        let (upper, lower) = (by_high.max(by_low), by_high.min(by_low));
        let (row, source) =
            if by_high.after(dice.high()) == by_low || by_low.after(dice.low()) == by_high {
                (Point::OFF, upper)
            } else if upper.number() <= dice.low().pips() {
                // Either die bears off either checker.
                (upper, lower)
            } else {
                (by_high, by_low)
            };
        let row = &mut self.rows[usize::from(row.number() & 31)];
        let new = *row & source.bit() == 0;
        *row |= source.bit();
        new
    }
}

impl Situation {
    /// Visits each legal play. A forced pass is one play with no steps.
    #[inline]
    pub fn each_play(&self, mut visit: impl FnMut(Play)) {
        let start = Play {
            steps: Steps::default(),
            after: self.mine,
        };
        let found = if self.dice.is_double() {
            let allowance = self.head_allowance();
            (1..=4).rev().any(|steps| {
                self.double_plays(start, steps, u32::MAX, allowance, false, &mut visit)
            })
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
    fn two_step_plays(&self, start: Play, visit: &mut impl FnMut(Play)) -> bool {
        let (high, low) = (self.dice.high(), self.dice.low());
        let (mut seen, mut found) = (SeenPairs::default(), false);
        for (first_die, second_die) in [(high, low), (low, high)] {
            for first in Point::each(self.sources(self.mine, first_die)) {
                let half = start.then(first, first_die);
                if self.blocks_midway(half.after) {
                    continue;
                }
                let seconds =
                    self.sources(half.after, second_die) & !(first.bit() & Point::HEAD.bit());
                for second in Point::each(seconds) {
                    let (by_high, by_low) = if first_die == high {
                        (first, second)
                    } else {
                        (second, first)
                    };
                    if seen.is_new(self.dice, by_high, by_low) {
                        let play = half.then(second, second_die);
                        if self.block(play.after).is_none() {
                            found = true;
                            visit(play);
                        }
                    }
                }
            }
        }
        found
    }

    fn one_step_plays(&self, start: Play, visit: &mut impl FnMut(Play)) -> bool {
        let (high, low) = (self.dice.high(), self.dice.low());
        let by_high = self.single_steps(high);
        let by_low = if self.book.larger_die && by_high != 0 {
            0
        } else {
            self.single_steps(low)
        };
        let borne_off_by_either = by_high & ((2 << low.pips()) - 1);
        Point::each(by_high).for_each(|from| visit(start.then(from, high)));
        Point::each(by_low & !borne_off_by_either).for_each(|from| visit(start.then(from, low)));
        by_high | by_low != 0
    }

    /// The points from which one die makes a play by itself.
    pub(super) fn single_steps(&self, die: Die) -> u32 {
        Point::each(self.sources(self.mine, die))
            .filter(|&from| {
                self.block(self.mine.moved(Step {
                    from,
                    to: from.after(die),
                }))
                .is_none()
            })
            .fold(0, |sources, from| sources | from.bit())
    }

    /// Plays `left` more steps from the points of `within`. Taking the sources in falling order meets each end once.
    fn double_plays(
        &self,
        play: Play,
        left: u8,
        within: u32,
        head_left: u8,
        blocked_midway: bool,
        visit: &mut impl FnMut(Play),
    ) -> bool {
        let die = self.dice.high();
        let closed = if head_left == 0 { Point::HEAD.bit() } else { 0 };
        let mut found = false;
        for from in Point::each(self.sources(play.after, die) & within & !closed) {
            let next = play.then(from, die);
            if left > 1 {
                let (within, head_left) = (
                    (from.bit() << 1) - 1,
                    head_left - u8::from(from == Point::HEAD),
                );
                let blocked = blocked_midway || self.blocks_midway(next.after);
                found |= self.double_plays(next, left - 1, within, head_left, blocked, visit);
            } else if self.block(next.after).is_none() {
                let start = Play {
                    steps: Steps::default(),
                    after: self.mine,
                };
                if let Some(play) = if blocked_midway {
                    self.reordered(start, &next.steps, 0)
                } else {
                    Some(next)
                } {
                    found = true;
                    visit(play);
                }
            }
        }
        found
    }

    /// An order of a double's steps that makes no six-block on the way, where the falling order does.
    #[cold]
    fn reordered(&self, play: Play, steps: &[Step], taken: u8) -> Option<Play> {
        if play.steps.len() == steps.len() {
            return Some(play);
        }
        let die = self.dice.high();
        let playable = |index: &usize| {
            taken >> index & 1 == 0 && self.sources(play.after, die) & steps[*index].from.bit() != 0
        };
        (0..steps.len()).filter(playable).find_map(|index| {
            let next = play.then(steps[index].from, die);
            self.block(next.after)
                .is_none()
                .then(|| self.reordered(next, steps, taken | 1 << index))?
        })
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
                leaves += self
                    .with(side, play.after)
                    .perft(side.opponent(), book, depth - 1)
            });
        }
        leaves
    }
}
