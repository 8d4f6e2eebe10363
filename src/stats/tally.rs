//! Counts over games. They hold nothing for each game, and merge in any grouping to the same sums.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::left_out::LeftOut;
use super::merge::{Merge, tally};
use super::money::Money;
use super::records::{Feats, Run, WinningRuns};
use super::roster::Roster;
use super::trend::{CommonEvent, Month, MonthCounts, NetByMonth, Period};
use crate::replay::Code;
use crate::rules::{BySide, Checkers, Dice, Ending, Outcome, ResultKind, Side};

tally! {
    /// How often each of [`Dice::ROLLS`] came.
    #[derive(Serialize, Deserialize)]
    Rolls {
        all: [u64; 21],
        /// Those that began a game.
        first: [u64; 21],
        /// Turns that the record leaves out.
        missing: u64,
    }
}

tally! {
    /// One side's results.
    #[derive(Serialize, Deserialize)]
    Results {
        games: u64,
        wins: u64,
        losses: u64,
        mars_wins: u64,
        mars_losses: u64,
        points_won: u64,
        points_lost: u64,
        /// The parts of those points that come from match results, and so from no game.
        match_points_won: u64,
        match_points_lost: u64,
    }
}

tally! {
    /// All that is counted for one player. The rolls and findings are of all games read, and the rest of counted games.
    #[derive(Serialize, Deserialize)]
    Player {
        name: String,
        results: Results,
        /// The part of `results` that comes from reported games.
        reported: Results,
        match_results: u64,
        matches_won: u64,
        walkover_wins: u64,
        money: Money,
        turns: u64,
        doubles: u64,
        passes: u64,
        pips_lost: u64,
        /// Without the reported ones, which have no rolls.
        games_read: u64,
        rolls: Rolls,
        findings: BTreeMap<Code, u64>,
        /// It stands for all the sides of one colour that have no name.
        is_unnamed: bool,
        runs: WinningRuns,
        marses: Run,
        net_by_month: NetByMonth,
    }
}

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
    /// The roll's place in [`Dice::ROLLS`].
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

impl Player {
    pub(super) fn has_results(&self) -> bool {
        self.results.games > 0 || self.match_results > 0
    }
}

impl Rolls {
    pub(super) fn total(&self) -> u64 {
        self.all.iter().sum()
    }

    pub(super) fn doubles(&self) -> u64 {
        let mut doubles = 0;
        for (dice, count) in Dice::ROLLS.into_iter().zip(self.all) {
            if dice.is_double() {
                doubles += count;
            }
        }
        doubles
    }
}

impl Results {
    /// One game's result as one of its sides sees it.
    pub(super) fn of(side: Side, result: Outcome) -> Results {
        let mut results = Results {
            games: 1,
            ..Results::default()
        };
        let Some(winner) = result.winner else {
            return results;
        };
        results.wins = 1;
        results.points_won = result.points.into();
        if result.kind == ResultKind::Mars {
            results.mars_wins = 1;
        }
        if side == winner {
            results
        } else {
            results.of_opponent()
        }
    }

    /// A match's score as one of its sides sees it.
    pub(super) fn of_match(side: Side, score: BySide<u32>) -> Results {
        let won = score[side].into();
        let lost = score[side.opponent()].into();
        Results {
            points_won: won,
            points_lost: lost,
            match_points_won: won,
            match_points_lost: lost,
            ..Results::default()
        }
    }

    /// The same games as the other side sees them.
    pub(super) fn of_opponent(&self) -> Results {
        Results {
            games: self.games,
            wins: self.losses,
            losses: self.wins,
            mars_wins: self.mars_losses,
            mars_losses: self.mars_wins,
            points_won: self.points_lost,
            points_lost: self.points_won,
            match_points_won: self.match_points_lost,
            match_points_lost: self.match_points_won,
        }
    }

    pub(super) fn net_points(&self) -> i64 {
        self.points_won.wrapping_sub(self.points_lost) as i64
    }

    pub(super) fn points_per_game(&self) -> Option<f64> {
        if self.games == 0 {
            return None;
        }
        let won = self.points_won - self.match_points_won;
        let lost = self.points_lost - self.match_points_lost;
        Some((won as f64 - lost as f64) / self.games as f64)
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
