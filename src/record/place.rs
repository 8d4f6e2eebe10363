//! Where something stands in a game's text, and in its file.

use std::ops::Range;

/// Byte offsets into a text: in a record its own, and in an item the block that is being read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The same text, once so many bytes before it are gone.
    #[must_use]
    pub fn moved_back(self, bytes: u32) -> Span {
        Span {
            start: self.start.wrapping_sub(bytes),
            end: self.end.wrapping_sub(bytes),
        }
    }

    /// The smallest span that holds both.
    #[must_use]
    pub fn joined(self, other: Span) -> Span {
        Span {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }
}

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: u64,
    pub column: u64,
}

impl Default for Place {
    fn default() -> Self {
        Place { line: 1, column: 1 }
    }
}

impl Place {
    pub fn next_line(self) -> Place {
        Place {
            line: self.line + 1,
            column: 1,
        }
    }

    /// The place that follows `text`, if `text` begins here.
    #[must_use]
    pub fn after(self, text: &str) -> Place {
        // A byte order mark takes no room on the screen.
        let width = |text: &str| {
            bytecount::num_chars(text.trim_start_matches('\u{feff}').as_bytes()) as u64
        };
        match memchr::memrchr(b'\n', text.as_bytes()) {
            None => Place {
                column: self.column + width(text),
                ..self
            },
            Some(last) => Place {
                line: self.line + bytecount::count(text.as_bytes(), b'\n') as u64,
                column: 1 + width(&text[last + 1..]),
            },
        }
    }
}
