//! Finds the knock-out among a tournament's matches: all of them, or the play-off after groups or a Swiss.

use std::collections::HashMap;

use super::matches::{Match, MatchKind};
use crate::record::Round;

/// The last round that a player was in, and whether the player won it.
pub(super) type LastRound = (Round, bool);

/// Each match of the knock-out with its round, by its place in `matches`. It is empty if there is no knock-out.
pub(super) fn rounds(matches: &[&Match]) -> HashMap<usize, Round> {
    let named: HashMap<usize, Round> = (0..matches.len())
        .filter_map(|index| Some((index, matches[index].occasion.round?)))
        .filter(|(_, round)| !matches!(round, Round::Numbered(_)))
        .collect();
    if let Some(all) = by_losses(matches) {
        return all;
    }
    // A season of several cups has several finals, and no one champion.
    let mut pairs: HashMap<(Round, u32), [u32; 2]> = HashMap::new();
    let mut finalists = None;
    for (&index, &round) in &named {
        let pair = matches[index].pair();
        let has_other_opponent = pair
            .iter()
            .any(|&player| *pairs.entry((round, player)).or_insert(pair) != pair);
        if has_other_opponent || (round == Round::Final && *finalists.get_or_insert(pair) != pair) {
            return HashMap::new();
        }
    }
    named
}

/// The rounds of all the matches, if nobody plays on after a loss except for third place and one player is left.
fn by_losses(matches: &[&Match]) -> Option<HashMap<usize, Round>> {
    let mut order: Vec<usize> = (0..matches.len()).collect();
    if matches.iter().all(|entry| entry.occasion.round.is_some()) {
        order.sort_by_key(|&index| matches[index].occasion.round);
    }
    // Going backwards, a match is played a stage before its winner's next.
    let mut next_stage: HashMap<u32, u16> = HashMap::new();
    let mut rounds = HashMap::new();
    let third_place = third_place(matches, &order);
    for &index in order
        .iter()
        .rev()
        .filter(|&&index| Some(index) != third_place)
    {
        let entry = matches[index];
        let winner = entry.winner?;
        let [won, lost] = [winner, winner.opponent()].map(|side| entry.players[side]);
        let pairs = match next_stage.get(&won) {
            Some(pairs) => pairs.checked_mul(2)?,
            None if next_stage.is_empty() => 1,
            None => return None,
        };
        if entry.kind != MatchKind::Bye && next_stage.insert(lost, pairs).is_some() {
            return None;
        }
        next_stage.insert(won, pairs);
        let stated = entry
            .occasion
            .round
            .filter(|round| !matches!(round, Round::Numbered(_)));
        rounds.insert(index, stated.unwrap_or(Round::of_pairs(pairs)));
    }
    rounds.extend(third_place.map(|index| (index, Round::ThirdPlace)));
    // One match is no tournament.
    (rounds.len() > 1).then_some(rounds)
}

/// The match that is called so, or else one of the last two that has no round and two players who have lost.
fn third_place(matches: &[&Match], order: &[usize]) -> Option<usize> {
    let has_lost_before = |player: u32, place: usize| {
        order[..place]
            .iter()
            .map(|&index| matches[index])
            .any(|earlier| {
                earlier.kind != MatchKind::Bye
                    && earlier
                        .winner
                        .is_some_and(|winner| earlier.players[winner.opponent()] == player)
            })
    };
    let is_between_losers = |&place: &usize| {
        let entry = matches[order[place]];
        entry.occasion.round.is_none()
            && entry
                .pair()
                .into_iter()
                .all(|player| has_lost_before(player, place))
    };
    let named = matches
        .iter()
        .position(|entry| entry.occasion.round == Some(Round::ThirdPlace));
    named.or_else(|| {
        (0..order.len())
            .rev()
            .take(2)
            .find(is_between_losers)
            .map(|place| order[place])
    })
}

/// How far each player of the knock-out got. Where two met several times in a round, it goes to the one who won more.
pub(super) fn reaches(
    matches: &[&Match],
    rounds: &HashMap<usize, Round>,
) -> HashMap<u32, LastRound> {
    let mut leads: HashMap<(u32, Round), i64> = HashMap::new();
    for (&index, &round) in rounds {
        let entry = matches[index];
        for &side in entry.sides() {
            let lead = entry
                .winner
                .map_or(0, |winner| if winner == side { 1 } else { -1 });
            *leads.entry((entry.players[side], round)).or_default() += lead;
        }
    }
    let mut reaches: HashMap<u32, LastRound> = HashMap::new();
    for ((player, round), lead) in leads {
        let reach = match round {
            // The next round may not have been played yet.
            Round::Stage(pairs) if lead > 0 => (Round::of_pairs(pairs.0 / 2), false),
            _ => (round, lead > 0),
        };
        let furthest = reaches.entry(player).or_insert(reach);
        *furthest = reach.max(*furthest);
    }
    reaches
}
