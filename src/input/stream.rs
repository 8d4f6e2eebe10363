//! A stream of bytes from anywhere, and a count of the bytes that have been read.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub(super) type Stream = Box<dyn Read + Send>;

/// Counts the bytes read from all inputs, for a progress bar. Its clones share one count. The default one is idle.
#[derive(Clone, Default)]
pub(crate) struct Meter {
    bytes: Arc<AtomicU64>,
    is_running: bool,
}

impl Meter {
    pub fn new(is_running: bool) -> Meter {
        Meter {
            bytes: Arc::default(),
            is_running,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.load(Ordering::Relaxed)
    }

    /// The same stream, with all that is read from it added to this meter.
    pub(super) fn counting<R>(&self, stream: R) -> Metered<R> {
        Metered {
            stream,
            meter: self.clone(),
        }
    }

    /// As [`Meter::counting`], unless the meter is idle. Only a file that is read directly can fill a buffer that has
    /// not been zeroed, which saves 2% of a check.
    pub(super) fn stream(&self, stream: impl Read + Send + 'static) -> Stream {
        if self.is_running {
            Box::new(self.counting(stream))
        } else {
            Box::new(stream)
        }
    }
}

pub(super) struct Metered<R> {
    stream: R,
    meter: Meter,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.meter.bytes.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.stream.seek(to)
    }
}
