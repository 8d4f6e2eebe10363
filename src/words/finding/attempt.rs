//! The move that a finding is about.

use crate::replay::{Finding, FindingKind, Game};
use crate::rules::{Side, Situation, Step};

/// A written move and all that it was judged by.
pub(crate) struct Attempt {
    pub situation: Situation,
    pub side: Side,
    pub steps: Vec<Step>,
}

impl Attempt {
    /// The move that a finding is about, if it is about a move.
    pub fn of(finding: &Finding, game: &Game) -> Option<Attempt> {
        let FindingKind::Move { position, turn, .. } = &finding.kind else {
            return None;
        };
        let side = finding.side?;
        Some(Attempt {
            situation: Situation::new(position, side, turn.dice, game.judged.book),
            side,
            steps: game.steps(turn, side),
        })
    }
}
