//! Why a game refuses an action.

use std::fmt;

use super::finding::Finding;
use crate::rules::ParseError;

/// Why a [`Game`](crate::Game) refused an action. The game is as it was before.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// The rules forbid it.
    Illegal(Finding),
    /// The text or the numbers are no move.
    Unreadable(ParseError),
}

impl From<ParseError> for GameError {
    fn from(error: ParseError) -> GameError {
        GameError::Unreadable(error)
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            GameError::Illegal(finding) => finding.fmt(f),
            GameError::Unreadable(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for GameError {}
