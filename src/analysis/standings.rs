//! Each player's play and luck over many games, and the test of that luck.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use super::review::Performance;
use crate::shares::holm;
use crate::stats::{DiceVerdict, MIN_ROLLS};

/// A corrected p-value below this is an accusation. A sum of luck is only roughly normal, so it is kept well under 5%.
const LEVEL: f64 = 0.02;

/// The sums of all players, by the key of the name.
#[derive(Default)]
pub(crate) struct PlayerReviews(BTreeMap<String, PlayerReview>);

pub(crate) struct PlayerReview {
    /// As it was first written.
    pub name: String,
    pub total: Performance,
    /// After Holm's correction over all players. `None` for one who was not tested.
    pub luck_p_value: Option<f64>,
    pub luck_verdict: DiceVerdict,
}

impl PlayerReview {
    /// How many standard errors its luck is from that of fair dice.
    pub fn luck_score(&self) -> Option<f64> {
        if self.total.luck_variance > 0.0 {
            Some(self.total.luck / self.total.luck_variance.sqrt())
        } else {
            None
        }
    }
}

impl PlayerReviews {
    /// Games must come in input order, as a sum of floats depends on it.
    pub fn add(&mut self, key: String, name: String, game: &Performance) {
        let newcomer = PlayerReview {
            name,
            total: Performance::default(),
            luck_p_value: None,
            luck_verdict: DiceVerdict::TooFewRolls,
        };
        self.0.entry(key).or_insert(newcomer).total.add(game);
    }

    /// Those who ever had a choice, with the lowest error rate first. `is_biased` says that the games were picked by
    /// their results, and so by their luck.
    pub fn ranked(self, is_biased: bool) -> Vec<PlayerReview> {
        let mut players: Vec<PlayerReview> = self.0.into_values().collect();
        players.retain(|player| player.total.plays.count + player.total.cube.count > 0);
        players.sort_by(|left, right| {
            left.total
                .plays
                .error_rate()
                .total_cmp(&right.total.plays.error_rate())
        });
        let mut tests = Vec::new();
        for (index, player) in players.iter().enumerate() {
            if let Some(score) = player.luck_score()
                && player.total.rolls >= MIN_ROLLS
            {
                tests.push((index, libm::erfc(score.abs() / SQRT_2)));
            }
        }
        for (index, p_value) in holm(tests) {
            players[index].luck_p_value = Some(p_value);
            players[index].luck_verdict = if is_biased {
                DiceVerdict::BiasedSample
            } else if p_value < LEVEL {
                DiceVerdict::Suspicious
            } else {
                DiceVerdict::Fair
            };
        }
        players
    }
}
