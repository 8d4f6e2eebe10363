//! Each player's points against each other.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::pairs::Pair;
use super::players::PlayerFigures;
use super::rows::Rows;

/// A larger grid fits no page.
const MAX_PLAYERS: usize = 16;

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct CrossTable {
    /// In the order of the standings. With over 16 players both lists are empty, and `head_to_head` has the pairs.
    pub players: Vec<String>,
    /// For each player, the points that it won from each. Null where the two never met.
    pub points: Vec<Vec<Option<u64>>>,
}

impl CrossTable {
    pub(super) fn of(standings: &Rows<PlayerFigures>, pairs: &Rows<Pair>) -> CrossTable {
        let players: Vec<String> = standings
            .iter()
            .take(MAX_PLAYERS + 1)
            .map(|player| player.name)
            .collect();
        if players.len() > MAX_PLAYERS {
            return CrossTable {
                players: Vec::new(),
                points: Vec::new(),
            };
        }
        let row_of: HashMap<&String, usize> = players.iter().zip(0..).collect();
        let mut points = vec![vec![None; players.len()]; players.len()];
        for pair in pairs.iter() {
            if let (Some(&own), Some(&other)) =
                (row_of.get(&pair.player), row_of.get(&pair.opponent))
            {
                points[own][other] = Some(pair.points_won);
                points[other][own] = Some(pair.points_lost);
            }
        }
        CrossTable { players, points }
    }
}
