//! The things that a record says happened.

use super::{Claim, Span, SyntaxError};
use crate::rules::{BySide, Dice, Ending, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Event {
    pub action: Action,
    pub side: Option<Side>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Turn(Turn),
    /// The opening throw, White's die first.
    Opening(Dice),
    /// A roll whose move was never made, as before a resignation.
    Unplayed,
    /// With the cube's new value, if that is written.
    Double(Option<u32>),
    Take,
    /// With the cube's new value, if that is written.
    Beaver(Option<u32>),
    Drop,
    /// The side resigns or forfeits. The claim holds what the line says of the size of the loss.
    Concede(Ending, Claim),
    Result(Claim),
    /// The result that a server noted beside the moves. Its fields may mean something else to it, so a wrong one is
    /// only a warning.
    LoggedResult(Claim),
    /// A score that no one game can have, such as 5:3.
    MatchResult(BySide<u32>),
    Unreadable(SyntaxError),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn {
    pub dice: Dice,
    /// The last turn number that was written up to here, or 0.
    pub row: u16,
    /// The turn's part of its record's segments.
    pub first_segment: u32,
    pub end_segment: u32,
    /// The offset at which the move follows the dice.
    pub move_start: u32,
}
