//! Whether the side on roll should double, and whether its opponent should take.

use rustc_hash::FxHashMap;

use super::chances::Chances;
use super::search::Evaluator;
use super::stakes::{CubeState, Holder, Stakes};
use crate::rules::{CHECKERS, Checkers, Dice, RuleBook, Situation};

/// With both sides home, and each within either of these, every way that the game can go is followed.
const LAST_CHECKERS: u8 = 3;
const LAST_PIPS: u16 = 14;
/// Worths that differ by less are equal but for rounding.
const ROUNDING: f64 = 1e-6;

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
    /// It looks one roll ahead, as a double is worth most where the next roll may settle the game.
    pub fn cube_decision(
        &mut self,
        mine: Checkers,
        theirs: Checkers,
        book: RuleBook,
        cube: CubeState,
    ) -> CubeDecision {
        let by_roll = self.after_each_roll(mine, theirs, book);
        let is_solved = is_at_last_rolls(mine) && is_at_last_rolls(theirs);
        let mut last_rolls = LastRolls::default();
        let mut before_roll = |cube: CubeState| {
            if is_solved {
                last_rolls.before_roll(mine, theirs, cube, true)
            } else {
                let after = |chances: Chances| {
                    with_choice(cube.flipped(), |cube| cube.worth(chances.flipped()))
                };
                mean_over_rolls(|dice| -after(by_roll[dice.index()]))
            }
        };
        let oin_lost = -cube.flipped().of_oin();
        let equity = |worth: f64| 2.0 * (worth - oin_lost) / (cube.of_oin() - oin_lost) - 1.0;
        CubeDecision {
            no_double: equity(before_roll(cube)),
            double_take: equity(before_roll(cube.given())),
            may_double: cube.may_double(),
            chances: Chances::over_rolls(by_roll),
            // What a point is worth in a match is itself an estimate.
            is_exact: is_solved && matches!(cube.stakes, Stakes::Money { .. }),
        }
    }
}

fn is_at_last_rolls(checkers: Checkers) -> bool {
    checkers.all_home()
        && (CHECKERS - checkers.off() <= LAST_CHECKERS || checkers.pips() <= LAST_PIPS)
}

fn mean_over_rolls(mut worth: impl FnMut(Dice) -> f64) -> f64 {
    let sum: f64 = Dice::ROLLS
        .into_iter()
        .map(|dice| f64::from(dice.ways()) * worth(dice))
        .sum();
    sum / f64::from(Dice::THROWS)
}

/// The worth for a side that may now double. `rolling` gives that of rolling with the cube in a given state.
fn with_choice<'t>(cube: CubeState<'t>, mut rolling: impl FnMut(CubeState<'t>) -> f64) -> f64 {
    let undoubled = rolling(cube);
    if !cube.is_alive() {
        return undoubled;
    }
    undoubled.max(rolling(cube.given()).min(cube.of_oin()))
}

/// The worths that have been worked out, by the checkers, the cube, and whether the side on roll is the one that asked.
#[derive(Default)]
struct LastRolls(FxHashMap<([Checkers; 2], u64, Holder, bool), f64>);

impl LastRolls {
    /// Each side has borne off a checker, so there is no mars.
    fn before_roll(
        &mut self,
        mine: Checkers,
        theirs: Checkers,
        cube: CubeState,
        is_asker: bool,
    ) -> f64 {
        let key = ([mine, theirs], cube.value, cube.holder, is_asker);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let worth = mean_over_rolls(|dice| {
            let plays = Situation {
                mine,
                theirs,
                dice,
                book: RuleBook::CLASSIC,
            }
            .plays();
            if plays.iter().any(|play| play.after.finished()) {
                return cube.of_oin();
            }
            let worths = plays.iter().map(|play| {
                -with_choice(cube.flipped(), |cube| {
                    self.before_roll(theirs, play.after, cube, !is_asker)
                })
            });
            worths.fold(f64::MIN, f64::max)
        });
        self.0.insert(key, worth);
        worth
    }
}
