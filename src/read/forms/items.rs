//! The stream of items, which every form writes to.

use crate::read::More;
use crate::read::builder::{GameBuilder, Hints};
use crate::read::grammar::moves::MoveBuffer;
use crate::read::grammar::names::Names;
use crate::read::grammar::{Input, Mistake, Source};
use crate::read::item::{Item, Resemblance, TurnItem, TurnNumber, Unread, WrittenMove};
use crate::record::{Action, Event, Span};
use crate::rules::{Dice, Side};

/// Where reading goes on after a line.
pub(in crate::read) enum Next<'a> {
    Line(Input<'a>),
    /// What begins here cannot be read until more lines have come.
    NeedMore(Input<'a>),
}

/// Items are handed to the builder as they are read, and not collected.
///
/// Each method takes `start`, which is where a game that begins with the item begins.
pub(in crate::read) struct Items<'a> {
    pub source: Source<'a>,
    pub more: More,
    pub builder: GameBuilder<'a>,
    /// The segments of the move that is being read.
    pub buffer: MoveBuffer<'a>,
    /// The rest of the file is known to have no `}`, so no comment need look for one again.
    pub has_no_closing_brace: bool,
}

/// A turn whose segments are in the buffer.
#[derive(Clone, Copy)]
pub(super) struct BufferedTurn {
    pub number: Option<TurnNumber>,
    pub side: Option<Side>,
    pub dice: Dice,
    pub span: Span,
    pub move_start: u32,
    pub is_played: bool,
}

impl<'a> Items<'a> {
    pub fn new(text: &'a str, more: More, builder: GameBuilder<'a>) -> Self {
        let source = Source(text);
        Items {
            source,
            more,
            builder,
            buffer: MoveBuffer::new(source),
            has_no_closing_brace: false,
        }
    }

    #[inline(always)]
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

    #[inline(always)]
    pub(super) fn push_turn(&mut self, start: Input, turn: BufferedTurn) {
        let BufferedTurn {
            number,
            side,
            dice,
            span,
            move_start,
            is_played,
        } = turn;
        let written = if is_played {
            WrittenMove::Segments(&self.buffer.segments, self.buffer.hit)
        } else {
            WrittenMove::Unplayed
        };
        let item = Item::Turn(TurnItem {
            number,
            side,
            dice,
            written,
            span,
            move_start,
        });
        self.builder.take(self.source.offset(start), item);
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
