//! One side's chance to win a match before a game, by the points that it and its opponent need.

use std::sync::LazyLock;

use super::chances::Chances;
use super::stakes::{CubeState, Holder, Stakes, USUAL_EFFICIENCY};

/// In the evaluator's games against itself: the share that end in a mars, and the share that the first to move wins.
const MARS_RATE: f64 = 0.23;
const STARTER_WINS: f64 = 0.59;
/// A side that needs more points than this is taken to need just so many.
pub(super) const LONGEST_MATCH: usize = 64;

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
