//! Text to records: by the known forms where they read a file cleanly, and else by a layout.
//!
//! The reader is fed whole lines in any portions, and gives the same records however they are cut.

use std::sync::Arc;

use super::builder::looks_finished;
use super::known::KnownReader;
use super::layout::{
    Layout, LayoutReader, Merit, Sample, has_id_for_name, may_hide_moves, unread_parts,
};
use super::{More, Records};
use crate::record::{Action, Event, Form, NoLayout, Record, Span, SyntaxError};
use crate::replay::Judged;
use crate::rules::Side;

/// A file whose first games are so many clean ones is in a known form.
const GAMES_THAT_SHOW_A_FORM: usize = 8;
/// So much of any other file is searched for a layout. It holds a few games of the wordiest log.
pub(crate) const SAMPLE_BYTES: usize = 512 << 10;
/// Short lines fill it sooner, as each may be a game.
const SAMPLE_LINES: usize = 6000;
/// Where so many lines cannot be read and no game can, one message gives the cause.
const UNREADABLE_LINES_OF_A_STRANGE_FILE: usize = 5;

#[derive(Default)]
pub(crate) struct Reader {
    pub(super) known: KnownReader,
    pub(super) way: Way,
}

pub(super) enum Way {
    /// It is too early to say. The text so far is kept, with what the known forms have made of it.
    OnTrial {
        text: String,
        records: Records,
    },
    Known,
    /// It is in a format that has to be converted first, and that has been said.
    Refused,
    /// By a layout, and whether that was found or given.
    Laid {
        reader: Box<LayoutReader>,
        #[cfg_attr(
            not(feature = "cli"),
            expect(dead_code, reason = "only the command notes a found layout")
        )]
        is_found: bool,
    },
}

impl Default for Way {
    fn default() -> Way {
        Way::OnTrial {
            text: String::new(),
            records: Records::default(),
        }
    }
}

/// The records of a whole text.
pub(crate) fn records(text: &str, layout: Option<&Arc<Layout>>) -> Records {
    let mut records = Records::default();
    Reader::new(layout, &mut records).feed(text, More::None, &mut records);
    records
}

impl Reader {
    /// A reader for the start of a file. It builds its first game in spare buffers of `out`, as growing new ones
    /// would take a tenth of the time of a small file.
    pub fn new(layout: Option<&Arc<Layout>>, out: &mut Records) -> Box<Reader> {
        let mut reader = Box::<Reader>::default();
        reader.known.state.builder.build_in(out.spare());
        if let Some(layout) = layout {
            reader.way = Way::Laid {
                reader: Box::new(LayoutReader::new(layout.clone())),
                is_found: false,
            };
        }
        reader
    }

    /// The layout that was found for the file, if it needed one.
    #[cfg(feature = "cli")]
    pub fn found_layout(&self) -> Option<&Arc<Layout>> {
        match &self.way {
            Way::Laid {
                reader,
                is_found: true,
            } => Some(reader.layout()),
            _ => None,
        }
    }

    /// The line that reading has reached.
    #[cfg(feature = "cli")]
    pub fn line(&self) -> u64 {
        match &self.way {
            Way::Laid { reader, .. } => reader.line(),
            _ => self.known.places.reached.line,
        }
    }

    /// Reads whole lines, and adds the games that they complete to `out`, which is empty or has only this file's.
    pub fn feed(&mut self, text: &str, more: More, out: &mut Records) {
        let (sample, held) = match &mut self.way {
            Way::Refused => return,
            Way::Known => return self.known.feed(text, more, out),
            Way::Laid { reader, .. } => return reader.feed(text, more, out),
            Way::OnTrial { text, records } => (text, records),
        };
        out.append(held);
        self.known.feed(text, more, out);
        let start = if sample.is_empty() {
            text
        } else {
            sample.as_str()
        };
        let lacks_names = out.first().is_some_and(has_id_for_name) && has_field_for_names(start);
        let is_clean = out.iter().take(GAMES_THAT_SHOW_A_FORM).all(is_cleanly_read)
            && !has_board(start)
            && !lacks_names;
        // The writer of a pipe may be waiting for a verdict, even on a game that has no names or no end.
        let is_waiting = match more {
            More::Coming => false,
            More::Paused => out.count() > 0 && !out.iter().any(has_unread),
            More::Idle | More::None => out.count() > 0,
        };
        if (is_clean && (is_waiting || out.count() >= GAMES_THAT_SHOW_A_FORM))
            || (is_waiting && more == More::Paused)
        {
            self.way = Way::Known;
            return;
        }
        *sample += text;
        let has_enough_lines = self.known.places.reached.line > SAMPLE_LINES as u64 + 1;
        if is_waiting || more == More::None || sample.len() > SAMPLE_BYTES || has_enough_lines {
            let sample = std::mem::take(sample);
            self.choose(&sample, more, out);
        } else {
            held.append(out);
        }
    }

    /// Takes a layout if one reads the sample better than the known forms have, whose records are in `out`.
    fn choose(&mut self, text: &str, more: More, out: &mut Records) {
        self.way = Way::Known;
        let (sample, as_known, known) = tried_as_known(sample_of(text, more));
        let ends_in_comment = !sample.is_whole && as_known.iter().any(has_open_comment);
        if ends_in_comment || !(has_board(sample.text) || leaves_doubt(&as_known, known)) {
            return;
        }
        // Of two equal readings the known one is kept, unless it had to assume something.
        let has_assumed = as_known.iter().any(has_assumed);
        match sample.find_layout() {
            Ok(found) if found.merit.betters(known, has_assumed) => {
                out.clear();
                let mut reader = Box::new(LayoutReader::new(Arc::new(found.layout)));
                reader.feed(text, more, out);
                self.way = Way::Laid {
                    reader,
                    is_found: true,
                };
            }
            Err(cause @ (NoLayout::Xml | NoLayout::Yaml | NoLayout::Sql))
                if known.has_unread && !known.is_in_order() =>
            {
                // The one game that the known forms have begun may be all that they make of it.
                self.known.feed("", More::None, out);
                give_cause(cause, out);
                self.way = Way::Refused;
            }
            Err(cause) if more == More::None => explain_once(cause, known, out),
            _ => {}
        }
    }
}

/// What the known forms make of a sample. Where they find its games, the first few are sample enough.
fn tried_as_known(sample: Sample<'_>) -> (Sample<'_>, Records, Merit) {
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

/// Whether a layout may find more in these games than the known forms have. A foul alone is no such doubt in a
/// transcript, where nothing is passed over in silence.
fn leaves_doubt(records: &[Record], merit: Merit) -> bool {
    let is_all_read = |record: &Record| {
        record.form == Form::Transcript && unread_parts(record) == 0 && !has_assumed(record)
    };
    let begins_with_play = records.first().is_some_and(|first| {
        first.start.line == 1
            && first
                .events
                .first()
                .is_some_and(|event| event.span.start == 0)
    });
    let has_all_names = merit.is_certain || begins_with_play;
    let is_understood = merit.has_understood_all() && records.iter().all(is_all_read);
    let is_sound = merit.is_flawless && merit.is_certain;
    !(is_sound || (is_understood && has_all_names))
}

fn has_open_comment(record: &Record) -> bool {
    let mut events = record.events.iter();
    events.any(|event| {
        matches!(
            event.action,
            Action::Unreadable(SyntaxError::UnclosedComment)
        )
    })
}

fn has_assumed(record: &Record) -> bool {
    let mut assumptions = record.assumptions.iter();
    assumptions.any(|assumption| !assumption.what.is_of_setting())
}

/// The start of a text, in whole lines unless one is very long.
pub(super) fn sample_of(text: &str, more: More) -> Sample<'_> {
    let last_line_end = memchr::memchr_iter(b'\n', text.as_bytes()).nth(SAMPLE_LINES - 1);
    if let Some(end) = last_line_end.filter(|&end| end < SAMPLE_BYTES && end + 1 < text.len()) {
        return Sample {
            text: &text[..=end],
            is_whole: false,
        };
    }
    if text.len() <= SAMPLE_BYTES {
        return Sample {
            text,
            is_whole: more == More::None,
        };
    }
    let start = &text.as_bytes()[..SAMPLE_BYTES];
    let is_late = |&at: &usize| at > SAMPLE_BYTES / 2;
    let last = memchr::memrchr(b'\n', start)
        .filter(is_late)
        .or_else(|| start.iter().rposition(u8::is_ascii));
    Sample {
        text: &text[..last.map_or(0, |at| at + 1)],
        is_whole: false,
    }
}

fn has_unread(record: &Record) -> bool {
    record
        .events
        .iter()
        .any(|event| matches!(event.action, Action::Unreadable(_)))
}

/// Whether a record is so plainly a game, with its players and its end, that no other reading is worth a search.
fn is_cleanly_read(record: &Record) -> bool {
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

/// What was read as a step may be a score after the last move, or a row of a log that an unknown event takes back.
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

fn has_field_for_names(text: &str) -> bool {
    ["name", "Name", "nick", "login"]
        .iter()
        .any(|word| text.contains(word))
}

/// The known forms pass over a board that is logged beside the moves. One shows early, by its many empty points.
fn has_board(text: &str) -> bool {
    const LOOKED_AT: usize = 4096;
    let start = &text.as_bytes()[..text.len().min(LOOKED_AT)];
    memchr::memchr_iter(b'0', start).any(|at| {
        start[at..].starts_with(b"0,0,0,0,0") || start[at..].starts_with(b"0, 0, 0, 0, 0")
    })
}

/// Puts one finding in the place of those on every line of a file that could not be read at all.
fn explain_once(cause: NoLayout, known: Merit, records: &mut Records) {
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
fn give_cause(cause: NoLayout, records: &mut Records) {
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
