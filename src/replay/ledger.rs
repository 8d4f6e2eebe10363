//! Notices a match that is both a row of a protocol and a score sheet, and holds the two against each other.

use std::collections::HashMap;

use jiff::civil::Date;

use super::code::Severity;
use super::finding::{Finding, FindingKind};
use super::judged::Judged;
use crate::record::{Key, Record, Round, date, name_key};
use crate::rules::{BySide, Side};

/// A protocol may give only the first day of a tournament, and a score sheet the day of its own match.
const DAYS_OF_A_TOURNAMENT: i32 = 3;

/// Only so many matches are remembered, so that memory stays flat.
const MAX_MATCHES: usize = 20_000;
/// Two players seldom have more matches that wait for their other record.
const MAX_MATCHES_A_PAIR: usize = 50;
const MAX_NAME_BYTES: usize = 200;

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

/// A match that has ended, as one of its two records has it. The players are in the order of their keys.
struct Known {
    occasion: Occasion,
    is_listed: bool,
    score: BySide<u32>,
}

/// The matches so far of which only one record has been seen.
#[derive(Default)]
pub(super) struct Ledger {
    by_players: HashMap<[String; 2], Vec<Known>>,
    count: usize,
}

impl Ledger {
    /// Takes the next game, and reports it if it ends a match that has had another score.
    pub fn note(&mut self, record: &Record, judged: &mut Judged) {
        let Some(score) = judged.final_score() else {
            return;
        };
        let [Some(white), Some(black)] = Side::BOTH.map(|side| record.tags.player(side)) else {
            return;
        };
        let mut players = [white, black].map(name_key);
        let is_reversed = players[0] > players[1];
        let in_order = |BySide([white, black]): BySide<u32>| {
            BySide(if is_reversed {
                [black, white]
            } else {
                [white, black]
            })
        };
        players.sort();
        let own = Known {
            occasion: Occasion::of(record),
            is_listed: judged.is_whole_match,
            score: in_order(score),
        };
        let has_room = self.count < MAX_MATCHES && white.len() + black.len() <= MAX_NAME_BYTES;
        if !has_room && !self.by_players.contains_key(&players) {
            return;
        }
        let earlier = self.by_players.entry(players).or_default();
        let length = own.occasion.length;
        let agrees =
            |other: &Known| scores_agree(own.score, other.score, length.or(other.occasion.length));
        let is_twin = |other: &Known| {
            other.is_listed != own.is_listed && own.occasion.is_same(other.occasion, agrees(other))
        };
        let agreeing = earlier
            .iter()
            .position(|other| is_twin(other) && agrees(other));
        match agreeing.or_else(|| earlier.iter().position(is_twin)) {
            Some(index) => {
                let twin = earlier.remove(index);
                self.count -= 1;
                if agreeing.is_none() {
                    report(score, in_order(twin.score), record, judged);
                }
            }
            None if has_room && earlier.len() < MAX_MATCHES_A_PAIR => {
                earlier.push(own);
                self.count += 1;
            }
            None => {}
        }
    }
}

/// The points beyond the length may be written or left out, so `8:3` and `7:3` are one score in a match to 7.
pub(crate) fn scores_agree(first: BySide<u32>, second: BySide<u32>, length: Option<u32>) -> bool {
    let cut = |score: BySide<u32>| score.0.map(|points| points.min(length.unwrap_or(u32::MAX)));
    cut(first) == cut(second)
}

fn report(here: BySide<u32>, there: BySide<u32>, record: &Record, judged: &mut Judged) {
    let kind = FindingKind::OtherScore {
        here,
        there,
        is_listed: judged.is_whole_match,
    };
    let finding = Finding::of_game(kind, Severity::Error, record.last_span());
    judged.findings.push(finding);
}
