//! What tells one match of two players from their others.

use jiff::civil::Date;

use crate::record::{Key, Record, Round, date};

/// A protocol may give only the first day of a tournament, and a score sheet the day of its own match.
const DAYS_OF_A_TOURNAMENT: i32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Occasion {
    pub length: Option<u32>,
    pub round: Option<Round>,
    pub day: Option<Date>,
}

impl Occasion {
    pub fn of(record: &Record) -> Occasion {
        Occasion {
            length: record.setup.match_length.filter(|&length| length > 0),
            round: record.setup.round,
            day: record.tags.get(Key::Date).and_then(|text| date(text).ok()),
        }
    }

    /// Whether two records of the same players are of one match. Where they have neither a round nor a date in
    /// common, only their scores can tell.
    pub fn is_same(self, other: Occasion, scores_agree: bool) -> bool {
        if self
            .length
            .zip(other.length)
            .is_some_and(|(own, other)| own != other)
        {
            return false;
        }
        let days_apart = self
            .day
            .zip(other.day)
            .map(|(own, other)| (own - other).get_days().abs());
        match (self.round.zip(other.round), days_apart) {
            (Some((own, other)), days) => {
                own == other && days.is_none_or(|days| days <= DAYS_OF_A_TOURNAMENT)
            }
            (None, Some(0)) => true,
            (None, Some(days)) => {
                days <= DAYS_OF_A_TOURNAMENT && scores_agree && self.round.or(other.round).is_some()
            }
            (None, None) => scores_agree,
        }
    }
}
