//! The game that is being read, and how each item adds to its record.

use std::collections::BTreeSet;

use super::header::{Header, Trailer, remember_unread};
use super::log_facts::{LogFacts, looks_finished};
use crate::read::item::{
    MoveState, Resemblance, SmudgeItem, TurnItem, TurnNumber, Unread, WrittenMove,
};
use crate::record::{
    Action, Assumed, Assumption, Event, Form, Key, MAX_GAME_BYTES, MAX_TURNS, NumberGap,
    PassedOver, Record, Segment, Smudge, Span, SyntaxError, Tags, Turn,
};

/// No game within the limit of turns has so many, unless most of it is nonsense.
const MAX_EVENTS: usize = 4 * MAX_TURNS as usize;
const MAX_SEGMENTS: usize = 20 * MAX_TURNS as usize;

/// How far a game has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Progress {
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

/// Turns offsets in the block that is being read into offsets in the open game's text.
#[derive(Clone, Copy)]
pub(super) struct Shift(pub u32);

impl Shift {
    #[inline]
    pub fn offset(self, offset: u32) -> u32 {
        offset.wrapping_add(self.0)
    }

    #[inline]
    pub fn segment(self, segment: Segment) -> Segment {
        Segment {
            start: self.offset(segment.start),
            ..segment
        }
    }

    #[inline]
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
    pub stage: Progress,
    /// The game began with `Heading::Whole`, so it lasts until `Item::End`, and no item inside it begins another game.
    pub is_whole: bool,
    pub header: Header,
    pub log: LogFacts,
    /// The length of its text, of which the record keeps only so much.
    pub bytes: usize,
    pub turns: u32,
    pub last_number: TurnNumber,
    /// How many events it had before the turn with that number.
    pub events_before_number: usize,

    /// The names of its unknown tags, in lower case.
    pub other_tags: BTreeSet<String>,
    /// The last thing read was an empty line.
    pub follows_gap: bool,
    pub trailer: Trailer,
    /// How many events the game had when a copy of it was handed on during a pause on a pipe, if one was.
    pub answered_with: Option<usize>,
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
        matches!(self.stage, Progress::Playing | Progress::Concluded)
    }

    pub fn has_own_names(&self) -> bool {
        let has_name = |tags: &Tags| tags.has(Key::White) || tags.has(Key::Black);
        has_name(&self.record.tags) || has_name(&self.header.title)
    }

    pub fn looks_finished(&self) -> bool {
        // Counting the checkers that are off takes a pass over the game, and a log asks at every row.
        let may_be_last = self
            .record
            .segments
            .last()
            .is_some_and(|last| matches!(last.to, 0 | 24 | 25 | Segment::OFF));
        let ends_with_turn = self.last_turn().is_some();
        self.log.has_finish_row
            || ((may_be_last || !ends_with_turn) && looks_finished(&self.record))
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
            || !self.log.key.is_empty()
            || is_named
            || record.heading.is_some()
            || self.is_whole
            || self.bytes > MAX_GAME_BYTES
            || self.trailer.open_remark.is_some()
            || record.too_large
    }

    pub fn add_text(&mut self, text: &str) {
        self.bytes += text.len();
        if self.record.text.len() <= MAX_GAME_BYTES {
            self.record.text.push_str(text);
        }
    }

    #[inline(always)]
    pub fn add_turn(&mut self, turn: &TurnItem, written: WrittenMove, shift: Shift) {
        self.go_on();
        let span = shift.span(turn.span);
        let (segments, hit) = match turn.state {
            MoveState::Played => (written.segments, written.hit),
            MoveState::Awaited => (&[][..], None),
            MoveState::Unplayed => {
                self.push(Event {
                    action: Action::Unplayed,
                    side: turn.side,
                    span,
                });
                return;
            }
        };
        if self.stage != Progress::Playing {
            self.begin_play(turn.number);
        }
        self.log.awaits_steps = turn.state == MoveState::Awaited;
        let record = &mut self.record;
        let first_segment = record.segments.len() as u32;
        record
            .segments
            .extend(segments.iter().map(|&segment| shift.segment(segment)));
        if let Some(hit) = hit {
            record.hit.get_or_insert(shift.span(hit));
        }
        let action = Action::Turn(Turn {
            dice: turn.dice,
            row: turn.number.unwrap_or(self.last_number).value as u16,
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

    /// Call it before the game's first turn. A remark such as `Белые: думают` between two turns reads as a `White` tag,
    /// and so wrongly begins a new game. If such a name is this game's only tag and the turn numbers do not start
    /// again, it is reported as [`SyntaxError::TagAmongTurns`].
    #[cold]
    fn begin_play(&mut self, number: Option<TurnNumber>) {
        self.header.is_listed = false;
        let tags = &self.record.tags;
        let goes_on = number.is_none_or(|number| number.value > 1);
        if self.header.interrupts
            && goes_on
            && tags.iter().count() == 1
            && let Some(span) = tags.span(Key::White).or(tags.span(Key::Black))
        {
            self.push_error(SyntaxError::TagAmongTurns, span);
        }
    }

    /// Adds segments that have a row of their own to the last turn.
    #[inline]
    pub fn add_steps(&mut self, segments: &[Segment], span: Span, shift: Shift) {
        self.log.awaits_steps = false;
        let record = &mut self.record;
        let Some(Event {
            action: Action::Turn(turn),
            span: whole,
            ..
        }) = record.events.last_mut()
        else {
            return;
        };
        let span = shift.span(span);
        if span.end as usize > MAX_GAME_BYTES || record.segments.len() > MAX_SEGMENTS {
            record.too_large = true;
            return;
        }
        if turn.first_segment == turn.end_segment {
            turn.move_start = span.start;
        } else {
            record.logs_each_step |= record.form == Form::Json;
        }
        record.segments.truncate(turn.end_segment as usize);
        record
            .segments
            .extend(segments.iter().map(|&segment| shift.segment(segment)));
        turn.end_segment = record.segments.len() as u32;
        whole.end = span.end;
    }

    pub fn take_back_step(&mut self) {
        if let Some(Event {
            action: Action::Turn(turn),
            ..
        }) = self.record.events.last_mut()
            && turn.first_segment < turn.end_segment
        {
            turn.end_segment -= 1;
            self.record.segments.truncate(turn.end_segment as usize);
            self.log.awaits_steps = turn.first_segment == turn.end_segment;
        }
    }

    pub fn add_passed_over(&mut self, event: PassedOver, shift: Shift) {
        if let Some(turn) = self.last_turn()
            && self.record.passed_over.len() < MAX_EVENTS
        {
            let span = shift.span(event.span);
            self.record
                .passed_over
                .push((turn.first_segment, PassedOver { span, ..event }));
        }
    }

    pub fn add_assumption(&mut self, what: Assumed, span: Span, unread: &str) {
        self.header.has_assumed_colours |= what == Assumed::Colours;
        if self
            .record
            .assumptions
            .iter()
            .all(|known| known.what != what)
        {
            self.record.assumptions.push(Assumption {
                what,
                span,
                unread: unread.into(),
            });
        }
    }

    /// The header that text above a game belongs to: this game's until it has turns or a result, and then the next one's.
    pub fn header_ahead(&mut self) -> &mut Header {
        if self.stage == Progress::Heading {
            return &mut self.header;
        }
        self.trailer.is_filled = true;
        &mut self.trailer.next_header
    }

    /// Words are a fault only if turns follow both before and after them.
    pub fn add_words(&mut self, error: SyntaxError, span: Span) {
        if self.stage == Progress::Playing {
            self.trailer.words.get_or_insert((error, span));
            self.trailer.is_filled = true;
        }
    }

    #[inline]
    fn count_as_played(&mut self, number: Option<TurnNumber>) {
        self.stage = Progress::Playing;
        if let Some(number) = number {
            if number.value != self.last_number.value.wrapping_add(1) {
                self.note_gap(number.value);
            }
            self.last_number = number;
            self.events_before_number = self.record.events.len();
        }
    }

    /// Notes the turn numbers that were skipped before `number`. Call it before the turn's event is added.
    #[inline(never)]
    fn note_gap(&mut self, number: u32) {
        let record = &mut self.record;
        let last = self.last_number.value;
        if number < last {
            // The numbers have fallen back, so the last gap was only a mistyped number.
            record.gaps.pop();
        } else if number > last && record.gaps.len() < MAX_TURNS as usize {
            record.gaps.push(NumberGap {
                event: record.events.len(),
                first: last + 1,
                count: number - last - 1,
                events_since: record.events.len() - self.events_before_number,
            });
        }
    }

    pub fn add_smudge(&mut self, smudge: &SmudgeItem, shift: Shift) {
        let Some(event) = self.record.events.len().checked_sub(1) else {
            return;
        };
        self.record.smudges.push(Smudge {
            event,
            side: smudge.side,
            faces: smudge.faces,
            segments: smudge
                .segments
                .iter()
                .map(|&segment| shift.segment(segment))
                .collect(),
            span: shift.span(smudge.span),
            move_start: shift.offset(smudge.move_start),
        });
    }

    /// Settles the text since the last turn, now that the game turns out to go on: unread words in it become a fault.
    /// Call it before adding a turn, or anything that may have been one.
    #[inline]
    fn go_on(&mut self) {
        if self.trailer.is_filled {
            self.take_trailer_into_game();
        }
    }

    #[cold]
    fn take_trailer_into_game(&mut self) {
        let trailer = std::mem::take(&mut self.trailer);
        if !self.has_turns() {
            self.header.unread.extend(trailer.next_header.unread);
        }
        if let Some((error, span)) = trailer.words {
            self.push_error(error, span);
        }
    }

    #[inline(always)]
    fn push(&mut self, event: Event) {
        self.follows_gap = false;
        let record = &mut self.record;
        let is_too_long = self.turns > MAX_TURNS
            || record.events.len() >= MAX_EVENTS
            || record.segments.len() > MAX_SEGMENTS;
        if is_too_long || event.span.end as usize > MAX_GAME_BYTES || record.too_large {
            record.too_large = true;
            record.events.clear();
            record.segments.clear();
            record.details.clear();
            record.smudges.clear();
        } else {
            record.events.push(event);
        }
    }

    pub fn push_error(&mut self, error: SyntaxError, span: Span) {
        self.push(Event {
            action: Action::Unreadable(error),
            side: None,
            span,
        });
    }

    pub fn add_event(&mut self, event: Event, shift: Shift) {
        match event.action {
            Action::Double(_) if !self.record.mat => self.go_on(),
            Action::Result(_) | Action::MatchResult(_) if self.has_turns() => {
                self.stage = Progress::Concluded
            }
            Action::Result(_) | Action::MatchResult(_) => self.stage = Progress::Decided,
            _ => {}
        }
        self.push(Event {
            span: shift.span(event.span),
            ..event
        });
    }

    /// Adds a result that every row of the game may repeat, so that it neither ends the game nor counts twice.
    pub fn add_repeated_result(&mut self, event: Event, shift: Shift) {
        self.log.result.get_or_insert(Event {
            span: shift.span(event.span),
            ..event
        });
    }

    /// Adds text that was not understood. Whatever may have been a turn becomes an error. If the text may be the rest
    /// of the last move, that turn is removed too, so that half a move is never judged as a whole one.
    pub fn add_unread(&mut self, unread: &Unread, shift: Shift) {
        let span = shift.span(unread.span);
        match unread.resembles {
            Resemblance::Words => {
                remember_unread(self.header_ahead(), unread.detail);
                self.add_words(unread.error, span);
                return;
            }
            Resemblance::Field => {
                self.header_ahead().hint_of_starter = Some(unread.detail.into());
                return;
            }
            Resemblance::ListedResult => self.header.is_listed = true,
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

    pub fn last_turn_has_dice_left(&self) -> bool {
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

    /// Completes the record. Call it when no more items can belong to the game.
    pub fn finish(&mut self) {
        self.record.too_large |= self.bytes > MAX_GAME_BYTES && self.stage != Progress::Concluded;
        self.record.key.clone_from(&self.log.key);
        self.record.last_number = self.last_number.value;
        // A log that stops after a roll has no pass there.
        if self.log.awaits_steps
            && let Some(last) = self.record.events.last_mut()
            && matches!(last.action, Action::Turn(_))
        {
            last.action = Action::Unplayed;
        }
        if let Some(result) = self.log.result.take() {
            self.push(result);
        }
        if let Some(span) = self.trailer.open_remark.take() {
            self.push_error(SyntaxError::UnclosedComment, span);
        }
    }
}
