//! How the parts of a record are spelt: nom parsers over the bytes of UTF-8 text, in English and Russian.
//!
//! The tokens that every turn needs are plain byte matches that try the common spelling first, and
//! leave the rest to a function that is not inlined.

pub(super) mod cells;
pub(super) mod headings;
pub(super) mod json;
pub(super) mod phrase;
pub(super) mod stray;
pub(super) mod tokens;
pub(super) mod turn;
pub(super) mod words;

/// The text from here on. A line feed ends a line; a spreadsheet's cell simply ends.
pub(super) type Input<'a> = &'a [u8];

/// A failure carries nothing: a line is diagnosed only after all readings of it have failed.
pub(super) type Parsed<'a, T> = nom::IResult<Input<'a>, T, ()>;

#[inline]
pub(super) fn fail<'a, T>() -> Parsed<'a, T> {
    Err(nom::Err::Error(()))
}
