//! The record of one game.

use super::{
    Action, Assumption, Event, NumberGap, PassedOver, Place, Segment, Setup, Smudge, Span, Tags,
    Turn,
};

pub(crate) const MAX_TURNS: u32 = 10_000;
pub(crate) const MAX_GAME_BYTES: usize = 4 << 20;

/// What kind of text a game is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Form {
    /// Lines of text, which may be those of `.mat`.
    #[default]
    Transcript,
    Table,
    Json,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    /// The source, from the game's first item to the next game's. Spans are offsets into it.
    pub text: String,
    /// Where `text` begins in its file.
    pub start: Place,
    /// The offsets at which `text` goes on from another place, in a log whose games are interleaved.
    pub jumps: Vec<(u32, Place)>,
    pub tags: Tags,
    /// What the tags say of how the game was played.
    pub setup: Setup,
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
    /// This record is a longer version of the one before it, which was handed on at a pause on a pipe and then got more
    /// lines.
    pub revises_last: bool,
    /// Words that explain an unreadable span and do not stand in it, such as the JSON library's complaint.
    pub details: Vec<(Span, String)>,
    pub assumptions: Vec<Assumption>,
    pub smudges: Vec<Smudge>,
    /// The events of a log that were not understood. Each has the `first_segment` of the turn that it came in or after,
    /// which identifies that turn.
    pub passed_over: Vec<(u32, PassedOver)>,
    pub gaps: Vec<NumberGap>,
    /// The last turn number that it has, or 0.
    pub last_number: u32,
    /// What tells it from the other games of a table or a log. Empty if there is no such field.
    pub key: String,
    pub form: Form,
    /// It was read as a line of a protocol, or stands under the heading of one.
    pub is_of_protocol: bool,
    /// Each step is an event of its own, so the order of a move's steps is the order in which they were played.
    pub logs_each_step: bool,
    /// How many slips have been mended in its events, which its text still has.
    pub mends_made: u32,
}

impl Record {
    /// Empties the record and keeps its buffers.
    pub fn clear(&mut self) {
        self.text.clear();
        self.start = Place::default();
        self.tags.clear();
        self.setup = Setup::default();
        self.events.clear();
        self.segments.clear();
        self.heading = None;
        self.mat = false;
        self.numeric_id = false;
        self.hit = None;
        self.too_large = false;
        self.revises_last = false;
        self.details.clear();
        self.assumptions.clear();
        self.jumps.clear();
        self.smudges.clear();
        self.passed_over.clear();
        self.gaps.clear();
        self.last_number = 0;
        self.key.clear();
        self.form = Form::default();
        self.is_of_protocol = false;
        self.logs_each_step = false;
        self.mends_made = 0;
    }

    /// About how much memory its buffers hold on to.
    pub fn capacity(&self) -> usize {
        self.text.capacity()
            + self.tags.capacity()
            + self.events.capacity() * size_of::<Event>()
            + self.segments.capacity() * size_of::<Segment>()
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

    pub fn has_double(&self) -> bool {
        let mut events = self.events.iter();
        events.any(|event| matches!(event.action, Action::Double(_)))
    }

    /// Whether it has a double, or names a rule of the cube.
    pub fn shows_cube(&self) -> bool {
        self.has_double() || self.setup.jacoby || self.setup.crawford.is_some()
    }

    /// Whether its turn numbers count rows of two turns, one for each side, as on a sheet with two columns.
    pub fn has_two_turns_a_row(&self) -> bool {
        let mut turns = 0;
        let mut pairs = 0;
        let mut rows_above = [0; 2];
        for turn in self.turns() {
            if turn.row > 0 && rows_above == [turn.row; 2] {
                return false;
            }
            turns += 1;
            pairs += usize::from(turn.row > 0 && turn.row == rows_above[1]);
            rows_above = [rows_above[1], turn.row];
        }
        // The first and the last row may be half empty, and a slip may empty another.
        3 * pairs >= turns
    }

    pub fn source(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The words that explain an unreadable span, or none.
    pub fn detail(&self, span: Span) -> &str {
        match self
            .details
            .iter()
            .find(|(explained, _)| *explained == span)
        {
            Some((_, words)) => words,
            None => "",
        }
    }

    /// The game's first line, for findings about the game as a whole.
    pub fn first_line(&self) -> Span {
        let line = self.text.lines().next().unwrap_or_default();
        Span {
            start: 0,
            end: line.trim_end().len() as u32,
        }
    }

    /// The last event, or else the first line, for findings about how the game ends.
    pub fn last_span(&self) -> Span {
        let last = self.events.last();
        last.map_or(self.first_line(), |event| event.span)
    }
}

pub(crate) fn has_unread(record: &Record) -> bool {
    record
        .events
        .iter()
        .any(|event| matches!(event.action, Action::Unreadable(_)))
}
