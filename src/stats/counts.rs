//! What is counted for one player, or for one against another.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::calendar::NetByMonth;
use super::merge::{Merge, tally};
use super::money::Money;
use super::runs::{GameStart, Run, WinningRuns};
use crate::replay::Code;
use crate::rules::{BySide, Dice, Outcome, ResultKind, Side};

/// With fewer rolls, each double is expected under five times, and the chi-square approximation fails.
pub(crate) const MIN_ROLLS: u64 = 180;

tally! {
    /// How often each of [`Dice::ROLLS`] came.
    #[derive(Serialize, Deserialize)]
    Rolls {
        all: [u64; 21],
        /// Those that began a game.
        first: [u64; 21],
        /// The rolls that follow a tested one, and those of them that are the same as that one.
        followers: u64,
        repeats: u64,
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
        /// The wins and the losses that were walkovers.
        walkover_wins: u64,
        walkover_losses: u64,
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

impl Player {
    pub(super) fn run_starts(&mut self) -> [&mut Option<GameStart>; 4] {
        let WinningRuns {
            first,
            last,
            longest,
            ..
        } = &mut self.runs;
        [first, last, longest, &mut self.marses].map(|run| &mut run.start)
    }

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
            walkover_wins: self.walkover_losses,
            walkover_losses: self.walkover_wins,
        }
    }

    /// Takes away points of a match's score that its games have counted too.
    pub(super) fn give_back(&mut self, won: u32, lost: u32) {
        self.points_won -= u64::from(won);
        self.match_points_won -= u64::from(won);
        self.points_lost -= u64::from(lost);
        self.match_points_lost -= u64::from(lost);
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
