//! Why a short written form cannot be read. The sentences are in `words`.

use super::{Point, Side};

/// Why a position, a roll, a rule book or a move could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(pub(crate) NotationError);

/// Most variants hold the text that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NotationError {
    Dice(String),
    Move(String),
    /// The text is not two sides with a `|` between them.
    PositionShape,
    /// One point of a position with its count, such as `24x15`.
    Stack(String),
    TooManyCheckers(Side),
    /// Both sides stand on this point of White's.
    SharedPoint(Point),
    EmptyBoard,
    Book(String),
    Option(String),
    /// The option's place in [`OPTIONS`](super::OPTIONS), and the value that it does not have.
    Value(usize, String),
}
