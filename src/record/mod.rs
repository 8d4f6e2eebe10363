//! A game as it was written: plain data with source spans, numbers as typed, sides optional.

#[cfg(feature = "cli")]
mod date;
mod event;
mod month;
mod place;
mod tags;

#[cfg(feature = "cli")]
pub(crate) use date::{Undated, date};
pub(crate) use event::{Action, Claim, Event, Segment, SyntaxError, Turn};
pub(crate) use month::month;
pub(crate) use place::{Locator, Place, Span};
pub(crate) use tags::{Key, Tags, folded, name_key};

pub(crate) const MAX_TURNS: u32 = 10_000;
pub(crate) const MAX_GAME_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    /// The source, from the game's first item to the next game's. Spans are offsets into it.
    pub text: String,
    /// Where `text` begins in its file.
    pub start: Place,
    pub tags: Tags,
    pub events: Vec<Event>,
    /// The segments of all turns, end to end.
    pub segments: Vec<Segment>,
    /// The number on its `Game 2` line.
    pub heading: Option<u32>,
    /// Jellyfish `.mat`, where a column says who acts, and an early `Wins` is how one resigns.
    pub mat: bool,
    /// The `Id` tag was a JSON number, and goes back out as one.
    pub numeric_id: bool,
    /// The first `bar` or `*`, which only short backgammon has.
    pub hit: Option<Span>,
    pub too_large: bool,
    /// The JSON library's own words for a [`SyntaxError::Json`].
    pub json_error: String,
}

impl Record {
    /// Empties the record and keeps its buffers.
    pub fn clear(&mut self) {
        self.text.clear();
        self.tags.clear();
        self.events.clear();
        self.segments.clear();
        self.json_error.clear();
        (self.start, self.heading, self.hit) = (Place::default(), None, None);
        (self.mat, self.numeric_id, self.too_large) = (false, false, false);
    }

    #[inline]
    pub fn segments_of(&self, turn: &Turn) -> &[Segment] {
        &self.segments[turn.first_segment as usize..turn.end_segment as usize]
    }

    pub fn turns(&self) -> impl Iterator<Item = &Turn> {
        self.events.iter().filter_map(|event| match &event.action {
            Action::Turn(turn) => Some(turn),
            _ => None,
        })
    }

    pub fn source(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The game's first line, for findings about the game as a whole.
    pub fn first_line(&self) -> Span {
        Span {
            start: 0,
            end: self
                .text
                .lines()
                .next()
                .map_or(0, |line| line.trim_end().len() as u32),
        }
    }
}
