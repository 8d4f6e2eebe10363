//! Adds routine turns to a game that is under way. None of them can begin a game, so nothing asks whether one does.

use super::open_game::{OpenGame, Shift};
use crate::read::item::{TurnItem, TurnNumber};
use crate::record::{Action, Event, MAX_GAME_BYTES, MAX_TURNS, Segment, Turn};

/// Turns count only once they are confirmed, so that a line can be given up halfway and read in full.
pub(in crate::read) struct TurnRun<'g> {
    game: &'g mut OpenGame,
    shift: Shift,
    /// Three counts of the game's events: before the run, at the last call of `confirm`, and the most that it may have.
    first_event: usize,
    confirmed_events: usize,
    event_limit: usize,
    /// Where the segments of the turn at hand begin, and where those of the run do.
    first_segment: usize,
    segments_before: usize,
    /// The last turn number, which may be that of a line that is not confirmed.
    number: u32,
    is_line_numbered: bool,
}

impl<'g> TurnRun<'g> {
    #[inline]
    pub(super) fn new(game: &'g mut OpenGame, shift: Shift) -> Self {
        let events = game.record.events.len();
        TurnRun {
            shift,
            first_event: events,
            confirmed_events: events,
            event_limit: events + MAX_TURNS.saturating_sub(game.turns) as usize,
            first_segment: game.record.segments.len(),
            segments_before: game.record.segments.len(),
            number: game.last_number.value,
            is_line_numbered: false,
            game,
        }
    }

    /// `None` if the number is neither the last nor the next.
    #[inline]
    pub fn add_number(&mut self, number: u32) -> Option<()> {
        if number <= 1 || number.wrapping_sub(self.number) > 1 {
            return None;
        }
        self.number = number;
        self.is_line_numbered = true;
        Some(())
    }

    #[inline]
    pub fn add_segment(&mut self, segment: Segment) {
        self.game.record.segments.push(self.shift.segment(segment));
    }

    /// `None` if the turn has more segments than steps, or the game is past a limit.
    #[inline]
    pub fn add_turn(&mut self, turn: TurnItem) -> Option<()> {
        let record = &mut self.game.record;
        let span = self.shift.span(turn.span);
        let end_segment = record.segments.len();
        let is_too_large =
            record.events.len() >= self.event_limit || span.end as usize > MAX_GAME_BYTES;
        if is_too_large || end_segment - self.first_segment > turn.dice.steps() {
            return None;
        }
        let action = Action::Turn(Turn {
            dice: turn.dice,
            row: self.number as u16,
            first_segment: std::mem::replace(&mut self.first_segment, end_segment) as u32,
            end_segment: end_segment as u32,
            move_start: self.shift.offset(turn.move_start),
        });
        record.events.push(Event {
            action,
            side: turn.side,
            span,
        });
        Some(())
    }

    /// Keeps the turns that have been added so far. Call it after each whole line: `end` drops any that came later.
    #[inline]
    pub fn confirm(&mut self) {
        if std::mem::take(&mut self.is_line_numbered) {
            self.game.last_number = TurnNumber::new(self.number);
            self.game.events_before_number = self.confirmed_events;
        }
        self.confirmed_events = self.game.record.events.len();
    }

    #[inline]
    pub fn end(self) {
        let game = self.game;
        game.record.events.truncate(self.confirmed_events);
        let mut segments = self.segments_before;
        if let [
            ..,
            Event {
                action: Action::Turn(last),
                ..
            },
        ] = game.record.events[self.first_event..]
        {
            segments = last.end_segment as usize;
            game.turns += (self.confirmed_events - self.first_event) as u32;
            game.follows_gap = false;
            game.log.awaits_steps = false;
        }
        game.record.segments.truncate(segments);
    }
}
