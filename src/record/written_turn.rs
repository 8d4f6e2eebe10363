//! One view of all of a record's turns, whole or smudged.

use super::{Action, Record, Segment, Span};
use crate::rules::Side;

#[derive(Clone, Copy)]
pub(crate) struct WrittenTurn<'a> {
    /// Its place among the record's events.
    pub event: usize,
    pub side: Option<Side>,
    pub faces: [u8; 2],
    pub segments: &'a [Segment],
    pub span: Span,
    pub move_start: u32,
}

impl Record {
    pub fn written_turns(&self) -> Vec<WrittenTurn<'_>> {
        let mut turns = Vec::with_capacity(self.events.len());
        let mut smudges = self.smudges.iter().peekable();
        for (index, event) in self.events.iter().enumerate() {
            if let Action::Turn(turn) = &event.action {
                turns.push(WrittenTurn {
                    event: index,
                    side: event.side,
                    faces: turn.dice.faces(),
                    segments: self.segments_of(turn),
                    span: event.span,
                    move_start: turn.move_start,
                });
            } else if let Some(smudge) = smudges.next_if(|smudge| smudge.event == index) {
                turns.push(WrittenTurn {
                    event: index,
                    side: smudge.side,
                    faces: smudge.faces,
                    segments: &smudge.segments,
                    span: smudge.span,
                    move_start: smudge.move_start,
                });
            }
        }
        turns
    }
}
