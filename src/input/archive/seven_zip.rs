//! The members of a `.7z` archive, which packs its files in blocks, one file or many to a block.

use std::io::Read;
use std::sync::Arc;

use sevenz_rust2::{Archive, ArchiveEntry, Password};

use super::member::{MAX_LIST_BYTES, MAX_MEMBERS, Member, Packed, PackedBytes};
use super::seven_zip_block::{SevenZipBlock, refusal};
use super::slice::{Slice, Spool};
use crate::input::error::ArchiveError;

pub(in crate::input) fn members(bytes: &Slice) -> Result<Vec<Member>, ArchiveError> {
    if is_empty(bytes) {
        return Ok(Vec::new());
    }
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

/// An archive of no files has zeros for the place, the size and the checksum of its header. The library refuses it.
/// One that was never finished has zeros for the checksum of those three as well.
fn is_empty(bytes: &Slice) -> bool {
    let mut start = [0; 32];
    bytes.clone().read_exact(&mut start).is_ok() && start[8..12] != [0; 4] && start[12..] == [0; 20]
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
