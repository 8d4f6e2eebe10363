//! Wins in a row, and where a game is to be found.

use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::merge::Merge;
use crate::replay::Game;

#[derive(PartialEq, Eq, Hash)]
pub(super) struct FileName {
    pub path: String,
    pub sheet: Option<String>,
}

/// Where a game begins.
#[derive(Clone)]
pub(super) struct GameStart {
    pub file: Arc<FileName>,
    pub line: u64,
    pub day: Option<Date>,
}

impl GameStart {
    pub fn of(game: &Game, day: Option<Date>) -> GameStart {
        let file = FileName {
            path: game.file.into(),
            sheet: game.sheet.map(Into::into),
        };
        GameStart {
            file: Arc::new(file),
            line: game.record.start.line,
            day,
        }
    }
}

/// A count of games, with the first of them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Run {
    pub length: u64,
    /// The roster packs it apart, so that no player has a copy of a file's name.
    #[serde(skip)]
    pub start: Option<GameStart>,
}

impl Run {
    pub fn of_one(source: &GameStart) -> Run {
        Run {
            length: 1,
            start: Some(source.clone()),
        }
    }
}

impl Merge for Run {
    fn merge(&mut self, other: Run) {
        self.length += other.length;
        self.start = self.start.take().or(other.start);
    }
}

/// One player's wins in a row, over some games in order. Runs at either end may go on in the games beyond.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct WinningRuns {
    pub first: Run,
    pub last: Run,
    pub longest: Run,
    is_broken: bool,
}

impl WinningRuns {
    pub fn of_game(is_won: bool, source: &GameStart) -> WinningRuns {
        let run = if is_won {
            Run::of_one(source)
        } else {
            Run::default()
        };
        WinningRuns {
            first: run.clone(),
            last: run.clone(),
            longest: run,
            is_broken: !is_won,
        }
    }
}

impl Merge for WinningRuns {
    fn merge(&mut self, later: WinningRuns) {
        let mut joined = std::mem::take(&mut self.last);
        joined.merge(later.first);
        for run in [&joined, &later.longest] {
            if run.length > self.longest.length {
                self.longest = run.clone();
            }
        }
        if !self.is_broken {
            self.first = joined.clone();
        }
        self.last = if later.is_broken { later.last } else { joined };
        self.is_broken |= later.is_broken;
    }
}
