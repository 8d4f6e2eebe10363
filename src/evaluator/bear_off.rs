//! The one-sided bear-off table: for each way to stand in the home, how many rolls it takes to finish.

use std::sync::LazyLock;

use super::Chances;
use crate::rules::{Checkers, Dice, Point, RuleBook, Situation, Step};

/// The ways to put up to 15 checkers on six points.
const POSITIONS: usize = 54_264;
/// Fifteen checkers on 6 that roll 2-1 every time need 30 rolls.
const MOST_ROLLS: usize = 32;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The chance to need exactly so many rolls, playing for the fewest on average.
    rolls: [f32; MOST_ROLLS],
    /// The chance that the next roll can bear off a checker. The roll after it always can: the first moves
    /// a checker at least to 3, and any roll takes it off from there.
    first_off: f32,
}

struct Table {
    entries: Vec<Entry>,
    /// Apart from the entries, as building the table looks them up for every play.
    mean_rolls: Vec<f32>,
}

static TABLE: LazyLock<Table> = LazyLock::new(Table::build);

/// `CHOOSE[n][k]` is the binomial coefficient.
const CHOOSE: [[u16; 7]; 22] = {
    let mut choose = [[1, 0, 0, 0, 0, 0, 0]; 22];
    let mut n = 1;
    while n < 22 {
        let mut k = 1;
        while k < 7 {
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    choose
};

/// A position's place in the combinatorial number system. Every step leads to a lower place.
#[inline]
fn index(checkers: Checkers) -> usize {
    let (mut behind, mut index) = (0, 0);
    for (rank, point) in Point::each(Point::HOME).enumerate() {
        behind += usize::from(checkers.on(point));
        index += usize::from(CHOOSE[behind + rank][rank + 1]);
    }
    index
}

fn all_positions() -> Vec<Checkers> {
    let mut positions = vec![Checkers::ALL_OFF];
    for to in Point::each(Point::HOME) {
        let one_more =
            |fewer: &Checkers| (fewer.off() > 0).then(|| fewer.moved(Step { from: Point::OFF, to }));
        positions =
            positions.into_iter().flat_map(|start| std::iter::successors(Some(start), one_more)).collect();
    }
    positions.sort_by_cached_key(|&checkers| index(checkers));
    positions
}

impl Table {
    fn build() -> Table {
        let mut table =
            Table { entries: vec![Entry::default(); POSITIONS], mean_rolls: vec![0.0; POSITIONS] };
        table.entries[0].rolls[0] = 1.0;
        for (place, mine) in all_positions().into_iter().enumerate().skip(1) {
            let (mut entry, mut mean) = (Entry::default(), 1.0);
            for dice in Dice::ROLLS {
                let (mut best, mut fewest, mut bears_off) = (0, f32::MAX, false);
                Situation { mine, theirs: Checkers::ALL_OFF, dice, book: RuleBook::CLASSIC }.each_play(
                    |play| {
                        let next = index(play.after);
                        if table.mean_rolls[next] < fewest {
                            (best, fewest) = (next, table.mean_rolls[next]);
                        }
                        bears_off |= play.after.off() > mine.off();
                    },
                );
                let share = f32::from(dice.ways()) / 36.0;
                entry.rolls[1..]
                    .iter_mut()
                    .zip(table.entries[best].rolls)
                    .for_each(|(sum, p)| *sum += share * p);
                entry.first_off += share * f32::from(bears_off);
                mean += f64::from(dice.ways()) / 36.0 * f64::from(fewest);
            }
            (table.entries[place], table.mean_rolls[place]) = (entry, mean as f32);
        }
        table
    }
}

/// The mean number of rolls in which a side that is home finishes.
pub(super) fn mean_rolls(checkers: Checkers) -> f32 {
    TABLE.mean_rolls[index(checkers)]
}

/// The chances of the side that has just played, when both are home and neither has finished.
pub(super) fn chances(waiting: Checkers, on_roll: Checkers) -> Chances {
    let (mine, theirs) = (&TABLE.entries[index(waiting)], &TABLE.entries[index(on_roll)]);
    let (mut win, mut they_need_more) = (0.0, 0.0);
    for rolls in (1..MOST_ROLLS).rev() {
        win += mine.rolls[rolls] * they_need_more;
        they_need_more += theirs.rolls[rolls];
    }
    let exposed = |checkers: Checkers| f32::from(checkers.off() == 0);
    let misses = |entry: &Entry| (1.0 - entry.first_off).max(0.0);
    let win = win.min(1.0);
    Chances {
        win,
        win_mars: (exposed(on_roll) * mine.rolls[1] * misses(theirs)).min(win),
        lose_mars: (exposed(waiting) * (theirs.rolls[1] + theirs.rolls[2] * misses(mine))).min(1.0 - win),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Position, Side};

    fn sides(text: &str) -> (Checkers, Checkers) {
        let position: Position = text.parse().unwrap();
        (position.of(Side::White), position.of(Side::Black))
    }

    #[test]
    fn every_home_position_has_its_own_place() {
        assert!(all_positions().into_iter().map(index).eq(0..POSITIONS));
    }

    #[test]
    fn mean_rolls_are_the_known_ones() {
        let known = [
            ("6", 1.25),
            ("6x2", 2.10961),
            ("6x3 5x3 4x3 3x2 2x2 1x2", 8.13892),
            ("6x7 5x5 4x3", 10.5391),
            ("6x15", 12.266),
        ];
        for (home, mean) in known {
            let found = mean_rolls(sides(&format!("{home} | -")).0);
            assert!((found - mean).abs() < mean * 2e-5, "{home}: {found}");
        }
    }

    #[test]
    fn a_last_checker_on_six_misses_with_nine_throws() {
        let (waiting, on_roll) = sides("1 | 6");
        assert!((chances(waiting, on_roll).win - 0.25).abs() < 1e-6);
    }

    #[test]
    fn a_mars_hangs_on_the_first_checker_off() {
        // Fifteen on 6 bear one off unless they throw 1-1, 2-1, 3-1, 4-1 or 3-2: nine throws.
        let (nearly_done, exposed) = sides("1 | 6x15");
        assert!((chances(nearly_done, exposed).win_mars - 0.25).abs() < 1e-6);
        assert!((chances(exposed, nearly_done).lose_mars - 1.0).abs() < 1e-6);
        // Three on 1 finish at once with a double, and otherwise after the other side's one try.
        let (exposed, on_roll) = sides("6x15 | 1x3");
        assert!((chances(exposed, on_roll).lose_mars - (1.0 + 5.0 * 0.25) / 6.0).abs() < 1e-6);
    }
}
