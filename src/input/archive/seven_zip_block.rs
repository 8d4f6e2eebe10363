//! One block of a `.7z` archive, which can be unpacked only from its start.

use std::io::{self, BufReader, PipeReader, Read};
use std::sync::Arc;

use sevenz_rust2::{Archive, BlockDecoder, EncoderMethod, Error, Password};

use super::slice::Slice;
use crate::input::error::ArchiveError;

/// LZMA keeps a dictionary of the latest unpacked bytes in memory. The largest of 7-Zip's levels takes 256 MiB for it,
/// and the library counts its own tables on top.
const MAX_DECODER_KIB: usize = 257 << 10;

#[derive(Clone)]
pub(super) struct SevenZipBlock {
    pub archive: Arc<Archive>,
    /// The whole archive.
    pub bytes: Slice,
    pub index: usize,
}

impl SevenZipBlock {
    /// The block's only file, which may be too large to copy. The library hands a file only to a closure, so a thread
    /// passes it on through a pipe. If unpacking fails, the file comes out short or with a wrong checksum.
    pub fn stream(self) -> io::Result<PipeReader> {
        let (reader, mut writer) = io::pipe()?;
        std::thread::Builder::new()
            .spawn(move || self.unpack(|file| io::copy(file, &mut writer).map(|_| true)))?;
        Ok(reader)
    }

    /// Gives each file that has data to `read`, for as long as that returns true.
    pub fn unpack(
        &self,
        mut read: impl FnMut(&mut dyn Read) -> io::Result<bool>,
    ) -> Result<(), ArchiveError> {
        let password = Password::empty();
        let mut bytes = BufReader::new(self.bytes.clone());
        let threads = 1;
        let decoder = BlockDecoder::new_with_memory_limit(
            threads,
            MAX_DECODER_KIB,
            self.index,
            &self.archive,
            &password,
            &mut bytes,
        );
        decoder
            .for_each_entries(&mut |file, data| Ok(!file.has_stream || read(data)?))
            .map_err(|error| refusal(error, ArchiveError::LargeDictionary))?;
        Ok(())
    }
}

/// `past_limit` is what it means here if the library needs more memory than it was allowed.
pub(super) fn refusal(error: Error, past_limit: ArchiveError) -> ArchiveError {
    match error {
        Error::MaxMemLimited { .. } => past_limit,
        Error::UnsupportedCompressionMethod(name)
            if name == EncoderMethod::AES256_SHA256.name() =>
        {
            ArchiveError::Encrypted
        }
        Error::UnsupportedCompressionMethod(_) => ArchiveError::UnknownMethod,
        Error::Io(error, _) => error.downcast().unwrap_or(ArchiveError::Damaged),
        _ => ArchiveError::Damaged,
    }
}
