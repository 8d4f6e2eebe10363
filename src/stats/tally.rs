//! Counts over games. They hold nothing for each game and little for each match, and merge in any grouping to the same sums.

use std::collections::BTreeMap;

use super::calendar::{CommonEvent, Month, MonthCounts, Period};
use super::counts::{Results, Rolls};
use super::feats::Feats;
use super::left_out::LeftOut;
use super::merge::{Merge, tally};
use super::money::Money;
use super::roster::Roster;
use crate::replay::Code;
use crate::rules::{Checkers, Ending, ResultKind};

tally! {
    /// How often one code was found.
    FindingCounts {
        errors: u64,
        warnings: u64,
    }
}

/// The first play of a game.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct OpeningKey {
    /// The roll's place in `Dice::ROLLS`.
    pub roll: usize,
    /// The starter's checkers after the play.
    pub after: Checkers,
}

tally! {
    /// All that is counted over a set of games.
    Tally {
        games: u64,
        counted: u64,
        invalid: u64,
        unfinished: u64,
        unverified: u64,
        turns: u64,
        /// Counted games with at least one turn.
        played: u64,
        first_mover_wins: u64,
        /// By [`ResultKind`].
        kinds: [u64; 3],
        /// By [`Ending`].
        endings: [u64; 5],
        walkovers: u64,
        reported_mars: u64,
        matches: u64,
        /// The matches of which only the score is known. They are no games.
        match_results: u64,
        /// Counted games that belong to no match, and those that have only a round to belong to.
        lone_games: u64,
        round_games: u64,
        staked: u64,
        staked_match_results: u64,
        unreadable_stakes: u64,
        money: Money,
        mars_money: Money,
        /// By how many checkers the loser had off.
        loser_off: [u64; 15],
        /// By how many checkers the marsed side had not brought home.
        marsed_away: [u64; 16],
        rolls: Rolls,
        roster: Roster,
        /// The starter's results.
        openings: BTreeMap<OpeningKey, Results>,
        findings: BTreeMap<Code, FindingCounts>,
        left_out: Vec<LeftOut>,
        /// Counted games in which a side has no name, and those with no clear date.
        unnamed: u64,
        undated: u64,
        /// The first stake that has no clear meaning.
        unreadable_stake: String,
        months: BTreeMap<Month, MonthCounts>,
        period: Period,
        event: CommonEvent,
        feats: Feats,
        /// Errors of the record, which are no player's.
        slips: u64,
        /// Games that were left out, and whose errors are all proved slips.
        mendable: u64,
    }
}

impl Tally {
    /// Adds the tally of the games that follow these.
    pub fn absorb(&mut self, other: Tally) {
        self.merge(other);
    }

    /// How many counted games had a result of this size.
    pub(super) fn of_kind(&self, kind: ResultKind) -> u64 {
        self.kinds[kind as usize]
    }

    /// How many counted games ended in this way.
    pub(super) fn ended_by(&self, ending: Ending) -> u64 {
        self.endings[ending as usize]
    }

    /// A sum of money is shown only if some game or match had a stake.
    pub(super) fn amount_if_staked(&self, money: Money) -> Option<f64> {
        if self.staked == 0 && self.staked_match_results == 0 {
            return None;
        }
        Some(money.amount())
    }
}
