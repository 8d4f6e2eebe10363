//! Lines to games. The parser is fed whole lines in any portions, and all that it carries between them is its [`State`].

mod comment;
mod draft;
mod json;
mod json_game;
mod line;
mod row;
mod sheet;
mod tagging;
mod turn;
mod turn_row;
mod unreadable;

use std::collections::BTreeSet;

use crate::record::{Place, Record, Span, SyntaxError, Tags};
use draft::Draft;
use sheet::{Sheet, Splitter};
pub(crate) use turn::written_move;

/// What may follow the text that the parser is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum More {
    Coming,
    /// The writer of a pipe has gone quiet, and waits for the verdict on a game that has its result.
    Paused,
    None,
}

/// Finished records. Emptying the list keeps their buffers for the next ones.
#[derive(Default)]
pub(crate) struct Records {
    all: Vec<Record>,
    len: usize,
}

impl Records {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Takes the record, and leaves an empty one in its place.
    fn take(&mut self, record: &mut Record) {
        if self.len == self.all.len() {
            self.all.push(Record::default());
        }
        std::mem::swap(&mut self.all[self.len], record);
        record.clear();
        self.len += 1;
    }
}

impl std::ops::Deref for Records {
    type Target = [Record];

    fn deref(&self) -> &[Record] {
        &self.all[..self.len]
    }
}

impl std::ops::DerefMut for Records {
    fn deref_mut(&mut self) -> &mut [Record] {
        &mut self.all[..self.len]
    }
}

/// What earlier games of a file mean for later ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Context {
    /// What a game with no tags of its own keeps.
    kept: Tags,
    /// The headers of the `.mat` match, which hold for all its games.
    match_tags: Option<Tags>,
    sheet: Option<Sheet>,
    json: bool,
}

/// How far the open game has got.
#[derive(Clone, Debug, Default, PartialEq)]
struct Progress {
    begun: bool,
    /// The length of its text, of which a record keeps only so much.
    bytes: usize,
    turns: u32,
    /// It has a turn, or a line that may have been one.
    played: bool,
    last_number: u32,
    /// Its turn numbers have no full stops.
    bare_numbers: bool,
    /// Its value in a sheet's `Game` column.
    game_cell: Vec<u8>,
    has_result: bool,
    /// A result has followed its turns.
    concluded: bool,
    own_tags: bool,
    unknown_tags: BTreeSet<String>,
    after_blank_line: bool,
    /// Text after its last turn: a footer if the game ends there, and a fault if it goes on.
    stray: Option<(SyntaxError, Span)>,
    /// Lines such as `Round: 2` after its last turn: the next game's tags if it ends there, and notes if it goes on.
    notes: Vec<(String, String)>,
}

/// Something too long to hold, that is being passed over.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Skipping {
    Comment(Span),
    Json { depth: u32 },
}

/// Two parsers with equal states at the same line read the rest of the file alike.
#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    context: Context,
    open: Record,
    progress: Progress,
    /// The start of a comment, a JSON object or a row that needs more lines.
    held: String,
    skipping: Option<Skipping>,
}

#[derive(Default)]
pub(crate) struct Parser {
    state: State,
    /// Where the open game began, and where reading stands. Not in the state, as a parser may start in mid-file.
    open_start: Place,
    place: Place,
    splitter: Splitter,
}

/// A parser's state part of the way through a text, for another parser to confirm.
pub(crate) struct Checkpoint {
    offset: usize,
    line: u64,
    state: State,
}

impl Parser {
    /// Reads whole lines, and adds the games that they complete.
    pub fn feed(&mut self, text: &str, more: More, out: &mut Records) {
        let mut joined = std::mem::take(&mut self.state.held);
        let text = if joined.is_empty() {
            text
        } else {
            joined.push_str(text);
            &joined
        };
        Draft::new(self, text, more, out).read(usize::MAX);
    }

    /// The line that reading has reached.
    pub fn line(&self) -> u64 {
        self.place.line
    }

    pub fn context(&self) -> &Context {
        &self.state.context
    }

    /// Reads text from the middle of a file, without waiting for what came before.
    ///
    /// The first game is a fragment, and the second may lack tags that it keeps from the first. Both are dropped. From
    /// there on this parser is nearly always in the state that the true one would be in, which [`Parser::catch_up`] confirms.
    pub fn speculate(
        context: Context,
        text: &str,
        more: More,
        out: &mut Records,
    ) -> Option<(Parser, Checkpoint)> {
        let mut parser = Parser {
            state: State {
                context,
                ..State::default()
            },
            ..Parser::default()
        };
        let offset = Draft::new(&mut parser, text, More::Coming, out).read(2);
        out.clear();
        if offset == text.len() {
            return None;
        }
        let checkpoint = Checkpoint {
            offset,
            line: parser.place.line,
            state: parser.state.clone(),
        };
        parser.feed(&text[offset..], more, out);
        Some((parser, checkpoint))
    }

    /// Reads `text` into `out` as far as a speculation's checkpoint. If the speculation was right, this parser takes its
    /// place and the lines of `guessed` are put right. If not, `guessed` is emptied and the rest is read too.
    pub fn catch_up(
        &mut self,
        ahead: Parser,
        checkpoint: &Checkpoint,
        (text, more): (&str, More),
        out: &mut Records,
        guessed: &mut Records,
    ) {
        self.feed(&text[..checkpoint.offset], More::Coming, out);
        if self.state != checkpoint.state {
            guessed.clear();
            return self.feed(&text[checkpoint.offset..], more, out);
        }
        let shift = self.place.line - checkpoint.line;
        *self = ahead;
        let places = guessed.iter_mut().map(|record| &mut record.start);
        places
            .chain([&mut self.place, &mut self.open_start])
            .for_each(|place| place.line += shift);
    }
}
