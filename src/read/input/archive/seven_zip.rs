//! The members of a `.7z` archive.
//!
//! The archive packs its files in blocks, one file or many to a block. A header at its end lists the blocks and the
//! files, and is usually packed itself.

use std::io::Read;

use super::listing::MAX_LIST_BYTES;
use super::member::{Member, Packed};
use super::method::{Compression, Method};
use super::seven_zip_header::{self as header, Block, FileKind, Header, START_BYTES};
use super::slice::{Slice, Spool};
use crate::read::{ArchiveError, ReadError};

type Content = Result<Packed, ArchiveError>;

pub(in crate::read::input) fn members(bytes: &Slice) -> Result<Vec<Member>, ReadError> {
    let start = load(&Packed {
        bytes: bytes.part(0, START_BYTES)?,
        method: Method::plain(Compression::Stored),
        size: START_BYTES,
        checksum: None,
    })?;
    let location = header::location(&start)?;
    if location.size == 0 {
        return Ok(Vec::new());
    }
    let mut header = header::parse(&load(&packed(&location, bytes)?)?)?;
    if let Header::Packed(block) = &header {
        header = header::parse(&load(&packed(block, bytes)?)?)?;
    }
    let Header::Plain { blocks, files } = header else {
        return Err(ArchiveError::Damaged.into());
    };

    let mut contents = contents(&blocks, bytes).into_iter();
    let mut members = Vec::new();
    for file in files {
        let content = match file.kind {
            FileKind::Folder => continue,
            FileKind::Empty => Ok(stored(bytes.part(0, 0)?, 0, None)),
            FileKind::Packed => contents.next().ok_or(ArchiveError::Damaged)?,
        };
        members.push(Member {
            path: file.path,
            content,
        });
    }
    Ok(members)
}

/// Unpacks a header into memory.
fn load(header: &Packed) -> Result<Vec<u8>, ReadError> {
    if header.size > MAX_LIST_BYTES {
        return Err(ArchiveError::LongList.into());
    }
    let mut bytes = Vec::new();
    header.unpack()?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn packed(block: &Block, bytes: &Slice) -> Content {
    Ok(Packed {
        method: block.method?,
        bytes: bytes.part(block.start, block.packed_size)?,
        size: block.size,
        checksum: block.checksum,
    })
}

fn stored(bytes: Slice, size: u64, checksum: Option<u32>) -> Packed {
    Packed {
        bytes,
        method: Method::plain(Compression::Stored),
        size,
        checksum,
    }
}

/// The contents of all the files of all the blocks, in order.
fn contents(blocks: &[Block], bytes: &Slice) -> Vec<Content> {
    let mut contents = Vec::new();
    let mut spool = Spool::default();
    for block in blocks {
        let whole = packed(block, bytes);
        if let [only] = &block.parts[..] {
            contents.push(whole.map(|whole| Packed {
                checksum: only.checksum,
                ..whole
            }));
            continue;
        }
        let end = contents.len() + block.parts.len();
        if let Err(error) = split(block, whole, &mut spool, &mut contents) {
            contents.resize_with(end, || Err(error));
        }
    }
    contents
}

/// A block of many files can be unpacked only from its start, and they need not be in name order. So they are copied.
fn split(
    block: &Block,
    whole: Content,
    spool: &mut Spool,
    contents: &mut Vec<Content>,
) -> Result<(), ArchiveError> {
    let mut stream = whole?.unpack()?;
    for part in &block.parts {
        let copy = spool
            .add(stream.by_ref().take(part.size))
            .map_err(|error| error.downcast().unwrap_or(ArchiveError::Damaged))?;
        contents.push(Ok(stored(copy, part.size, part.checksum)));
    }
    Ok(())
}
