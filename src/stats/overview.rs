//! The table of totals.

use schemars::JsonSchema;
use serde::Serialize;

use super::tally::Tally;
use crate::rules::{Ending, ResultKind};
use crate::shares::ratio;

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Overview {
    /// All games read. A match result is no game.
    pub games: u64,
    pub counted: u64,
    pub invalid: u64,
    /// Valid games with no result.
    pub unfinished: u64,
    /// Invalid games that `--include-invalid` counted.
    pub unverified: u64,
    /// The games that were left out, and that `--fix` would mend.
    pub mendable: u64,
    /// In counted games, as is everything below.
    pub turns: u64,
    /// Over games with at least one turn.
    pub turns_per_game: Option<f64>,
    pub oin: u64,
    pub mars: u64,
    pub draws: u64,
    pub first_mover_wins: u64,
    /// Over games with at least one turn.
    pub first_mover_win_rate: Option<f64>,
    pub resignations: u64,
    pub drops: u64,
    pub forfeits: u64,
    /// The forfeits with no turns.
    pub walkovers: u64,
    /// Matches that were played to their end, and match results.
    pub matches: u64,
    /// Games that had a stake, and games whose `Stake` tag is no number.
    pub staked: u64,
    pub unreadable_stakes: u64,
    /// Games that have only a result, and so were not checked.
    pub reported: u64,
    /// The matches that have only a score, and so were not checked.
    pub match_results: u64,
    /// Games in which a side has no name, and games with no clear date.
    pub unnamed: u64,
    pub undated: u64,
    /// Of the first 5,000 games read, those that repeat an earlier one. `--dedupe` drops them.
    pub repeats: u64,
}

impl Overview {
    pub(super) fn of(tally: &Tally) -> Overview {
        Overview {
            games: tally.games,
            counted: tally.counted,
            invalid: tally.invalid,
            unfinished: tally.unfinished,
            unverified: tally.unverified,
            mendable: tally.mendable,
            turns: tally.turns,
            turns_per_game: ratio(tally.turns, tally.played),
            oin: tally.of_kind(ResultKind::Oin),
            mars: tally.of_kind(ResultKind::Mars),
            draws: tally.of_kind(ResultKind::Draw),
            first_mover_wins: tally.first_mover_wins,
            first_mover_win_rate: ratio(tally.first_mover_wins, tally.played),
            resignations: tally.ended_by(Ending::Resignation),
            drops: tally.ended_by(Ending::Drop),
            forfeits: tally.ended_by(Ending::Forfeit),
            walkovers: tally.walkovers,
            matches: tally.matches,
            staked: tally.staked,
            unreadable_stakes: tally.unreadable_stakes,
            reported: tally.ended_by(Ending::Reported),
            match_results: tally.match_results,
            unnamed: tally.unnamed,
            undated: tally.undated,
            repeats: 0,
        }
    }
}
