//! What a record says of its own result.

use crate::rules::{Ending, ResultKind, Side};

/// What a record states of the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Claim {
    pub winner: Option<Side>,
    pub kind: Option<ResultKind>,
    pub points: Option<u32>,
    /// A triple win, which long nardy does not have.
    pub koks: bool,
    /// As in "wins on time".
    pub end: Option<Ending>,
}

impl Claim {
    pub fn kind_key(self) -> Option<&'static str> {
        if self.koks {
            Some("koks")
        } else {
            self.kind.map(ResultKind::key)
        }
    }

    /// This claim, with what it leaves open taken from the other.
    #[must_use]
    pub fn or(self, other: Claim) -> Claim {
        Claim {
            winner: self.winner.or(other.winner),
            kind: self.kind.or(other.kind),
            points: self.points.or(other.points),
            koks: self.koks || other.koks,
            end: self.end.or(other.end),
        }
    }
}
