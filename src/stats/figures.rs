//! The figures of a report, worked out from a tally. Every format shows these, and JSON shows them as they are.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::calendar::{CommonEvent, Period};
use super::cross_table::CrossTable;
use super::dice::DiceFigures;
use super::left_out::LeftOut;
use super::mars::Mars;
use super::namesakes::namesakes;
use super::openings::Opening;
use super::overview::Overview;
use super::pairs::Pair;
use super::players::PlayerFigures;
use super::ratings::Ratings;
use super::records::SeasonRecord;
use super::roster::PlayerId;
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
        let ranked = self.ranked_players();
        let ratings = Ratings::of(self);
        let players = PlayerFigures::all(self, &ranked, &ratings);
        let head_to_head = Pair::all(self);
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
            cross_table: CrossTable::of(&players, &head_to_head),
            players,
            head_to_head,
            ratings,
            trend: TrendRow::all(self, &ranked),
            records: SeasonRecord::all(self, &ranked),
            namesakes: namesakes(self),
            dice: DiceFigures::of(self, mars_only),
            openings: Opening::all(self),
            violations: Violations::of(self, &ranked),
            left_out: self.left_out.clone(),
            period: self.period,
            event: self.event.clone(),
            unreadable_stake: self.unreadable_stake.clone(),
        }
    }

    /// The players by net points, then by wins, then by name.
    fn ranked_players(&self) -> Vec<PlayerId> {
        let mut players: Vec<PlayerId> = self.roster.ids().collect();
        players.sort_by_cached_key(|&id| {
            let player = self.roster.player(id);
            (
                Reverse(player.results.net_points()),
                Reverse(player.results.wins),
                self.roster.name(id),
                player.is_unnamed,
            )
        });
        players
    }
}
