//! Counts by month, and the days and the event that the games span.

use std::fmt;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::merge::{Merge, tally};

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

/// Such as `2026-03`.
impl fmt::Display for Month {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:04}-{:02}", self.year, self.month)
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
