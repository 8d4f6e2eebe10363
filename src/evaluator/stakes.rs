//! What a game is played for, and what the cube makes a position worth by Janowski's method. A worth is in points for
//! money, and from -1 to 1 for losing and winning a match. So the opponent's is its negative.
//!
//! A match's worths come from a table of the chances at each score, and that table is filled in from the worths at lower
//! scores.

use std::sync::LazyLock;

use super::chances::{Chances, MarsPrices};
use super::mars_race::have_passed;
use crate::rules::Checkers;

/// In the evaluator's games against itself: the share that end in a mars, and the share that the first to move wins.
const MARS_RATE: f64 = 0.23;
const STARTER_WINS: f64 = 0.59;
/// A side that needs more points than this is taken to need just so many.
pub(super) const LONGEST_MATCH: usize = 64;

/// A cube is worth this share of what it would be if chances changed smoothly, and a side could always double at the very
/// point where its opponent should drop.
pub(super) const USUAL_EFFICIENCY: f64 = 2.0 / 3.0;
/// The shorter a race, the further one roll moves the chances, and the less a cube is worth. These are the efficiencies
/// at two lengths in pips. The first is fitted to exact bear-offs.
const SHORT_RACE: (f64, f64) = (20.0, 0.4);
const LONG_RACE: (f64, f64) = (80.0, USUAL_EFFICIENCY);
/// Later redoubles change a take point by less than its rounding.
const REDOUBLES_FOLLOWED: u32 = 10;

/// The cube's efficiency in a position.
pub(super) fn efficiency(one: Checkers, other: Checkers) -> f64 {
    if !have_passed(one, other) {
        return USUAL_EFFICIENCY;
    }
    let pips = f64::from(one.pips() + other.pips()) / 2.0;
    let share = ((pips - SHORT_RACE.0) / (LONG_RACE.0 - SHORT_RACE.0)).clamp(0.0, 1.0);
    SHORT_RACE.1 + share * (LONG_RACE.1 - SHORT_RACE.1)
}

/// As one side sees it.
#[derive(Clone, Copy)]
pub(crate) enum Stakes<'t> {
    Money {
        jacoby: bool,
    },
    /// With the points that the side and its opponent need.
    Match {
        own: usize,
        other: usize,
        table: &'t MatchTable,
    },
}

impl Stakes<'static> {
    pub fn of_match(own: u32, other: u32, rule: CubeRule) -> Self {
        let [own, other] = [own, other].map(|needed| LONGEST_MATCH.min(needed as usize));
        Stakes::Match {
            own,
            other,
            table: MatchTable::of(rule),
        }
    }
}

/// Who may double.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    Centre,
    Own,
    Opponent,
    /// Nobody, in the Crawford game and where no cube is used.
    Nobody,
}

/// The cube and the stakes as one side sees them.
#[derive(Clone, Copy)]
pub(crate) struct CubeState<'t> {
    pub stakes: Stakes<'t>,
    pub value: u64,
    pub holder: Holder,
}

/// A corner of the line that worth follows as the chance to win rises.
#[derive(Clone, Copy)]
struct Corner {
    win: f64,
    worth: f64,
}

impl CubeState<'_> {
    /// A game for its points alone, in which a worth is the equity without the cube.
    pub const PLAIN: CubeState<'static> = CubeState {
        stakes: Stakes::Money { jacoby: false },
        value: 1,
        holder: Holder::Nobody,
    };

    pub fn is_plain(self) -> bool {
        matches!(self.stakes, Stakes::Money { jacoby: false }) && self.holder == Holder::Nobody
    }

    #[must_use]
    pub fn flipped(self) -> Self {
        let stakes = match self.stakes {
            Stakes::Match { own, other, table } => Stakes::Match {
                own: other,
                other: own,
                table,
            },
            money => money,
        };
        let holder = match self.holder {
            Holder::Own => Holder::Opponent,
            Holder::Opponent => Holder::Own,
            shared => shared,
        };
        CubeState {
            stakes,
            holder,
            ..self
        }
    }

    /// After the side has doubled, and its opponent has taken.
    #[must_use]
    pub fn given(self) -> Self {
        CubeState {
            value: 2 * self.value,
            holder: Holder::Opponent,
            ..self
        }
    }

    pub fn may_double(self) -> bool {
        matches!(self.holder, Holder::Centre | Holder::Own)
    }

    /// A side that would win the match with the cube as it is gains nothing by doubling.
    pub fn is_alive(self) -> bool {
        self.may_double()
            && !matches!(self.stakes, Stakes::Match { own, .. } if own as u64 <= self.value)
    }

    /// Whether the side can double at no risk, as its opponent would win the match with the cube as it is.
    pub(super) fn has_free_double(self) -> bool {
        self.is_alive()
            && matches!(self.stakes, Stakes::Match { other, .. } if other as u64 <= self.value)
    }

    /// A worth on the scale where an oin at the cube's present value is 1 to win and -1 to lose.
    pub(super) fn scaled(self, worth: f64) -> f64 {
        let oin_lost = -self.flipped().of_oin();
        2.0 * (worth - oin_lost) / (self.of_oin() - oin_lost) - 1.0
    }

    /// What it is to lose so many points, on that scale.
    pub fn value_of_losing(self, points: u64) -> f64 {
        self.scaled(-self.flipped().of_points(points))
    }

    /// The value of a play that leaves these chances and these checkers, on that scale.
    pub fn value_of_play(self, chances: Chances, after: Checkers, theirs: Checkers) -> f32 {
        if self.is_plain() {
            return chances.equity();
        }
        self.scaled(self.worth_after_play(chances, efficiency(after, theirs))) as f32
    }

    /// The worth once the side has played, when its opponent may double next.
    pub(super) fn worth_after_play(self, chances: Chances, efficiency: f64) -> f64 {
        let for_opponent = |theirs: CubeState| theirs.worth(chances.flipped(), efficiency);
        -self.flipped().with_choice(for_opponent)
    }

    /// What a mars adds to an oin, if the cube stays as it is. Under the Jacoby rule it will be turned before any mars.
    pub fn mars_prices(self) -> MarsPrices {
        let price = |cube: CubeState| (cube.scaled(cube.of_points(2 * cube.value)) - 1.0) as f32;
        MarsPrices {
            won: price(self),
            lost: price(self.flipped()),
        }
    }

    /// The worth for a side that may now double. `rolling` gives that of rolling with the cube in a given state.
    pub(super) fn with_choice(self, mut rolling: impl FnMut(Self) -> f64) -> f64 {
        let undoubled = rolling(self);
        if !self.is_alive() {
            return undoubled;
        }
        undoubled.max(rolling(self.given()).min(self.of_oin()))
    }

    /// The worth of winning so many points.
    fn of_points(self, points: u64) -> f64 {
        match self.stakes {
            Stakes::Money { .. } => points as f64,
            Stakes::Match { own, other, table } => {
                let left = (own as u64).saturating_sub(points) as usize;
                2.0 * table.chance(left, other, own == 1 || other == 1) - 1.0
            }
        }
    }

    /// The worth of an oin, which is also that of a double that is dropped.
    pub(super) fn of_oin(self) -> f64 {
        self.of_points(self.value)
    }

    /// The worth of the side's average win.
    fn of_win(self, chances: Chances) -> f64 {
        let is_mars_barred =
            matches!(self.stakes, Stakes::Money { jacoby: true }) && self.holder == Holder::Centre;
        if is_mars_barred || chances.win <= 0.0 {
            return self.of_oin();
        }
        let mars_share = f64::from(chances.win_mars / chances.win).min(1.0);
        (1.0 - mars_share) * self.of_oin() + mars_share * self.of_points(2 * self.value)
    }

    fn of_loss(self, chances: Chances) -> f64 {
        -self.flipped().of_win(chances.flipped())
    }

    /// Where the side would double and its opponent be just as well off dropping, or else where it has won.
    fn top_corner(self, chances: Chances, redoubles: u32) -> Corner {
        if !self.is_alive() || redoubles == 0 {
            return Corner {
                win: 1.0,
                worth: self.of_win(chances),
            };
        }
        let taker = self.given().flipped();
        let takers_top = taker.top_corner(chances.flipped(), redoubles - 1);
        let takers_loss = taker.of_loss(chances.flipped());
        let take_point =
            takers_top.win * (-self.of_oin() - takers_loss) / (takers_top.worth - takers_loss);
        Corner {
            win: 1.0 - take_point.clamp(0.0, 1.0),
            worth: self.of_oin(),
        }
    }

    /// The worth of a position in which the side does not double now.
    pub(super) fn worth(self, chances: Chances, efficiency: f64) -> f64 {
        if self.has_free_double() {
            // It will double at its next turn, so none of the cube's value is wasted on waiting for the right moment.
            self.with_choice(|cube| cube.by_janowski(chances, efficiency))
        } else {
            self.by_janowski(chances, efficiency)
        }
    }

    fn by_janowski(self, chances: Chances, efficiency: f64) -> f64 {
        let win = f64::from(chances.win);
        let lost = Corner {
            win: 0.0,
            worth: self.of_loss(chances),
        };
        let won = Corner {
            win: 1.0,
            worth: self.of_win(chances),
        };
        let opponents_top = self
            .flipped()
            .top_corner(chances.flipped(), REDOUBLES_FOLLOWED);
        let bottom = Corner {
            win: 1.0 - opponents_top.win,
            worth: -opponents_top.worth,
        };
        let top = self.top_corner(chances, REDOUBLES_FOLLOWED);
        let live = if win <= 0.0 || win >= 1.0 {
            between(lost, won, win)
        } else if win < bottom.win {
            between(lost, bottom, win)
        } else if win < top.win {
            between(bottom, top, win)
        } else {
            between(top, won, win)
        };
        efficiency * live + (1.0 - efficiency) * between(lost, won, win)
    }
}

fn between(low: Corner, high: Corner, win: f64) -> f64 {
    low.worth + (high.worth - low.worth) * (win - low.win) / (high.win - low.win)
}

/// How a match uses the cube.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CubeRule {
    Crawford,
    NoCrawford,
    NoCube,
}

pub(crate) struct MatchTable {
    rule: CubeRule,
    /// Where both need two or more.
    chances: Vec<Vec<f64>>,
    /// The trailer's where the leader needs one: in the Crawford game, and in any other.
    in_crawford_game: Vec<f64>,
    at_match_point: Vec<f64>,
}

impl MatchTable {
    pub(super) fn of(rule: CubeRule) -> &'static MatchTable {
        static CRAWFORD: LazyLock<MatchTable> =
            LazyLock::new(|| MatchTable::build(CubeRule::Crawford));
        static NO_CRAWFORD: LazyLock<MatchTable> =
            LazyLock::new(|| MatchTable::build(CubeRule::NoCrawford));
        static NO_CUBE: LazyLock<MatchTable> =
            LazyLock::new(|| MatchTable::build(CubeRule::NoCube));
        match rule {
            CubeRule::Crawford => &CRAWFORD,
            CubeRule::NoCrawford => &NO_CRAWFORD,
            CubeRule::NoCube => &NO_CUBE,
        }
    }

    fn build(rule: CubeRule) -> MatchTable {
        let mut table = MatchTable {
            rule,
            chances: vec![vec![0.5; LONGEST_MATCH + 1]; LONGEST_MATCH + 1],
            in_crawford_game: vec![1.0],
            at_match_point: vec![1.0],
        };
        for needed in 1..=LONGEST_MATCH {
            table.add_match_point(needed);
        }
        let mars = (MARS_RATE / 2.0) as f32;
        let level = Chances {
            win: 0.5,
            win_mars: mars,
            lose_mars: mars,
        };
        // A score is valued by those that can follow it, as either side sees them, so all lower scores must be known.
        for higher in 2..=LONGEST_MATCH {
            for lower in 2..=higher {
                let start = CubeState {
                    stakes: Stakes::Match {
                        own: lower,
                        other: higher,
                        table: &table,
                    },
                    value: 1,
                    holder: if rule == CubeRule::NoCube {
                        Holder::Nobody
                    } else {
                        Holder::Centre
                    },
                };
                let chance = (1.0 + start.worth(level, USUAL_EFFICIENCY)) / 2.0;
                table.chances[lower][higher] = chance;
                table.chances[higher][lower] = 1.0 - chance;
            }
        }
        table
    }

    /// Adds the chances of a trailer who needs so many points, against a leader who needs one.
    fn add_match_point(&mut self, needed: usize) {
        let after = |points: usize| self.at_match_point[needed.saturating_sub(points)];
        let after_win = |cube: usize| (1.0 - MARS_RATE) * after(cube) + MARS_RATE * after(2 * cube);
        let undoubled = after_win(1) / 2.0;
        // The trailer has nothing to lose, and doubles at once. The leader has seen who starts, and drops if that is
        // better. It costs next to nothing where the trailer needs an even number: the free drop.
        let against_best_answer = |win: f64| (win * after_win(2)).min(after(1));
        let doubled =
            (against_best_answer(STARTER_WINS) + against_best_answer(1.0 - STARTER_WINS)) / 2.0;
        self.in_crawford_game.push(undoubled);
        self.at_match_point.push(if self.rule == CubeRule::NoCube {
            undoubled
        } else {
            doubled
        });
    }

    /// `was_at_match_point` says that a side needed one point before the last game too, so the Crawford game is past.
    pub(super) fn chance(&self, own: usize, other: usize, was_at_match_point: bool) -> f64 {
        let of_trailer = if self.rule == CubeRule::Crawford && !was_at_match_point {
            &self.in_crawford_game
        } else {
            &self.at_match_point
        };
        match (own, other) {
            (0, _) => 1.0,
            (_, 0) => 0.0,
            (_, 1) => of_trailer[own],
            (1, _) => 1.0 - of_trailer[other],
            _ => self.chances[own][other],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_live_cube_can_be_taken_with_one_chance_in_five() {
        let state = CubeState {
            stakes: Stakes::Money { jacoby: false },
            value: 1,
            holder: Holder::Centre,
        };
        let no_mars = Chances {
            win: 0.5,
            ..Chances::default()
        };
        assert!((state.top_corner(no_mars, REDOUBLES_FOLLOWED).win - 0.8).abs() < 1e-4);
    }

    #[test]
    fn the_free_drop_is_worth_something_only_against_a_trailer_who_needs_an_even_number() {
        let table = MatchTable::of(CubeRule::Crawford);
        // The leader takes as the starter, and otherwise drops and plays one game for the match.
        assert!((table.chance(2, 1, true) - (0.41 + 0.5) / 2.0).abs() < 1e-9);
        assert!((table.chance(3, 1, true) - 0.5 * (0.23 + 0.77 * 0.5)).abs() < 1e-9);
    }

    #[test]
    fn the_match_table_is_even_at_level_scores_and_rises_with_the_lead() {
        let table = MatchTable::of(CubeRule::Crawford);
        // The trailer wins a mars, or an oin and then the last game.
        assert!((table.chance(2, 1, false) - 0.5 * (0.23 + 0.77 * 0.5)).abs() < 1e-9);
        for own in 1..25 {
            assert!((table.chance(own, own, false) - 0.5).abs() < 1e-6);
            for other in 1..25 {
                assert!(
                    table.chance(own, other + 1, false) > table.chance(own, other, false),
                    "{own} {other}"
                );
            }
        }
    }

    /// Backgammon has about as many gammons as this game has marses, so its published tables are within a few points.
    #[test]
    fn the_match_table_is_near_those_of_backgammon() {
        let known = [
            (2, 4, 0.67),
            (3, 7, 0.76),
            (3, 9, 0.85),
            (5, 11, 0.81),
            (10, 15, 0.71),
        ];
        for (own, other, expected) in known {
            let chance = MatchTable::of(CubeRule::Crawford).chance(own, other, false);
            assert!((chance - expected).abs() < 0.03, "{own} {other}: {chance}");
        }
    }

    #[test]
    fn every_point_won_brings_the_match_nearer() {
        for table in
            [CubeRule::Crawford, CubeRule::NoCrawford, CubeRule::NoCube].map(MatchTable::of)
        {
            for own in 3..=LONGEST_MATCH {
                for other in 2..=LONGEST_MATCH {
                    let [before, after] = [own, own - 1].map(|own| table.chance(own, other, false));
                    assert!(after > before, "{own} {other}");
                }
            }
        }
    }
}
