//! The best and the longest of a season, each with the place of its game.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::merge::{Merge, tally};
use super::roster::PlayerId;
use super::tally::{Player, Tally};
use crate::replay::Game;
use crate::rules::{BySide, Ending, Outcome, ResultKind, Side};

#[derive(PartialEq, Eq, Hash)]
pub(super) struct FileName {
    path: String,
    sheet: Option<String>,
}

/// Where a game begins.
#[derive(Clone)]
pub(super) struct Source {
    pub file: Arc<FileName>,
    pub line: u64,
}

impl Source {
    pub fn of(game: &Game) -> Source {
        let file = FileName {
            path: game.file.into(),
            sheet: game.sheet.map(Into::into),
        };
        Source {
            file: Arc::new(file),
            line: game.record.start.line,
        }
    }
}

/// A count of games, with the first of them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Run {
    length: u64,
    /// The roster packs it apart, so that no player has a copy of a file's name.
    #[serde(skip)]
    start: Option<Source>,
}

impl Run {
    pub fn of_one(source: &Source) -> Run {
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
    first: Run,
    last: Run,
    longest: Run,
    is_broken: bool,
}

impl WinningRuns {
    pub fn of_game(is_won: bool, source: &Source) -> WinningRuns {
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

impl Player {
    pub(super) fn run_starts(&mut self) -> [&mut Option<Source>; 4] {
        let WinningRuns {
            first,
            last,
            longest,
            ..
        } = &mut self.runs;
        [first, last, longest, &mut self.marses].map(|run| &mut run.start)
    }
}

/// A game that holds a record. The higher its `rank` the better, and of equals the first holds it.
#[derive(Clone)]
struct Feat {
    rank: i64,
    winner: String,
    loser: String,
    source: Source,
}

#[derive(Clone, Default)]
pub(super) struct Best(Option<Feat>);

impl Merge for Best {
    fn merge(&mut self, other: Best) {
        let rank = |best: &Best| best.0.as_ref().map(|feat| feat.rank);
        if rank(&other) > rank(self) {
            *self = other;
        }
    }
}

tally! {
    /// The records that single games hold.
    Feats {
        quickest_mars: Best,
        shortest_game: Best,
        longest_game: Best,
        biggest_win: Best,
    }
}

impl Feats {
    pub(super) fn add(
        &mut self,
        game: &Game,
        result: Outcome,
        names: BySide<&str>,
        source: &Source,
    ) {
        let winner = result.winner.unwrap_or(Side::White);
        let offer = |best: &mut Best, rank: i64| {
            if best.0.as_ref().is_none_or(|feat| rank > feat.rank) {
                best.0 = Some(Feat {
                    rank,
                    winner: names[winner].into(),
                    loser: names[winner.opponent()].into(),
                    source: source.clone(),
                });
            }
        };
        // Without the cube, the biggest win is only the first mars.
        if result.points > ResultKind::Mars.points() {
            offer(&mut self.biggest_win, result.points.into());
        }
        if result.end != Ending::BearOff
            || game.record.setup.position.is_some()
            || game.judged.result.is_none()
        {
            return;
        }
        let turns = i64::from(game.judged.turns);
        offer(&mut self.longest_game, turns);
        offer(&mut self.shortest_game, -turns);
        if result.kind == ResultKind::Mars {
            offer(&mut self.quickest_mars, -turns);
        }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct SeasonRecord {
    /// `winning-run`, `most-marses`, `quickest-mars`, `shortest-game`, `longest-game` or `biggest-win`.
    pub record: &'static str,
    /// In games, marses, turns or points.
    pub value: u64,
    /// The holder, or the game's winner.
    pub name: String,
    pub opponent: Option<String>,
    /// Where the game begins, or the first of the games.
    pub file: String,
    pub sheet: Option<String>,
    pub line: u64,
}

impl SeasonRecord {
    fn new(record: &'static str, value: u64, name: &str, source: &Source) -> SeasonRecord {
        SeasonRecord {
            record,
            value,
            name: name.into(),
            opponent: None,
            file: source.file.path.clone(),
            sheet: source.file.sheet.clone(),
            line: source.line,
        }
    }

    /// Of players with equal figures, the first in `ranked` holds the record.
    pub(super) fn all(tally: &Tally, ranked: &[PlayerId]) -> Vec<SeasonRecord> {
        let of_player = |record, run: fn(&Player) -> &Run| {
            let named = ranked
                .iter()
                .rev()
                .map(|&id| tally.roster.player(id))
                .filter(|player| !player.is_unnamed);
            let holder = named.max_by_key(|player| run(player).length)?;
            Some(SeasonRecord::new(
                record,
                run(&holder).length,
                &holder.name,
                run(&holder).start.as_ref()?,
            ))
        };
        let of_game = |record, best: &Best| {
            let feat = best.0.as_ref()?;
            let row =
                SeasonRecord::new(record, feat.rank.unsigned_abs(), &feat.winner, &feat.source);
            Some(SeasonRecord {
                opponent: Some(feat.loser.clone()),
                ..row
            })
        };
        let feats = &tally.feats;
        let records = [
            of_player("winning-run", |player| &player.runs.longest),
            of_player("most-marses", |player| &player.marses),
            of_game("quickest-mars", &feats.quickest_mars),
            of_game("shortest-game", &feats.shortest_game),
            of_game("longest-game", &feats.longest_game),
            of_game("biggest-win", &feats.biggest_win),
        ];
        records.into_iter().flatten().collect()
    }
}
