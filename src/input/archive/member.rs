//! One file in an archive. It is unpacked as it is read.

use std::io::{self, BufReader, Read, Take};

use deflate64::Deflate64Decoder;
use flate2::CrcReader;
use flate2::read::DeflateDecoder;

use super::seven_zip_block::SevenZipBlock;
use super::slice::Slice;
use crate::input::error::{ArchiveError, ReadError};
use crate::input::stream::Stream;

/// The list of members is held in memory, and so has a limit in bytes as the archive stores it, and one in members.
pub(super) const MAX_LIST_BYTES: u64 = 32 << 20;

pub(super) const MAX_MEMBERS: usize = 500_000;

pub(in crate::input) struct Member {
    /// Its path inside the archive.
    pub(super) path: String,
    pub(super) content: Result<Packed, ArchiveError>,
}

impl Member {
    pub(super) fn refused(path: String, refusal: ArchiveError) -> Member {
        Member {
            path,
            content: Err(refusal),
        }
    }

    pub(super) fn refusal(&self) -> Option<ArchiveError> {
        self.content.as_ref().err().copied()
    }

    pub(super) fn size(&self) -> u64 {
        self.content.as_ref().map_or(0, |packed| packed.size)
    }

    pub fn open(&self) -> Result<Stream, ReadError> {
        let packed = self.content.as_ref().map_err(|&refusal| refusal)?;
        let stream: Stream = match packed.bytes.clone() {
            PackedBytes::Stored(bytes) => Box::new(BufReader::new(bytes)),
            PackedBytes::Deflate(bytes) => Box::new(DeflateDecoder::new(bytes)),
            PackedBytes::Deflate64(bytes) => Box::new(Deflate64Decoder::new(bytes)),
            PackedBytes::SevenZip(block) => Box::new(block.stream()?),
        };
        Ok(Box::new(Checked {
            stream: CrcReader::new(stream.take(packed.size)),
            checksum: packed.checksum,
        }))
    }
}

/// Packed bytes, and what they should unpack to.
pub(super) struct Packed {
    pub bytes: PackedBytes,
    pub size: u64,
    pub checksum: Option<u32>,
}

/// The `zip` library's own reader of a member borrows the archive, and so cannot be handed from one worker to the next.
/// That is why the library only lists the members, and they are unpacked here.
#[derive(Clone)]
pub(super) enum PackedBytes {
    Stored(Slice),
    Deflate(Slice),
    Deflate64(Slice),
    /// A block that holds this file alone.
    SevenZip(SevenZipBlock),
}

/// A stream that ends in an error unless it had the right size and checksum.
struct Checked {
    stream: CrcReader<Take<Stream>>,
    checksum: Option<u32>,
}

impl Checked {
    fn is_whole(&self) -> bool {
        let found = self.stream.crc().sum();
        self.stream.get_ref().limit() == 0 && self.checksum.is_none_or(|stated| stated == found)
    }
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.stream.read(buffer) {
            Ok(0) if !buffer.is_empty() && !self.is_whole() => {
                Err(io::Error::other(ArchiveError::Damaged))
            }
            // An error that did not come from the system came from unpacking.
            Err(error) if error.raw_os_error().is_none() => {
                Err(io::Error::other(ArchiveError::Damaged))
            }
            result => result,
        }
    }
}
