//! Lines of text, where a paragraph may have been wrapped in the middle of a step.

use super::marks::{Mark, MarkKind, span, tokenize};
use crate::read::More;
use crate::record::{MAX_GAME_BYTES, Span};

/// A line with fewer letters was ended by its writer.
const SHORTEST_WRAPPED_LINE: usize = 50;

pub(super) fn may_be_wrapped(line: &str) -> bool {
    line.chars().count() >= SHORTEST_WRAPPED_LINE
}

/// The line that begins at `start`, with those that it goes on in. `None` if there is none, or it may go on past the text.
pub(super) fn next_line(text: &str, start: usize, is_wrapped: bool, more: More) -> Option<Span> {
    let mut end = start;
    loop {
        let rest = &text[end..];
        let line_end = memchr::memchr(b'\n', rest.as_bytes());
        let line = &rest[..line_end.map_or(rest.len(), |at| at + 1)];
        end += line.len();
        let is_too_long = end - start >= MAX_GAME_BYTES;
        if end == start || (line_end.is_none() && more != More::None && !is_too_long) {
            return None;
        }
        if !(is_wrapped && may_be_wrapped(line)) || is_too_long {
            return Some(span(start, end));
        }
    }
}

/// Adds the tokens of such a line to `out`.
pub(super) fn tokenize_line(text: &str, line: Span, is_wrapped: bool, out: &mut Vec<Mark>) {
    let first = out.len();
    tokenize(text, line, out);
    if is_wrapped {
        let own = out.split_off(first);
        let is_inner_end = |mark: &Mark| mark.kind == MarkKind::LineEnd && mark.span.end < line.end;
        out.extend(own.into_iter().filter(|mark| !is_inner_end(mark)));
    }
}
