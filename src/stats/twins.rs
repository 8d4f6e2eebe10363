//! Counts a match once where it is both a row of a protocol and a score sheet.
//!
//! The two may lie in different files and come in either order, so both are counted at first. Then the row gives back
//! what the games of the sheet have counted too.

use std::collections::HashMap;

use super::calendar::{Month, NetByMonth};
use super::matches::{Match, MatchKind};
use super::merge::Merge;
use super::tally::Tally;
use crate::replay::scores_agree;
use crate::rules::{BySide, Side};

/// A row is held against only so many of its players' sheets, the earliest first.
const MAX_SHEETS_TRIED: usize = 200;

impl Tally {
    /// Comes once, after the last game.
    pub fn join_twins(&mut self) {
        let mut matches = std::mem::take(&mut self.roster.matches);
        let mut sheets: HashMap<[u32; 2], Vec<usize>> = HashMap::new();
        for (index, sheet) in matches
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry.kind == MatchKind::Sheet)
        {
            sheets.entry(sheet.pair()).or_default().push(index);
        }
        let mut is_dropped = vec![false; matches.len()];
        for index in 0..matches.len() {
            let row = matches[index].clone();
            let Some(candidates) = sheets
                .get_mut(&row.pair())
                .filter(|_| matches!(row.kind, MatchKind::Score | MatchKind::Winner))
            else {
                continue;
            };
            let Some(place) = twin_of(&row, candidates.iter().map(|&sheet| &matches[sheet])) else {
                continue;
            };
            let twin = candidates.remove(place);
            let mut sheet = matches[twin].seen_by(row.players[Side::White]);
            if row.kind == MatchKind::Score {
                self.give_back(&row, &sheet);
            }
            // The replayed games are believed before the row, and they stand in its place and its round.
            if sheet.is_over() {
                sheet.occasion.round = sheet.occasion.round.or(row.occasion.round);
                matches[index] = sheet;
            }
            is_dropped[twin] = true;
        }
        let mut dropped = is_dropped.into_iter();
        matches.retain(|_| dropped.next() == Some(false));
        self.roster.matches = matches;
    }

    fn give_back(&mut self, row: &Match, sheet: &Match) {
        let is_refuted = sheet.is_over() && !agrees(row, sheet);
        let points = BySide::from_fn(|side| {
            if is_refuted {
                row.score[side]
            } else {
                row.score[side].min(sheet.counted[side])
            }
        });
        if sheet.is_over() {
            self.matches -= 1;
            self.match_results -= 1;
        }
        for side in Side::BOTH {
            let (won, lost) = (points[side], points[side.opponent()]);
            self.roster.edit(row.players[side] as usize, |player| {
                player.results.give_back(won, lost);
                if let Some(stake) = &row.stake {
                    player.money.merge(stake.times(lost));
                    player.money.merge(-stake.times(won));
                }
                if let Some(day) = row.occasion.day {
                    let net = i64::from(lost) - i64::from(won);
                    player
                        .net_by_month
                        .merge(NetByMonth(vec![(Month::of(day), net)]));
                }
                if sheet.is_over() {
                    player.match_results -= 1;
                    player.matches_won -= u64::from(row.winner == Some(side));
                }
            });
        }
        self.roster.give_back(row.players, points);
    }
}

/// The place of the row's own sheet among those of its players. One with the same score comes first.
fn twin_of<'a>(row: &Match, sheets: impl Iterator<Item = &'a Match> + Clone) -> Option<usize> {
    let mut sheets = sheets
        .take(MAX_SHEETS_TRIED)
        .map(|sheet| sheet.seen_by(row.players[Side::White]));
    let is_twin = |sheet: &Match| row.occasion.is_same(sheet.occasion, agrees(row, sheet));
    let agreeing = sheets
        .clone()
        .position(|sheet| is_twin(&sheet) && agrees(row, &sheet));
    agreeing.or_else(|| sheets.position(|sheet| is_twin(&sheet)))
}

fn agrees(row: &Match, sheet: &Match) -> bool {
    let has_same_score = row.kind == MatchKind::Winner
        || scores_agree(row.score, sheet.score, sheet.occasion.length);
    sheet.is_over() && sheet.winner == row.winner && has_same_score
}
