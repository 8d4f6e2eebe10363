//! Notices a match that is both a row of a protocol and a score sheet, and holds the two against each other.

use std::collections::HashMap;

use super::code::Severity;
use super::finding::{Finding, FindingKind};
use super::judged::Judged;
use super::occasion::Occasion;
use crate::record::{Record, name_key};
use crate::rules::{BySide, Side};

/// Only so many matches are remembered, so that memory stays flat.
const MAX_MATCHES: usize = 20_000;
/// Two players seldom have more matches that wait for their other record.
const MAX_MATCHES_A_PAIR: usize = 50;
const MAX_NAME_BYTES: usize = 200;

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
    let last = record.events.last();
    let span = last.map_or(record.first_line(), |event| event.span);
    judged
        .findings
        .push(Finding::of_game(kind, Severity::Error, span));
}
