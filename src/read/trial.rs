//! Whether the known forms have read the start of a file so well that no layout need be searched for.

use super::builder::looks_finished;
use super::grammar::words::{Word, words};
use super::known::KnownReader;
use super::layout::{Merit, Sample, may_hide_moves, unread_parts};
use super::{More, Records};
use crate::record::{Action, Event, Form, Record, SyntaxError, has_unread};
use crate::replay::Judged;
use crate::rules::Side;

/// If this many games at the start of a file are read cleanly, the file is in a known form.
pub(super) const GAMES_THAT_SHOW_A_FORM: usize = 8;

/// Reads a sample by the known forms, and returns the sample to search, its records and their merit. The sample is cut
/// down to its first [`GAMES_THAT_SHOW_A_FORM`] games if those replay well by themselves, which shortens the search.
pub(super) fn tried_as_known(sample: Sample<'_>) -> (Sample<'_>, Records, Merit) {
    let mut records = Records::default();
    KnownReader::default().feed(sample.text, More::None, &mut records);
    if let Some(next) = records.get(GAMES_THAT_SHOW_A_FORM) {
        let first_games = &records[..GAMES_THAT_SHOW_A_FORM];
        let lines_above = sample
            .text
            .split_inclusive('\n')
            .take(next.start.line as usize - 1);
        let text = &sample.text[..lines_above.map(str::len).sum()];
        let mut first_records = Records::default();
        KnownReader::default().feed(text, More::None, &mut first_records);
        let merit = Merit::of(&first_records, false);
        let turns = |records: &[Record]| records.iter().flat_map(Record::turns).count();
        // Games that are interleaved go on past the start of the next.
        if merit.is_in_order() && turns(&first_records) == turns(first_games) {
            let is_whole = false;
            return (Sample { text, is_whole }, first_records, merit);
        }
    }
    let merit = Merit::of(&records, sample.is_whole);
    (sample, records, merit)
}

/// Whether a layout is worth searching for, because it may read moves or names that the known forms have missed. An
/// illegal move in a fully read transcript is no reason to search. In a table or JSON it is one, because there an
/// unknown field is passed over with no finding.
pub(super) fn leaves_doubt(text: &str, records: &[Record], merit: Merit) -> bool {
    let is_all_read = |record: &Record| {
        record.form == Form::Transcript && unread_parts(record) == 0 && !has_assumed(record)
    };
    let has_all_names =
        merit.is_certain || (!records.iter().any(has_assumed) && !may_have_names(records, text));
    let is_understood = merit.has_understood_all() && records.iter().all(is_all_read);
    let is_sound = merit.is_flawless && has_all_names;
    !(is_sound || (is_understood && has_all_names))
}

/// Whether a text has any word that means nothing in a record, other than in the header of a table of several games.
fn may_have_names(records: &[Record], text: &str) -> bool {
    let has_header = records
        .iter()
        .all(|record| record.form == Form::Table && !record.key.is_empty());
    let lines = text.lines().skip(usize::from(has_header));
    lines
        .flat_map(|line| words(line.as_bytes()))
        .any(|word| word == Word::Other)
}

/// Whether a record has no moves, and may be a line of a protocol.
pub(super) fn is_only_a_result(record: &Record) -> bool {
    record.segments.is_empty() && record.form != Form::Json
}

pub(super) fn has_open_comment(record: &Record) -> bool {
    let mut events = record.events.iter();
    events.any(|event| {
        matches!(
            event.action,
            Action::Unreadable(SyntaxError::UnclosedComment)
        )
    })
}

pub(super) fn has_assumed(record: &Record) -> bool {
    let mut assumptions = record.assumptions.iter();
    assumptions.any(|assumption| !assumption.what.is_of_setting())
}

/// Whether a record is so plainly a game, with its players and its end, that no other reading is worth a search.
pub(super) fn is_cleanly_read(record: &Record) -> bool {
    let has_names = Side::BOTH
        .into_iter()
        .all(|side| record.tags.player(side).is_some());
    let has_sides = record
        .events
        .iter()
        .find(|event| matches!(event.action, Action::Turn(_)))
        .is_some_and(|first| first.side.is_some());
    let is_listed = record.key.is_empty()
        && record.turns().next().is_none()
        && !record.events.is_empty()
        && !may_hide_moves(record);
    has_names
        && record.assumptions.is_empty()
        && !has_unread(record)
        && (is_listed || (has_sides && looks_finished(record) && is_credible(record)))
}

/// Whether a record is a transcript that ends with a result, or else replays with no error. In any other record an
/// error may be a misreading: a score after the last move that was taken for a step, or a step of a log that an unknown
/// event takes back.
fn is_credible(record: &Record) -> bool {
    let ends_with_result = record
        .events
        .last()
        .is_some_and(|last| matches!(last.action, Action::Result(_)));
    if record.form == Form::Transcript && ends_with_result {
        return true;
    }
    let mut judged = Judged::default();
    judged.judge_best_reading(&mut record.clone(), None);
    judged.is_valid()
}

pub(super) fn has_field_for_names(text: &str) -> bool {
    ["name", "Name", "nick", "login"]
        .iter()
        .any(|word| text.contains(word))
}

/// Whether the start of a text seems to log the board beside the moves, as a run of empty points such as `0,0,0,0,0`
/// shows. The known forms ignore such a board, and a layout can check the moves against it.
pub(super) fn has_board(text: &str) -> bool {
    const LOOKED_AT: usize = 4096;
    let start = &text.as_bytes()[..text.len().min(LOOKED_AT)];
    memchr::memchr_iter(b',', start).any(|comma| {
        let rest = &start[comma.saturating_sub(1)..];
        rest.starts_with(b"0,0,0,0,0") || rest.starts_with(b"0, 0, 0, 0, 0")
    })
}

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
