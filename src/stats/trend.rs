//! The season month by month, and the days that it spans.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::merge::{Merge, tally};
use super::rates::ratio;
use super::roster::PlayerId;
use super::tally::{Player, Tally};

/// How many players' running points are given.
const LEADERS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Month {
    year: i16,
    month: i8,
}

impl Month {
    pub fn of(day: Date) -> Month {
        Month {
            year: day.year(),
            month: day.month(),
        }
    }
}

tally! {
    /// The counted games of one month.
    MonthCounts {
        games: u64,
        mars: u64,
    }
}

/// A player's net points in each month that it played. Most have few, so this is a list and no map.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct NetByMonth(pub Vec<(Month, i64)>);

impl Merge for NetByMonth {
    fn merge(&mut self, other: NetByMonth) {
        if self.0.is_empty() {
            *self = other;
            return;
        }
        for (month, net) in other.0 {
            match self.0.binary_search_by_key(&month, |&(own, _)| own) {
                Ok(place) => self.0[place].1 += net,
                Err(place) => self.0.insert(place, (month, net)),
            }
        }
    }
}

/// The first and the last day of play.
#[derive(Clone, Copy, Default)]
pub(crate) struct Period(pub Option<[Date; 2]>);

impl Merge for Period {
    fn merge(&mut self, other: Period) {
        self.0 = match (self.0, other.0) {
            (Some([first, last]), Some([other_first, other_last])) => {
                Some([first.min(other_first), last.max(other_last)])
            }
            (own, others) => own.or(others),
        };
    }
}

/// The `Event` that all the games have, if they have the same.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum CommonEvent {
    #[default]
    NoGames,
    One(String),
    None,
}

impl Merge for CommonEvent {
    fn merge(&mut self, other: CommonEvent) {
        if *self == CommonEvent::NoGames {
            *self = other;
        } else if other != CommonEvent::NoGames && other != *self {
            *self = CommonEvent::None;
        }
    }
}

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
            .map(|&id| tally.roster.player(id))
            .filter(|player| !player.is_unnamed && player.has_results())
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
                month: format!("{:04}-{:02}", month.year, month.month),
                games: counts.games,
                mars: counts.mars,
                mars_rate: ratio(counts.mars, counts.games),
                leaders: leaders.iter().map(so_far).collect(),
            });
        }
        rows
    }
}
