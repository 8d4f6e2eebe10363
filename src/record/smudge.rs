//! What a record shows of the turns that it does not have whole.

use super::{Segment, Span};
use crate::rules::Side;

/// A turn that is unreadable only for a blot, or for a die outside 1 to 6. Its event is an unreadable one.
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
