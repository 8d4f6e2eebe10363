//! What a game is played for, and what the cube makes a position worth by Janowski's method.
//!
//! A worth is in points for money, and from -1 to 1 for losing and winning a match. So the opponent's is its negative.

use std::sync::LazyLock;

use super::chances::Chances;

/// A cube is worth this share of what it would be if chances changed smoothly, and a side could always double at the very
/// point where its opponent should drop.
const CUBE_EFFICIENCY: f64 = 2.0 / 3.0;
/// Later redoubles change a take point by less than its rounding.
const REDOUBLES_FOLLOWED: u32 = 10;
/// The share of games that end in a mars, in the evaluator's games against itself.
const MARS_RATE: f64 = 0.23;
/// A side that needs more points than this is taken to need just so many.
const LONGEST_MATCH: usize = 64;

/// One side's chance to win a match before a game, by the points that it and its opponent need.
pub(crate) struct MatchTable {
    has_crawford: bool,
    /// Where both need two or more.
    chances: Vec<Vec<f64>>,
    /// The trailer's where the leader needs one: with the cube, and in the Crawford game.
    with_cube: Vec<f64>,
    without_cube: Vec<f64>,
}

static WITH_CRAWFORD: LazyLock<MatchTable> = LazyLock::new(|| MatchTable::build(true));
static WITHOUT_CRAWFORD: LazyLock<MatchTable> = LazyLock::new(|| MatchTable::build(false));

impl MatchTable {
    fn build(has_crawford: bool) -> MatchTable {
        let mut table = MatchTable {
            has_crawford,
            chances: vec![vec![0.5; LONGEST_MATCH + 1]; LONGEST_MATCH + 1],
            with_cube: vec![1.0],
            without_cube: vec![1.0],
        };
        for needed in 1..=LONGEST_MATCH {
            let after = |points: usize| table.with_cube[needed.saturating_sub(points)];
            let by_winning =
                |cube: usize| ((1.0 - MARS_RATE) * after(cube) + MARS_RATE * after(2 * cube)) / 2.0;
            // The trailer has nothing to lose, and doubles at once.
            let [undoubled, doubled] = [1, 2].map(by_winning);
            table.without_cube.push(undoubled);
            table.with_cube.push(doubled);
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
                    holder: Holder::Centre,
                };
                let chance = (1.0 + start.worth(level)) / 2.0;
                table.chances[lower][higher] = chance;
                table.chances[higher][lower] = 1.0 - chance;
            }
        }
        table
    }

    /// `was_at_match_point` says that a side needed one point before the last game too, so the Crawford game is past.
    fn chance(&self, own: usize, other: usize, was_at_match_point: bool) -> f64 {
        let of_trailer = if self.has_crawford && !was_at_match_point {
            &self.without_cube
        } else {
            &self.with_cube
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
    pub fn of_match(own: u32, other: u32, has_crawford: bool) -> Self {
        let [own, other] = [own, other].map(|needed| LONGEST_MATCH.min(needed as usize));
        Stakes::Match {
            own,
            other,
            table: if has_crawford {
                &WITH_CRAWFORD
            } else {
                &WITHOUT_CRAWFORD
            },
        }
    }
}

/// Who may double.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    Centre,
    Own,
    Opponent,
    /// Nobody, in the Crawford game.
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
    pub(super) fn is_alive(self) -> bool {
        self.may_double()
            && !matches!(self.stakes, Stakes::Match { own, .. } if own as u64 <= self.value)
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
    pub(super) fn worth(self, chances: Chances) -> f64 {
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
        CUBE_EFFICIENCY * live + (1.0 - CUBE_EFFICIENCY) * between(lost, won, win)
    }
}

fn between(low: Corner, high: Corner, win: f64) -> f64 {
    low.worth + (high.worth - low.worth) * (win - low.win) / (high.win - low.win)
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
    fn the_match_table_is_even_at_level_scores_and_rises_with_the_lead() {
        let table = &WITH_CRAWFORD;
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
            let chance = WITH_CRAWFORD.chance(own, other, false);
            assert!((chance - expected).abs() < 0.03, "{own} {other}: {chance}");
        }
    }

    #[test]
    fn every_point_won_brings_the_match_nearer() {
        for table in [&WITH_CRAWFORD, &WITHOUT_CRAWFORD] {
            for own in 3..=LONGEST_MATCH {
                for other in 2..=LONGEST_MATCH {
                    let [before, after] = [own, own - 1].map(|own| table.chance(own, other, false));
                    assert!(after > before, "{own} {other}");
                }
            }
        }
    }
}
