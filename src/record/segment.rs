//! One checker's part of a written move.

use super::Span;

/// A `from/to` in the record's own numbering.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub from: u8,
    pub to: u8,
    pub form: SegmentForm,
    /// Its span, kept small because a large file has millions of segments.
    pub len: u8,
    pub start: u32,
}

/// What a segment's spelling leaves in doubt, for the replay to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SegmentForm {
    Plain,
    /// A spreadsheet made a date of it, so which number came first is lost.
    Date,
    /// The `1-0` of `2/off 1-0`, which may be the game's score.
    LikeScore,
    /// One of the copies that `24/21(3)` stands for, unless the 3 is the die that was played.
    Repeat,
    /// A remark in brackets follows it, which may have said more of the move.
    Remarked,
}

impl Segment {
    /// Where a hit checker waits in short backgammon.
    pub const BAR: u8 = 25;
    /// The word `off`, or -1. It is kept apart from 0, which is a point where they are counted from 0.
    pub const OFF: u8 = u8::MAX;

    #[inline]
    pub fn new(from: u8, to: u8, span: Span) -> Segment {
        Segment {
            from,
            to,
            form: SegmentForm::Plain,
            len: span.end.wrapping_sub(span.start) as u8,
            start: span.start,
        }
    }

    /// Its two numbers as they are written, with 0 for off.
    pub fn numbers(self) -> [u8; 2] {
        [self.from, self.to].map(|number| if number == Segment::OFF { 0 } else { number })
    }

    pub fn span(self) -> Span {
        Span {
            start: self.start,
            end: self.start.saturating_add(self.len.into()),
        }
    }
}
