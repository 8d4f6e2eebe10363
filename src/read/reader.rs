//! Text to records. The start of each file is first read by the known forms: transcript, table and JSON. If they do not
//! read it cleanly, a layout is searched for, or the file is tried as a protocol, which is a list of results. The
//! choice then holds for the rest of the file.
//!
//! The reader is fed whole lines in any portions, and gives the same records however they are cut.

use std::sync::Arc;

use super::known::{KnownReader, known_records};
use super::layout::{Layout, LayoutReader, Sample, has_id_for_name};
use super::protocol::{ProtocolReader, is_plain_list, reads_better};
use super::refusal::{explain_once, give_cause};
use super::trial::{
    GAMES_THAT_SHOW_A_FORM, has_assumed, has_board, has_field_for_names, has_open_comment,
    is_cleanly_read, is_only_a_result, leaves_doubt, tried_as_known,
};
use super::{More, Records};
use crate::record::{NoLayout, has_unread};

/// At most this much of the start of a file is searched for a layout. It holds a few games of the wordiest log.
pub(crate) const SAMPLE_BYTES: usize = 512 << 10;
/// The sample also ends after this many lines, because each short line may be a game.
const SAMPLE_LINES: usize = 6000;

#[derive(Default)]
pub(crate) struct Reader {
    pub(super) known: KnownReader,
    pub(super) mode: ReadingMode,
}

pub(super) enum ReadingMode {
    /// It is too early to say. The text so far is kept, with what the known forms have made of it.
    OnTrial {
        text: String,
        records: Records,
    },
    Known,
    Protocol(Box<ProtocolReader>),
    /// The file is XML, YAML or SQL, which has to be converted first. One finding has said so, and the rest is ignored.
    Refused,
    /// By a layout, and whether that was found or given.
    ByLayout {
        reader: Box<LayoutReader>,
        is_found: bool,
    },
}

impl Default for ReadingMode {
    fn default() -> ReadingMode {
        ReadingMode::OnTrial {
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
            reader.mode = ReadingMode::ByLayout {
                reader: Box::new(LayoutReader::new(layout.clone())),
                is_found: false,
            };
        }
        reader
    }

    /// The layout that was found for the file, if it needed one.
    pub fn found_layout(&self) -> Option<&Arc<Layout>> {
        match &self.mode {
            ReadingMode::ByLayout {
                reader,
                is_found: true,
            } => Some(reader.layout()),
            _ => None,
        }
    }

    /// Whether any result so far has come from a cross-table.
    pub fn has_read_cross_table(&self) -> bool {
        matches!(&self.mode, ReadingMode::Protocol(reader) if reader.has_cross_table())
    }

    /// The line that reading has reached.
    pub fn line(&self) -> u64 {
        match &self.mode {
            ReadingMode::ByLayout { reader, .. } => reader.line(),
            ReadingMode::Protocol(reader) => reader.line(),
            _ => self.known.places.reached.line,
        }
    }

    /// Reads whole lines, and adds the games that they complete to `out`, which is empty or has only this file's.
    pub fn feed(&mut self, text: &str, more: More, out: &mut Records) {
        let (sample, held) = match &mut self.mode {
            ReadingMode::Refused => return,
            ReadingMode::Known => return self.known.feed(text, more, out),
            ReadingMode::ByLayout { reader, .. } => return reader.feed(text, more, out),
            ReadingMode::Protocol(reader) => return reader.feed(text, more, out),
            ReadingMode::OnTrial { text, records } => (text, records),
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
            && out
                .iter()
                .take(GAMES_THAT_SHOW_A_FORM)
                .any(|record| !is_only_a_result(record))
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
            || is_plain_list(out)
        {
            self.mode = ReadingMode::Known;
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

    /// Decides how the file is read, and sets `self.mode`. `text` is the file so far, and `out` has the records that the
    /// known forms have made of it. If a layout or the reader of protocols does better, its records replace them.
    fn choose(&mut self, text: &str, more: More, out: &mut Records) {
        self.mode = ReadingMode::Known;
        let (sample, as_known, known) = tried_as_known(sample_of(text, more));
        let ends_in_comment = !sample.is_whole && as_known.iter().any(has_open_comment);
        if ends_in_comment {
            return;
        }
        if !(has_board(sample.text) || leaves_doubt(sample.text, &as_known, known)) {
            if as_known.iter().all(is_only_a_result) {
                self.try_protocol(text, more, out);
            }
            return;
        }
        // Of two equal readings the known one is kept, unless it had to assume something.
        let has_assumed = as_known.iter().any(has_assumed);
        match sample.find_layout() {
            Ok(found) if found.merit.betters(known, has_assumed) => {
                out.clear();
                let mut reader = Box::new(LayoutReader::new(Arc::new(found.layout)));
                reader.feed(text, more, out);
                self.mode = ReadingMode::ByLayout {
                    reader,
                    is_found: true,
                };
            }
            Err(cause @ (NoLayout::Xml | NoLayout::Yaml | NoLayout::Sql))
                if known.has_unread && !known.is_in_order() =>
            {
                // `give_cause` needs a record to put its finding in, and the only one may still be open, so it is ended
                // first.
                self.known.feed("", More::None, out);
                give_cause(cause, out);
                self.mode = ReadingMode::Refused;
            }
            Err(NoLayout::NoRollsAndSteps | NoLayout::TooFewTurns)
                if self.try_protocol(text, more, out) => {}
            Err(cause) if more == More::None => explain_once(cause, known, out),
            _ => {}
        }
    }

    /// Reads the text as a protocol if that finds more in it than the known forms, and says whether it does.
    fn try_protocol(&mut self, text: &str, more: More, out: &mut Records) -> bool {
        let sample = sample_of(text, more).text;
        if !reads_better(sample, &known_records(sample)) {
            return false;
        }
        out.clear();
        let mut reader = Box::<ProtocolReader>::default();
        reader.feed(text, more, out);
        self.mode = ReadingMode::Protocol(reader);
        true
    }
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
