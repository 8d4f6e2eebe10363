//! What the rows of a table or a log say of their game, beside its tags and turns.

use crate::record::{Action, Event, Record, Segment};
use crate::rules::{BySide, CHECKERS, Side};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct LogFacts {
    /// What tells it from the other games of the file. Empty if its rows have no such field.
    pub key: String,
    /// The players' ids, where the rows name the mover by those.
    pub ids: BySide<String>,
    /// The result in a field, which every row may repeat. It is added after the last turn.
    pub result: Option<Event>,
    /// The last turn is a roll whose steps have not come.
    pub awaits_steps: bool,
    /// A row has said that it is over.
    pub has_finish_row: bool,
    /// The game was put aside for the rows of another, and has had no row with a turn since.
    pub was_left: bool,
}

/// Whether a record shows its game to be over: by a concession, or by all of one side's checkers going off.
/// This needs no rules, and so no numbering.
pub(in crate::read) fn looks_finished(record: &Record) -> bool {
    // The numbers that may stand for off. In some numberings 0 and 24 are points, but a side is not expected to land on
    // one point 15 times.
    const WAYS_OFF: [u8; 4] = [Segment::OFF, 0, 24, 25];
    let mut landings = BySide([[0_u8; 256]; 2]);
    let mut side = Side::Black;
    // The checkers go off last, so a finished game is told soonest from its end.
    for event in record.events.iter().rev() {
        match &event.action {
            Action::Concede(..) | Action::Drop => return true,
            Action::Turn(turn) => {
                side = event.side.unwrap_or(side.opponent());
                for segment in record.segments_of(turn) {
                    let count = &mut landings[side][usize::from(segment.to)];
                    *count = count.saturating_add(1);
                    if *count == CHECKERS && WAYS_OFF.contains(&segment.to) {
                        return true;
                    }
                }
            }
            _ => {}
        }
    }
    false
}
