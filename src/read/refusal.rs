//! One finding with the cause, for a file that neither the known forms nor a layout can read.

use super::Records;
use super::layout::Merit;
use crate::record::{Action, Event, NoLayout, Record, Span, SyntaxError, has_unread};

/// With at least this many unreadable lines and no game that is read in full, one finding may replace them all.
const UNREADABLE_LINES_OF_A_STRANGE_FILE: usize = 5;

/// Puts one finding in the place of those on every line of a file that could not be read at all.
pub(super) fn explain_once(cause: NoLayout, known: Merit, records: &mut Records) {
    let unreadable = records
        .iter()
        .flat_map(|record| &record.events)
        .filter(|event| matches!(event.action, Action::Unreadable(_)))
        .count();
    let is_read = |record: &Record| !has_unread(record) && !record.events.is_empty();
    let is_strange = unreadable >= UNREADABLE_LINES_OF_A_STRANGE_FILE
        && 4 * known.fitting_moves < unreadable
        && !records.iter().any(is_read);
    // Rolls and steps were found that make no game, and the known forms have made a heap of faulty ones of them.
    let is_misread =
        cause == NoLayout::DoesNotReplay && known.fitting_moves == 0 && known.moves == 0;
    if is_strange || is_misread {
        give_cause(cause, records);
    }
}

/// Leaves one record, whose only finding is the cause.
pub(super) fn give_cause(cause: NoLayout, records: &mut Records) {
    let Some(mut first) = records
        .iter()
        .find(|record| has_unread(record))
        .or(records.first())
        .cloned()
    else {
        return;
    };
    let unread = first
        .events
        .iter()
        .find(|event| matches!(event.action, Action::Unreadable(_)));
    let span: Span = unread.map_or(first.first_line(), |event| event.span);
    let mut record = Record {
        text: std::mem::take(&mut first.text),
        start: first.start,
        jumps: first.jumps,
        form: first.form,
        events: vec![Event {
            action: Action::Unreadable(SyntaxError::NoLayout(cause)),
            side: None,
            span,
        }],
        ..Record::default()
    };
    records.clear();
    records.take(&mut record);
}
