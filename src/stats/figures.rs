//! The figures of a report, worked out from a tally. Every format shows these, and JSON shows them as they are.

use std::cmp::Reverse;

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
use super::tally::Tally;
use super::trend::{CommonEvent, Period, TrendRow};
use super::violations::Violations;

pub(crate) struct Figures<'a> {
    pub overview: Overview,
    pub mars: Mars<'a>,
    /// The most net points first.
    pub players: Rows<'a, PlayerFigures>,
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

impl Tally {
    /// `mars_only` says that a filter picked the games by their result.
    pub fn figures(&self, mars_only: bool) -> Figures<'_> {
        let ranked = self.ranked_players();
        let ratings = Ratings::of(self);
        let players = PlayerFigures::all(self, &ranked, &ratings);
        let head_to_head = Pair::all(self);
        Figures {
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
