//! Cuts a stream into blocks at line ends, and decodes them.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Stream;
use super::pipe::Pipe;
use crate::read::{Decoder, Encoding, More, ReadError};

pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

/// Counts the bytes read from all inputs, for a progress bar.
#[derive(Clone, Default)]
pub(crate) struct Meter(Arc<AtomicU64>);

impl Meter {
    pub fn bytes(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    pub(super) fn counting(&self, stream: Stream) -> impl Read + Send + use<> {
        Counting(stream, self.clone())
    }
}

struct Counting(Stream, Meter);

impl Read for Counting {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.0.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

enum Supply {
    /// With how much to ask for at first, so that a small file needs only a small buffer.
    File(Stream, usize),
    Pipe(Pipe),
}

pub(super) struct Lines {
    supply: Supply,
    /// The start of a line whose end has not been read.
    partial: Vec<u8>,
    decoder: Decoder,
    block_bytes: usize,
    packed: bool,
}

impl Lines {
    /// A stream of unknown size is a pipe, whose writer may pause.
    pub fn new(
        stream: Stream,
        size: Option<u64>,
        encoding: Option<Encoding>,
        block_bytes: usize,
        packed: bool,
    ) -> Lines {
        let supply = match size {
            Some(size) => Supply::File(stream, size.min(block_bytes as u64) as usize + 1),
            None => Supply::Pipe(Pipe::new(stream)),
        };
        Lines {
            supply,
            partial: Vec::new(),
            decoder: Decoder::new(encoding),
            block_bytes,
            packed,
        }
    }

    /// Puts the partial line and about a block more in `bytes`.
    fn fill(&mut self, bytes: &mut Vec<u8>) -> io::Result<More> {
        let (stream, expected) = match &mut self.supply {
            Supply::File(stream, expected) => (stream, expected),
            Supply::Pipe(pipe) => {
                bytes.clone_from(&self.partial);
                return pipe.fill(bytes, self.partial.len() + self.block_bytes);
            }
        };
        // What the buffer held is overwritten, which saves zeroing it.
        let (mut filled, full) = (self.partial.len(), self.partial.len() + self.block_bytes);
        bytes.resize(
            full.min(filled + std::mem::replace(expected, self.block_bytes)),
            0,
        );
        bytes[..filled].copy_from_slice(&self.partial);
        let result = loop {
            if filled == full {
                break Ok(More::Coming);
            } else if filled == bytes.len() {
                bytes.resize(full, 0);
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

    pub fn next(&mut self, spare: String) -> (String, More, Option<ReadError>) {
        let mut bytes = spare.into_bytes();
        let filled = self.fill(&mut bytes);
        // Only the first line can be long, as it alone began in an earlier block.
        if memchr::memchr2(b'\n', b'\r', &bytes).unwrap_or(bytes.len()) > MAX_LINE_BYTES {
            return (String::new(), More::None, Some(ReadError::LongLine));
        }
        // A carriage return at the very end may yet get its line feed.
        let searched = if matches!(filled, Ok(More::Coming)) {
            bytes.strip_suffix(b"\r")
        } else {
            None
        }
        .unwrap_or(&bytes);
        let whole = match filled {
            Ok(More::None) => bytes.len(),
            _ => memchr::memrchr2(b'\n', b'\r', searched).map_or(0, |end| end + 1),
        };
        self.partial.clear();
        self.partial.extend(bytes.drain(whole..));
        let text = self.decoder.decode(bytes);
        match filled {
            Ok(more) => (text, more, None),
            Err(error) if self.packed && error.raw_os_error().is_none() => {
                (text, More::None, Some(ReadError::Gzip))
            }
            Err(error) => (text, More::None, Some(error.into())),
        }
    }
}
