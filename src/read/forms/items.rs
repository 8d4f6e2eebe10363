//! The stream of items, which every form writes to.

use crate::read::More;
use crate::read::builder::{GameBuilder, Hints};
use crate::read::grammar::diagnose::find_turn;
use crate::read::grammar::moves::MoveBuffer;
use crate::read::grammar::names::Names;
use crate::read::grammar::{BlockText, Input, Mistake};
use crate::read::item::{Item, Resemblance, SmudgeItem, TurnItem, TurnNumber, Unread, WrittenMove};
use crate::record::{Action, Assumed, Event, Span, SyntaxError};
use crate::rules::Side;

/// Where reading goes on after a line.
pub(in crate::read) enum Next<'a> {
    Line(Input<'a>),
    /// What begins here cannot be read until more lines have come.
    NeedMore(Input<'a>),
}

/// Hands items to the builder as they are read, without collecting them.
///
/// Each `push` method takes `start`. If the item opens a new game, that game's text begins at `start`.
pub(in crate::read) struct Items<'a> {
    pub source: BlockText<'a>,
    pub more: More,
    pub builder: GameBuilder<'a>,
    /// The segments of the move that is being read.
    pub buffer: MoveBuffer<'a>,
    /// The rest of the file is known to have no `}`, so no comment need look for one again.
    pub has_no_closing_brace: bool,
    /// Where the next line begins that has a JSON object after other text, as far as that has been looked for.
    pub next_prefixed_json: usize,
}

/// A turn with a blot or an impossible die, whose segments are in the buffer.
pub(super) struct BufferedSmudge {
    pub number: Option<TurnNumber>,
    pub side: Option<Side>,
    pub faces: [u8; 2],
    pub span: Span,
    pub move_start: u32,
}

impl<'a> Items<'a> {
    pub fn new(text: &'a str, more: More, builder: GameBuilder<'a>) -> Self {
        let source = BlockText(text);
        Items {
            source,
            more,
            builder,
            buffer: MoveBuffer::new(source),

            has_no_closing_brace: false,
            next_prefixed_json: 0,
        }
    }

    #[inline]
    pub fn hints(&self) -> Hints<'_> {
        self.builder.hints()
    }

    pub fn names(&self) -> Names<'_> {
        Names::of(self.hints())
    }

    #[inline(never)]
    pub(super) fn push(&mut self, start: Input, item: Item) {
        self.builder.take(self.source.offset(start), item);
    }

    /// Hands on a turn whose segments are in `self.buffer`.
    #[inline(always)]
    pub(super) fn push_turn(&mut self, start: Input, turn: TurnItem) {
        let written = WrittenMove {
            segments: &self.buffer.segments,
            hit: self.buffer.hit,
        };
        self.builder
            .take(self.source.offset(start), Item::Turn(turn, written));
    }

    /// Reports a turn with a `?` for a number, or with an impossible die, as unreadable. Its legible parts are then
    /// handed on too, for mending.
    #[cold]
    pub(super) fn push_smudge(&mut self, start: Input, turn: BufferedSmudge, mistake: Mistake) {
        self.push_unread(start, Resemblance::Turn(turn.number), mistake);
        let smudge = SmudgeItem {
            side: turn.side,
            faces: turn.faces,
            segments: &self.buffer.segments,
            span: turn.span,
            move_start: turn.move_start,
        };
        self.builder
            .take(self.source.offset(start), Item::Smudge(smudge));
    }

    /// Adds the segments in the buffer to the last turn.
    pub(super) fn push_more_steps(&mut self, start: Input, span: Span) {
        if let Some(blot) = self.buffer.blot() {
            let mistake = Mistake::new(SyntaxError::Blot, self.source.part(blot));
            self.push_unread(start, Resemblance::Segments, mistake);
            return;
        }
        self.builder.take(
            self.source.offset(start),
            Item::MoreSteps(&self.buffer.segments, span),
        );
    }

    /// Notes that a default was used. `part` is the text that might have said otherwise.
    pub(super) fn push_assumption(&mut self, start: Input, what: Assumed, part: Input) {
        let source = self.source;
        self.push(
            start,
            Item::Assumption(what, source.span(part), source.text(part)),
        );
    }

    /// Words that are nothing the grammar knows.
    pub(super) fn push_words(&mut self, start: Input, mistake: Mistake, text: Input) {
        self.push_explained(start, Resemblance::Words, mistake, self.source.text(text));
    }

    /// Reports a roll and a move that stand in text which is not read as play. Says whether there were any.
    pub(super) fn refuse_misplaced_turn(&mut self, start: Input, text: Input) -> bool {
        let Some(turn) = find_turn(text) else {
            return false;
        };
        self.push_unread_event(start, SyntaxError::MisplacedTurn, turn);
        true
    }

    /// `part` is the event as it is written.
    pub(super) fn push_event(
        &mut self,
        start: Input,
        side: Option<Side>,
        action: Action,
        part: Input,
    ) {
        let span = self.source.span(part);
        self.push(start, Item::Event(Event { action, side, span }));
    }

    pub(super) fn push_unread(&mut self, start: Input, resembles: Resemblance, mistake: Mistake) {
        self.push_explained(start, resembles, mistake, "");
    }

    /// Reports text that is a fault wherever it stands, but was no turn. `part` is the text to underline.
    pub(super) fn push_unread_event(&mut self, start: Input, error: SyntaxError, part: Input) {
        self.push_unread(start, Resemblance::Event, Mistake::new(error, part));
    }

    /// Unread text, with words that explain its mistake.
    pub(super) fn push_explained(
        &mut self,
        start: Input,
        resembles: Resemblance,
        mistake: Mistake,
        detail: &str,
    ) {
        let span = self.source.span(mistake.part);
        self.push(
            start,
            Item::Unread(Unread {
                resembles,
                error: mistake.error,
                span,
                detail,
            }),
        );
    }
}
