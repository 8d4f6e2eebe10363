//! Where a match stands before one of its games.

use crate::record::Record;
use crate::rules::{BySide, Outcome, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MatchScore {
    /// 0 for a money session.
    pub length: u32,
    pub score: BySide<u32>,
    /// It is the first game after a side came within one point of winning.
    pub crawford_game: bool,
    /// The game before it in the file belongs to the same match.
    pub continues: bool,
    /// Some game of the match shows that it has a cube. It is known only where a command has asked for that.
    pub uses_cube: bool,
}

impl MatchScore {
    /// As far as the game's own tags tell.
    pub(super) fn of(record: &Record) -> Option<MatchScore> {
        Some(MatchScore {
            length: record.setup.match_length?,
            score: record.setup.score.unwrap_or_default(),
            crawford_game: false,
            continues: false,
            uses_cube: false,
        })
    }

    /// The points that would win a side the match.
    pub fn needed_by(&self, side: Side) -> Option<u32> {
        self.length
            .checked_sub(self.score[side])
            .filter(|&needed| needed > 0)
    }

    /// The final score, if a game with this result wins the match.
    pub fn won_by(&self, result: Outcome) -> Option<BySide<u32>> {
        let winner = result.winner?;
        let mut score = self.score;
        score[winner] = score[winner].saturating_add(result.points);
        (result.points >= self.needed_by(winner)?).then_some(score)
    }

    pub(super) fn is_won(&self) -> bool {
        self.length > 0
            && Side::BOTH
                .into_iter()
                .any(|side| self.score[side] >= self.length)
    }

    pub fn is_at_match_point(&self) -> bool {
        Side::BOTH
            .into_iter()
            .any(|side| self.needed_by(side) == Some(1))
    }
}
