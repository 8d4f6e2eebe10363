//! One-sided bear-off tables: for each way to stand in the home, the rolls to the first checker off and to the last.

use std::sync::LazyLock;

use super::chances::Chances;
use crate::rules::{CHECKERS, Checkers, Dice, Die, Point, RuleBook, Situation, Step};

const HOME_POINTS: usize = 6;
/// The ways to put up to 15 checkers on six points.
const POSITIONS: usize = 54_264;
/// Fifteen checkers on 6 that roll 2-1 every time need 30 rolls.
pub(super) const MOST_ROLLS: usize = 32;

/// The chance to need exactly so many rolls.
type RollChances = [f32; MOST_ROLLS];

/// How long each position takes to reach a goal, playing for the fewest rolls on average. Both lists go by [`index`].
struct RaceTable {
    rolls: Vec<RollChances>,
    mean: Vec<f32>,
}

static ALL_POSITIONS: LazyLock<Vec<Checkers>> = LazyLock::new(all_positions);
/// The race to win.
static ALL_OFF: LazyLock<RaceTable> = LazyLock::new(|| RaceTable::build(Checkers::finished));
/// The race to save a mars.
static FIRST_OFF: LazyLock<RaceTable> =
    LazyLock::new(|| RaceTable::build(|checkers| checkers.off() > 0));

const CHOOSE_ROWS: usize = CHECKERS as usize + HOME_POINTS + 1;

/// `CHOOSE[n][k]` is the binomial coefficient.
const CHOOSE: [[u16; HOME_POINTS + 1]; CHOOSE_ROWS] = {
    let mut choose = [[1, 0, 0, 0, 0, 0, 0]; CHOOSE_ROWS];
    let mut n = 1;
    while n < CHOOSE_ROWS {
        let mut k = 1;
        while k <= HOME_POINTS {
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
    let mut behind = 0;
    let mut index = 0;
    for (rank, point) in Point::each(Point::HOME).enumerate() {
        behind += usize::from(checkers.on(point));
        index += usize::from(CHOOSE[behind + rank][rank + 1]);
    }
    index
}

/// Every way to stand in the home, in the order of [`index`].
fn all_positions() -> Vec<Checkers> {
    let mut positions = vec![Checkers::ALL_OFF];
    for point in Point::each(Point::HOME) {
        for mut checkers in positions.clone() {
            while checkers.off() > 0 {
                checkers = checkers.placed(point);
                positions.push(checkers);
            }
        }
    }
    positions.sort_by_cached_key(|&checkers| index(checkers));
    positions
}

/// For each face, the places that one step of it can lead to.
type NextPlaces = [Vec<usize>; 6];

fn next_places(mine: Checkers) -> NextPlaces {
    // With no opponent on the board, neither the roll nor the book has any say in a single step.
    let situation = Situation {
        mine,
        theirs: Checkers::ALL_OFF,
        dice: Dice::ROLLS[0],
        book: RuleBook::CLASSIC,
    };
    Die::ALL.map(|die| {
        Point::each(situation.sources(mine, die))
            .map(|from| index(mine.moved(Step::by(from, die))))
            .collect()
    })
}

/// After its first step, a double has this many more.
const LATER_STEPS: usize = 3;

/// For each face, the best place that one, two and three steps of it can reach.
type BestPlaces = [[u16; LATER_STEPS]; 6];

/// A table that is being filled in from the lowest place up, so that all that a step can lead to is already there.
///
/// In the home a die can always be played, so a roll's best play is found one step at a time.
struct TableBuilder {
    table: RaceTable,
    reach: Vec<BestPlaces>,
}

impl RaceTable {
    fn build(is_goal: fn(Checkers) -> bool) -> RaceTable {
        let mut builder = TableBuilder {
            table: RaceTable {
                rolls: vec![[0.0; MOST_ROLLS]; POSITIONS],
                mean: vec![0.0; POSITIONS],
            },
            reach: vec![BestPlaces::default(); POSITIONS],
        };
        for (place, &checkers) in ALL_POSITIONS.iter().enumerate() {
            if is_goal(checkers) {
                builder.add_goal(place);
            } else {
                builder.add(place, &next_places(checkers));
            }
        }
        builder.table
    }
}

impl TableBuilder {
    /// A goal needs no rolls, and further steps stay there.
    fn add_goal(&mut self, place: usize) {
        self.table.rolls[place][0] = 1.0;
        self.reach[place] = [[place as u16; LATER_STEPS]; 6];
    }

    fn add(&mut self, place: usize, next: &NextPlaces) {
        let mut rolls = [0.0; MOST_ROLLS];
        let mut mean = 1.0;
        for dice in Dice::ROLLS {
            let end = self.best_after_roll(next, dice);
            let share = f32::from(dice.ways()) / f32::from(Dice::THROWS);
            // From here it takes one roll more than from where this roll ends.
            for (sum, chance) in rolls[1..].iter_mut().zip(self.table.rolls[end]) {
                *sum += share * chance;
            }
            let exact_share = f64::from(dice.ways()) / f64::from(Dice::THROWS);
            mean += exact_share * f64::from(self.table.mean[end]);
        }
        self.table.rolls[place] = rolls;
        self.table.mean[place] = mean as f32;
        for (face, firsts) in next.iter().enumerate() {
            for later in 0..LATER_STEPS {
                self.reach[place][face][later] = self.best(firsts, face, later) as u16;
            }
        }
    }

    fn best_after_roll(&self, next: &NextPlaces, dice: Dice) -> usize {
        let [high, low] = dice.faces().map(|face| usize::from(face) - 1);
        if dice.is_double() {
            return self.best(&next[high], high, LATER_STEPS);
        }
        let high_first = self.best(&next[high], low, 1);
        let low_first = self.best(&next[low], high, 1);
        self.better(high_first, low_first)
    }

    /// The best place that so many steps of a face can reach from any of `starts`.
    fn best(&self, starts: &[usize], face: usize, steps: usize) -> usize {
        starts
            .iter()
            .map(|&start| self.reached(start, face, steps))
            .reduce(|left, right| self.better(left, right))
            .unwrap_or(0)
    }

    fn reached(&self, start: usize, face: usize, steps: usize) -> usize {
        if steps == 0 {
            start
        } else {
            usize::from(self.reach[start][face][steps - 1])
        }
    }

    /// The place that needs fewer rolls, or the first if they are level.
    fn better(&self, first: usize, second: usize) -> usize {
        if self.table.mean[second] < self.table.mean[first] {
            second
        } else {
            first
        }
    }
}

/// The mean number of rolls in which a side that is home finishes.
pub(super) fn mean_rolls(checkers: Checkers) -> f32 {
    ALL_OFF.mean[index(checkers)]
}

/// The chance that the side that has just played reaches its goal before the side on roll reaches its own.
fn gets_there_first(waiting: &RollChances, on_roll: &RollChances) -> f32 {
    let mut chance = 0.0;
    let mut they_need_more = 0.0;
    for rolls in (1..MOST_ROLLS).rev() {
        chance += waiting[rolls] * they_need_more;
        they_need_more += on_roll[rolls];
    }
    chance.min(1.0)
}

/// The chances of the side that has just played, when both are home and neither has finished.
pub(super) fn chances(waiting: Checkers, on_roll: Checkers) -> Chances {
    let my_finish = &ALL_OFF.rolls[index(waiting)];
    let their_finish = &ALL_OFF.rolls[index(on_roll)];
    let win = gets_there_first(my_finish, their_finish);
    let mut chances = Chances {
        win,
        ..Chances::default()
    };
    // The tables play for different goals, so a mars has to be kept from coming out likelier than the win itself.
    if on_roll.off() == 0 {
        let their_first_off = &FIRST_OFF.rolls[index(on_roll)];
        chances.win_mars = gets_there_first(my_finish, their_first_off).min(win);
    }
    if waiting.off() == 0 {
        let my_first_off = &FIRST_OFF.rolls[index(waiting)];
        let saved = gets_there_first(my_first_off, their_finish);
        chances.lose_mars = (1.0 - saved).min(1.0 - win);
    }
    chances
}

/// The chance that a side which is home finishes before a first checker of the other's is off. `within` has the other's
/// chances of that within 0, 1, 2 and so on rolls.
pub(super) fn finishes_before(leader: Checkers, within: &[f32], is_leader_on_roll: bool) -> f32 {
    let mut chance = 0.0;
    for (rolls, exactly) in ALL_OFF.rolls[index(leader)].iter().enumerate().skip(1) {
        let their_rolls = if is_leader_on_roll { rolls - 1 } else { rolls };
        chance += exactly * (1.0 - within.get(their_rolls).unwrap_or(&1.0));
    }
    chance.clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Position, Side};

    fn home(text: &str) -> Checkers {
        let position: Position = format!("{text} | -").parse().unwrap();
        position.of(Side::White)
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
        for (text, mean) in known {
            let found = mean_rolls(home(text));
            assert!((found - mean).abs() < mean * 2e-5, "{text}: {found}");
        }
    }

    #[test]
    fn a_last_checker_on_six_misses_with_nine_throws() {
        assert!((chances(home("1"), home("6")).win - 0.25).abs() < 1e-6);
    }

    #[test]
    fn a_mars_hangs_on_the_first_checker_off() {
        // Fifteen on 6 bear one off with any 6, 5-1, 4-2, 3-3 or 2-2. The other 19 throws miss.
        let nearly_done = home("1");
        let exposed = home("6x15");
        assert!((chances(nearly_done, exposed).win_mars - 19.0 / 36.0).abs() < 1e-6);
        assert!((chances(exposed, nearly_done).lose_mars - 1.0).abs() < 1e-6);
        // Three on 1 finish at once with a double, and otherwise after the other side's one try.
        let on_roll = home("1x3");
        assert!(
            (chances(exposed, on_roll).lose_mars - (1.0 + 5.0 * 19.0 / 36.0) / 6.0).abs() < 1e-6
        );
    }
}
