//! The things that a record says happened, what it claims for its result, and what it shows of the turns that it does
//! not have whole.

use super::{Span, SyntaxError};
use crate::record::Segment;
use crate::rules::{BySide, Dice, Ending, ResultKind, Side};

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

/// A turn that is unreadable only because it has a `?` for a number (a *blot*), or a die outside 1 to 6. Among the
/// record's events it is an `Action::Unreadable`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Smudge {
    /// Its place among the record's events.
    pub event: usize,
    pub side: Option<Side>,
    /// As written. These and the points may be [`BLOT`].
    pub faces: [u8; 2],
    pub segments: Vec<Segment>,
    /// The whole turn, where its event has only the unreadable part.
    pub span: Span,
    pub move_start: u32,
}

/// An event of a log that was not understood, and has no roll or step that could be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PassedOver {
    pub span: Span,
    /// It has numbers, so it may have been a step.
    pub has_figures: bool,
}

/// Stands for a number that is written as `?`.
pub(crate) const BLOT: u8 = u8::MAX - 1;

/// Turn numbers that the record leaves out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct NumberGap {
    /// The place among the record's events of the turn after the gap.
    pub event: usize,
    /// The first number that is left out, and how many are.
    pub first: u32,
    pub count: u32,
    /// How many events stand under the last number before the gap.
    pub events_since: usize,
}
