//! The ways of packing that can be undone.

use std::io::BufReader;

use flate2::bufread::DeflateDecoder;
use lzma_rust2::filter::bcj::BcjReader;
use lzma_rust2::{Lzma2Reader, LzmaReader};

use super::slice::Slice;
use crate::read::ArchiveError;
use crate::read::input::stream::Stream;

/// LZMA keeps a dictionary of the latest unpacked bytes in memory. This is the largest that any of 7-Zip's levels uses.
const MAX_DICTIONARY_BYTES: u64 = 256 << 20;
const MIN_DICTIONARY_BYTES: u64 = 4096;

#[derive(Clone, Copy)]
pub(super) enum Compression {
    Stored,
    Deflate,
    Lzma { properties: u8, dictionary: u64 },
    Lzma2 { dictionary: u64 },
}

#[derive(Clone, Copy)]
pub(super) struct Method {
    pub compression: Compression,
    /// The filter is meant for programs, but some libraries put everything through it.
    pub has_x86_filter: bool,
}

impl Method {
    pub fn plain(compression: Compression) -> Method {
        Method {
            compression,
            has_x86_filter: false,
        }
    }

    /// `size` is how many bytes will come out.
    pub fn unpack(self, bytes: Slice, size: u64) -> Result<Stream, ArchiveError> {
        let bytes = BufReader::new(bytes);
        let stream: Stream = match self.compression {
            Compression::Stored => Box::new(bytes),
            Compression::Deflate => Box::new(DeflateDecoder::new(bytes)),
            Compression::Lzma {
                properties,
                dictionary,
            } => {
                let dictionary = needed_dictionary(dictionary, size)?;
                let reader = LzmaReader::new_with_props(bytes, size, properties, dictionary, None);
                Box::new(reader.map_err(|_| ArchiveError::Damaged)?)
            }
            Compression::Lzma2 { dictionary } => Box::new(Lzma2Reader::new(
                bytes,
                needed_dictionary(dictionary, size)?,
                None,
            )),
        };
        if self.has_x86_filter {
            Ok(Box::new(BcjReader::new_x86(stream, 0)))
        } else {
            Ok(stream)
        }
    }
}

/// A dictionary need not be larger than all that is unpacked, whatever the archive asks for.
fn needed_dictionary(stated: u64, size: u64) -> Result<u32, ArchiveError> {
    let needed = stated.min(size).max(MIN_DICTIONARY_BYTES);
    if needed > MAX_DICTIONARY_BYTES {
        return Err(ArchiveError::LargeDictionary);
    }
    Ok(needed as u32)
}
