//! The figures of a report, worked out from a tally. Every format shows these, and JSON shows them as they are.

use std::cmp::Reverse;

use super::dice::DiceFigures;
use super::left_out::LeftOut;
use super::mars::Mars;
use super::openings::Opening;
use super::overview::Overview;
use super::pairs::Pair;
use super::players::PlayerFigures;
use super::tally::{Player, Tally};
use super::violations::Violations;

pub(crate) struct Figures {
    pub overview: Overview,
    pub mars: Mars,
    /// The most net points first.
    pub players: Vec<PlayerFigures>,
    pub head_to_head: Vec<Pair>,
    pub dice: DiceFigures,
    pub openings: Vec<Opening>,
    pub violations: Violations,
    pub left_out: Vec<LeftOut>,
}

impl Tally {
    /// `mars_only` says that a filter picked the games by their result.
    pub fn figures(self, mars_only: bool) -> Figures {
        let ranked = self.ranked_players();
        let players = ranked
            .iter()
            .filter(|player| player.results.games > 0 || player.match_results > 0)
            .map(|player| PlayerFigures::of(player, &self))
            .collect();
        Figures {
            overview: Overview::of(&self),
            mars: Mars::of(&self, &ranked),
            players,
            head_to_head: Pair::all(&self),
            dice: DiceFigures::of(&self, mars_only),
            openings: Opening::all(&self),
            violations: Violations::of(&self, &ranked),
            left_out: self.left_out,
        }
    }

    /// The players by net points, then by wins, then by name.
    fn ranked_players(&self) -> Vec<&Player> {
        let mut players: Vec<&Player> = self.players.values().collect();
        players.sort_by_key(|player| {
            let results = &player.results;
            (
                Reverse(results.net_points()),
                Reverse(results.wins),
                &player.name,
            )
        });
        players
    }
}
