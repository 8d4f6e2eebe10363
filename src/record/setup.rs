//! The values of the tags that a replay depends on.

use super::Numbering;
use crate::rules::{BySide, NotationError, Position, RuleBook};

/// Each is `None` where the record does not say, or says something unreadable.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub book: Option<RuleBook>,
    pub position: Option<Position>,
    pub numbering: Option<BySide<Numbering>>,
    /// The points that win the match, or 0 for a money session.
    pub match_length: Option<u32>,
    /// The match score before this game.
    pub score: Option<BySide<u32>>,
    pub crawford: bool,
    /// The tags whose values cannot be read.
    pub unreadable: Vec<BadSetting>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BadSetting {
    Rules(NotationError),
    Position(NotationError),
    Numbering,
    Score,
}
