//! Whether the side on roll should double, and whether its opponent should take.

use super::chances::Chances;
use super::exact_cube;
use super::mars_race::have_passed;
use super::search::Evaluator;
use super::stakes::{CubeState, efficiency};
use crate::rules::{Checkers, Dice, RuleBook};

/// Worths that differ by less are equal but for rounding.
const ROUNDING: f64 = 1e-6;
/// Keeps the odds of a sure win or loss finite.
const LEAST_DOUBT: f32 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CubeAction {
    NoDouble,
    DoubleTake,
    DoublePass,
    /// Playing on for a mars is worth more than the point.
    TooGood,
}

impl CubeAction {
    pub fn key(self) -> &'static str {
        match self {
            CubeAction::NoDouble => "no-double",
            CubeAction::DoubleTake => "double-take",
            CubeAction::DoublePass => "double-pass",
            CubeAction::TooGood => "too-good",
        }
    }
}

/// The equities of the side on roll, on a scale where an oin at the cube's present value is 1 to win and -1 to lose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CubeDecision {
    pub no_double: f64,
    pub double_take: f64,
    pub may_double: bool,
    /// Without the cube, before the roll.
    pub chances: Chances,
    pub is_exact: bool,
}

impl CubeDecision {
    pub const DOUBLE_PASS: f64 = 1.0;

    /// What a double is worth against the right answer.
    pub fn doubled(&self) -> f64 {
        self.double_take.min(CubeDecision::DOUBLE_PASS)
    }

    /// What the position is worth if both sides handle the cube rightly.
    pub fn best(&self) -> f64 {
        if self.may_double {
            self.no_double.max(self.doubled())
        } else {
            self.no_double
        }
    }

    pub fn action(&self) -> CubeAction {
        let is_pass = self.double_take > CubeDecision::DOUBLE_PASS + ROUNDING;
        if !self.may_double {
            CubeAction::NoDouble
        } else if is_pass && self.no_double > CubeDecision::DOUBLE_PASS + ROUNDING {
            CubeAction::TooGood
        } else if is_pass {
            CubeAction::DoublePass
        } else if self.double_take > self.no_double + ROUNDING {
            CubeAction::DoubleTake
        } else {
            CubeAction::NoDouble
        }
    }
}

impl Evaluator<'_> {
    pub fn cube_decision(
        &mut self,
        mine: Checkers,
        theirs: Checkers,
        book: RuleBook,
        cube: CubeState,
    ) -> CubeDecision {
        let by_roll = self.after_each_roll(mine, theirs, book);
        cube_decision_by_rolls(&by_roll, mine, theirs, cube)
    }
}

/// `by_roll` has the chances after the best play of each of [`Dice::ROLLS`].
pub(crate) fn cube_decision_by_rolls(
    by_roll: &[Chances; 21],
    mine: Checkers,
    theirs: Checkers,
    cube: CubeState,
) -> CubeDecision {
    let is_exact = exact_cube::is_short(mine) && exact_cube::is_short(theirs);
    let [no_double, double_take] = if is_exact {
        exact_cube::worths(mine, theirs, cube)
    } else {
        estimates(by_roll, mine, theirs, cube)
    };
    CubeDecision {
        no_double: cube.scaled(no_double),
        double_take: cube.scaled(double_take),
        may_double: cube.may_double(),
        chances: Chances::over_rolls(*by_roll),
        is_exact,
    }
}

/// The worths of rolling with the cube as it is, and after a double has been taken.
fn estimates(
    by_roll: &[Chances; 21],
    mine: Checkers,
    theirs: Checkers,
    cube: CubeState,
) -> [f64; 2] {
    let efficiency = efficiency(mine, theirs);
    [cube, cube.given()].map(|cube| {
        if cube.has_free_double() || (cube.is_alive() && have_passed(mine, theirs)) {
            two_rolls_ahead(by_roll, cube, efficiency)
        } else {
            one_roll_ahead(by_roll, cube, efficiency)
        }
    })
}

/// A double is worth most where the next roll may settle the game.
fn one_roll_ahead(by_roll: &[Chances; 21], cube: CubeState, efficiency: f64) -> f64 {
    mean_over_rolls(by_roll, |after| cube.worth_after_play(after, efficiency))
}

/// What waiting costs depends on the side's next chance to double, so the opponent's roll matters as much as its own.
fn two_rolls_ahead(by_roll: &[Chances; 21], cube: CubeState, efficiency: f64) -> f64 {
    mean_over_rolls(by_roll, |after| {
        let is_over = after.win >= 1.0 || after.win <= 0.0;
        if is_over {
            return cube.worth(after, efficiency);
        }
        let by_reply = after_each_reply(after, by_roll);
        let for_opponent = |theirs: CubeState| {
            -mean_over_rolls(&by_reply, |after_reply| {
                let for_side = |own: CubeState| own.worth(after_reply, efficiency);
                theirs.flipped().with_choice(for_side)
            })
        };
        -cube.flipped().with_choice(for_opponent)
    })
}

/// The side's chances after each roll of its opponent, which have `after` for their mean. No plays are looked at: a roll
/// is taken to divide the side's odds as much as the same roll of its own multiplied them.
fn after_each_reply(after: Chances, by_roll: &[Chances; 21]) -> [Chances; 21] {
    let odds = |chances: Chances| {
        let win = chances.win.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT);
        win / (1.0 - win)
    };
    let unmoved = odds(after) * odds(Chances::over_rolls(*by_roll));
    let swung = by_roll.map(|own| after.with_win(unmoved / (unmoved + odds(own))));
    let drift = Chances::over_rolls(swung) - after;
    swung.map(|chances| (chances - drift).clamped())
}

fn mean_over_rolls(by_roll: &[Chances; 21], worth: impl Fn(Chances) -> f64) -> f64 {
    let rolls = Dice::ROLLS.into_iter().zip(by_roll);
    let sum: f64 = rolls
        .map(|(dice, &after)| f64::from(dice.ways()) * worth(after))
        .sum();
    sum / f64::from(Dice::THROWS)
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::evaluator::{CubeRule, Holder, Stakes};
    use crate::rules::Point;

    fn centred(stakes: Stakes<'static>) -> CubeState<'static> {
        CubeState {
            stakes,
            value: 1,
            holder: Holder::Centre,
        }
    }

    /// Bear-offs in which the side on roll is near a double.
    fn close_bear_offs(checkers: usize, count: usize) -> Vec<(Checkers, Checkers, [Chances; 21])> {
        let mut random = ChaCha8Rng::seed_from_u64(5);
        let mut side = || {
            let points = (0..checkers).map(|_| Point::new(random.random_range(1..=6)).unwrap());
            points.fold(Checkers::ALL_OFF, Checkers::placed)
        };
        let mut evaluator = Evaluator::default();
        let mut all = Vec::new();
        while all.len() < count {
            let (mine, theirs) = (side(), side());
            let by_roll = evaluator.after_each_roll(mine, theirs, RuleBook::CLASSIC);
            if (0.6..0.95).contains(&Chances::over_rolls(by_roll).win) {
                all.push((mine, theirs, by_roll));
            }
        }
        all
    }

    #[test]
    fn the_estimate_of_a_short_race_is_near_the_exact_figure() {
        let bear_offs = close_bear_offs(5, 20);
        for stakes in [
            Stakes::Money { jacoby: false },
            Stakes::of_match(5, 5, CubeRule::Crawford),
            Stakes::of_match(3, 1, CubeRule::Crawford),
        ] {
            let cube = centred(stakes);
            let mut errors = Vec::new();
            for (mine, theirs, by_roll) in &bear_offs {
                let exact = exact_cube::worths(*mine, *theirs, cube);
                let estimated = estimates(by_roll, *mine, *theirs, cube);
                errors.extend(
                    exact.into_iter().zip(estimated).map(|(exact, estimate)| {
                        (cube.scaled(exact) - cube.scaled(estimate)).abs()
                    }),
                );
            }
            let mean = errors.iter().sum::<f64>() / errors.len() as f64;
            assert!(mean < 0.04, "{mean}");
        }
    }
}
