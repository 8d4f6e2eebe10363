//! Each player's play and luck over many games.

use std::collections::BTreeMap;

use super::review::Performance;

/// The sums of all players, by the key of the name.
#[derive(Default)]
pub(crate) struct Standings(BTreeMap<String, Player>);

struct Player {
    /// The name as it was first written.
    name: String,
    total: Performance,
}

impl Standings {
    /// Games must come in input order, as a sum of floats depends on it.
    pub fn add(&mut self, key: String, name: String, game: Performance) {
        let player = self.0.entry(key).or_insert(Player {
            name,
            total: Performance::default(),
        });
        let total = &mut player.total;
        total.games += game.games;
        total.decisions += game.decisions;
        total.loss += game.loss;
        total.mistakes += game.mistakes;
        total.blunders += game.blunders;
        total.luck += game.luck;
    }

    /// The names and sums of those who ever had a choice of plays, with the lowest error rate first.
    pub fn ranked(self) -> Vec<(String, Performance)> {
        let mut players: Vec<Player> = self.0.into_values().collect();
        players.retain(|player| player.total.decisions > 0);
        players.sort_by(|left, right| left.total.error_rate().total_cmp(&right.total.error_rate()));
        players
            .into_iter()
            .map(|player| (player.name, player.total))
            .collect()
    }
}
