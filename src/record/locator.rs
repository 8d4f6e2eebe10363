//! Turns a record's spans into lines and columns of its file.

use super::{Place, Record, Span};

/// Finds the places of rising offsets in one pass over the text, however many there are.
pub(crate) struct Locator<'a> {
    text: &'a str,
    start: Place,
    jumps: &'a [(u32, Place)],
    /// The last offset that was asked for, and its place.
    offset: usize,
    place: Place,
}

impl<'a> Locator<'a> {
    pub fn new(record: &'a Record) -> Self {
        Locator::in_text(&record.text, record.start, &record.jumps)
    }

    /// For a text that begins at `start`, and at each of the `jumps` goes on from another place.
    pub fn in_text(text: &'a str, start: Place, jumps: &'a [(u32, Place)]) -> Self {
        Locator {
            text,
            start,
            jumps,
            offset: 0,
            place: start,
        }
    }

    pub fn place(&mut self, span: Span) -> Place {
        let offset = span.start as usize;
        if offset < self.offset {
            *self = Locator::in_text(self.text, self.start, self.jumps);
        }
        let jumps = self.jumps;
        let passed = jumps.partition_point(|&(at, _)| at <= span.start);
        if let Some(&(at, place)) = jumps[..passed].last()
            && at as usize > self.offset
        {
            self.offset = at as usize;
            self.place = place;
        }
        if let Some(between) = self.text.get(self.offset..offset) {
            self.offset = offset;
            self.place = self.place.after(between);
        }
        self.place
    }
}
