//! The head-to-head results of each two players who have met.

use schemars::JsonSchema;
use serde::Serialize;

use super::tally::{Results, Tally};

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Pair {
    /// The one with more points.
    pub player: String,
    pub opponent: String,
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub mars_wins: u64,
    pub mars_losses: u64,
    pub points_won: u64,
    pub points_lost: u64,
}

impl Pair {
    /// All pairs, those with the most games first.
    pub(super) fn all(tally: &Tally) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for (key, results) in &tally.pairs {
            let first = tally.name_of(&key.first);
            let second = tally.name_of(&key.second);
            if results.net_points() < 0 {
                pairs.push(Pair::new(second, first, &results.of_opponent()));
            } else {
                pairs.push(Pair::new(first, second, results));
            }
        }
        pairs.sort_by(|left, right| {
            right
                .games
                .cmp(&left.games)
                .then_with(|| left.player.cmp(&right.player))
                .then_with(|| left.opponent.cmp(&right.opponent))
        });
        pairs
    }

    fn new(player: &str, opponent: &str, results: &Results) -> Pair {
        Pair {
            player: player.into(),
            opponent: opponent.into(),
            games: results.games,
            wins: results.wins,
            losses: results.losses,
            mars_wins: results.mars_wins,
            mars_losses: results.mars_losses,
            points_won: results.points_won,
            points_lost: results.points_lost,
        }
    }
}
