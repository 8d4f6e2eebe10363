//! The rules that a move can break.

use super::{Die, Point};

/// The rule that a move breaks. `segment` counts the move's segments from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalMove {
    /// There is no checker where the segment begins.
    EmptyPoint { segment: usize },
    /// The dice do not fit the move. It names a segment if that one cannot be played whatever the others do.
    WrongDistance { segment: Option<usize> },
    /// The opponent holds a point on which the checker must stop.
    BlockedPoint { segment: usize, point: Point },
    /// A checker is borne off while `away` checkers are not yet home.
    EarlyBearOff { segment: usize, away: u8 },
    /// A die that is larger than needed bears off a checker that is not the rearmost.
    Overshoot {
        segment: usize,
        die: Die,
        from: Point,
        rearmost: Point,
    },
    /// Too many checkers leave the head.
    HeadLimit { segment: usize, allowed: u8 },
    /// A forbidden run of six points. Its `lowest` point is in the opponent's numbering.
    SixBlock { lowest: Point },
    /// Fewer steps are played than could be. `unplayed` is a die that the move leaves.
    Incomplete {
        played: u8,
        possible: u8,
        unplayed: Die,
    },
    /// Only the smaller die is played, where the larger could have been.
    SmallerDie,
}

impl IllegalMove {
    /// The lower the rank, the more basic the rule. One way to play a move is blamed for the lowest rule that it
    /// breaks, and the move is judged by the way whose rule is highest.
    pub(super) fn rank(self) -> u8 {
        match self {
            IllegalMove::EmptyPoint { .. } => 0,
            IllegalMove::WrongDistance { .. } => 1,
            IllegalMove::BlockedPoint { .. } => 2,
            IllegalMove::EarlyBearOff { .. } => 3,
            IllegalMove::Overshoot { .. } => 4,
            IllegalMove::HeadLimit { .. } => 5,
            IllegalMove::SixBlock { .. } => 6,
            IllegalMove::Incomplete { .. } => 7,
            IllegalMove::SmallerDie => 8,
        }
    }

    /// The segment that is to blame, if a single one is.
    pub fn segment(self) -> Option<usize> {
        match self {
            IllegalMove::EmptyPoint { segment }
            | IllegalMove::BlockedPoint { segment, .. }
            | IllegalMove::EarlyBearOff { segment, .. }
            | IllegalMove::Overshoot { segment, .. }
            | IllegalMove::HeadLimit { segment, .. } => Some(segment),
            IllegalMove::WrongDistance { segment } => segment,
            IllegalMove::SixBlock { .. }
            | IllegalMove::Incomplete { .. }
            | IllegalMove::SmallerDie => None,
        }
    }
}
