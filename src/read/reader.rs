//! Text to records. The reader is fed whole lines in any portions, and gives the same records however they are cut.

use super::builder::{BuilderState, Carried, GameBuilder, Places};
use super::forms::{self, Form, FormState, Items, Next, Tools};
use super::{More, Records};

/// What earlier games of a file mean for later ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Context {
    form: Form,
    carried: Carried,
    is_in_log: bool,
}

/// Two readers with equal states at the same line read the rest of the file alike.
#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    forms: FormState,
    builder: BuilderState,
    /// The start of a comment, a JSON object or a row that needs more lines.
    held: String,
}

#[derive(Default)]
pub(crate) struct Reader {
    state: State,
    /// These are no part of the state, as a reader may start in the middle of a file.
    places: Places,
    tools: Tools,
}

/// What a reader made of a block without knowing what came before it.
pub(crate) struct Speculation {
    /// As the end of the block left it.
    reader: Reader,
    /// The offset, the line and the state from which its records count, for the true reader to confirm.
    offset: usize,
    line: u64,
    state: State,
}

/// The first game of a block is a fragment, and the second may lack tags that it keeps from the first.
const DOUBTFUL_GAMES: usize = 2;

/// The records of a whole text.
pub(crate) fn records(text: &str) -> Records {
    let mut records = Records::default();
    Reader::default().feed(text, More::None, &mut records);
    records
}

impl Reader {
    /// Reads whole lines, and adds the games that they complete.
    pub fn feed(&mut self, text: &str, more: More, out: &mut Records) {
        if self.state.held.is_empty() {
            self.read(text, more, usize::MAX, out);
        } else {
            let joined = std::mem::take(&mut self.state.held) + text;
            self.read(&joined, more, usize::MAX, out);
        }
    }

    /// Reads until `limit` games are out, and says how much of the text that took.
    fn read(&mut self, text: &str, more: More, limit: usize, out: &mut Records) -> usize {
        let state = &mut self.state;
        let builder = GameBuilder::new(&mut state.builder, &mut self.places, text, out);
        let mut items = Items::new(text, more, builder);
        let mut input = forms::resume(text.as_bytes(), &mut state.forms, &mut items);
        while !input.is_empty() && items.builder.games_done() < limit {
            match forms::line(input, &mut state.forms, &mut self.tools, &mut items) {
                Next::Line(rest) => input = rest,
                Next::NeedMore(start) => {
                    let offset = text.len() - start.len();
                    items.builder.finish(offset, More::Coming);
                    state.held = text[offset..].into();
                    return text.len();
                }
            }
        }
        let offset = text.len() - input.len();
        items.builder.finish(offset, more);
        offset
    }

    /// The line that reading has reached.
    pub fn line(&self) -> u64 {
        self.places.reached.line
    }

    pub fn context(&self) -> Context {
        Context {
            form: self.state.forms.form.clone(),
            carried: self.state.builder.carried.clone(),
            is_in_log: self.state.builder.is_in_log(),
        }
    }

    /// Reads text from the middle of a file, without waiting for what came before.
    ///
    /// The first games are dropped. From there on this reader is nearly always in the state that the true one would be
    /// in, which [`Reader::catch_up`] confirms.
    pub fn speculate(
        context: Context,
        text: &str,
        more: More,
        out: &mut Records,
    ) -> Option<Speculation> {
        if context.is_in_log {
            return None;
        }
        let mut reader = Reader::default();
        reader.state.forms.form = context.form;
        reader.state.builder.carried = context.carried;
        let offset = reader.read(text, More::Coming, DOUBTFUL_GAMES, out);
        out.clear();
        if offset == text.len() || reader.state.builder.is_in_log() {
            return None;
        }
        let line = reader.line();
        let state = reader.state.clone();
        reader.feed(&text[offset..], more, out);
        if reader.state.builder.is_in_log() {
            out.clear();
            return None;
        }
        Some(Speculation {
            reader,
            offset,
            line,
            state,
        })
    }

    /// Reads `text` into `out` as far as a speculation's records begin. If the speculation was right, its reader takes
    /// this one's place and the lines of `guessed` are put right. If not, `guessed` is emptied and the rest is read too.
    pub fn catch_up(
        &mut self,
        speculation: Speculation,
        text: &str,
        more: More,
        out: &mut Records,
        guessed: &mut Records,
    ) {
        self.feed(&text[..speculation.offset], More::Coming, out);
        if self.state != speculation.state {
            guessed.clear();
            self.feed(&text[speculation.offset..], more, out);
            return;
        }
        let lines_before = self.line() - speculation.line;
        *self = speculation.reader;
        self.places.reached.line += lines_before;
        self.places.game_start.line += lines_before;
        for record in guessed.iter_mut() {
            record.start.line += lines_before;
        }
    }
}
