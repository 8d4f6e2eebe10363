//! The members of a `.7z` archive, which packs its files in blocks, one file or many to a block.

use std::io::{self, BufReader, PipeReader, Read};
use std::sync::Arc;

use sevenz_rust2::{Archive, ArchiveEntry, BlockDecoder, EncoderMethod, Error, Password};

use super::listing::{MAX_LIST_BYTES, MAX_MEMBERS};
use super::member::{Member, Packed, PackedBytes};
use super::slice::{Slice, Spool};
use crate::input::error::ArchiveError;

/// LZMA keeps a dictionary of the latest unpacked bytes in memory. The largest of 7-Zip's levels takes 256 MiB for it,
/// and the library counts its own tables on top.
const MAX_DECODER_KIB: usize = 257 << 10;

pub(in crate::input) fn members(bytes: &Slice) -> Result<Vec<Member>, ArchiveError> {
    let max_kib = (MAX_LIST_BYTES >> 10) as usize;
    let archive = Archive::read_with_memory_limit(&mut bytes.clone(), &Password::empty(), max_kib)
        .map_err(|error| refusal(error, ArchiveError::LongList))?;
    if archive.files.len() > MAX_MEMBERS {
        return Err(ArchiveError::LongList);
    }
    let archive = Arc::new(archive);

    // The files that have data, by their block.
    let mut files_of_blocks = vec![Vec::new(); archive.blocks.len()];
    let mut members = Vec::new();
    for (file, block) in archive
        .files
        .iter()
        .zip(&archive.stream_map.file_block_index)
    {
        match block {
            Some(index) if file.has_stream => files_of_blocks[*index].push(file),
            _ if file.is_directory => {}
            _ => members.push(member(file, bytes.part(0, 0).map(PackedBytes::Stored))),
        }
    }

    let mut spool = Spool::default();
    for (index, files) in files_of_blocks.into_iter().enumerate() {
        let block = SevenZipBlock {
            archive: archive.clone(),
            bytes: bytes.clone(),
            index,
        };
        if let [only] = files[..] {
            let can_be_unpacked = block.unpack(|_| Ok(false));
            members.push(member(
                only,
                can_be_unpacked.map(|()| PackedBytes::SevenZip(block)),
            ));
        } else {
            members.extend(copied_members(&block, &files, &mut spool));
        }
    }
    Ok(members)
}

/// A block of many files can be unpacked only from its start, and they need not be in name order. So they are copied.
fn copied_members(
    block: &SevenZipBlock,
    files: &[&ArchiveEntry],
    spool: &mut Spool,
) -> Vec<Member> {
    let mut copies = Vec::new();
    let unpacked = block.unpack(|file| {
        copies.push(spool.add(file)?);
        Ok(true)
    });
    let failure = unpacked.err().unwrap_or(ArchiveError::Damaged);
    let mut copies = copies.into_iter().map(PackedBytes::Stored);
    files
        .iter()
        .map(|file| member(file, copies.next().ok_or(failure)))
        .collect()
}

fn member(file: &ArchiveEntry, bytes: Result<PackedBytes, ArchiveError>) -> Member {
    Member {
        path: file.name.clone(),
        content: bytes.map(|bytes| Packed {
            bytes,
            size: file.size,
            checksum: file.has_crc.then_some(file.crc as u32),
        }),
    }
}

#[derive(Clone)]
pub(super) struct SevenZipBlock {
    archive: Arc<Archive>,
    /// The whole archive.
    bytes: Slice,
    index: usize,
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
    fn unpack(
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
fn refusal(error: Error, past_limit: ArchiveError) -> ArchiveError {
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
