//! Points, one side's checkers, and a position.
//!
//! A set of points is a mask: a `u32` in which bit `p` stands for point `p`.

use super::{BySide, Die, Side};

/// How many checkers a side has.
pub(crate) const CHECKERS: u8 = 15;

/// The two heads are half the board apart, so the sides' numbers for one point differ by this.
pub(crate) const HALF_BOARD: u8 = 12;

/// The mask of points 24 to 1.
const BOARD: u32 = 0x1ff_fffe;

/// A point in its owner's numbering: 24 is the head, 6 to 1 are the home, and 0 is off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point(u8);

impl Point {
    pub const OFF: Point = Point(0);
    pub const HEAD: Point = Point(24);
    /// The mask of points 6 to 1.
    pub const HOME: u32 = 0b111_1110;

    pub const fn new(number: u8) -> Option<Point> {
        if number <= Point::HEAD.0 {
            Some(Point(number))
        } else {
            None
        }
    }

    /// The points of the board, from 1 to 24.
    pub fn all() -> impl DoubleEndedIterator<Item = Point> {
        (1..=Point::HEAD.0).map(Point)
    }

    /// The points of a mask, highest first.
    #[inline]
    pub fn each(mut mask: u32) -> impl Iterator<Item = Point> {
        std::iter::from_fn(move || {
            let number = mask.checked_ilog2()?;
            mask ^= 1 << number;
            Some(Point(number as u8))
        })
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    /// The mask of this point alone.
    #[inline]
    pub const fn bit(self) -> u32 {
        1 << self.0
    }

    /// The mask of all lower points, which are those that a checker here has yet to pass, and of off.
    #[inline]
    pub const fn below(self) -> u32 {
        self.bit() - 1
    }

    /// The point's place in a table of [`TABLE_LEN`] entries. The remainder changes nothing, but spares a bounds check.
    #[inline]
    pub(super) fn slot(self) -> usize {
        usize::from(self.0) % TABLE_LEN
    }

    /// Where a die takes a checker from here: off, if the board ends first.
    #[inline]
    pub fn after(self, die: Die) -> Point {
        Point(self.0.saturating_sub(die.pips()))
    }

    /// The same point of the board in the opponent's numbering.
    pub const fn opposite(self) -> Point {
        match self.0 {
            0 => self,
            1..=HALF_BOARD => Point(self.0 + HALF_BOARD),
            _ => Point(self.0 - HALF_BOARD),
        }
    }
}

/// A checker's way from one point to another: by one die in a play, by any number in a written move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    pub from: Point,
    pub to: Point,
}

impl Step {
    /// The step that one die makes from a point.
    #[inline]
    pub fn by(from: Point, die: Die) -> Step {
        Step {
            from,
            to: from.after(die),
        }
    }

    pub fn numbers(self) -> [u8; 2] {
        [self.from.0, self.to.0]
    }
}

/// A mask of points in the opponent's numbering.
#[inline]
pub(super) fn turned(mask: u32) -> u32 {
    // The two halves of the board change places.
    ((mask >> HALF_BOARD) | (mask << HALF_BOARD)) & BOARD
}

/// The length of a table with an entry for each point. It is a power of two, so that [`Point::slot`] is cheap.
pub(super) const TABLE_LEN: usize = 32;

/// The count of checkers on a point takes four bits, which hold 0 to 15.
const COUNT_BITS: usize = 4;
const COUNT_MASK: u128 = 0b1111;

/// Where one point's count lies among those of all points.
#[derive(Clone, Copy)]
struct CountField {
    /// What one more checker on the point adds.
    one: u128,
    mask: u128,
}

/// A table is quicker than shifts of 128 bits.
static COUNT_FIELDS: [CountField; TABLE_LEN] = {
    let mut fields = [CountField { one: 0, mask: 0 }; TABLE_LEN];
    let mut point = 0;
    while point < TABLE_LEN {
        fields[point].one = 1 << (COUNT_BITS * point);
        fields[point].mask = COUNT_MASK << (COUNT_BITS * point);
        point += 1;
    }
    fields
};

#[inline]
fn count_field(point: Point) -> CountField {
    COUNT_FIELDS[point.slot()]
}

/// One side's 15 checkers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Checkers {
    /// Four bits for each point, starting with the checkers borne off.
    counts: u128,
    /// Bit `p` is set where point `p` has a checker.
    occupied: u32,
}

impl Checkers {
    pub const START: Checkers = Checkers {
        counts: (CHECKERS as u128) << (COUNT_BITS * Point::HEAD.0 as usize),
        occupied: Point::HEAD.bit(),
    };
    pub const ALL_OFF: Checkers = Checkers {
        counts: CHECKERS as u128,
        occupied: 0,
    };

    /// How many checkers stand on a point.
    #[inline]
    pub fn on(self, point: Point) -> u8 {
        ((self.counts >> (COUNT_BITS * point.slot())) & COUNT_MASK) as u8
    }

    /// The mask of the points that have a checker.
    #[inline]
    pub fn occupied(self) -> u32 {
        self.occupied
    }

    /// The occupied points as the opponent numbers them.
    #[inline]
    pub fn held(self) -> u32 {
        turned(self.occupied)
    }

    /// Moves a checker, whatever the rules say. The result is nonsense unless there is one on `step.from`.
    #[inline]
    #[must_use]
    pub fn moved(self, step: Step) -> Checkers {
        let from = count_field(step.from);
        let to = count_field(step.to);
        let counts = self.counts.wrapping_sub(from.one).wrapping_add(to.one);
        // This is the bit of the point that was left if it is now empty, and 0 if not. A branch would be mispredicted.
        let emptied = u32::from((counts & from.mask) == 0) << step.from.0;
        Checkers {
            counts,
            occupied: ((self.occupied & !emptied) | step.to.bit()) & BOARD,
        }
    }

    /// Puts a checker that is off on a point. This is how a position is built, starting from [`Checkers::ALL_OFF`].
    #[must_use]
    pub fn placed(self, point: Point) -> Checkers {
        self.moved(Step {
            from: Point::OFF,
            to: point,
        })
    }

    /// The occupied points with their counts, highest first.
    pub fn stacks(self) -> impl Iterator<Item = (Point, u8)> {
        Point::each(self.occupied).map(move |point| (point, self.on(point)))
    }

    /// The points of the board on which the two differ.
    pub fn differences(self, other: Checkers) -> impl Iterator<Item = Point> {
        // The lowest count is of the checkers that are off, which is no point of the board.
        let mut changed = (self.counts ^ other.counts) & !COUNT_MASK;
        std::iter::from_fn(move || {
            let point = Point((changed.checked_ilog2()? / COUNT_BITS as u32) as u8);
            changed &= !count_field(point).mask;
            Some(point)
        })
    }

    /// How many checkers have been borne off.
    #[inline]
    pub fn off(self) -> u8 {
        self.on(Point::OFF)
    }

    #[inline]
    pub fn all_home(self) -> bool {
        (self.occupied & !Point::HOME) == 0
    }

    pub fn any_home(self) -> bool {
        (self.occupied & Point::HOME) != 0
    }

    /// How many checkers have yet to reach the home.
    pub fn away(self) -> u8 {
        Point::each(self.occupied & !Point::HOME)
            .map(|point| self.on(point))
            .sum()
    }

    #[inline]
    pub fn finished(self) -> bool {
        self.occupied == 0
    }

    /// The point furthest from the end, or off if there is none.
    #[inline]
    pub fn rearmost(self) -> Point {
        Point((self.occupied | Point::OFF.bit()).ilog2() as u8)
    }

    pub fn pips(self) -> u16 {
        self.stacks()
            .map(|(point, count)| u16::from(point.0) * u16::from(count))
            .sum()
    }
}

/// Where all 30 checkers stand.
///
/// It is written `White | Black`. Each side numbers the points along its own path, from its head on
/// 24 down to its home on 6 to 1. `x` gives a count, and missing checkers are borne off.
///
/// ```
/// use nardy::{Position, Side};
///
/// let position: Position = "24x14 13 | 6x2 2".parse()?;
/// assert_eq!(position.checkers_on(Side::White, 24), 14);
/// assert_eq!(position.borne_off(Side::Black), 12);
/// assert_eq!(Position::START.to_string(), "24x15 | 24x15");
/// # Ok::<(), nardy::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) BySide<Checkers>);

impl Position {
    /// All 15 checkers of each side on its head.
    pub const START: Position = Position(BySide([Checkers::START; 2]));

    /// How many checkers a side has on a point of its own numbering. A number outside 1 to 24 has none.
    pub fn checkers_on(&self, side: Side, point: u8) -> u8 {
        match Point::new(point) {
            None | Some(Point::OFF) => 0,
            Some(point) => self.0[side].on(point),
        }
    }

    /// How many checkers a side has borne off.
    pub fn borne_off(&self, side: Side) -> u8 {
        self.0[side].off()
    }

    /// How many pips a side has to move to bear everything off.
    pub fn pips(&self, side: Side) -> u16 {
        self.0[side].pips()
    }

    #[inline]
    pub(crate) fn of(&self, side: Side) -> Checkers {
        self.0[side]
    }

    /// The same position with one side's checkers replaced.
    #[must_use]
    pub(crate) fn with(mut self, side: Side, checkers: Checkers) -> Position {
        self.0[side] = checkers;
        self
    }

    /// The side that has borne everything off. White, if both have.
    pub(crate) fn finisher(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.0[side].finished())
    }
}

impl Default for Position {
    fn default() -> Self {
        Position::START
    }
}
