//! Cuts a stream into blocks at line ends, and decodes them.

use std::io::{self, Read};

use super::pipe::Pipe;
use super::stream::Stream;
use crate::read::{Decoder, Encoding, More, ReadError};

pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

enum Supply {
    File {
        stream: Stream,
        /// How many bytes to make room for at first, so that a small file needs only a small buffer.
        expected: usize,
    },
    Pipe(Pipe),
}

/// One block of decoded lines.
pub(super) struct Decoded {
    pub text: String,
    pub more: More,
    /// Why the stream cannot be read past this text.
    pub error: Option<ReadError>,
}

/// A stream that is read a block of whole lines at a time.
pub(super) struct Lines {
    supply: Supply,
    /// The start of a line whose end has not been read.
    partial: Vec<u8>,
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
            decoder: Decoder::new(encoding),
            block_bytes,
            gzipped,
        }
    }

    /// The next block. `spare` is an old block's text, whose memory is used again.
    pub fn next(&mut self, spare: String) -> Decoded {
        let mut bytes = spare.into_bytes();
        let filled = self.fill(&mut bytes);
        // Only the first line can be long, as it alone began in an earlier block.
        let first_line = memchr::memchr2(b'\n', b'\r', &bytes).unwrap_or(bytes.len());
        if first_line > MAX_LINE_BYTES {
            return Decoded {
                text: String::new(),
                more: More::None,
                error: Some(ReadError::LongLine),
            };
        }
        let whole = match filled {
            Ok(More::None) => bytes.len(),
            // A carriage return at the very end may yet get its line feed.
            Ok(More::Coming) => end_of_last_line(bytes.strip_suffix(b"\r").unwrap_or(&bytes)),
            Ok(More::Paused) | Err(_) => end_of_last_line(&bytes),
        };
        self.partial.clear();
        self.partial.extend(bytes.drain(whole..));
        let text = self.decoder.decode(bytes);
        match filled {
            Ok(more) => Decoded {
                text,
                more,
                error: None,
            },
            Err(error) => Decoded {
                text,
                more: More::None,
                error: Some(self.explain(error)),
            },
        }
    }

    /// Puts the partial line and about a block more in `bytes`.
    fn fill(&mut self, bytes: &mut Vec<u8>) -> io::Result<More> {
        let kept = self.partial.len();
        let wanted = kept + self.block_bytes;
        match &mut self.supply {
            Supply::File { stream, expected } => {
                // What the buffer held is overwritten, which saves zeroing it.
                bytes.resize(wanted.min(kept + *expected), 0);
                bytes[..kept].copy_from_slice(&self.partial);
                *expected = self.block_bytes;
                read_up_to(stream, bytes, kept, wanted)
            }
            Supply::Pipe(pipe) => {
                bytes.clone_from(&self.partial);
                pipe.fill(bytes, wanted)
            }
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

/// Reads into `bytes` after its first `filled`, until it holds `wanted` or the stream ends, and drops the unused rest.
fn read_up_to(
    stream: &mut Stream,
    bytes: &mut Vec<u8>,
    mut filled: usize,
    wanted: usize,
) -> io::Result<More> {
    let result = loop {
        if filled == wanted {
            break Ok(More::Coming);
        }
        if filled == bytes.len() {
            bytes.resize(wanted, 0);
        }
        match stream.read(&mut bytes[filled..]) {
            Ok(0) => break Ok(More::None),
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => break Err(error),
        }
    };
    bytes.truncate(filled);
    result
}

/// The offset just past the last line end, or 0 if there is none.
fn end_of_last_line(bytes: &[u8]) -> usize {
    match memchr::memrchr2(b'\n', b'\r', bytes) {
        Some(line_end) => line_end + 1,
        None => 0,
    }
}
