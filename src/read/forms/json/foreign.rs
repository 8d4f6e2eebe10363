//! Tells the JSON of other programs, which may lie in a folder of games.

use crate::record::{Action, Event, Record, SyntaxError};

/// Whether the records of a whole text are only those of JSON that has nothing to do with games.
pub(crate) fn is_foreign_json(records: &[Record], text: &str) -> bool {
    let is_no_game = |record: &Record| {
        matches!(
            record.events[..],
            [Event {
                action: Action::Unreadable(SyntaxError::Json),
                ..
            }]
        )
    };
    records.iter().all(is_no_game) && !text.to_ascii_lowercase().contains("\"moves\"")
}
