//! Bytes that can be read in any order: a part of a file, or of a temporary copy.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tempfile::SpooledTempFile;

use crate::input::error::ArchiveError;

/// A temporary copy moves from memory to a file when it grows past this.
const MAX_COPY_BYTES_IN_MEMORY: usize = 8 << 20;
const MAX_COPY_BYTES: u64 = 2 << 30;

trait Storage: Read + Seek + Send {}

impl<T: Read + Seek + Send> Storage for T {}

fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A stretch of a file. Many may share the file, each with a position of its own.
#[derive(Clone)]
pub(in crate::input) struct Slice {
    storage: Arc<Mutex<dyn Storage>>,
    start: u64,
    size: u64,
    /// Counted from `start`.
    position: u64,
}

impl Slice {
    pub fn whole(mut file: impl Read + Seek + Send + 'static) -> io::Result<Slice> {
        let size = file.seek(SeekFrom::End(0))?;
        Ok(Slice {
            storage: Arc::new(Mutex::new(file)),
            start: 0,
            size,
            position: 0,
        })
    }

    /// The `size` bytes from `offset` on. An archive that points past its own end is damaged.
    pub(super) fn part(&self, offset: u64, size: u64) -> Result<Slice, ArchiveError> {
        if offset > self.size || size > self.size - offset {
            return Err(ArchiveError::Damaged);
        }
        Ok(Slice {
            storage: self.storage.clone(),
            start: self.start + offset,
            size,
            position: 0,
        })
    }
}

impl Read for Slice {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size {
            return Ok(0);
        }
        let wanted = (self.size - self.position).min(buffer.len() as u64) as usize;
        let mut storage = lock(&self.storage);
        storage.seek(SeekFrom::Start(self.start + self.position))?;
        let count = storage.read(&mut buffer[..wanted])?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Slice {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(distance) => self.size.checked_add_signed(distance),
            SeekFrom::Current(distance) => self.position.checked_add_signed(distance),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// A temporary copy of streams that have to be read out of order. It lasts as long as any of its slices.
pub(in crate::input) struct Spool {
    file: Arc<Mutex<SpooledTempFile>>,
    size: u64,
}

impl Default for Spool {
    fn default() -> Spool {
        Spool {
            file: Arc::new(Mutex::new(SpooledTempFile::new(MAX_COPY_BYTES_IN_MEMORY))),
            size: 0,
        }
    }
}

impl Spool {
    /// Copies a stream to the end of the spool.
    pub fn add(&mut self, mut stream: impl Read) -> io::Result<Slice> {
        let start = self.size;
        io::copy(&mut stream, self)?;
        Ok(Slice {
            storage: self.file.clone(),
            start,
            size: self.size - start,
            position: 0,
        })
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.size + bytes.len() as u64 > MAX_COPY_BYTES {
            return Err(io::Error::other(ArchiveError::LargeCopy));
        }
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(self.size))?;
        file.write_all(bytes)
            .map_err(|_| io::Error::other(ArchiveError::NoRoom))?;
        self.size += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
