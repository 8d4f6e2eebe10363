//! The game that is being read, and how each item adds to its record.

use std::collections::BTreeSet;

use crate::read::item::{
    Resemblance, TagItem, TagName, TagStyle, TurnItem, TurnNumber, Unread, WrittenMove,
};
use crate::record::{
    Action, Event, Key, MAX_GAME_BYTES, MAX_TURNS, Record, Segment, Span, SyntaxError, Turn,
};

/// How many `Round: 2` lines between two games are kept for the second, and how long each may be.
const MAX_NOTES: usize = 10_000;
const MAX_NOTE_BYTES: usize = 1024;

/// How far a game has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    NoGame,
    /// It has only tags and headings so far.
    Heading,
    /// It has a result and no turns: a walkover, unless turns follow.
    Decided,
    /// It has a turn, or a line that may have been one.
    Playing,
    /// A result has followed its turns.
    Concluded,
}

/// Text after a game's last turn, whose meaning depends on whether the game goes on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Trailer {
    /// A footer if the game ends here, and a fault if it goes on.
    words: Option<(SyntaxError, Span)>,
    /// Lines such as `Round: 2`: the next game's tags if the game ends here, and notes if it goes on.
    pub notes: Vec<(String, String)>,
    /// The start of a remark that has not been closed.
    pub open_remark: Option<Span>,
}

/// Turns offsets in the block that is being read into offsets in the open game's text.
#[derive(Clone, Copy)]
pub(super) struct Shift(pub u32);

impl Shift {
    #[inline(always)]
    pub fn offset(self, offset: u32) -> u32 {
        offset.wrapping_add(self.0)
    }

    #[inline(always)]
    pub fn span(self, span: Span) -> Span {
        Span {
            start: self.offset(span.start),
            end: self.offset(span.end),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct OpenGame {
    pub record: Record,
    pub stage: Stage,
    /// Its form says where it ends, so nothing inside it begins another.
    pub is_whole: bool,
    /// Its value in a table's `Game` column.
    pub key: String,
    /// The length of its text, of which the record keeps only so much.
    pub bytes: usize,
    turns: u32,
    pub last_number: TurnNumber,
    pub has_own_tags: bool,
    /// The names of its unknown tags, in lower case.
    other_tags: BTreeSet<String>,
    /// The last thing read was an empty line.
    pub follows_gap: bool,
    pub trailer: Trailer,
}

impl OpenGame {
    /// Makes it no game, and keeps the record's buffers.
    pub fn clear(&mut self) {
        self.record.clear();
        *self = OpenGame {
            record: std::mem::take(&mut self.record),
            ..OpenGame::default()
        };
    }

    #[inline]
    pub fn has_turns(&self) -> bool {
        matches!(self.stage, Stage::Playing | Stage::Concluded)
    }

    pub fn has_other_tag(&self, name: &str) -> bool {
        self.other_tags.contains(&name.to_lowercase())
    }

    /// Whether it is a game at all. A date under the last game, or a `Note:` in a letter, is not.
    pub fn is_worth_keeping(&self) -> bool {
        let record = &self.record;
        let is_named = [Key::White, Key::Black, Key::Position]
            .into_iter()
            .any(|key| record.tags.has(key));
        !record.events.is_empty()
            || is_named
            || record.heading.is_some()
            || self.is_whole
            || record.too_large
    }

    pub fn add_text(&mut self, text: &str) {
        self.bytes += text.len();
        if self.record.text.len() <= MAX_GAME_BYTES {
            self.record.text.push_str(text);
        }
    }

    #[inline(always)]
    pub fn add_turn(&mut self, turn: &TurnItem, shift: Shift) {
        self.go_on();
        let span = shift.span(turn.span);
        let WrittenMove::Segments(segments, hit) = turn.written else {
            self.push(Event {
                action: Action::Unplayed,
                side: turn.side,
                span,
            });
            return;
        };
        let record = &mut self.record;
        let first_segment = record.segments.len() as u32;
        for &segment in segments {
            record.segments.push(Segment {
                start: shift.offset(segment.start),
                ..segment
            });
        }
        if let Some(hit) = hit {
            record.hit.get_or_insert(shift.span(hit));
        }
        let action = Action::Turn(Turn {
            dice: turn.dice,
            first_segment,
            end_segment: record.segments.len() as u32,
            move_start: shift.offset(turn.move_start),
        });
        self.turns = self.turns.saturating_add(1);
        self.count_as_played(turn.number);
        self.push(Event {
            action,
            side: turn.side,
            span,
        });
    }

    #[inline(always)]
    fn count_as_played(&mut self, number: Option<TurnNumber>) {
        self.stage = Stage::Playing;
        if let Some(number) = number {
            self.last_number = number;
        }
    }

    /// Comes before a turn, and before anything that may have been one.
    #[inline(always)]
    fn go_on(&mut self) {
        if self.trailer.words.is_some() || !self.trailer.notes.is_empty() {
            self.take_trailer_into_game();
        }
    }

    #[cold]
    fn take_trailer_into_game(&mut self) {
        self.trailer.notes.clear();
        if let Some((error, span)) = self.trailer.words.take() {
            self.push_error(error, span);
        }
    }

    #[inline(always)]
    fn push(&mut self, event: Event) {
        self.follows_gap = false;
        let record = &mut self.record;
        if self.turns > MAX_TURNS || event.span.end as usize > MAX_GAME_BYTES || record.too_large {
            record.too_large = true;
            record.events.clear();
            record.segments.clear();
            record.details.clear();
        } else {
            record.events.push(event);
        }
    }

    fn push_error(&mut self, error: SyntaxError, span: Span) {
        self.push(Event {
            action: Action::Unreadable(error),
            side: None,
            span,
        });
    }

    pub fn add_event(&mut self, event: Event, shift: Shift) {
        match event.action {
            Action::Double(_) if !self.record.mat => self.go_on(),
            Action::Result(_) if self.has_turns() => self.stage = Stage::Concluded,
            Action::Result(_) => self.stage = Stage::Decided,
            _ => {}
        }
        self.push(Event {
            span: shift.span(event.span),
            ..event
        });
    }

    /// Adds a result that every row of the game may repeat, so that it neither ends the game nor counts twice.
    pub fn add_repeated_result(&mut self, event: Event, shift: Shift) {
        let is_result = |known: &Event| matches!(known.action, Action::Result(_));
        if !self.record.events.iter().any(is_result) {
            self.push(Event {
                span: shift.span(event.span),
                ..event
            });
        }
    }

    pub fn add_tag(&mut self, tag: &TagItem, shift: Shift) {
        let span = shift.span(tag.span);
        match (tag.name, tag.style) {
            (TagName::Known(key), TagStyle::Field { is_number }) => {
                self.add_field(key, tag.value, span, is_number)
            }
            (TagName::Known(key), _) => {
                self.note_own_tag(span);
                self.record.tags.add(key, tag.value, Some(span));
            }
            (TagName::Other(name), TagStyle::Bracketed) => {
                self.note_own_tag(span);
                self.add_other_tag(name, tag.value);
            }
            (TagName::Other(name), _) if self.has_turns() => {
                if self.trailer.notes.len() < MAX_NOTES && tag.value.len() < MAX_NOTE_BYTES {
                    self.trailer.notes.push((name.into(), tag.value.into()));
                }
            }
            (TagName::Other(name), _) => self.add_other_tag(name, tag.value),
        }
    }

    /// A later row may bring a player's name. Other fields, such as a position, count only before the first turn.
    fn add_field(&mut self, key: Key, value: &str, span: Span, is_number: bool) {
        let is_in_time = !self.has_turns() || matches!(key, Key::White | Key::Black);
        if is_in_time && !self.record.tags.has(key) {
            self.record.tags.add(key, value, Some(span));
            self.record.numeric_id |= key == Key::Id && is_number;
        }
    }

    fn note_own_tag(&mut self, span: Span) {
        self.record.too_large |= span.start as usize > MAX_GAME_BYTES;
        self.has_own_tags = true;
        self.follows_gap = false;
    }

    pub fn add_other_tag(&mut self, name: &str, value: &str) {
        let has_room = !self.record.too_large && self.bytes <= MAX_GAME_BYTES;
        if has_room && self.other_tags.insert(name.to_lowercase()) {
            self.record.tags.add_unknown(name, value);
        }
    }

    /// Forgets its tags, once they have become the headers of a match.
    pub fn clear_tags(&mut self) {
        self.record.tags.clear();
        self.other_tags.clear();
    }

    /// Nothing that may be a turn is skipped, and half a move is never judged as the whole.
    pub fn add_unread(&mut self, unread: &Unread, shift: Shift) {
        let span = shift.span(unread.span);
        match unread.resembles {
            Resemblance::Words => {
                if self.stage == Stage::Playing {
                    self.trailer.words.get_or_insert((unread.error, span));
                }
                return;
            }
            Resemblance::Turn(number) => {
                self.go_on();
                self.count_as_played(number);
            }
            Resemblance::Segments => {
                if self.last_turn_has_dice_left() {
                    self.withdraw_turn();
                }
                self.go_on();
                self.count_as_played(None);
            }
            Resemblance::RestOfMove => {
                self.withdraw_turn();
                self.count_as_played(None);
            }
            Resemblance::Remark => self.go_on(),
            Resemblance::Tag => self.note_own_tag(span),
            Resemblance::Opening | Resemblance::Event => {}
        }
        if !unread.detail.is_empty() {
            self.record.details.push((span, unread.detail.into()));
        }
        self.push_error(unread.error, span);
    }

    fn last_turn(&self) -> Option<Turn> {
        match self.record.events.last()?.action {
            Action::Turn(turn) => Some(turn),
            _ => None,
        }
    }

    fn last_turn_has_dice_left(&self) -> bool {
        self.last_turn()
            .is_some_and(|turn| self.record.segments_of(&turn).len() < turn.dice.steps())
    }

    fn withdraw_turn(&mut self) {
        if let Some(turn) = self.last_turn() {
            self.record.segments.truncate(turn.first_segment as usize);
            self.record.events.pop();
            self.turns -= 1;
        }
    }

    /// Comes when no more items can belong to it.
    pub fn finish(&mut self) {
        self.record.too_large |= self.bytes > MAX_GAME_BYTES && self.stage != Stage::Concluded;
        if let Some(span) = self.trailer.open_remark.take() {
            self.push_error(SyntaxError::UnclosedComment, span);
        }
    }
}
