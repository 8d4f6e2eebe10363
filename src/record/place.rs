//! Where something stands in a game's text, and in its file.

use std::ops::Range;

/// Byte offsets into a record's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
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
    #[must_use]
    pub fn after(self, text: &str) -> Place {
        // A byte order mark takes no room on the screen.
        let width = |text: &str| text.trim_start_matches('\u{feff}').chars().count() as u64;
        match memchr::memrchr(b'\n', text.as_bytes()) {
            None => Place {
                column: self.column + width(text),
                ..self
            },
            Some(last) => Place {
                line: self.line + memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64,
                column: 1 + width(&text[last + 1..]),
            },
        }
    }
}

/// Finds the places of rising offsets in one pass over the text, however many there are.
pub(crate) struct Locator<'a> {
    text: &'a str,
    start: Place,
    offset: usize,
    place: Place,
}

impl<'a> Locator<'a> {
    pub fn new(record: &'a super::Record) -> Self {
        Locator {
            text: &record.text,
            start: record.start,
            offset: 0,
            place: record.start,
        }
    }

    pub fn place(&mut self, span: Span) -> Place {
        let offset = span.start as usize;
        if offset < self.offset {
            (self.offset, self.place) = (0, self.start);
        }
        if let Some(between) = self.text.get(self.offset..offset) {
            (self.offset, self.place) = (offset, self.place.after(between));
        }
        self.place
    }
}
