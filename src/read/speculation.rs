//! Lets a worker read a block from the middle of a file before the blocks above it have been read.
//!
//! The worker guesses the state that those blocks will leave. The *true reader*, which is the one that sees every block
//! in order, checks the guess later, and reads the block again if it was wrong.

use super::builder::Carried;
use super::forms::FormAbove;
use super::known::{KnownReader, State};
use super::reader::{Reader, ReadingMode};
use super::{More, Records};

/// What earlier games of a file mean for later ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Context {
    form: FormAbove,
    carried: Carried,
    /// The next block is likely to be read in vain, as its games cannot be told without the blocks before it.
    is_hopeless: bool,
}

/// What a reader made of a block without knowing what came before it.
pub(crate) struct Speculation {
    /// The guessing reader, in the state that it had at the end of the block.
    reader: KnownReader,
    /// Where in the block the guessed records begin, and the line and the state that the guessing reader had there. The
    /// records are kept only if the true reader has the same state at that offset.
    offset: usize,
    line: u64,
    state: State,
}

/// This many games at the start of a block are left to the true reader. The first is a fragment, and the second may
/// lack tags that it keeps from the first.
const DOUBTFUL_GAMES: usize = 2;

impl Reader {
    /// What a worker needs to start on a later block. `games` is how many games the last block completed. If that is
    /// none, as inside a long comment, the next block is unlikely to complete any, and no guess is made.
    pub fn context(&self, games: usize) -> Context {
        Context {
            form: self.known.state.forms.form.clone(),
            carried: self.known.state.builder.carried.clone(),
            is_hopeless: games == 0
                || self.known.state.builder.is_in_log()
                || !matches!(self.mode, ReadingMode::Known),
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
        if context.is_hopeless {
            return None;
        }
        let mut reader = KnownReader::default();
        reader.state.forms.form = context.form;
        reader.state.builder.carried = context.carried;
        let offset = reader.read(text, More::Coming, DOUBTFUL_GAMES, out);
        out.clear();
        if offset == text.len() || reader.state.builder.is_in_log() {
            return None;
        }
        let line = reader.places.reached.line;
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
        if !matches!(self.mode, ReadingMode::Known) || self.known.state != speculation.state {
            guessed.clear();
            self.feed(&text[speculation.offset..], more, out);
            return;
        }
        let lines_before = self.line() - speculation.line;
        self.known = speculation.reader;
        self.known.places.reached.line += lines_before;
        self.known.places.game_start.line += lines_before;
        for record in guessed.iter_mut() {
            record.start.line += lines_before;
        }
    }
}
