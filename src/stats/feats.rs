//! The records that single games hold.

use super::merge::{Merge, tally};
use super::runs::GameStart;
use crate::replay::Game;
use crate::rules::{BySide, Ending, Outcome, ResultKind, Side};

/// A record that more players share is no record, and its later holders are not kept.
pub(super) const MAX_HOLDERS: usize = 50;

/// A game that holds a record.
#[derive(Clone)]
pub(super) struct Feat {
    pub winner: String,
    pub loser: String,
    pub source: GameStart,
}

/// The games with the highest rank so far: the first of each winner.
#[derive(Clone, Default)]
pub(super) struct Best {
    pub rank: i64,
    pub feats: Vec<Feat>,
}

impl Best {
    fn is_reached_by(&self, rank: i64) -> bool {
        self.feats.is_empty() || rank >= self.rank
    }

    fn add(&mut self, rank: i64, feat: Feat) {
        if self.feats.is_empty() || rank > self.rank {
            self.rank = rank;
            self.feats.clear();
        }
        let is_new = self.feats.iter().all(|known| known.winner != feat.winner);
        if rank == self.rank && is_new && self.feats.len() < MAX_HOLDERS {
            self.feats.push(feat);
        }
    }
}

impl Merge for Best {
    fn merge(&mut self, later: Best) {
        for feat in later.feats {
            self.add(later.rank, feat);
        }
    }
}

tally! {
    /// The higher the rank of each, the better.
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
        source: &GameStart,
    ) {
        let winner = result.winner.unwrap_or(Side::White);
        let offer = |best: &mut Best, rank: i64| {
            if best.is_reached_by(rank) {
                let feat = Feat {
                    winner: names[winner].into(),
                    loser: names[winner.opponent()].into(),
                    source: source.clone(),
                };
                best.add(rank, feat);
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
