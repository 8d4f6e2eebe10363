//! The figures of a report, worked out from a tally. Every format shows these, and JSON shows them as they are.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::calendar::{CommonEvent, Period};
use super::dice::DiceFigures;
use super::left_out::LeftOut;
use super::mars::Mars;
use super::namesakes::namesakes;
use super::openings::Opening;
use super::overview::Overview;
use super::pairs::{CrossTable, Pair};
use super::players::PlayerFigures;
use super::ratings::Ratings;
use super::records::SeasonRecord;
use super::roster::{PlayerId, Roster};
use super::rows::Rows;
use super::standings::{Standings, Tiebreak};
use super::tally::Tally;
use super::trend::TrendRow;
use super::violations::Violations;

pub(crate) struct Figures<'a> {
    pub overview: Overview,
    pub mars: Mars<'a>,
    /// The most net points first.
    pub players: Rows<'a, PlayerFigures>,
    /// The same without the sides that have no name, unless there are no others.
    pub placed: Rows<'a, PlayerFigures>,
    pub standings: Standings,
    /// All that is counted belongs to matches, so those give the places.
    pub is_all_matches: bool,
    /// The counted games that have moves.
    pub played: u64,
    pub head_to_head: Rows<'a, Pair>,
    pub dice: DiceFigures<'a>,
    pub openings: Vec<Opening>,
    pub violations: Violations<'a>,
    pub left_out: Vec<LeftOut>,
    pub cross_table: CrossTable,
    pub ratings: Ratings<'a>,
    pub trend: Vec<TrendRow>,
    pub records: Vec<SeasonRecord>,
    pub period: Period,
    pub event: CommonEvent,
    /// Pairs of names that may be one person's.
    pub namesakes: Vec<[String; 2]>,
    /// The first stake that has no clear meaning, or nothing.
    pub unreadable_stake: String,
}

impl Figures<'_> {
    /// The ratings of those of these players who have one.
    pub fn ratings_by_name<'n>(
        &self,
        names: impl Iterator<Item = &'n str>,
    ) -> HashMap<String, f64> {
        let names: HashSet<&str> = names.collect();
        if names.is_empty() {
            return HashMap::new();
        }
        let rated = self
            .ratings
            .rows
            .iter()
            .filter(|row| names.contains(row.name.as_str()));
        rated.map(|row| (row.name, row.rating)).collect()
    }
}

impl Tally {
    /// `mars_only` says that a filter picked the games by their result.
    pub fn figures(&self, mars_only: bool, tiebreaks: &[Tiebreak]) -> Figures<'_> {
        let by_name = self.players_by_name();
        let ranked = self.ranked_players(&by_name);
        let ratings = Ratings::of(self);
        let [players, placed] = PlayerFigures::all(self, &ranked, &ratings);
        let head_to_head = Pair::all(self, &by_name);
        let standings = Standings::of(&self.roster, tiebreaks);
        // Single games in rounds are placed by their points, unless a knock-out has a champion.
        let are_matches =
            !standings.bracket.is_empty() || (standings.has_true_matches && self.round_games == 0);
        Figures {
            is_all_matches: are_matches && self.lone_games == 0,
            standings,
            played: self.played,
            overview: Overview::of(self),
            mars: Mars::of(self, &ranked),
            cross_table: CrossTable::of(&placed, &head_to_head),
            players,
            placed,
            head_to_head,
            ratings,
            trend: TrendRow::all(self, &ranked),
            records: SeasonRecord::all(self, &ranked),
            namesakes: namesakes(self),
            dice: DiceFigures::of(self, &by_name, mars_only),
            openings: Opening::all(self),
            violations: Violations::of(self, &ranked),
            left_out: self.left_out.clone(),
            period: self.period,
            event: self.event.clone(),
            unreadable_stake: self.unreadable_stake.clone(),
        }
    }

    /// A named player comes before the sides with no name that are called the same.
    fn players_by_name(&self) -> Vec<PlayerId> {
        let roster = &self.roster;
        let mut players = roster.sorted_by(Roster::name);
        for place in 1..players.len() {
            let [first, second] = [players[place - 1], players[place]];
            if roster.outline(first).is_unnamed && roster.name(first) == roster.name(second) {
                players.swap(place - 1, place);
            }
        }
        players
    }

    /// The players by net points, then by wins, then by name.
    fn ranked_players(&self, by_name: &[PlayerId]) -> Vec<PlayerId> {
        let mut players = by_name.to_vec();
        players.sort_by_cached_key(|&id| {
            let player = self.roster.outline(id);
            (Reverse(player.net_points), Reverse(player.wins))
        });
        players
    }
}
