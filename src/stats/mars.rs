//! How often games end in a mars, how near the others came, and who gives and suffers them.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;

use super::counts::Player;
use super::roster::PlayerId;
use super::rows::Rows;
use super::tally::Tally;
use crate::rules::ResultKind;
use crate::shares::{interval, ratio};

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct MarsPlayer {
    pub name: String,
    pub given: u64,
    pub suffered: u64,
    /// The share of its wins that were a mars.
    pub given_rate: Option<f64>,
    /// The share of its losses that were a mars.
    pub suffered_rate: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Mars<'a> {
    pub games: u64,
    pub mars: u64,
    pub rate: Option<f64>,
    /// Wilson's 95% interval of the rate.
    pub interval: Option<[f64; 2]>,
    /// Games that were played out, by how many checkers the loser had off: 0 to 14.
    pub loser_off: [u64; 15],
    /// Marses that were played out, by how many checkers the loser had not brought home: 0 to 15.
    pub not_home: [u64; 16],
    /// All the money that changed hands in games, and the part that did so in a mars.
    pub money: Option<f64>,
    pub mars_money: Option<f64>,
    /// Those who gave or suffered any, the most given first.
    pub players: Rows<'a, MarsPlayer>,
}

impl MarsPlayer {
    fn of(player: &Player) -> MarsPlayer {
        let results = &player.results;
        MarsPlayer {
            name: player.name.clone(),
            given: results.mars_wins,
            suffered: results.mars_losses,
            given_rate: ratio(results.mars_wins, results.wins),
            suffered_rate: ratio(results.mars_losses, results.losses),
        }
    }
}

impl<'a> Mars<'a> {
    /// Players with the same figures stay in the order of `ranked`.
    pub(super) fn of(tally: &'a Tally, ranked: &[PlayerId]) -> Self {
        let mut order = ranked.to_vec();
        order.retain(|&id| tally.roster.outline(id).has_mars);
        let mut players = Rows::new(order, |id| MarsPlayer::of(&tally.roster.player(id)));
        players.sort_by_key(|player| (Reverse(player.given), player.suffered));
        let mars = tally.of_kind(ResultKind::Mars);
        Mars {
            games: tally.counted,
            mars,
            rate: ratio(mars, tally.counted),
            interval: interval(mars, tally.counted),
            loser_off: tally.loser_off,
            not_home: tally.marsed_away,
            money: tally.amount_if_staked(tally.money),
            mars_money: tally.amount_if_staked(tally.mars_money),
            players,
        }
    }
}
