//! Corrects the results of a page in ways that need all of them to be seen together.

use rustc_hash::{FxHashMap, FxHashSet};

use super::entry::ProtocolEntry;
use super::said::{SaidResult, sum};
use crate::record::name_key;
use crate::rules::{BySide, Side};

/// At least this many scores are needed to conclude anything about how the protocol writes them.
const MIN_SCORES: usize = 3;

pub(super) fn reconcile(entries: &mut Vec<ProtocolEntry>) {
    drop_repeated_cross_table(entries);
    tell_matches_from_games(entries);
    drop_refuted_lengths(entries);
}

/// A cross-table beside a list of the same results only repeats them.
fn drop_repeated_cross_table(entries: &mut Vec<ProtocolEntry>) {
    let pair = |entry: &ProtocolEntry| {
        let mut keys = entry.pairing.names.0.each_ref().map(|name| name_key(name));
        keys.sort();
        keys
    };
    let listed: FxHashSet<[String; 2]> = entries
        .iter()
        .filter(|entry| !entry.is_of_cross_table)
        .map(pair)
        .collect();
    let crossed = || entries.iter().filter(|entry| entry.is_of_cross_table);
    if 2 * crossed()
        .filter(|entry| listed.contains(&pair(entry)))
        .count()
        > crossed().count()
    {
        entries.retain(|entry| !entry.is_of_cross_table);
    }
}

/// Marks the scores that are of matches: among scores such as `7:3`, an `8:0` is a match too. If every score is `1:0`
/// although the matches are longer than one point, the scores only say who won, and become plain wins.
fn tell_matches_from_games(entries: &mut [ProtocolEntry]) {
    let scores = || {
        entries
            .iter()
            .flat_map(|entry| entry.pairing.scores().iter().copied())
    };
    let winning_points = |score: BySide<u32>| score[Side::White].max(score[Side::Black]);
    let of_matches = scores().filter(|&score| !score.0.contains(&0) && score.leader().is_some());
    let shortest = of_matches.map(winning_points).min();
    let are_all_wins =
        scores().count() >= MIN_SCORES && scores().all(|score| winning_points(score) == 1);
    for entry in entries {
        let own = entry.pairing.scores();
        entry.is_among_matches = shortest
            .is_some_and(|shortest| own.iter().all(|&score| winning_points(score) >= shortest));
        if let &[score] = own
            && let Some(winner) = score
                .leader()
                .filter(|_| are_all_wins && entry.length > Some(1))
        {
            entry.pairing.verdict = Some(SaidResult::Win(winner, None));
        }
    }
}

/// Drops a match length that most of its scores contradict. Either it was misread, or the scores are of single games.
fn drop_refuted_lengths(entries: &mut [ProtocolEntry]) {
    // For each length, the scores that contradict it and those that bear it out.
    let mut counts: FxHashMap<u32, [usize; 2]> = FxHashMap::default();
    for entry in entries
        .iter()
        .filter(|entry| !entry.pairing.scores().is_empty())
    {
        if let Some(length) = entry.length {
            let winners = sum(entry.pairing.scores())
                .0
                .into_iter()
                .filter(|&points| points >= length);
            counts.entry(length).or_default()[usize::from(winners.count() == 1)] += 1;
        }
    }
    let is_refuted = |length: &mut u32| {
        counts
            .get(length)
            .is_some_and(|&[against, with]| against >= MIN_SCORES && against > with)
    };
    for entry in entries {
        entry.length.take_if(is_refuted);
    }
}
