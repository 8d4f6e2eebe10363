//! Reads the known forms. It is fed whole lines in any portions, and gives the same records however they are cut.

use super::builder::{BuilderState, GameBuilder, Places};
use super::forms::{self, FormState, Items, Next, Tools};
use super::{More, Records};

/// Two readers with equal states at the same line read the rest of the file alike.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct State {
    pub forms: FormState,
    pub builder: BuilderState,
    /// The start of a comment, a JSON object or a row that needs more lines.
    held: String,
}

#[derive(Default)]
pub(super) struct KnownReader {
    pub(super) state: State,
    /// The lines and columns that reading has reached. They are kept out of [`State`], because a reader that starts in
    /// the middle of a file counts them from there, and its state must still equal that of the true reader.
    pub(super) places: Places,
    tools: Tools,
}

/// The records of a whole text by the known forms alone, as for one that nardy has written itself.
pub(crate) fn known_records(text: &str) -> Records {
    let mut records = Records::default();
    KnownReader::default().feed(text, More::None, &mut records);
    records
}

impl KnownReader {
    /// Reads whole lines, and adds the games that they complete.
    pub fn feed(&mut self, text: &str, more: More, out: &mut Records) {
        if self.state.held.is_empty() {
            self.read(text, more, usize::MAX, out);
        } else {
            let joined = std::mem::take(&mut self.state.held) + text;
            self.read(&joined, more, usize::MAX, out);
        }
    }

    /// Reads until `out` has `limit` games or the text ends, and returns how many bytes of the text were taken.
    pub(super) fn read(
        &mut self,
        text: &str,
        more: More,
        limit: usize,
        out: &mut Records,
    ) -> usize {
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
}
