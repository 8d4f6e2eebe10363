//! How a record numbers the points for one side.

use super::{Segment, SegmentForm};
use crate::rules::{BySide, Point, Step};

/// Named for the way the numbers run, and the number of the side's head.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Numbering {
    /// The side's own.
    #[default]
    Down24,
    /// The opponent's own, on one board for both.
    Down12,
    Up1,
    Up13,
    /// The same four, with the points counted from 0.
    Down23,
    Down11,
    Up0,
    Up12,
}

const COUNT: usize = Numbering::ALL.len();

/// For each numbering, the point that each written number means.
static POINTS: [[Option<Point>; 256]; COUNT] = {
    let mut points = [[None; 256]; COUNT];
    let mut index = 0;
    while index < COUNT {
        let numbering = Numbering::ALL[index];
        let mut own = 1;
        while let Some(point) = Point::new(own) {
            points[index][numbering.number(point) as usize] = Some(point);
            own += 1;
        }
        points[index][Segment::OFF as usize] = Some(Point::OFF);
        // Off is also written as a number just outside the board.
        if numbering.counts_from_zero() {
            points[index][24] = Some(Point::OFF);
        } else {
            points[index][0] = Some(Point::OFF);
        }
        index += 1;
    }
    points[Numbering::Up1 as usize][25] = Some(Point::OFF);
    points[Numbering::Up13 as usize][25] = Some(Point::OFF);
    points
};

/// [`POINTS`] as the start and as the end of a step. A number that is no point gives an end that no die can reach.
static ROUGH_ENDS: [[Step; 256]; COUNT] = {
    let mut ends = [[Step {
        from: Point::OFF,
        to: Point::HEAD,
    }; 256]; COUNT];
    let mut index = 0;
    while index < COUNT {
        let mut number = 0;
        while number < 256 {
            if let Some(point) = POINTS[index][number] {
                ends[index][number] = Step {
                    from: point,
                    to: point,
                };
            }
            number += 1;
        }
        index += 1;
    }
    ends
};

impl Numbering {
    pub const FROM_ONE: [Numbering; 4] = [
        Numbering::Down24,
        Numbering::Down12,
        Numbering::Up1,
        Numbering::Up13,
    ];
    pub const FROM_ZERO: [Numbering; 4] = [
        Numbering::Down23,
        Numbering::Down11,
        Numbering::Up0,
        Numbering::Up12,
    ];
    const ALL: [Numbering; 8] = {
        let [a, b, c, d] = Numbering::FROM_ONE;
        let [e, f, g, h] = Numbering::FROM_ZERO;
        [a, b, c, d, e, f, g, h]
    };

    /// The ways to number a board for both sides, by the names that the `Numbering` tag has for them.
    pub const NAMED: [(&str, BySide<Numbering>); 12] = {
        use Numbering::{Down11, Down12, Down23, Down24, Up0, Up1, Up12, Up13};
        [
            ("own", BySide([Down24, Down24])),
            ("white-24", BySide([Down24, Down12])),
            ("black-24", BySide([Down12, Down24])),
            ("white-1", BySide([Up1, Up13])),
            ("black-1", BySide([Up13, Up1])),
            ("rising", BySide([Up1, Up1])),
            ("own-23", BySide([Down23, Down23])),
            ("white-23", BySide([Down23, Down11])),
            ("black-23", BySide([Down11, Down23])),
            ("white-0", BySide([Up0, Up12])),
            ("black-0", BySide([Up12, Up0])),
            ("rising-0", BySide([Up0, Up0])),
        ]
    };

    pub fn named(name: &str) -> Option<BySide<Numbering>> {
        let name = name.trim().to_lowercase().replace([' ', '_'], "-");
        let (_, numbering) = Numbering::NAMED.into_iter().find(|(own, _)| *own == name)?;
        Some(numbering)
    }

    const fn counts_from_zero(self) -> bool {
        matches!(
            self,
            Numbering::Down23 | Numbering::Down11 | Numbering::Up0 | Numbering::Up12
        )
    }

    /// The number that the record writes for a point. Off gives 0, which some numberings also give a point.
    pub const fn number(self, point: Point) -> u8 {
        match self {
            _ if point.number() == 0 => 0,
            Numbering::Down24 => point.number(),
            Numbering::Down12 => point.opposite().number(),
            Numbering::Up1 => 25 - point.number(),
            Numbering::Up13 => 25 - point.opposite().number(),
            Numbering::Down23 => point.number() - 1,
            Numbering::Down11 => point.opposite().number() - 1,
            Numbering::Up0 => 24 - point.number(),
            Numbering::Up12 => 24 - point.opposite().number(),
        }
    }

    /// The point that a written number means, if there is one.
    pub fn point(self, number: u8) -> Option<Point> {
        POINTS[self as usize][usize::from(number)]
    }

    /// `None` if the segment names a point that does not exist, or starts off the board.
    #[inline]
    pub fn step(self, segment: Segment) -> Option<Step> {
        let points = &POINTS[self as usize];
        let mut from = points[usize::from(segment.from)]?;
        let mut to = points[usize::from(segment.to)]?;
        if segment.form == SegmentForm::Date && from < to {
            std::mem::swap(&mut from, &mut to);
        }
        if from == Point::OFF {
            None
        } else {
            Some(Step { from, to })
        }
    }

    /// [`Numbering::step`] without a branch. A point that does not exist gives a step that can never be played.
    #[inline(always)]
    pub fn rough_step(self, segment: Segment) -> Step {
        let ends = &ROUGH_ENDS[self as usize];
        Step {
            from: ends[usize::from(segment.from)].from,
            to: ends[usize::from(segment.to)].to,
        }
    }

    pub fn steps(self, segments: &[Segment]) -> Option<Vec<Step>> {
        segments.iter().map(|&segment| self.step(segment)).collect()
    }
}
