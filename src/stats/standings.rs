//! The standings by matches, and the rounds or the bracket behind them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::Serialize;

use super::knock_out::{self, LastRound};
use super::matches::{Match, MatchKind};
use super::roster::Roster;
use crate::record::Round;
use crate::rules::Side;

/// What parts players who have won equally many matches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tiebreak {
    Buchholz,
    MedianBuchholz,
    Berger,
    /// The matches between them, if just two are level.
    Direct,
    NetPoints,
}

impl Tiebreak {
    pub const DEFAULT_ORDER: [Tiebreak; 3] =
        [Tiebreak::Buchholz, Tiebreak::Direct, Tiebreak::NetPoints];
    pub const ALL: [Tiebreak; 5] = [
        Tiebreak::Buchholz,
        Tiebreak::MedianBuchholz,
        Tiebreak::Berger,
        Tiebreak::Direct,
        Tiebreak::NetPoints,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Tiebreak::Buchholz => "buchholz",
            Tiebreak::MedianBuchholz => "median-buchholz",
            Tiebreak::Berger => "berger",
            Tiebreak::Direct => "direct",
            Tiebreak::NetPoints => "net-points",
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub(crate) struct MatchFigures {
    pub name: String,
    /// By matches won and the tiebreaks, or in a knock-out by the round reached. Equal players share one.
    pub place: u64,
    /// With byes and walkovers, which count as won.
    pub played: u64,
    pub won: u64,
    pub lost: u64,
    pub byes: u64,
    /// The sum of the matches won by each opponent.
    pub buchholz: u64,
    pub points_won: u64,
    pub points_lost: u64,
    /// Buchholz without the best opponent and the worst, if there were three or more.
    pub median_buchholz: u64,
    /// The sum of the matches won by each opponent who was beaten.
    pub berger: u64,
}

/// One match as one of its players saw it.
#[derive(Clone, Copy)]
pub(crate) struct Meeting {
    /// The opponent's row in the standings, or `None` for a bye.
    pub opponent: Option<usize>,
    /// `None` for a draw.
    pub is_won: Option<bool>,
    /// The player's own points first. A walkover has none.
    pub score: Option<[u32; 2]>,
}

#[derive(Default)]
pub(crate) struct Standings {
    pub rows: Vec<MatchFigures>,
    pub tiebreaks: Vec<Tiebreak>,
    /// For each numbered round, the match of the player in each row. It is empty if anyone has two in a round.
    pub rounds: BTreeMap<Round, HashMap<usize, Meeting>>,
    /// For each round of the knock-out, its matches with the row of the player who saw each.
    pub bracket: BTreeMap<Round, Vec<(usize, Meeting)>>,
    /// Some players did not get into a knock-out, so the tiebreaks place them.
    pub uses_tiebreaks: bool,
    /// Some of its matches were played to a length or have a match's score, and not all are single games.
    pub has_true_matches: bool,
}

/// A player's figures, and matches with the player as White.
#[derive(Default)]
struct Entrant {
    figures: MatchFigures,
    matches: Vec<Match>,
    reach: Option<LastRound>,
}

type Entrants = BTreeMap<u32, Entrant>;

impl Standings {
    pub(super) fn of(roster: &Roster, tiebreaks: &[Tiebreak]) -> Standings {
        let matches: Vec<&Match> = roster
            .matches
            .iter()
            .filter(|entry| entry.is_over())
            .collect();
        let has_true_matches = matches
            .iter()
            .any(|entry| entry.kind == MatchKind::Score || entry.occasion.length.is_some());
        // A walkover among single games makes no tournament.
        if !has_true_matches && matches.iter().all(|entry| entry.occasion.round.is_none()) {
            return Standings::default();
        }
        let mut entrants = entrants(&matches, roster);
        add_opponents_wins(&mut entrants);
        let stages = knock_out::rounds(&matches);
        for (player, reach) in knock_out::reaches(&matches, &stages) {
            entrants.entry(player).or_default().reach = Some(reach);
        }
        let mut standings = Standings {
            tiebreaks: tiebreaks.to_vec(),
            uses_tiebreaks: entrants.values().any(|entrant| entrant.reach.is_none()),
            has_true_matches,
            ..Standings::default()
        };
        let mut row_of = HashMap::new();
        for mut level in levels(&entrants, tiebreaks) {
            let place = standings.rows.len() as u64 + 1;
            level.sort_by_key(|player| &entrants[player].figures.name);
            for player in level {
                row_of.insert(player, standings.rows.len());
                let figures = entrants[&player].figures.clone();
                standings.rows.push(MatchFigures { place, ..figures });
            }
        }
        standings.add_rounds(&matches, &stages, &row_of);
        standings
    }

    fn add_rounds(
        &mut self,
        matches: &[&Match],
        stages: &HashMap<usize, Round>,
        row_of: &HashMap<u32, usize>,
    ) {
        let seen = |entry: &Match, side: Side| {
            let has_score = matches!(
                entry.kind,
                MatchKind::Score | MatchKind::Sheet | MatchKind::Games
            );
            let meeting = Meeting {
                opponent: (entry.kind != MatchKind::Bye)
                    .then(|| row_of[&entry.players[side.opponent()]]),
                is_won: entry.winner.map(|winner| winner == side),
                score: has_score.then(|| [entry.score[side], entry.score[side.opponent()]]),
            };
            (row_of[&entry.players[side]], meeting)
        };
        let mut has_two_in_a_round = false;
        for (index, entry) in matches.iter().enumerate() {
            if let Some(&stage) = stages.get(&index) {
                self.bracket
                    .entry(stage)
                    .or_default()
                    .push(seen(entry, Side::White));
            } else if let Some(round @ Round::Numbered(_)) = entry.occasion.round {
                for &side in entry.sides() {
                    let (row, meeting) = seen(entry, side);
                    has_two_in_a_round |= self
                        .rounds
                        .entry(round)
                        .or_default()
                        .insert(row, meeting)
                        .is_some();
                }
            }
        }
        if has_two_in_a_round {
            self.rounds.clear();
        }
        self.order_bracket();
    }

    /// Puts each match beside the one whose winner its own winner meets next.
    fn order_bracket(&mut self) {
        let mut next: HashMap<usize, usize> = HashMap::new();
        for (_, matches) in self
            .bracket
            .iter_mut()
            .rev()
            .filter(|(round, _)| **round != Round::ThirdPlace)
        {
            let players = |&(row, meeting): &(usize, Meeting)| {
                [Some(row), meeting.opponent].into_iter().flatten()
            };
            matches.sort_by_key(|pair| {
                players(pair)
                    .filter_map(|row| next.get(&row).copied())
                    .min()
                    .unwrap_or(usize::MAX)
            });
            next = matches.iter().flat_map(players).zip(0..).collect();
        }
    }
}

fn entrants(matches: &[&Match], roster: &Roster) -> Entrants {
    let mut entrants = Entrants::new();
    for entry in matches {
        for &side in entry.sides() {
            let player = entry.players[side];
            let own = entry.seen_by(player);
            let entrant = entrants.entry(player).or_default();
            let figures = &mut entrant.figures;
            if figures.played == 0 {
                figures.name = roster.name(player as usize).into();
            }
            figures.played += 1;
            figures.won += u64::from(own.winner == Some(Side::White));
            figures.lost += u64::from(own.winner == Some(Side::Black));
            figures.points_won += u64::from(own.score[Side::White]);
            figures.points_lost += u64::from(own.score[Side::Black]);
            if own.kind == MatchKind::Bye {
                figures.byes += 1;
            } else {
                entrant.matches.push(own);
            }
        }
    }
    entrants
}

fn add_opponents_wins(entrants: &mut Entrants) {
    let wins: HashMap<u32, u64> = entrants
        .iter()
        .map(|(&player, entrant)| (player, entrant.figures.won))
        .collect();
    for Entrant {
        figures, matches, ..
    } in entrants.values_mut()
    {
        let of_opponent = |own: &Match| wins[&own.players[Side::Black]];
        let mut all: Vec<u64> = matches.iter().map(of_opponent).collect();
        all.sort_unstable();
        figures.buchholz = all.iter().sum();
        figures.median_buchholz = match &all[..] {
            [_, middle @ .., _] if !middle.is_empty() => middle.iter().sum(),
            _ => figures.buchholz,
        };
        let won = matches.iter().filter(|own| own.winner == Some(Side::White));
        figures.berger = won.map(of_opponent).sum();
    }
}

/// The players in groups that share a place, the best first.
fn levels(entrants: &Entrants, tiebreaks: &[Tiebreak]) -> Vec<Vec<u32>> {
    let everyone: Vec<u32> = entrants.keys().copied().collect();
    let mut levels = Vec::new();
    for reached in parted(&everyone, |player| entrants[&player].reach) {
        if entrants[&reached[0]].reach.is_some() {
            levels.push(reached);
            continue;
        }
        let mut groups = parted(&reached, |player| entrants[&player].figures.won);
        for &tiebreak in tiebreaks {
            let part =
                |level: &Vec<u32>| parted(level, |player| entrants[&player].merit(tiebreak, level));
            groups = groups.iter().flat_map(part).collect();
        }
        levels.extend(groups);
    }
    levels
}

/// The players in groups with equal keys, the greatest key first.
fn parted<K: Ord>(players: &[u32], key: impl Fn(u32) -> K) -> Vec<Vec<u32>> {
    let mut groups: BTreeMap<Reverse<K>, Vec<u32>> = BTreeMap::new();
    for &player in players {
        groups.entry(Reverse(key(player))).or_default().push(player);
    }
    groups.into_values().collect()
}

impl Entrant {
    /// The higher, the better among the players of `level`.
    fn merit(&self, tiebreak: Tiebreak, level: &[u32]) -> i64 {
        let figures = &self.figures;
        match tiebreak {
            Tiebreak::Buchholz => figures.buchholz as i64,
            Tiebreak::MedianBuchholz => figures.median_buchholz as i64,
            Tiebreak::Berger => figures.berger as i64,
            Tiebreak::NetPoints => figures.points_won as i64 - figures.points_lost as i64,
            Tiebreak::Direct if level.len() == 2 => {
                let between = self
                    .matches
                    .iter()
                    .filter(|own| level.contains(&own.players[Side::Black]));
                between
                    .filter(|own| own.winner == Some(Side::White))
                    .count() as i64
            }
            Tiebreak::Direct => 0,
        }
    }
}
