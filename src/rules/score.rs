//! How a game ends, and what it is worth.

use super::{Checkers, Side};

/// The size of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ResultKind {
    /// A plain win: one point.
    Oin,
    /// A win before the loser has borne off any checker: two points.
    Mars,
    /// Both sides bore off, which only `last-roll=on` allows.
    Draw,
}

impl ResultKind {
    /// The result when the other side has finished.
    pub(crate) fn against(loser: Checkers) -> ResultKind {
        if loser.off() == 0 {
            ResultKind::Mars
        } else {
            ResultKind::Oin
        }
    }

    pub(crate) fn points(self) -> u32 {
        match self {
            ResultKind::Oin => 1,
            ResultKind::Mars => 2,
            ResultKind::Draw => 0,
        }
    }

    pub(crate) fn key(self) -> &'static str {
        match self {
            ResultKind::Oin => "oin",
            ResultKind::Mars => "mars",
            ResultKind::Draw => "draw",
        }
    }
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A side bore off its last checker.
    BearOff,
    /// A side gave up.
    Resignation,
    /// A side refused a double.
    Drop,
    /// A side lost on time or did not come.
    Forfeit,
    /// Only the result was written down, so nothing was checked.
    Reported,
}

impl Ending {
    pub(crate) fn key(self) -> &'static str {
        match self {
            Ending::BearOff => "bear-off",
            Ending::Resignation => "resignation",
            Ending::Drop => "drop",
            Ending::Forfeit => "forfeit",
            Ending::Reported => "reported",
        }
    }
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// The winner, or `None` in a draw.
    pub winner: Option<Side>,
    /// Oin, mars or draw.
    pub kind: ResultKind,
    /// The winner's points, multiplied by the cube.
    pub points: u32,
    /// What ended the game.
    pub end: Ending,
}

impl Outcome {
    pub(crate) const DRAW: Outcome = Outcome {
        winner: None,
        kind: ResultKind::Draw,
        points: 0,
        end: Ending::BearOff,
    };

    pub(crate) fn win(winner: Side, kind: ResultKind, cube: Cube, end: Ending) -> Outcome {
        Outcome {
            winner: Some(winner),
            kind,
            points: cube.worth(kind),
            end,
        }
    }
}

/// The doubling cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cube {
    pub value: u32,
    pub owner: Option<Side>,
}

impl Cube {
    pub const CENTRED: Cube = Cube {
        value: 1,
        owner: None,
    };

    /// A mars at this value is the most points that a result can hold.
    pub const MAX_VALUE: u32 = 1 << 30;

    /// Whether a side may double: the cube is in the centre, or is its own.
    pub fn open_to(self, side: Side) -> bool {
        self.owner != Some(side.opponent())
    }

    /// The cube after a side has taken a double.
    #[must_use]
    pub fn taken_by(self, side: Side) -> Cube {
        Cube {
            value: self.value.saturating_mul(2),
            owner: Some(side),
        }
    }

    /// The points for a result of this size.
    pub fn worth(self, kind: ResultKind) -> u32 {
        self.value.saturating_mul(kind.points())
    }
}
