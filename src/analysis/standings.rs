//! Each player's play and luck over many games.

use std::collections::BTreeMap;

use super::Performance;
use crate::record::name_key;

#[derive(Default)]
pub(crate) struct Standings(BTreeMap<String, (String, Performance)>);

impl Standings {
    /// Games must come in input order, as a sum of floats depends on it.
    pub fn add(&mut self, name: String, game: Performance) {
        let (_, total) = self
            .0
            .entry(name_key(&name))
            .or_insert((name, Performance::default()));
        total.games += game.games;
        total.decisions += game.decisions;
        total.loss += game.loss;
        total.mistakes += game.mistakes;
        total.blunders += game.blunders;
        total.luck += game.luck;
    }

    /// The lowest error rate first.
    pub fn ranked(self) -> Vec<(String, Performance)> {
        let mut players: Vec<_> = self
            .0
            .into_values()
            .filter(|(_, total)| total.decisions > 0)
            .collect();
        players.sort_by(|left, right| left.1.error_rate().total_cmp(&right.1.error_rate()));
        players
    }
}
