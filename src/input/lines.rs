//! Cuts a stream into blocks at line ends, and decodes them. A server writes a JSON array of any size as one line, so
//! such a line is cut too.

use std::io::{self, Read};

use memchr::memmem;

use super::error::{ArchiveError, ReadError};
use super::pipe::Pipe;
use super::stream::Stream;
use crate::read::{Decoder, Encoding, More};

/// The limit for a line, or for the stretch between two cuts in a line of JSON.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

/// A longer line of JSON may hold thousands of games, and is handed out in parts.
const LONG_JSON_BYTES: usize = 64 << 10;

enum Supply {
    File {
        stream: Stream,
        /// How many bytes to make room for, so that a small file needs only a small buffer.
        expected: usize,
    },
    Pipe(Pipe),
}

/// One block of decoded lines.
pub(super) struct Decoded {
    pub text: String,
    pub more: More,
    /// Whether the text begins or ends inside a long line of JSON.
    pub splits_line: bool,
    /// Why the stream cannot be read past this text.
    pub error: Option<ReadError>,
}

/// A stream that is read a block of whole lines at a time.
pub(super) struct Lines {
    supply: Supply,
    /// The start of a line whose end has not been read.
    partial: Vec<u8>,
    /// Whether the last block ended inside a long line of JSON, of which `partial` is the next part.
    is_mid_line: bool,
    decoder: Decoder,
    block_bytes: usize,
    gzipped: bool,
}

impl Lines {
    /// A stream of unknown size is a pipe, whose writer may pause.
    pub fn new(
        stream: Stream,
        size: Option<u64>,
        encoding: Option<Encoding>,
        block_bytes: usize,
        gzipped: bool,
    ) -> Lines {
        let supply = match size {
            Some(size) => Supply::File {
                stream,
                // The extra byte leaves room for the read that finds the end.
                expected: size.min(block_bytes as u64) as usize + 1,
            },
            None => Supply::Pipe(Pipe::new(stream)),
        };
        Lines {
            supply,
            partial: Vec::new(),
            is_mid_line: false,
            decoder: Decoder::new(encoding),
            block_bytes,
            gzipped,
        }
    }

    pub fn next(&mut self) -> Decoded {
        let mut bytes = std::mem::take(&mut self.partial);
        let filled = self.fill(&mut bytes);
        let began_mid_line = self.is_mid_line;
        let mut end = match filled {
            Ok(More::None) => bytes.len(),
            // A carriage return at the very end may yet get its line feed.
            Ok(More::Coming) => end_of_last_line(bytes.strip_suffix(b"\r").unwrap_or(&bytes)),
            Ok(More::Paused | More::Idle) | Err(_) => end_of_last_line(&bytes),
        };
        let mut outcome = filled.map_err(|error| self.explain(error));
        if end > 0 {
            self.is_mid_line = false;
        }

        // Only the first line can be long, as it alone began in an earlier block.
        let first_line = &bytes[..memchr::memchr2(b'\n', b'\r', &bytes).unwrap_or(bytes.len())];
        let is_long_json = first_line.len() > LONG_JSON_BYTES && is_json(first_line);
        if began_mid_line || is_long_json || first_line.len() > MAX_LINE_BYTES {
            let is_json = began_mid_line || is_long_json;
            let cut = if is_json { last_cut(first_line) } else { 0 };
            if first_line.len() - cut > MAX_LINE_BYTES {
                end = cut;
                outcome = Err(ReadError::LongLine);
            } else if end == 0 && (cut > 0 || began_mid_line) {
                end = cut;
                self.is_mid_line = true;
            }
        }

        // The checksum of an archive's member fails only after the damaged bytes have been read. The text at hand is
        // dropped, so that its garbled moves are not reported as fouls.
        if matches!(outcome, Err(ReadError::Archive(ArchiveError::Damaged))) {
            end = 0;
        }

        self.partial = bytes.split_off(end);
        Decoded {
            text: self.decoder.decode(bytes),
            more: *outcome.as_ref().unwrap_or(&More::None),
            splits_line: began_mid_line || self.is_mid_line,
            error: outcome.err(),
        }
    }

    /// The encoding that the text so far has needed, if it is not UTF-8.
    pub fn encoding(&self) -> Option<Encoding> {
        self.decoder.encoding()
    }

    /// Adds about a block to `bytes`.
    fn fill(&mut self, bytes: &mut Vec<u8>) -> io::Result<More> {
        match &mut self.supply {
            Supply::File { stream, expected } => {
                bytes.reserve_exact(*expected);
                let count = stream.take(self.block_bytes as u64).read_to_end(bytes)?;
                Ok(if count < self.block_bytes {
                    More::None
                } else {
                    More::Coming
                })
            }
            Supply::Pipe(pipe) => pipe.fill(bytes, bytes.len() + self.block_bytes),
        }
    }

    /// An error that did not come from the system came from unpacking.
    fn explain(&self, error: io::Error) -> ReadError {
        if self.gzipped && error.raw_os_error().is_none() {
            ReadError::Gzip
        } else {
            error.into()
        }
    }
}

/// The offset just past the last line end, or 0 if there is none.
fn end_of_last_line(bytes: &[u8]) -> usize {
    match memchr::memrchr2(b'\n', b'\r', bytes) {
        Some(line_end) => line_end + 1,
        None => 0,
    }
}

/// Whether a line begins with a bracket and has a key, or begins with an empty object.
pub(super) fn is_json(line: &[u8]) -> bool {
    // How much more than this is at hand depends on how the bytes arrived, and so must not matter.
    let start = &line[..line.len().min(MAX_LINE_BYTES)];
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
    match start.trim_ascii_start() {
        [b'{', b'}', ..] | [b'[', b'{', b'}', ..] => true,
        [b'[' | b'{', ..] => memmem::find(start, b"\":").is_some(),
        _ => false,
    }
}

/// The last offset at which a line of JSON can be cut between two objects: after the comma of `},` or between the
/// braces of `}{`. The search stops where two such places are more than [`MAX_LINE_BYTES`] apart. It is 0 if none is
/// found.
pub(super) fn last_cut(line: &[u8]) -> usize {
    let mut last = 0;
    for brace in memchr::memchr_iter(b'}', line) {
        let ([b',', rest @ ..] | rest @ [b'{', ..]) = line[brace + 1..].trim_ascii_start() else {
            continue;
        };
        let cut = line.len() - rest.len();
        if cut - last > MAX_LINE_BYTES {
            break;
        }
        last = cut;
    }
    last
}
