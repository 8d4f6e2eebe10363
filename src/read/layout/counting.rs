//! How a file counts the points, and whether steps fit their roll. This needs neither the board nor the sides.

use serde::{Deserialize, Serialize};

use super::marks::{Hop, Target};
use crate::record::{Numbering, Segment};
use crate::rules::{Dice, HALF_BOARD, Point};

/// Which way the numbers run, and where they begin. Each side's head is then found from its first move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Counting {
    #[default]
    #[serde(alias = "own", alias = "white-24", alias = "black-24")]
    Falling,
    #[serde(alias = "white-1", alias = "black-1")]
    Rising,
    #[serde(rename = "falling-from-0")]
    FallingFromZero,
    #[serde(rename = "rising-from-0")]
    RisingFromZero,
}

const BOARD: u8 = 24;
const HOME_POINTS: u8 = 6;

/// How well a turn's steps fit its dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    /// They use all the dice.
    Whole,
    /// They use some of them.
    Part,
    NoSteps,
    /// The first of them use all the dice, and more follow.
    Over,
    Wrong,
}

/// How far a step goes.
#[derive(Clone, Copy)]
enum StepLength {
    Exactly(u8),
    /// A checker is borne off from so far, by that die or a higher one.
    AtLeast(u8),
    /// From a head that has no number: so far, or half the board more.
    FromHead(u8),
}

impl Counting {
    pub const ALL: [Counting; 4] = [
        Counting::Falling,
        Counting::Rising,
        Counting::FallingFromZero,
        Counting::RisingFromZero,
    ];

    /// A side's own numbering, and the one that it has on a board numbered for its opponent.
    pub fn numberings(self) -> [Numbering; 2] {
        match self {
            Counting::Falling => [Numbering::Down24, Numbering::Down12],
            Counting::Rising => [Numbering::Up1, Numbering::Up13],
            Counting::FallingFromZero => [Numbering::Down23, Numbering::Down11],
            Counting::RisingFromZero => [Numbering::Up0, Numbering::Up12],
        }
    }

    pub fn heads(self) -> [u8; 2] {
        self.numberings()
            .map(|numbering| numbering.number(Point::HEAD))
    }

    /// How far a written point is from off, for the side that numbers the board. `None` outside the board.
    #[inline]
    fn pips(self, number: u8) -> Option<u8> {
        let point = self.numberings()[0].point(number)?;
        Some(point.number()).filter(|&pips| pips > 0)
    }

    #[inline]
    fn reach(self, hop: Hop) -> Option<StepLength> {
        let to = match hop.to {
            Target::By(pips) => return Some(StepLength::Exactly(pips)),
            Target::Number(number) => self.pips(number),
            Target::Off | Target::OffIfRoom => None,
        };
        let Some(from) = hop.from else {
            return Some(StepLength::FromHead(HALF_BOARD - to? % HALF_BOARD));
        };
        let from = self.pips(from)?;
        Some(match to {
            Some(to) => StepLength::Exactly((from + BOARD - to) % BOARD),
            None => StepLength::AtLeast((from - 1) % HALF_BOARD + 1),
        })
    }

    pub(super) fn bears_off(self, hop: Hop) -> bool {
        matches!(self.reach(hop), Some(StepLength::AtLeast(_)))
    }

    /// How many of a checker's two halves of the board a step completes. A step that is given by its die does not show
    /// which half it leaves, as that hangs on the side.
    pub(super) fn halves_completed(self, hop: Hop) -> usize {
        match (hop.to, hop.from.and_then(|from| self.pips(from))) {
            (Target::By(pips), Some(from)) => usize::from(pips > (from - 1) % HALF_BOARD),
            _ => 2 * usize::from(self.bears_off(hop)),
        }
    }

    /// The number on which a step ends, unless it leaves the board or begins at a head that has no number.
    pub(super) fn landing(self, hop: Hop) -> Option<u8> {
        match hop.to {
            Target::Number(number) => self.pips(number).map(|_| number),
            Target::By(pips) => {
                let to = (self.pips(hop.from?)? + 2 * BOARD - 1 - pips.min(BOARD)) % BOARD + 1;
                Some(self.numberings()[0].number(Point::new(to)?))
            }
            Target::Off | Target::OffIfRoom => None,
        }
    }

    #[inline]
    pub(super) fn fit(self, dice: Dice, hops: impl Iterator<Item = Hop>) -> Fit {
        let [mut one, mut other] = dice.faces();
        let mut left = dice.steps() as u8;
        // A step that either die can make leaves the choice open. The smaller is taken, as only a larger can be lacking.
        if one > other {
            std::mem::swap(&mut one, &mut other);
        }
        let mut is_one_used = false;
        for hop in hops {
            if left == 0 {
                return Fit::Over;
            }
            let Some(reach) = self.reach(hop) else {
                return Fit::Wrong;
            };
            let used = if dice.is_double() {
                (1..=left).find(|&steps| reach.is_made_by(steps * one))
            } else if left == 1 {
                Some(1).filter(|_| reach.is_made_by(if is_one_used { other } else { one }))
            } else {
                is_one_used = reach.is_made_by(one);
                let is_one_die = is_one_used || reach.is_made_by(other);
                Some(if is_one_die { 1 } else { 2 })
                    .filter(|_| is_one_die || reach.is_made_by(one + other))
            };
            match used {
                Some(steps) => left -= steps,
                None => return Fit::Wrong,
            }
        }
        match usize::from(left) {
            0 => Fit::Whole,
            left if left == dice.steps() => Fit::NoSteps,
            _ => Fit::Part,
        }
    }

    /// The counting in which most of these steps go a short way forwards, and many leave a head.
    pub(super) fn of(hops: impl Iterator<Item = Hop> + Clone) -> Counting {
        let mut merits = [0; 4];
        // Where a word stands for the head, the points next to it are the commonest, and show nothing.
        let has_word_for_head = hops.clone().filter(|hop| hop.from.is_none()).count() > 3;
        for hop in hops {
            for (merit, counting) in merits.iter_mut().zip(Counting::ALL) {
                let leaves_head = !has_word_for_head
                    && hop
                        .from
                        .is_some_and(|from| counting.heads().contains(&from));
                let is_on_board = hop.from.is_none_or(|from| counting.pips(from).is_some());
                let is_short = match counting.reach(hop) {
                    Some(
                        StepLength::Exactly(pips)
                        | StepLength::AtLeast(pips)
                        | StepLength::FromHead(pips),
                    ) => pips <= HOME_POINTS,
                    None => false,
                };
                *merit +=
                    i32::from(leaves_head) + i32::from(is_short) - 3 * i32::from(!is_on_board);
            }
        }
        let best = (0..merits.len()).rev().max_by_key(|&index| merits[index]);
        Counting::ALL[best.unwrap_or(0)]
    }
}

impl StepLength {
    #[inline]
    fn is_made_by(self, pips: u8) -> bool {
        match self {
            StepLength::Exactly(own) => own == pips,
            StepLength::AtLeast(own) => own <= pips,
            StepLength::FromHead(own) => own == pips || own + HALF_BOARD == pips,
        }
    }
}

/// The two numbers that a record keeps of a step, once its side's numbering is known.
pub(super) fn numbers_of(hop: Hop, numbering: Numbering) -> [u8; 2] {
    let from = hop.from.unwrap_or(numbering.number(Point::HEAD));
    let pips = numbering.point(from).map_or(0, Point::number);
    let to = match hop.to {
        // Programs write many numbers for off. Outside the home, such a number is a mistake.
        Target::Number(to) if numbering.point(to).is_none() && pips > HOME_POINTS => to,
        Target::Number(to) if numbering.point(to).is_some_and(|to| to != Point::OFF) => to,
        Target::By(die) if die < pips => {
            Point::new(pips - die).map_or(0, |to| numbering.number(to))
        }
        _ => Segment::OFF,
    };
    [from, to]
}
