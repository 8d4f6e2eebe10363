//! The verdict on one written move.

use std::hint::select_unpredictable;

use super::{CHECKERS, Checkers, Dice, Die, Point, Situation, Step};

/// The rule that a move breaks. `segment` counts the move's segments from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalMove {
    EmptyPoint {
        segment: usize,
    },
    /// With the segment, if one cannot be played whatever the others do.
    WrongDistance {
        segment: Option<usize>,
    },
    BlockedPoint {
        segment: usize,
        point: Point,
    },
    EarlyBearOff {
        segment: usize,
        away: u8,
    },
    Overshoot {
        segment: usize,
        die: Die,
        from: Point,
        rearmost: Point,
    },
    HeadLimit {
        segment: usize,
        allowed: u8,
    },
    /// `lowest` is in the opponent's numbering.
    SixBlock {
        lowest: Point,
    },
    /// `unplayed` is a die that the move leaves.
    Incomplete {
        played: u8,
        possible: u8,
        unplayed: Die,
    },
    SmallerDie,
}

impl IllegalMove {
    /// Of the rules that one way to play a move breaks, the earliest counts. Of all the ways, the latest does.
    fn rank(self) -> u8 {
        match self {
            IllegalMove::EmptyPoint { .. } => 0,
            IllegalMove::WrongDistance { .. } => 1,
            IllegalMove::BlockedPoint { .. } => 2,
            IllegalMove::EarlyBearOff { .. } => 3,
            IllegalMove::Overshoot { .. } => 4,
            IllegalMove::HeadLimit { .. } => 5,
            IllegalMove::SixBlock { .. } => 6,
            IllegalMove::Incomplete { .. } => 7,
            IllegalMove::SmallerDie => 8,
        }
    }

    pub fn segment(self) -> Option<usize> {
        match self {
            IllegalMove::EmptyPoint { segment }
            | IllegalMove::BlockedPoint { segment, .. }
            | IllegalMove::EarlyBearOff { segment, .. }
            | IllegalMove::Overshoot { segment, .. }
            | IllegalMove::HeadLimit { segment, .. } => Some(segment),
            IllegalMove::WrongDistance { segment } => segment,
            IllegalMove::SixBlock { .. }
            | IllegalMove::Incomplete { .. }
            | IllegalMove::SmallerDie => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub illegal: Option<IllegalMove>,
    /// The mover's checkers as written, if such a position can exist.
    pub after: Option<Checkers>,
    /// The pips of the dice that a legal move could not play.
    pub lost_pips: u8,
}

impl Checkers {
    /// The checkers after the segments, taken in any order, or the first segment that finds no checker.
    pub fn after_segments(self, segments: &[Step]) -> Result<Checkers, usize> {
        let at = |point: Point| usize::from(point.number());
        let mut supply: [usize; 25] = [0; 25];
        self.stacks()
            .for_each(|(point, count)| supply[at(point)] = count.into());
        // A checker must be able to get to a segment's start: a circle of segments does not supply itself.
        let (mut reached, mut before) = (self.occupied(), 0);
        while reached != before {
            before = reached;
            reached = segments
                .iter()
                .filter(|s| before & s.from.bit() != 0)
                .fold(before, |r, s| r | s.to.bit());
        }
        segments
            .iter()
            .filter(|s| reached & s.from.bit() != 0)
            .for_each(|s| supply[at(s.to)] += 1);
        for (index, segment) in segments.iter().enumerate() {
            supply[at(segment.from)] = supply[at(segment.from)].checked_sub(1).ok_or(index)?;
        }
        let placed = Point::all().flat_map(|to| std::iter::repeat_n(to, supply[at(to)]));
        Ok(placed
            .take(CHECKERS.into())
            .fold(Checkers::ALL_OFF, |all, to| {
                all.moved(Step {
                    from: Point::OFF,
                    to,
                })
            }))
    }
}

/// One way to play a written move, part of the way through.
#[derive(Clone, Copy)]
struct Way {
    checkers: Checkers,
    /// Where each segment's checker has got to.
    reached: [Point; 4],
    /// How many steps of the high die and of the low die are left.
    left: [u8; 2],
    from_head: u8,
    illegal: Option<IllegalMove>,
}

impl Way {
    fn breaks(&mut self, illegal: IllegalMove) {
        if self
            .illegal
            .is_none_or(|earlier| illegal.rank() < earlier.rank())
        {
            self.illegal = Some(illegal);
        }
    }

    /// Higher for a way that is kinder to the player.
    fn merit(&self) -> (u8, u8, u8) {
        (
            self.illegal.map_or(u8::MAX, IllegalMove::rank),
            4 - self.left[0] - self.left[1],
            4 - self.left[0],
        )
    }

    /// No other way could be kinder. All ways to play a move with a double use the same number of steps.
    fn is_perfect(&self, dice: Dice) -> bool {
        self.illegal.is_none() && (self.left == [0, 0] || dice.is_double())
    }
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

    /// Nearly every move has one legal step for each die, in an order that works, and needs no search.
    #[inline(always)]
    pub fn play_as_written(&self, segments: &[Step]) -> Option<Checkers> {
        match *segments {
            [first, second] if !self.dice.is_double() => {
                let Dice(one, other) = self.dice;
                let in_order = first.from.after(one) == first.to;
                self.play_in_order(
                    [first, second],
                    [
                        select_unpredictable(in_order, one, other),
                        select_unpredictable(in_order, other, one),
                    ],
                )
            }
            [first, second, third, fourth] if self.dice.is_double() => {
                self.play_in_order([first, second, third, fourth], [self.dice.0; 4])
            }
            _ => None,
        }
    }

    /// Faults are gathered without branching, and looked at once.
    #[inline(always)]
    fn play_in_order<const STEPS: usize>(
        &self,
        steps: [Step; STEPS],
        dice: [Die; STEPS],
    ) -> Option<Checkers> {
        let (mut checkers, mut from_head, mut is_legal) = (self.mine, 0, true);
        for index in 0..STEPS {
            let (step, die) = (steps[index], dice[index]);
            is_legal &= (self.sources(checkers, die) & step.from.bit() != 0)
                & (step.from.after(die) == step.to);
            checkers = checkers.moved(step);
            is_legal &= !self.blocks_midway(checkers);
            from_head += u8::from(step.from == Point::HEAD);
        }
        (is_legal
            && (from_head < 2 || from_head <= self.head_allowance())
            && self.block(checkers).is_none())
        .then_some(checkers)
    }

    #[inline(never)]
    fn search(&self, segments: &[Step]) -> Verdict {
        let way = self.kindest_way(segments);
        let (illegal, after) = match way.map_or_else(
            || self.mine.after_segments(segments),
            |way| Ok(way.checkers),
        ) {
            Err(segment) => {
                return Verdict {
                    illegal: Some(IllegalMove::EmptyPoint { segment }),
                    after: None,
                    lost_pips: 0,
                };
            }
            Ok(after) => match way {
                Some(way) => (way.illegal.or_else(|| self.shortfall(&way)), after),
                None => (Some(self.wrong_distance(segments)), after),
            },
        };
        let lost = way.filter(|_| {
            !after.finished() && illegal.is_none_or(|illegal| illegal == IllegalMove::SmallerDie)
        });
        Verdict {
            illegal,
            after: (after.occupied() & self.theirs.held() == 0).then_some(after),
            lost_pips: lost.map_or(0, |way| {
                way.left[0] * self.dice.high().pips() + way.left[1] * self.dice.low().pips()
            }),
        }
    }

    fn wrong_distance(&self, segments: &[Step]) -> IllegalMove {
        let unplayable = |segment: &Step| {
            let mine = Checkers::ALL_OFF.moved(Step {
                from: Point::OFF,
                to: segment.from,
            });
            Situation { mine, ..*self }
                .kindest_way(&[*segment])
                .is_none()
        };
        IllegalMove::WrongDistance {
            segment: segments.iter().position(unplayable),
        }
    }

    fn kindest_way(&self, segments: &[Step]) -> Option<Way> {
        if segments.len() > self.dice.steps()
            || segments.iter().any(|segment| segment.from <= segment.to)
        {
            return None;
        }
        let mut reached = [Point::OFF; 4];
        reached
            .iter_mut()
            .zip(segments)
            .for_each(|(point, segment)| *point = segment.from);
        let left = if self.dice.is_double() {
            [4, 0]
        } else {
            [1, 1]
        };
        let mut kindest = None;
        self.try_ways(
            Way {
                checkers: self.mine,
                reached,
                left,
                from_head: 0,
                illegal: None,
            },
            segments,
            &mut kindest,
        );
        kindest
    }

    fn try_ways(&self, mut way: Way, segments: &[Step], kindest: &mut Option<Way>) {
        let mut complete = true;
        for (index, segment) in segments.iter().enumerate() {
            let from = way.reached[index];
            complete &= from == segment.to;
            if from == segment.to || way.checkers.occupied() & from.bit() == 0 {
                continue;
            }
            for (slot, die) in [self.dice.high(), self.dice.low()].into_iter().enumerate() {
                if way.left[slot] > 0 && from.after(die) >= segment.to {
                    let mut next = self.step(way, index, die);
                    next.left[slot] -= 1;
                    self.try_ways(next, segments, kindest);
                    if kindest
                        .as_ref()
                        .is_some_and(|way| way.is_perfect(self.dice))
                    {
                        return;
                    }
                }
            }
        }
        if complete {
            if let Some(lowest) = self.block(way.checkers) {
                way.breaks(IllegalMove::SixBlock { lowest });
            }
            if kindest.is_none_or(|other| way.merit() > other.merit()) {
                *kindest = Some(way);
            }
        }
    }

    /// Takes a segment's checker one die further, and notes any rule that this breaks.
    #[inline]
    fn step(&self, mut way: Way, segment: usize, die: Die) -> Way {
        let (before, from) = (way.checkers, way.reached[segment]);
        let to = from.after(die);
        if self.sources(before, die) & from.bit() == 0 {
            way.breaks(match to {
                Point::OFF if before.all_home() => IllegalMove::Overshoot {
                    segment,
                    die,
                    from,
                    rearmost: before.rearmost(),
                },
                Point::OFF => IllegalMove::EarlyBearOff {
                    segment,
                    away: before.away(),
                },
                point => IllegalMove::BlockedPoint { segment, point },
            });
        }
        way.from_head += u8::from(from == Point::HEAD);
        if way.from_head > 1 && way.from_head > self.head_allowance() {
            way.breaks(IllegalMove::HeadLimit {
                segment,
                allowed: self.head_allowance(),
            });
        }
        way.checkers = before.moved(Step { from, to });
        way.reached[segment] = to;
        if self.blocks_midway(way.checkers)
            && let Some(lowest) = self.block(way.checkers)
        {
            way.breaks(IllegalMove::SixBlock { lowest });
        }
        way
    }

    /// Holds legal steps against the full-move and larger-die rules.
    fn shortfall(&self, way: &Way) -> Option<IllegalMove> {
        if way.left == [0, 0] || way.checkers.finished() {
            return None;
        }
        let is_stuck = |die| self.sources(self.mine, die) == 0;
        if is_stuck(self.dice.high()) && is_stuck(self.dice.low()) {
            return None;
        }
        let (mut possible, mut same_end) = (0, false);
        self.each_play(|play| {
            possible = play.steps.len() as u8;
            same_end |= play.after == way.checkers;
        });
        let played = self.dice.steps() as u8 - way.left[0] - way.left[1];
        let high_unplayed = way.left[0] > 0;
        if possible > played && !same_end {
            let unplayed = if high_unplayed {
                self.dice.high()
            } else {
                self.dice.low()
            };
            return Some(IllegalMove::Incomplete {
                played,
                possible,
                unplayed,
            });
        }
        let smaller_alone = !self.dice.is_double() && possible == 1 && played == 1 && high_unplayed;
        (smaller_alone && self.single_steps(self.dice.high()) != 0)
            .then_some(IllegalMove::SmallerDie)
    }
}
