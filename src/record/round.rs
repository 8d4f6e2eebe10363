//! The round of a tournament in which a match is played.

use std::cmp::Reverse;
use std::fmt;

/// Rounds compare in the order in which they are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Round {
    Numbered(u16),
    /// A stage of a knock-out before the final, by how many pairs play in it: 2 in the semi-finals.
    Stage(Reverse<u16>),
    ThirdPlace,
    Final,
}

impl Round {
    /// The name of the tag that holds it.
    pub const TAG: &str = "Round";

    pub fn of_pairs(pairs: u16) -> Round {
        if pairs > 1 {
            Round::Stage(Reverse(pairs))
        } else {
            Round::Final
        }
    }
}

/// As the value of its tag.
impl fmt::Display for Round {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Round::Numbered(number) => write!(out, "{number}"),
            Round::Stage(Reverse(pairs)) => write!(out, "1/{pairs}"),
            Round::ThirdPlace => write!(out, "third place"),
            Round::Final => write!(out, "final"),
        }
    }
}
