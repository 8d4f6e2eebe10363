//! The values of the tags that a replay and the standings depend on.

use std::cmp::Reverse;
use std::fmt;

use super::Numbering;
use crate::rules::{BySide, NotationError, Position, RuleBook, Side};

/// Each is `None` where the record does not say, or says something unreadable.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub book: Option<RuleBook>,
    pub position: Option<Position>,
    pub numbering: Option<BySide<Numbering>>,
    /// The points that win the match, or 0 for a money session.
    pub match_length: Option<u32>,
    /// The game has no `Match` tag of its own, and `match_length` was carried over from the game before.
    pub keeps_length: bool,
    pub round: Option<Round>,
    /// White has no opponent in this round.
    pub is_bye: bool,
    /// The match score before this game.
    pub score: Option<BySide<u32>>,
    pub crawford: Option<bool>,
    pub jacoby: bool,
    /// Who moves first, where that is said in words.
    pub starter: Option<Side>,
    pub variant: Variant,
    /// The tags whose values cannot be read.
    pub unreadable: Vec<BadSetting>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BadSetting {
    Rules(NotationError),
    Position(NotationError),
    Numbering,
    Score,
    /// The moves mostly fit no numbering. The replay finds this out.
    Moves,
}

/// The game that a record says it is of.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Variant {
    #[default]
    LongNardy,
    /// With its name.
    Other(String),
    /// A name that is not known, or that programs write whatever the game. It is believed only if the moves are faulty.
    Doubtful(String),
}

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
