//! The race to bear off a first checker, for a side that has passed its opponent and has a few checkers still outside.
//!
//! The checkers outside are counted exactly. Of a point in the home it matters only whether it has a checker, and
//! whether it would still have one if one moved on.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::rules::{Checkers, Dice, Point};

const MAX_OUTSIDE: u8 = 5;
/// The points of the home, and as many before it. A side with none further back can meet no checker of an opponent
/// that has come as far.
const QUARTER: usize = 6;
/// On the points 1 to 6, so many checkers stand for any greater number too.
const MANY: Quarter = [1, 1, 2, 2, 2, 2];
/// With so many rolls, a checker is all but surely off.
pub(super) const HORIZON: usize = 12;

/// How many checkers stand on each of six points, from the lowest.
type Quarter = [u8; QUARTER];

/// A value for each way to stand: a row for each way outside, with a column for each in the home. The first row has no
/// checkers outside, and the empty home in its first column stands for a side that has borne one off.
type Values = Vec<Vec<f32>>;

/// All the ways to fill six points, each with its number.
struct Ways {
    all: Vec<Quarter>,
    numbers: FxHashMap<Quarter, usize>,
}

impl Ways {
    fn new(is_possible: impl Fn(&Quarter) -> bool) -> Ways {
        let mut all = vec![Quarter::default()];
        for point in 0..QUARTER {
            for mut quarter in all.clone() {
                quarter[point] += 1;
                while is_possible(&quarter) {
                    all.push(quarter);
                    quarter[point] += 1;
                }
            }
        }
        Ways {
            numbers: all.iter().copied().zip(0..).collect(),
            all,
        }
    }
}

struct MarsTable {
    outsides: Ways,
    homes: Ways,
    /// For each count of rolls, the best chance to have borne off a checker by then.
    saved_within: Vec<Values>,
}

static TABLE: LazyLock<MarsTable> = LazyLock::new(MarsTable::build);

/// Whether neither side can be stopped by the other any more.
pub(super) fn have_passed(one: Checkers, other: Checkers) -> bool {
    usize::from(one.rearmost().max(other.rearmost()).number()) <= 2 * QUARTER
}

/// The chances of a side that has passed its opponent to bear off its first checker within 0, 1, 2 and so on rolls.
/// `None` if it has too many checkers outside.
pub(super) fn first_off_within(checkers: Checkers) -> Option<[f32; HORIZON]> {
    if checkers.away() > MAX_OUTSIDE {
        return None;
    }
    let mut counts = Point::all().map(|point| checkers.on(point));
    let home = MANY.map(|many| counts.next().unwrap_or(0).min(many));
    let outside = std::array::from_fn(|_| counts.next().unwrap_or(0));
    let row = TABLE.outsides.numbers[&outside];
    let column = TABLE.homes.numbers[&home];
    Some(std::array::from_fn(|rolls| {
        TABLE.saved_within[rolls][row][column]
    }))
}

/// Where one face of a die can lead.
struct FaceOutcomes {
    /// For each row, the row after each step outside, and the point at which that step enters the home.
    outside: Vec<Vec<(usize, Option<usize>)>>,
    /// For each point, and each column, the column with a checker more there.
    entered: [Vec<usize>; QUARTER],
    /// For each column, the columns after a step inside the home, and whether the die bears off once all are home.
    inside: Vec<(Vec<usize>, bool)>,
}

impl FaceOutcomes {
    fn of(pips: usize, outsides: &Ways, homes: &Ways) -> FaceOutcomes {
        let with_one_more = |mut home: Quarter, point: usize| {
            home[point] = MANY[point].min(home[point] + 1);
            homes.numbers[&home]
        };
        let step_outside = |mut outside: Quarter, from: usize| {
            outside[from] = outside[from].checked_sub(1)?;
            if from < pips {
                return Some((outsides.numbers[&outside], Some(QUARTER + from - pips)));
            }
            outside[from - pips] += 1;
            Some((outsides.numbers[&outside], None))
        };
        let steps_inside = |&home: &Quarter| {
            let mut columns = Vec::new();
            for from in (pips..QUARTER).filter(|&from| home[from] > 0) {
                let mut left = home;
                left[from] -= u8::from(home[from] < MANY[from]);
                columns.push(with_one_more(left, from - pips));
            }
            // A die bears off from its own point, or from a lower one if no checker is further back.
            let bears_off = home[pips - 1] > 0 || columns.is_empty();
            (columns, bears_off)
        };
        FaceOutcomes {
            outside: outsides
                .all
                .iter()
                .map(|&outside| {
                    (0..QUARTER)
                        .filter_map(|from| step_outside(outside, from))
                        .collect()
                })
                .collect(),
            entered: std::array::from_fn(|point| {
                homes
                    .all
                    .iter()
                    .map(|&home| with_one_more(home, point))
                    .collect()
            }),
            inside: homes.all.iter().map(steps_inside).collect(),
        }
    }

    /// For each way to stand, the best of these values that the die can lead to.
    fn best(&self, values: &Values) -> Values {
        (0..values.len())
            .map(|row| self.best_of_row(row, values))
            .collect()
    }

    fn best_of_row(&self, row: usize, values: &Values) -> Vec<f32> {
        let mut best = vec![0.0; self.inside.len()];
        for &(next_row, entry) in &self.outside[row] {
            let next = &values[next_row];
            match entry {
                None => raise(&mut best, next.iter().copied()),
                Some(point) => raise(
                    &mut best,
                    self.entered[point].iter().map(|&column| next[column]),
                ),
            }
        }
        // While checkers stand on several points outside, a die is better spent there.
        if self.outside[row].len() <= 1 {
            let best_inside = |(columns, bears_off): &(Vec<usize>, bool)| {
                let reached = columns.iter().map(|&column| values[row][column]);
                reached.fold(
                    if row == 0 && *bears_off {
                        values[0][0]
                    } else {
                        0.0
                    },
                    f32::max,
                )
            };
            raise(&mut best, self.inside.iter().map(best_inside));
        }
        best
    }
}

#[inline]
fn raise(best: &mut [f32], others: impl Iterator<Item = f32>) {
    for (best, other) in best.iter_mut().zip(others) {
        *best = if other > *best { other } else { *best };
    }
}

impl MarsTable {
    fn build() -> MarsTable {
        let outsides = Ways::new(|outside| outside.iter().sum::<u8>() <= MAX_OUTSIDE);
        let homes = Ways::new(|home| home.iter().zip(&MANY).all(|(count, many)| count <= many));
        let by_face: Vec<FaceOutcomes> = (1..=QUARTER)
            .map(|pips| FaceOutcomes::of(pips, &outsides, &homes))
            .collect();
        let mut at_once = vec![vec![0.0; homes.all.len()]; outsides.all.len()];
        at_once[0][0] = 1.0;
        let mut saved_within = vec![at_once];
        while saved_within.len() < HORIZON {
            saved_within.push(one_roll_earlier(
                &saved_within[saved_within.len() - 1],
                &by_face,
            ));
        }
        MarsTable {
            outsides,
            homes,
            saved_within,
        }
    }
}

/// The mean, over the rolls, of the best of these values that each can lead to.
fn one_roll_earlier(values: &Values, by_face: &[FaceOutcomes]) -> Values {
    let with_last_die: Vec<Values> = by_face.iter().map(|steps| steps.best(values)).collect();
    let mut means = vec![vec![0.0; values[0].len()]; values.len()];
    for dice in Dice::ROLLS {
        let [high, low] = dice.faces().map(|face| usize::from(face) - 1);
        let mut best = by_face[high].best(&with_last_die[low]);
        if dice.is_double() {
            best = by_face[high].best(&by_face[high].best(&best));
        } else {
            for (row, best) in best.iter_mut().enumerate() {
                raise(
                    best,
                    by_face[low]
                        .best_of_row(row, &with_last_die[high])
                        .into_iter(),
                );
            }
        }
        let share = f32::from(dice.ways()) / f32::from(Dice::THROWS);
        for (means, best) in means.iter_mut().zip(best) {
            for (mean, best) in means.iter_mut().zip(best) {
                *mean += share * best;
            }
        }
    }
    means
}
