//! One player's page: what must be counted for it beside the club's tally, and its figures.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::calendar::Month;
use super::counting::CountingRules;
use super::matches::{MatchKind, points_won};
use super::merge::Merge;
use super::pairs::Pair;
use super::ratings::Ratings;
use super::roster::PlayerId;
use super::tally::Tally;
use crate::record::{Key, date, nearest_name};
use crate::replay::Game;
use crate::rules::{ResultKind, Side};

const LAST_GAMES: usize = 10;
/// Each month's rating is a fit over the whole club, so only the latest are given.
const MONTHS_RATED: usize = 24;

/// A game, or a match that has only a score.
#[derive(Clone)]
pub(crate) struct LastGame {
    pub day: Option<Date>,
    pub opponent: String,
    /// The player's own points first.
    pub points: [u32; 2],
    /// `None` for a match.
    pub kind: Option<ResultKind>,
}

#[derive(Default)]
pub(crate) struct FocusTally {
    /// The whole club's dated games.
    months: BTreeMap<Month, Tally>,
    last_games: Vec<LastGame>,
}

pub(crate) struct MonthRating {
    /// Such as `2026-03`.
    pub month: String,
    pub rating: f64,
    /// Among the players who have a rating by then.
    pub rank: u64,
}

/// The results against one opponent.
pub(crate) struct Against {
    pub games: Pair,
    /// Won and lost.
    pub matches: [u64; 2],
}

pub(crate) struct PlayerPage {
    /// As it was first written.
    pub name: String,
    pub by_month: Vec<MonthRating>,
    /// Those who were met most often first.
    pub opponents: Vec<Against>,
    /// The latest first.
    pub last_games: Vec<LastGame>,
}

impl FocusTally {
    /// `key` is that of the player's name.
    pub fn add(&mut self, game: &Game, counting: CountingRules, key: &str) {
        let day = game.tag(Key::Date).and_then(|text| date(text).ok());
        if let Some(day) = day {
            self.months
                .entry(Month::of(day))
                .or_default()
                .add(game, counting);
        }
        let is_own = |&side: &Side| {
            game.player(side)
                .is_some_and(|name| counting.naming.key(name) == key)
        };
        let Some(side) = Side::BOTH
            .into_iter()
            .find(is_own)
            .filter(|_| !game.record.setup.is_bye)
        else {
            return;
        };
        let (score, kind) = match (counting.match_result(game), counting.result(game)) {
            (Some(score), _) => (score, None),
            (None, Some(result)) => (points_won(result), Some(result.kind)),
            (None, None) => return,
        };
        let opponent = game
            .player(side.opponent())
            .unwrap_or(counting.side_names[side.opponent()]);
        self.add_games(vec![LastGame {
            day,
            opponent: opponent.into(),
            points: [score[side], score[side.opponent()]],
            kind,
        }]);
    }

    fn add_games(&mut self, later: Vec<LastGame>) {
        self.last_games.extend(later);
        self.last_games.sort_by_key(|game| game.day);
        self.last_games
            .drain(..self.last_games.len().saturating_sub(LAST_GAMES));
    }

    /// Adds the tally of the games that follow these.
    pub fn absorb(&mut self, later: FocusTally) {
        Merge::merge(&mut self.months, later.months);
        self.add_games(later.last_games);
    }

    /// The page of the player with this key, or else the most similar name, which is empty if the games name nobody.
    pub fn page(mut self, club: &Tally, key: &str) -> Result<PlayerPage, String> {
        let roster = &club.roster;
        let Some(id) = roster.id(key) else {
            let named = roster.ids().filter(|&id| !roster.outline(id).is_unnamed);
            let known = named.map(|id| (roster.key(id), roster.name(id)));
            return Err(nearest_name(key, known).into());
        };
        self.last_games.reverse();
        Ok(PlayerPage {
            name: roster.name(id).into(),
            by_month: ratings_by_month(self.months, key),
            opponents: opponents(club, id),
            last_games: self.last_games,
        })
    }
}

/// The rating at the end of each month, from all the club's games up to then.
fn ratings_by_month(months: BTreeMap<Month, Tally>, key: &str) -> Vec<MonthRating> {
    let first_rated = months.len().saturating_sub(MONTHS_RATED);
    let mut so_far = Tally::default();
    let mut rows = Vec::new();
    for (index, (month, tally)) in months.into_iter().enumerate() {
        so_far.absorb(tally);
        let Some(id) = so_far.roster.id(key).filter(|_| index >= first_rated) else {
            continue;
        };
        let mut joined = so_far.clone();
        joined.join_twins();
        let estimates = Ratings::of(&joined).estimates;
        if let Some(own) = estimates[id] {
            let higher = estimates
                .iter()
                .flatten()
                .filter(|other| other.rating.round() > own.rating.round());
            rows.push(MonthRating {
                month: month.to_string(),
                rating: own.rating,
                rank: higher.count() as u64 + 1,
            });
        }
    }
    rows
}

fn opponents(club: &Tally, id: PlayerId) -> Vec<Against> {
    let roster = &club.roster;
    let mut matches: BTreeMap<PlayerId, [u64; 2]> = BTreeMap::new();
    let own_matches = roster
        .matches
        .iter()
        .filter(|entry| entry.pair().contains(&(id as u32)));
    for entry in
        own_matches.filter(|entry| !matches!(entry.kind, MatchKind::Bye | MatchKind::Games))
    {
        let own = entry.seen_by(id as u32);
        if let Some(winner) = own.winner {
            matches
                .entry(own.players[Side::Black] as usize)
                .or_default()[winner as usize] += 1;
        }
    }
    let mut all = Vec::new();
    for number in roster.pair_numbers() {
        let (opponent, results) = match roster.pair(number) {
            ([first, second], results) if first == id => (second, results.clone()),
            ([first, second], results) if second == id => (first, results.of_opponent()),
            _ => continue,
        };
        all.push(Against {
            games: Pair::new(roster.name(id), roster.name(opponent), &results),
            matches: matches.get(&opponent).copied().unwrap_or_default(),
        });
    }
    all.sort_by_cached_key(|against| {
        let met = against.games.games + against.matches[0] + against.matches[1];
        (std::cmp::Reverse(met), against.games.opponent.clone())
    });
    all
}
