//! Ratings by the Bradley–Terry model, on the Elo scale. They come of all results at once, so their order does not matter.
//!
//! Each player has a strength, and beats another with the chance of its own strength over the sum of both.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::num::NonZeroU32;
use std::rc::Rc;

use schemars::JsonSchema;
use serde::Serialize;

use super::matches::MatchKind;
use super::roster::{PlayerId, Roster};
use super::rows::{Figure, Rows};
use super::tally::Tally;

const MEAN_RATING: f64 = 1500.0;
/// On the Elo scale, 400 points are odds of ten to one.
const POINTS_A_LOG_UNIT: f64 = 400.0 / std::f64::consts::LN_10;
/// Everyone is taken to have drawn so many games with an average player. That keeps an unbeaten player finite.
const PRIOR_GAMES: f64 = 2.0;
/// The strengths have settled when none changes by more than this share.
const TOLERANCE: f64 = 1e-9;
/// A large archive gets fewer rounds, so that no more pairs than this are visited in all.
const MAX_VISITS: usize = 100_000_000;
const MAX_ROUNDS: usize = 10_000;

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Rating {
    pub name: String,
    pub rating: f64,
    /// One standard error, as if the opponents' ratings were known.
    pub error: f64,
    /// With the matches that have only a score, and without walkovers.
    pub games: u64,
    /// Counted from 1. Players of two groups have no opponent in common, however far removed, and cannot be compared.
    pub group: u64,
}

/// The games between two players, who are given by their places in a list. There may be millions, so its numbers are short.
struct Encounters {
    players: [u32; 2],
    games: f32,
    first_score: f32,
}

impl Encounters {
    fn players(&self) -> [usize; 2] {
        self.players.map(|place| place as usize)
    }

    fn games(&self) -> f64 {
        self.games.into()
    }
}

/// A [`Rating`] without its name.
#[derive(Clone, Copy)]
pub(super) struct RatingEstimate {
    pub rating: f64,
    error: f64,
    games: u32,
    group: NonZeroU32,
}

pub(crate) struct Ratings<'a> {
    /// Those of the named players who have met another, the highest first.
    pub rows: Rows<'a, Rating>,
    pub groups: u64,
    /// By the player's id.
    pub(super) estimates: Rc<Vec<Option<RatingEstimate>>>,
}

impl<'a> Ratings<'a> {
    pub(super) fn of(tally: &'a Tally) -> Self {
        let roster = &tally.roster;
        let (mut players, meetings) = meetings(roster);
        let groups = groups(players.len(), &meetings);
        let strengths = strengths(&meetings, &groups);
        let mut estimates = vec![None; roster.ids().len()];
        for (&id, estimate) in players
            .iter()
            .zip(on_elo_scale(&strengths, &groups, &meetings))
        {
            estimates[id] = Some(estimate);
        }
        players.sort_by_cached_key(|&id| {
            Reverse(estimates[id].map(|estimate| Figure(estimate.rating)))
        });
        number_groups_by_their_leaders(&players, &mut estimates);
        let estimates = Rc::new(estimates);
        let shared = estimates.clone();
        let row = move |id: PlayerId| {
            let estimate = shared[id].expect("only rated players have a row");
            Rating {
                name: roster.name(id).into(),
                rating: estimate.rating,
                error: estimate.error,
                games: estimate.games.into(),
                group: estimate.group.get().into(),
            }
        };
        Ratings {
            rows: Rows::new(players, row),
            groups: groups.iter().max().map_or(0, |&last| last as u64 + 1),
            estimates,
        }
    }
}

fn number_groups_by_their_leaders(ranked: &[PlayerId], estimates: &mut [Option<RatingEstimate>]) {
    let mut numbers = vec![None; ranked.len() + 1];
    let mut next = NonZeroU32::MIN;
    for &id in ranked {
        if let Some(estimate) = &mut estimates[id] {
            estimate.group = *numbers[estimate.group.get() as usize].get_or_insert(next);
            next = next.max(estimate.group.saturating_add(1));
        }
    }
}

/// The named players who have played each other, and their games. Sums of floats depend on their order, so both
/// lists go by the names, and not by the files.
fn meetings(roster: &Roster) -> (Vec<PlayerId>, Vec<Encounters>) {
    let is_named: Vec<bool> = roster
        .ids()
        .map(|id| !roster.outline(id).is_unnamed)
        .collect();
    let mut is_rated = vec![false; is_named.len()];
    let mut meetings = Vec::with_capacity(roster.pair_numbers().len());
    let listed = listed_matches(roster);
    for number in roster.pair_numbers() {
        let ([first, second], results) = roster.pair(number);
        let (matches, matches_won) = listed
            .get(&[first as u32, second as u32])
            .copied()
            .unwrap_or_default();
        let games = results.games - results.walkover_wins - results.walkover_losses + matches;
        if games == 0 || !is_named[first] || !is_named[second] {
            continue;
        }
        is_rated[first] = true;
        is_rated[second] = true;
        let draws = results.games - results.wins - results.losses;
        meetings.push(Encounters {
            players: [first as u32, second as u32],
            games: games as f32,
            first_score: (results.wins - results.walkover_wins) as f32
                + draws as f32 / 2.0
                + matches_won,
        });
    }
    let mut players = roster.sorted_by(Roster::key);
    players.retain(|&id| is_rated[id]);
    let mut places = vec![0; is_named.len()];
    for (place, &id) in players.iter().enumerate() {
        places[id] = place as u32;
    }
    for meeting in &mut meetings {
        meeting.players = meeting.players().map(|id| places[id]);
        if meeting.players[0] > meeting.players[1] {
            meeting.players.reverse();
            meeting.first_score = meeting.games - meeting.first_score;
        }
    }
    meetings.sort_unstable_by_key(|meeting| meeting.players);
    (players, meetings)
}

/// For each pair, its matches that have only a score, and how many of them the first player won. Each is one contest.
fn listed_matches(roster: &Roster) -> HashMap<[u32; 2], (u64, f32)> {
    let mut listed: HashMap<[u32; 2], (u64, f32)> = HashMap::new();
    for entry in roster
        .matches
        .iter()
        .filter(|entry| entry.kind == MatchKind::Score)
    {
        let (matches, won) = listed.entry(entry.pair()).or_default();
        *matches += 1;
        *won += match entry.winner {
            Some(winner) if entry.players[winner] == entry.pair()[0] => 1.0,
            Some(_) => 0.0,
            None => 0.5,
        };
    }
    listed
}

/// For each player, the number of its group from 0. Two are in one group if a chain of opponents joins them.
fn groups(players: usize, meetings: &[Encounters]) -> Vec<usize> {
    // Each player points at an earlier one of its group, and the earliest at itself.
    let mut earlier: Vec<usize> = (0..players).collect();
    for meeting in meetings {
        let [first, second] = meeting.players().map(|mut player| {
            while earlier[player] != player {
                earlier[player] = earlier[earlier[player]];
                player = earlier[player];
            }
            player
        });
        earlier[first.max(second)] = first.min(second);
    }
    let mut groups: Vec<usize> = Vec::with_capacity(players);
    let mut count = 0;
    for (player, &pointed_at) in earlier.iter().enumerate() {
        if pointed_at == player {
            groups.push(count);
            count += 1;
        } else {
            groups.push(groups[pointed_at]);
        }
    }
    groups
}

/// The likeliest strengths, by Zermelo's iteration. The average player has the strength 1.
fn strengths(meetings: &[Encounters], groups: &[usize]) -> Vec<f64> {
    let mut scores = vec![PRIOR_GAMES / 2.0; groups.len()];
    for meeting in meetings {
        let [first, second] = meeting.players();
        scores[first] += f64::from(meeting.first_score);
        scores[second] += f64::from(meeting.games - meeting.first_score);
    }
    let mut strengths = vec![1.0; groups.len()];
    for _ in 0..MAX_ROUNDS.min(MAX_VISITS / meetings.len().max(1)) {
        let mut weights: Vec<f64> = strengths
            .iter()
            .map(|strength| PRIOR_GAMES / (strength + 1.0))
            .collect();
        for meeting in meetings {
            let [first, second] = meeting.players();
            let weight = meeting.games() / (strengths[first] + strengths[second]);
            weights[first] += weight;
            weights[second] += weight;
        }
        let mut next = weights;
        for (strength, score) in next.iter_mut().zip(&scores) {
            *strength = score / *strength;
        }
        level_groups(&mut next, groups);
        let has_settled = next
            .iter()
            .zip(&strengths)
            .all(|(new, old)| (new / old - 1.0).abs() < TOLERANCE);
        strengths = next;
        if has_settled {
            break;
        }
    }
    strengths
}

/// Scales each group towards an even score against the average player. Only the weak prior says how strong a whole
/// group is, so without this that would take thousands of rounds to settle.
fn level_groups(strengths: &mut [f64], groups: &[usize]) {
    let count = groups.iter().max().map_or(0, |last| last + 1);
    let mut won = vec![0.0; count];
    let mut lost = vec![0.0; count];
    for (strength, &group) in strengths.iter().zip(groups) {
        won[group] += strength / (strength + 1.0);
        lost[group] += 1.0 / (strength + 1.0);
    }
    for (strength, &group) in strengths.iter_mut().zip(groups) {
        *strength *= lost[group] / won[group];
    }
}

fn on_elo_scale(
    strengths: &[f64],
    groups: &[usize],
    meetings: &[Encounters],
) -> impl Iterator<Item = RatingEstimate> {
    let variance = |own: f64, other: f64| own * other / ((own + other) * (own + other));
    let mut information: Vec<f64> = strengths
        .iter()
        .map(|&strength| PRIOR_GAMES * variance(strength, 1.0))
        .collect();
    let mut games = vec![0; strengths.len()];
    for meeting in meetings {
        let [first, second] = meeting.players();
        for player in [first, second] {
            information[player] += meeting.games() * variance(strengths[first], strengths[second]);
            games[player] += meeting.games as u32;
        }
    }
    let mean = strengths
        .iter()
        .map(|&strength| libm::log(strength))
        .sum::<f64>()
        / strengths.len() as f64;
    let rating = move |player: usize| RatingEstimate {
        rating: MEAN_RATING + POINTS_A_LOG_UNIT * (libm::log(strengths[player]) - mean),
        error: POINTS_A_LOG_UNIT / information[player].sqrt(),
        games: games[player],
        group: NonZeroU32::MIN.saturating_add(groups[player] as u32),
    };
    (0..strengths.len()).map(rating)
}
