//! Each player's results.

use schemars::JsonSchema;
use serde::Serialize;

use super::counts::Player;
use super::ratings::Ratings;
use super::roster::PlayerId;
use super::rows::Rows;
use super::tally::Tally;

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct PlayerFigures {
    pub name: String,
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub mars_wins: u64,
    pub mars_losses: u64,
    pub points_won: u64,
    pub points_lost: u64,
    /// Points won less points lost.
    pub net_points: i64,
    /// Net points a game, without those of match results.
    pub points_per_game: Option<f64>,
    pub matches_won: u64,
    pub walkover_wins: u64,
    /// Net points times the stake, game by game.
    pub money: Option<f64>,
    pub turns: u64,
    pub doubles: u64,
    pub passes: u64,
    /// The pips of the dice that could not be played.
    pub pips_lost: u64,
    /// Its games that have only a result, and so were not checked.
    pub reported: u64,
    /// Its matches that have only a score. They give points, and no games.
    pub match_results: u64,
    /// By net points, then by wins. Equal players share one. The sides with no name have none beside named players.
    pub place: Option<u64>,
    pub rating: Option<f64>,
}

impl PlayerFigures {
    /// The standings: the players of `ranked` who have a result, and those of them who have a place.
    pub(super) fn all<'a>(
        tally: &'a Tally,
        ranked: &[PlayerId],
        ratings: &Ratings,
    ) -> [Rows<'a, PlayerFigures>; 2] {
        let roster = &tally.roster;
        let has_names = ranked
            .iter()
            .map(|&id| roster.outline(id))
            .any(|player| player.has_results && !player.is_unnamed);
        let mut listed = Vec::new();
        let mut places = vec![None; ranked.len()];
        let mut placed: u32 = 0;
        let mut place = 0;
        let mut figures_above = None;
        for &id in ranked {
            let player = roster.outline(id);
            if !player.has_results {
                continue;
            }
            listed.push(id);
            if has_names && player.is_unnamed {
                continue;
            }
            placed += 1;
            let figures = Some((player.net_points, player.wins));
            if figures != figures_above {
                place = placed;
            }
            figures_above = figures;
            places[id] = Some(place);
        }
        let estimates = ratings.estimates.clone();
        let with_place = listed
            .iter()
            .copied()
            .filter(|&id| places[id].is_some())
            .collect();
        let all = Rows::new(listed, move |id| PlayerFigures {
            place: places[id].map(u64::from),
            rating: estimates[id].map(|estimate| estimate.rating),
            ..PlayerFigures::of(&roster.player(id), tally)
        });
        let with_place = all.with_order(with_place);
        [all, with_place]
    }

    fn of(player: &Player, tally: &Tally) -> PlayerFigures {
        let results = &player.results;
        PlayerFigures {
            name: player.name.clone(),
            games: results.games,
            wins: results.wins,
            losses: results.losses,
            draws: results.games - results.wins - results.losses,
            mars_wins: results.mars_wins,
            mars_losses: results.mars_losses,
            points_won: results.points_won,
            points_lost: results.points_lost,
            net_points: results.net_points(),
            points_per_game: results.points_per_game(),
            matches_won: player.matches_won,
            walkover_wins: results.walkover_wins,
            money: tally.amount_if_staked(player.money),
            turns: player.turns,
            doubles: player.doubles,
            passes: player.passes,
            pips_lost: player.pips_lost,
            reported: player.reported.games,
            match_results: player.match_results,
            place: None,
            rating: None,
        }
    }
}
