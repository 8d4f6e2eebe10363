//! The results of each two players who have met, as a list and as a cross-table.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::counts::Results;
use super::players::PlayerFigures;
use super::roster::{PlayerId, Roster};
use super::rows::Rows;
use super::tally::Tally;

/// A larger grid fits no page.
const MAX_PLAYERS: usize = 16;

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
    pub(super) fn all<'a>(tally: &'a Tally, by_name: &[PlayerId]) -> Rows<'a, Pair> {
        let roster = &tally.roster;
        let mut places = vec![0; by_name.len()];
        for (place, &id) in by_name.iter().enumerate() {
            places[id] = place;
        }
        let mut order: Vec<usize> = roster.pair_numbers().collect();
        order.sort_by_cached_key(|&number| {
            let (players, results) = leader_first(roster, number);
            (Reverse(results.games), players.map(|id| places[id]))
        });
        Rows::new(order, |number| {
            let ([player, opponent], results) = leader_first(roster, number);
            Pair::new(roster.name(player), roster.name(opponent), &results)
        })
    }

    pub(super) fn new(player: &str, opponent: &str, results: &Results) -> Pair {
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

/// A pair from the side of the one with more points, or else of the first in the alphabet.
fn leader_first(roster: &Roster, number: usize) -> ([PlayerId; 2], Results) {
    let ([first, second], results) = roster.pair(number);
    let spelling = |id| (roster.name(id).to_lowercase(), roster.key(id));
    let first_leads = match results.net_points().cmp(&0) {
        Ordering::Equal => spelling(first) < spelling(second),
        lead => lead == Ordering::Greater,
    };
    if first_leads {
        ([first, second], results.clone())
    } else {
        ([second, first], results.of_opponent())
    }
}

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
