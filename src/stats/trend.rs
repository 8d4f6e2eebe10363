//! The season month by month.

use schemars::JsonSchema;
use serde::Serialize;

use super::counts::Player;
use super::roster::PlayerId;
use super::tally::Tally;
use crate::shares::ratio;

/// How many players' running points are given.
const LEADERS: usize = 4;

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct TrendRow {
    /// Such as `2026-03`.
    pub month: String,
    pub games: u64,
    pub mars: u64,
    pub mars_rate: Option<f64>,
    /// The first four of the standings.
    pub leaders: Vec<Leader>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Leader {
    pub name: String,
    /// Over all dated games up to the end of the month.
    pub net_points: i64,
}

impl TrendRow {
    pub(super) fn all(tally: &Tally, ranked: &[PlayerId]) -> Vec<TrendRow> {
        let leaders = ranked
            .iter()
            .filter(|&&id| {
                let player = tally.roster.outline(id);
                player.has_results && !player.is_unnamed
            })
            .map(|&id| tally.roster.player(id))
            .take(LEADERS);
        let leaders: Vec<Player> = leaders.map(|player| player.into_owned()).collect();
        let mut rows = Vec::new();
        for (&month, counts) in &tally.months {
            let so_far = |player: &Player| {
                let months = player
                    .net_by_month
                    .0
                    .iter()
                    .take_while(|&&(own, _)| own <= month);
                Leader {
                    name: player.name.clone(),
                    net_points: months.map(|(_, net)| net).sum(),
                }
            };
            rows.push(TrendRow {
                month: month.to_string(),
                games: counts.games,
                mars: counts.mars,
                mars_rate: ratio(counts.mars, counts.games),
                leaders: leaders.iter().map(so_far).collect(),
            });
        }
        rows
    }
}
