//! What the productions take and give.

use crate::record::{Span, SyntaxError};

/// The text from here on. A line feed ends a line; a spreadsheet's cell simply ends.
pub type Input<'a> = &'a [u8];

/// A failure carries nothing: a line is diagnosed only after all readings of it have failed.
pub type Parsed<'a, T> = nom::IResult<Input<'a>, T, ()>;

#[inline]
pub fn fail<'a, T>() -> Parsed<'a, T> {
    Err(nom::Err::Error(()))
}

/// Why something cannot be read, and the text to underline.
#[derive(Clone, Copy)]
pub struct Mistake<'a> {
    pub error: SyntaxError,
    pub part: Input<'a>,
}

impl<'a> Mistake<'a> {
    pub fn new(error: SyntaxError, part: Input<'a>) -> Self {
        Mistake { error, part }
    }
}

/// The block of text that is being read, of which every [`Input`] is a part.
#[derive(Clone, Copy)]
pub struct BlockText<'a>(pub &'a str);

impl<'a> BlockText<'a> {
    #[inline]
    pub fn offset(self, part: Input) -> usize {
        part.as_ptr().addr().wrapping_sub(self.0.as_ptr().addr())
    }

    #[inline]
    pub fn span(self, part: Input) -> Span {
        let start = self.offset(part) as u32;
        Span {
            start,
            end: start.wrapping_add(part.len() as u32),
        }
    }

    /// A part as a string again, without checking its UTF-8 twice.
    #[inline]
    pub fn text(self, part: Input) -> &'a str {
        let start = self.offset(part);
        self.0
            .get(start..start.wrapping_add(part.len()))
            .unwrap_or_default()
    }

    /// The text from the start of one part to the end of another.
    pub fn between(self, first: Input, last: Input) -> Input<'a> {
        let range = self.offset(first)..self.offset(last) + last.len();
        self.0.as_bytes().get(range).unwrap_or_default()
    }

    pub fn part(self, span: Span) -> Input<'a> {
        self.0.as_bytes().get(span.range()).unwrap_or_default()
    }
}
