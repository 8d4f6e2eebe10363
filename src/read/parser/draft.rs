//! The game being read: its text, its events, and where it ends and the next begins.

use super::{More, Parser, Progress, Records, Skipping};
use crate::read::grammar::Input;
use crate::read::grammar::words::Names;
use crate::record::{
    Action, Event, Key, MAX_GAME_BYTES, MAX_TURNS, Record, Span, SyntaxError, Tags,
};
use crate::rules::{BySide, Side};

/// One feeding of a parser.
pub(super) struct Draft<'a> {
    pub parser: &'a mut Parser,
    text: &'a str,
    pub more: More,
    out: &'a mut Records,
    /// The text before this offset belongs to earlier games, or is already in the open one.
    copied: usize,
    /// What turns an address in the text into an offset in the open game.
    origin: usize,
    /// The rest of the file is known to have no `}`.
    pub no_closing_brace: bool,
}

/// The input from the start of something that cannot be read until more lines come.
pub(super) struct Incomplete<'a>(pub Input<'a>);

/// The input from the next line on.
pub(super) type NextLine<'a> = Result<Input<'a>, Incomplete<'a>>;

/// A longer value is not copied from game to game, so that memory stays linear in the size of the file.
const MAX_INHERITED_BYTES: usize = 1024;

impl<'a> Draft<'a> {
    pub fn new(parser: &'a mut Parser, text: &'a str, more: More, out: &'a mut Records) -> Self {
        let origin = text
            .as_ptr()
            .addr()
            .wrapping_sub(parser.state.progress.bytes);
        Draft {
            parser,
            text,
            more,
            out,
            copied: 0,
            origin,
            no_closing_brace: false,
        }
    }

    /// Reads until `limit` games are out, and returns how much of the text that took.
    pub fn read(mut self, limit: usize) -> usize {
        let mut input = self.resume(self.text.as_bytes());
        while !input.is_empty() && self.out.len() < limit {
            match self.line(input) {
                Ok(rest) => input = rest,
                Err(Incomplete(start)) => {
                    self.copy_until(start);
                    self.parser.state.held = self.text[self.copied..].into();
                    return self.text.len();
                }
            }
        }
        self.copy_until(input);
        if self.more == More::None {
            if let Some(Skipping::Comment(span)) = self.parser.state.skipping.take() {
                self.record().events.push(Event {
                    action: Action::Unreadable(SyntaxError::UnclosedComment),
                    side: None,
                    span,
                });
            }
            self.close(input);
        } else if self.more == More::Paused && self.progress().concluded {
            self.close(input);
        }
        self.copied
    }

    #[inline]
    pub fn record(&mut self) -> &mut Record {
        &mut self.parser.state.open
    }

    #[inline]
    pub fn progress(&mut self) -> &mut Progress {
        &mut self.parser.state.progress
    }

    /// Where a part of the text begins in the open game.
    #[inline]
    pub fn offset(&self, part: Input) -> u32 {
        part.as_ptr().addr().wrapping_sub(self.origin) as u32
    }

    #[inline]
    pub fn span(&self, part: Input) -> Span {
        let start = self.offset(part);
        Span {
            start,
            end: start.wrapping_add(part.len() as u32),
        }
    }

    /// A part of the text as a string again, without checking it twice.
    pub fn as_str(&self, part: Input) -> &'a str {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        self.text
            .get(start..start.wrapping_add(part.len()))
            .unwrap_or_default()
    }

    fn copy_until(&mut self, at: Input) {
        let end = (at.as_ptr().addr() - self.text.as_ptr().addr()).max(self.copied);
        let text = &self.text[self.copied..end];
        let Parser { state, place, .. } = &mut *self.parser;
        if state.progress.begun {
            state.progress.bytes += text.len();
            if state.open.text.len() <= MAX_GAME_BYTES {
                state.open.text.push_str(text);
            }
        }
        (*place, self.copied) = (place.after(text), end);
    }

    /// Makes sure that a game is open, beginning it here if none is.
    #[inline]
    pub fn open(&mut self, at: Input) {
        if !self.progress().begun {
            self.begin(at);
        }
    }

    /// Ends the open game, if any, and begins the next here.
    #[inline(never)]
    pub fn begin(&mut self, at: Input) {
        let notes = std::mem::take(&mut self.progress().notes);
        self.close(at);
        self.progress().begun = true;
        self.parser.open_start = self.parser.place;
        self.origin = self.text.as_ptr().addr() + self.copied;
        notes
            .iter()
            .for_each(|(name, value)| self.unknown_tag(name, value));
    }

    pub fn close(&mut self, at: Input) {
        self.copy_until(at);
        let state = &mut self.parser.state;
        let (progress, record) = (std::mem::take(&mut state.progress), &mut state.open);
        record.too_large |= progress.bytes > MAX_GAME_BYTES && !progress.concluded;
        // A date under the last game, or a `Note:` in a letter, is no game.
        let names_a_game = [Key::White, Key::Black, Key::Position]
            .into_iter()
            .any(|key| record.tags.has(key));
        let is_announced =
            names_a_game || record.heading.is_some() || (state.context.json && progress.begun);
        if record.events.is_empty() && !is_announced && !record.too_large {
            return record.clear();
        }
        if let Some(headers) = &state.context.match_tags {
            inherit(&mut record.tags, headers, |name| {
                progress.unknown_tags.contains(&name.to_lowercase())
            });
        }
        if !progress.own_tags {
            inherit(&mut record.tags, &state.context.kept, |_| false);
        }
        state.context.kept.clear();
        for key in Key::INHERITED {
            if let Some(value) = record
                .tags
                .get(key)
                .filter(|value| value.len() <= MAX_INHERITED_BYTES)
            {
                state.context.kept.add(key, value, None);
            }
        }
        record.start = self.parser.open_start;
        self.out.take(record);
    }

    /// Makes the open game's tags the headers of a match, as many of them as can be copied to each game.
    pub fn adopt_headers(&mut self) -> &mut Tags {
        let (mut headers, mut room) = (Tags::default(), MAX_INHERITED_BYTES);
        for tag in self
            .parser
            .state
            .open
            .tags
            .iter()
            .filter(|tag| tag.value.len() <= MAX_INHERITED_BYTES)
        {
            let size = tag.name.len() + tag.value.len() + 8;
            match tag.key {
                Some(key) => headers.add(key, tag.value, None),
                None if size <= room => {
                    headers.add_unknown(tag.name, tag.value);
                    room -= size;
                }
                None => {}
            }
        }
        self.parser.state.context.match_tags.insert(headers)
    }

    /// The names that the open game has, or will have.
    pub fn names(&self) -> Names<'_> {
        let state = &self.parser.state;
        let kept = (!state.progress.own_tags).then_some(&state.context.kept);
        let sources = [
            Some(&state.open.tags),
            state.context.match_tags.as_ref(),
            kept,
        ];
        Names(BySide::from_fn(|side| {
            sources
                .into_iter()
                .flatten()
                .find_map(|tags| tags.player(side))
        }))
    }

    /// Comes before a turn, and before anything that may have been one.
    #[inline(always)]
    pub fn before_turn(&mut self, at: Input, number: Option<u32>) {
        let progress = &self.parser.state.progress;
        if !progress.begun || progress.concluded || (number == Some(1) && progress.last_number > 1)
        {
            self.begin(at);
        } else if progress.stray.is_some() || !progress.notes.is_empty() {
            self.game_goes_on();
        }
    }

    #[cold]
    pub fn game_goes_on(&mut self) {
        self.progress().notes.clear();
        if let Some((flaw, span)) = self.progress().stray.take() {
            self.push(Event {
                action: Action::Unreadable(flaw),
                side: None,
                span,
            });
        }
    }

    #[inline(always)]
    pub fn push_turn(&mut self, event: Event, number: Option<u32>) {
        let progress = self.progress();
        progress.turns = progress.turns.saturating_add(1);
        progress.last_number = number.unwrap_or(progress.last_number);
        progress.played = true;
        self.push(event);
    }

    #[inline(always)]
    pub fn push(&mut self, event: Event) {
        let state = &mut self.parser.state;
        state.progress.after_blank_line = false;
        if state.progress.turns > MAX_TURNS
            || event.span.end as usize > MAX_GAME_BYTES
            || state.open.too_large
        {
            state.open.too_large = true;
            state.open.events.clear();
            state.open.segments.clear();
        } else {
            state.open.events.push(event);
        }
    }

    /// Adds something other than a turn, which is written as `part`.
    pub fn event(&mut self, side: Option<Side>, action: Action, part: Input) {
        let progress = self.progress();
        if let Action::Result(_) = action {
            progress.has_result = true;
            progress.concluded = progress.played;
        }
        self.push(Event {
            action,
            side,
            span: self.span(part),
        });
    }

    pub fn flaw(&mut self, flaw: SyntaxError, part: Input) {
        self.event(None, Action::Unreadable(flaw), part);
    }

    /// Adds a turn that cannot be read.
    pub fn flawed_turn(&mut self, flaw: SyntaxError, part: Input, number: Option<u32>) {
        let progress = self.progress();
        (progress.played, progress.last_number) = (true, number.unwrap_or(progress.last_number));
        self.flaw(flaw, part);
    }

    /// Takes back the last turn when what follows it cannot be read. Half a move must not be judged as the whole.
    pub fn withdraw_turn(&mut self) {
        let record = self.record();
        if let Some(Event {
            action: Action::Turn(turn),
            ..
        }) = record.events.last()
        {
            record.segments.truncate(turn.first_segment as usize);
            record.events.pop();
            self.progress().turns -= 1;
        }
    }
}

fn inherit(tags: &mut Tags, from: &Tags, has_unknown: impl Fn(&str) -> bool) {
    for tag in from.iter() {
        match tag.key {
            Some(key) => tags.add(key, tag.value, None),
            None if has_unknown(tag.name) => {}
            None => tags.add_unknown(tag.name, tag.value),
        }
    }
}
