//! The things that a record says happened.

use super::Span;
use crate::rules::{Dice, Ending, ResultKind, Side};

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
    Drop,
    /// The side resigns or forfeits. The claim holds what the line says of the size of the loss.
    Concede(Ending, Claim),
    Result(Claim),
    Unreadable(SyntaxError),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn {
    pub dice: Dice,
    pub first_segment: u32,
    pub end_segment: u32,
    /// The offset at which the move follows the dice.
    pub move_start: u32,
}

/// A `from/to` in the record's own numbering, with 0 for off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub from: u8,
    pub to: u8,
    /// A spreadsheet made a date of it, so which number came first is lost.
    pub unordered: bool,
    pub len: u8,
    pub start: u32,
}

impl Segment {
    /// Where a hit checker waits in short backgammon.
    pub const BAR: u8 = 25;

    #[inline]
    pub fn new(from: u8, to: u8, span: Span) -> Segment {
        Segment {
            from,
            to,
            unordered: false,
            len: span.end.wrapping_sub(span.start) as u8,
            start: span.start,
        }
    }

    pub fn span(self) -> Span {
        Span {
            start: self.start,
            end: self.start.saturating_add(self.len.into()),
        }
    }
}

/// What a record states of the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// Why a part of a record cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SyntaxError {
    /// Text that is nothing the grammar knows.
    Text,
    NoDice,
    BadDie,
    BadMove,
    BadPoint,
    UnknownSide,
    /// A resignation, forfeit or win that does not say whose.
    NoSide,
    /// Two numbers that may be a segment, or the dice of another turn.
    DiceOrSegment,
    /// Question marks for a move, in a game that goes on.
    UnknownMove,
    BadTag,
    BadOpening,
    BadResult,
    BadNumbering,
    BadScore,
    UnclosedComment,
    Json,
    JsonMove,
}
