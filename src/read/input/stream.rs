//! A stream of bytes from anywhere, and a count of the bytes that have been read.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub(super) type Stream = Box<dyn Read + Send>;

/// Counts the bytes read from all inputs, for a progress bar. Its clones share one count.
#[derive(Clone, Default)]
pub(crate) struct Meter {
    bytes: Arc<AtomicU64>,
}

impl Meter {
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Ordering::Relaxed)
    }

    /// The same stream, with all that is read from it added to this meter.
    pub(super) fn counting(&self, stream: Stream) -> Stream {
        Box::new(Metered {
            stream,
            meter: self.clone(),
        })
    }
}

struct Metered {
    stream: Stream,
    meter: Meter,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.meter.bytes.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}
