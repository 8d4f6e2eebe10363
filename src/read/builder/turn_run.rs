//! Adds routine turns to a game that is under way. None of them can begin a game, so nothing asks whether one does.

use super::open_game::{OpenGame, Shift};
use crate::read::item::{RoutineTurn, TurnNumber};
use crate::record::{Action, Event, MAX_GAME_BYTES, MAX_TURNS, Turn};

/// How far a game has got.
#[derive(Clone, Copy)]
struct Mark {
    events: usize,
    segments: usize,
    last_number: u32,
    events_before_number: usize,
}

/// Turns count only once they are confirmed, so that a line can be given up halfway and read in full.
pub(in crate::read) struct TurnRun<'g> {
    game: &'g mut OpenGame,
    shift: Shift,
    /// How many events the game had before the run, and how many it may have at most.
    first_event: usize,
    event_limit: usize,
    last_number: u32,
    events_before_number: usize,
    confirmed: Mark,
}

impl<'g> TurnRun<'g> {
    #[inline(always)]
    pub(super) fn new(game: &'g mut OpenGame, shift: Shift) -> Self {
        let confirmed = Mark {
            events: game.record.events.len(),
            segments: game.record.segments.len(),
            last_number: game.last_number.value,
            events_before_number: game.events_before_number,
        };
        TurnRun {
            shift,
            first_event: confirmed.events,
            event_limit: confirmed.events + MAX_TURNS.saturating_sub(game.turns) as usize,
            last_number: confirmed.last_number,
            events_before_number: confirmed.events_before_number,
            confirmed,
            game,
        }
    }

    /// `None` if the turn is out of order, or past a limit.
    #[inline(always)]
    pub fn add(&mut self, turn: &RoutineTurn) -> Option<()> {
        let record = &mut self.game.record;
        let span = self.shift.span(turn.span);
        if record.events.len() >= self.event_limit || span.end as usize > MAX_GAME_BYTES {
            return None;
        }
        if let Some(number) = turn.number {
            if number <= 1 || number.wrapping_sub(self.last_number) > 1 {
                return None;
            }
            self.last_number = number;
            self.events_before_number = record.events.len();
        }
        // Copying all four and dropping the rest spares a branch on how many there are.
        let first_segment = record.segments.len();
        let end_segment = first_segment + turn.count;
        record
            .segments
            .extend_from_slice(&turn.segments.map(|segment| self.shift.segment(segment)));
        record.segments.truncate(end_segment);
        let action = Action::Turn(Turn {
            dice: turn.dice,
            row: self.last_number as u16,
            first_segment: first_segment as u32,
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

    #[inline(always)]
    pub fn confirm(&mut self) {
        self.confirmed = Mark {
            events: self.game.record.events.len(),
            segments: self.game.record.segments.len(),
            last_number: self.last_number,
            events_before_number: self.events_before_number,
        };
    }

    #[inline(always)]
    pub fn end(self) {
        let TurnRun {
            game, confirmed, ..
        } = self;
        game.record.events.truncate(confirmed.events);
        game.record.segments.truncate(confirmed.segments);
        if confirmed.events == self.first_event {
            return;
        }
        game.turns += (confirmed.events - self.first_event) as u32;
        game.follows_gap = false;
        game.log.awaits_steps = false;
        if confirmed.events_before_number >= self.first_event {
            game.last_number = TurnNumber::new(confirmed.last_number);
            game.events_before_number = confirmed.events_before_number;
        }
    }
}
