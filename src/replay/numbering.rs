//! How a record numbers the points for one side, and how that is found.

use crate::record::{Record, Segment};
use crate::rules::{BySide, Dice, Point, Step};

/// Named for the number of the side's head, and the way the numbers run from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// The side's own.
    #[default]
    Down24,
    /// The opponent's own, on one board for both.
    Down12,
    Up1,
    Up13,
}

const ALL: [Numbering; 4] = [
    Numbering::Down24,
    Numbering::Down12,
    Numbering::Up1,
    Numbering::Up13,
];

/// For each numbering, the point that each written number means.
static POINTS: [[Option<Point>; 256]; 4] = {
    let mut points = [[None; 256]; 4];
    let mut case = 0;
    while case < 4 * 25 {
        let (numbering, point) = (case / 25, Point::new((case % 25) as u8).unwrap());
        points[numbering][ALL[numbering].number(point) as usize] = Some(point);
        case += 1;
    }
    points[Numbering::Up1 as usize][25] = Some(Point::OFF);
    points[Numbering::Up13 as usize][25] = Some(Point::OFF);
    points
};

static ROUGH_ENDS: [[Step; 256]; 4] = {
    let mut ends = [[Step {
        from: Point::OFF,
        to: Point::HEAD,
    }; 256]; 4];
    let mut case = 0;
    while case < 4 * 256 {
        if let Some(point) = POINTS[case / 256][case % 256] {
            ends[case / 256][case % 256] = Step {
                from: point,
                to: point,
            };
        }
        case += 1;
    }
    ends
};

impl Numbering {
    /// The number that the record writes for a point, with 0 for off.
    pub const fn number(self, point: Point) -> u8 {
        match self {
            _ if point.number() == 0 => 0,
            Numbering::Down24 => point.number(),
            Numbering::Down12 => point.opposite().number(),
            Numbering::Up1 => 25 - point.number(),
            Numbering::Up13 => 25 - point.opposite().number(),
        }
    }

    /// `None` if the segment names a point that does not exist, or starts off the board.
    #[inline]
    pub fn step(self, segment: Segment) -> Option<Step> {
        let points = &POINTS[self as usize];
        let (from, to) = (
            points[usize::from(segment.from)]?,
            points[usize::from(segment.to)]?,
        );
        let step = if segment.unordered && from < to {
            Step { from: to, to: from }
        } else {
            Step { from, to }
        };
        (step.from != Point::OFF).then_some(step)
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

    /// The value of a `Numbering` tag.
    pub fn named(name: &str) -> Option<BySide<Numbering>> {
        use Numbering::{Down12, Down24, Up1, Up13};
        Some(BySide(
            match name.trim().to_lowercase().replace([' ', '_'], "-").as_str() {
                "own" => [Down24, Down24],
                "white-24" => [Down24, Down12],
                "black-24" => [Down12, Down24],
                "rising" => [Up1, Up1],
                "white-1" => [Up1, Up13],
                "black-1" => [Up13, Up1],
                _ => return None,
            },
        ))
    }

    /// The numbering in which a side's first move leaves the head, and best fits its dice.
    pub fn of_first_move(segments: &[Segment], dice: Dice, record: &Record) -> Numbering {
        let distance = |step: Step| {
            step.from
                .number()
                .checked_sub(step.to.number())
                .filter(|&pips| pips > 0)
        };
        let fit = |numbering: Numbering| {
            let steps = || segments.iter().map(move |&segment| numbering.step(segment));
            let from_head = steps()
                .flatten()
                .filter(|step| step.from == Point::HEAD)
                .filter_map(distance)
                .min()?;
            let total: Option<u32> = steps().map(|step| distance(step?).map(u32::from)).sum();
            let rolled = |pips: u32| {
                pips == u32::from(dice.pips())
                    || (dice.is_double() && pips.is_multiple_of(dice.high().pips().into()))
            };
            if total.is_some_and(|pips| pips <= u32::from(dice.pips()) && rolled(pips)) {
                Some(2)
            } else {
                (from_head <= 12).then_some(1)
            }
        };
        let fits = ALL.map(fit);
        let best = fits.into_iter().flatten().max();
        let mut candidates = ALL
            .into_iter()
            .filter(|&numbering| best.is_some() && fits[numbering as usize] == best)
            .peekable();
        let first = candidates.next().unwrap_or_default();
        if candidates.peek().is_none() {
            return first;
        }
        // A date such as 12 January can be 12/1 or 1/12. The way that the other moves run decides.
        let backwards = |numbering: &Numbering| {
            let ordered = record
                .segments
                .iter()
                .filter(|segment| !segment.unordered)
                .take(40);
            ordered
                .filter(|&&segment| numbering.step(segment).and_then(distance).is_none())
                .count()
        };
        std::iter::once(first)
            .chain(candidates)
            .min_by_key(backwards)
            .unwrap_or_default()
    }
}
