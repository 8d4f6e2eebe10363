//! The values of the tags that a replay depends on.

use super::{Numbering, Round};
use crate::rules::{BySide, NotationError, Position, RuleBook, Side};

/// Each is `None` where the record does not say, or says something unreadable.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub book: Option<RuleBook>,
    pub position: Option<Position>,
    pub numbering: Option<BySide<Numbering>>,
    /// The points that win the match, or 0 for a money session.
    pub match_length: Option<u32>,
    /// The length is not its own, but that of the game before.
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
