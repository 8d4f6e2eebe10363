//! One-sided bear-off tables: for each way to stand in the home, the rolls to the first checker off and to the last.

use std::sync::LazyLock;

use super::Chances;
use crate::rules::{Checkers, Dice, Die, Point, RuleBook, Situation, Step};

/// The ways to put up to 15 checkers on six points.
const POSITIONS: usize = 54_264;
/// Fifteen checkers on 6 that roll 2-1 every time need 30 rolls.
const MOST_ROLLS: usize = 32;

/// How long each position takes to reach a goal, playing for the fewest rolls on average.
struct Table {
    /// The chance to need exactly so many rolls.
    rolls: Vec<[f32; MOST_ROLLS]>,
    mean: Vec<f32>,
}

static ALL_POSITIONS: LazyLock<Vec<Checkers>> = LazyLock::new(all_positions);
static ALL_OFF: LazyLock<Table> = LazyLock::new(|| Table::build(Checkers::finished));
/// The race to save a mars.
static FIRST_OFF: LazyLock<Table> = LazyLock::new(|| Table::build(|checkers| checkers.off() > 0));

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
        let one_more = |fewer: &Checkers| {
            (fewer.off() > 0).then(|| {
                fewer.moved(Step {
                    from: Point::OFF,
                    to,
                })
            })
        };
        positions = positions
            .into_iter()
            .flat_map(|start| std::iter::successors(Some(start), one_more))
            .collect();
    }
    positions.sort_by_cached_key(|&checkers| index(checkers));
    positions
}

impl Table {
    /// In the home a die can always be played, so a roll's best play is found one step at a time.
    fn build(is_goal: fn(Checkers) -> bool) -> Table {
        let mut table = Table {
            rolls: vec![[0.0; MOST_ROLLS]; POSITIONS],
            mean: vec![0.0; POSITIONS],
        };
        // For each position and face, the best place that one, two and three steps can reach.
        let mut reach = vec![[[0u16; 3]; 6]; POSITIONS];
        for (place, &mine) in ALL_POSITIONS.iter().enumerate() {
            if is_goal(mine) {
                (table.rolls[place][0], reach[place]) = (1.0, [[place as u16; 3]; 6]);
                continue;
            }
            let situation = Situation {
                mine,
                theirs: Checkers::ALL_OFF,
                dice: Dice::ROLLS[0],
                book: RuleBook::CLASSIC,
            };
            let steps: [Vec<usize>; 6] = Die::ALL.map(|die| {
                Point::each(situation.sources(mine, die))
                    .map(|from| {
                        index(mine.moved(Step {
                            from,
                            to: from.after(die),
                        }))
                    })
                    .collect()
            });
            let better = |left: usize, right: usize| {
                if table.mean[right] < table.mean[left] {
                    right
                } else {
                    left
                }
            };
            // One step of the first face, then so many of the second.
            let best = |first: usize, second: usize, more: usize| {
                let end = |&next: &usize| {
                    if more == 0 {
                        next
                    } else {
                        usize::from(reach[next][second][more - 1])
                    }
                };
                steps[first].iter().map(end).reduce(better).unwrap_or(0)
            };
            let (mut rolls, mut mean) = ([0.0; MOST_ROLLS], 1.0);
            for dice in Dice::ROLLS {
                let [high, low] = dice.faces().map(|face| usize::from(face) - 1);
                let end = if dice.is_double() {
                    best(high, high, 3)
                } else {
                    better(best(high, low, 1), best(low, high, 1))
                };
                let share = f32::from(dice.ways()) / 36.0;
                rolls[1..]
                    .iter_mut()
                    .zip(table.rolls[end])
                    .for_each(|(sum, chance)| *sum += share * chance);
                mean += f64::from(dice.ways()) / 36.0 * f64::from(table.mean[end]);
            }
            reach[place] = std::array::from_fn(|face| {
                std::array::from_fn(|more| best(face, face, more) as u16)
            });
            (table.rolls[place], table.mean[place]) = (rolls, mean as f32);
        }
        table
    }
}

/// The mean number of rolls in which a side that is home finishes.
pub(super) fn mean_rolls(checkers: Checkers) -> f32 {
    ALL_OFF.mean[index(checkers)]
}

/// The chance that the side that has just played reaches its goal before the side on roll reaches its own.
fn gets_there_first(waiting: &[f32; MOST_ROLLS], on_roll: &[f32; MOST_ROLLS]) -> f32 {
    let (mut chance, mut they_need_more) = (0.0, 0.0);
    for rolls in (1..MOST_ROLLS).rev() {
        chance += waiting[rolls] * they_need_more;
        they_need_more += on_roll[rolls];
    }
    chance.min(1.0)
}

/// The chances of the side that has just played, when both are home and neither has finished.
pub(super) fn chances(waiting: Checkers, on_roll: Checkers) -> Chances {
    let (mine, theirs) = (
        &ALL_OFF.rolls[index(waiting)],
        &ALL_OFF.rolls[index(on_roll)],
    );
    let first_off =
        |checkers: Checkers| (checkers.off() == 0).then(|| &FIRST_OFF.rolls[index(checkers)]);
    let win = gets_there_first(mine, theirs);
    Chances {
        win,
        win_mars: first_off(on_roll)
            .map_or(0.0, |saving| gets_there_first(mine, saving))
            .min(win),
        lose_mars: first_off(waiting)
            .map_or(0.0, |saving| 1.0 - gets_there_first(saving, theirs))
            .min(1.0 - win),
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
        // Fifteen on 6 bear one off with any 6, 5-1, 4-2, 3-3 or 2-2. The other 19 throws miss.
        let (nearly_done, exposed) = sides("1 | 6x15");
        assert!((chances(nearly_done, exposed).win_mars - 19.0 / 36.0).abs() < 1e-6);
        assert!((chances(exposed, nearly_done).lose_mars - 1.0).abs() < 1e-6);
        // Three on 1 finish at once with a double, and otherwise after the other side's one try.
        let (exposed, on_roll) = sides("6x15 | 1x3");
        assert!(
            (chances(exposed, on_roll).lose_mars - (1.0 + 5.0 * 19.0 / 36.0) / 6.0).abs() < 1e-6
        );
    }
}
