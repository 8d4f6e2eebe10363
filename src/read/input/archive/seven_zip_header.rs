//! The header of a `.7z` archive. What is called a block here is a "folder" in 7-Zip's own description.
//!
//! The `sevenz-rust2` crate, in the releases that our oldest Rust can build, allocates whatever a header asks for and
//! cannot limit a dictionary. Here every count is checked before anything is allocated for it.

use super::listing::MAX_MEMBERS;
use super::method::{Compression, Method};
use crate::read::ArchiveError::{self, Damaged};

/// The archive begins with this many bytes, and counts its offsets from their end.
pub(super) const START_BYTES: u64 = 32;
const SIGNATURE_AND_VERSION_BYTES: u64 = 8;
/// No block has more coders than this, and no coder more inputs.
const MAX_CODERS: usize = 64;

// The byte that begins each part of a header.
const END: u8 = 0x00;
const PLAIN_HEADER: u8 = 0x01;
const MAIN_STREAMS: u8 = 0x04;
const FILES: u8 = 0x05;
const PACK_INFO: u8 = 0x06;
const UNPACK_INFO: u8 = 0x07;
const PARTS_INFO: u8 = 0x08;
const SIZES: u8 = 0x09;
const CHECKSUMS: u8 = 0x0a;
const BLOCKS: u8 = 0x0b;
const UNPACKED_SIZES: u8 = 0x0c;
const PART_COUNTS: u8 = 0x0d;
const WITHOUT_DATA: u8 = 0x0e;
const EMPTY_FILES: u8 = 0x0f;
const NAMES: u8 = 0x11;
const PACKED_HEADER: u8 = 0x17;
/// What follows is in the header itself, and not in a stream of its own.
const INLINE: u8 = 0x00;

// The bits of a coder's first byte.
const ID_LENGTH: u8 = 0x0f;
const HAS_MANY_STREAMS: u8 = 0x10;
const HAS_PROPERTIES: u8 = 0x20;

// The ids of coders.
const COPY: &[u8] = &[0x00];
const LZMA2: &[u8] = &[0x21];
const LZMA: &[u8] = &[0x03, 0x01, 0x01];
const DEFLATE: &[u8] = &[0x04, 0x01, 0x08];
const X86_FILTER: &[u8] = &[0x03, 0x03, 0x01, 0x03];
const AES: &[u8] = &[0x06, 0xf1, 0x07, 0x01];

type Parsed<T> = Result<T, ArchiveError>;

pub(super) enum Header {
    Plain {
        blocks: Vec<Block>,
        files: Vec<File>,
    },
    /// The real header is in this block.
    Packed(Block),
}

pub(super) struct Block {
    pub start: u64,
    pub packed_size: u64,
    pub method: Result<Method, ArchiveError>,
    pub size: u64,
    pub checksum: Option<u32>,
    /// One for each of its files.
    pub parts: Vec<Part>,
}

pub(super) struct Part {
    pub size: u64,
    pub checksum: Option<u32>,
}

pub(super) struct File {
    pub path: String,
    pub kind: FileKind,
}

pub(super) enum FileKind {
    Folder,
    Empty,
    /// Its content is the next part of a block.
    Packed,
}

/// How the coders of a block are joined.
struct Coders {
    method: Result<Method, ArchiveError>,
    /// How many packed streams they read.
    inputs: usize,
    /// For each stream that they write, whether it is the block's content and not another coder's input.
    is_final: Vec<bool>,
}

/// Where the header is, by the archive's first bytes.
pub(super) fn location(start: &[u8]) -> Parsed<Block> {
    let mut fields = Fields(start);
    fields.bytes(SIGNATURE_AND_VERSION_BYTES)?;
    let own_checksum = u32::from_le_bytes(fields.array()?);
    let mut found = flate2::Crc::new();
    found.update(fields.0);
    if found.sum() != own_checksum {
        return Err(Damaged);
    }
    let offset = u64::from_le_bytes(fields.array()?);
    let size = u64::from_le_bytes(fields.array()?);
    Ok(Block {
        start: offset.saturating_add(START_BYTES),
        packed_size: size,
        method: Ok(Method::plain(Compression::Stored)),
        size,
        checksum: Some(u32::from_le_bytes(fields.array()?)),
        parts: Vec::new(),
    })
}

pub(super) fn parse(header: &[u8]) -> Parsed<Header> {
    let fields = &mut Fields(header);
    if fields.skip(PACKED_HEADER) {
        return streams(fields)?.pop().map(Header::Packed).ok_or(Damaged);
    }
    fields.expect(PLAIN_HEADER)?;
    let blocks = if fields.skip(MAIN_STREAMS) {
        streams(fields)?
    } else {
        Vec::new()
    };
    let files = if fields.skip(FILES) {
        files(fields)?
    } else {
        Vec::new()
    };
    fields.expect(END)?;
    Ok(Header::Plain { blocks, files })
}

/// Where the packed streams are, which blocks they unpack to, and how those divide into files.
fn streams(fields: &mut Fields) -> Parsed<Vec<Block>> {
    let mut start = START_BYTES;
    let mut packed_sizes = Vec::new();
    if fields.skip(PACK_INFO) {
        start = start.saturating_add(fields.number()?);
        let count = fields.count()?;
        fields.expect(SIZES)?;
        packed_sizes = fields.numbers(count)?;
        fields.checksums(count)?;
        fields.expect(END)?;
    }
    let mut all = Vec::new();
    if fields.skip(UNPACK_INFO) {
        all = blocks(fields, start, &packed_sizes)?;
    }
    if fields.skip(PARTS_INFO) {
        divide(fields, &mut all)?;
    }
    fields.expect(END)?;
    Ok(all)
}

/// The blocks, whose packed streams follow one another from `start`. Each is one part until it is divided.
fn blocks(fields: &mut Fields, mut start: u64, mut packed_sizes: &[u64]) -> Parsed<Vec<Block>> {
    fields.expect(BLOCKS)?;
    let count = fields.count()?;
    fields.expect(INLINE)?;
    let mut all_coders = Vec::new();
    for _ in 0..count {
        all_coders.push(coders(fields)?);
    }
    fields.expect(UNPACKED_SIZES)?;
    let mut sizes = Vec::new();
    for coders in &all_coders {
        let outputs = fields.numbers(coders.is_final.len())?;
        let last = coders.is_final.iter().position(|&is_final| is_final);
        sizes.push(outputs[last.ok_or(Damaged)?]);
    }
    let checksums = fields.checksums(count)?;
    fields.expect(END)?;

    let mut blocks = Vec::new();
    for ((coders, size), checksum) in all_coders.iter().zip(sizes).zip(checksums) {
        let inputs = packed_sizes.split_off(..coders.inputs).ok_or(Damaged)?;
        let packed_size = inputs.iter().copied().fold(0, u64::saturating_add);
        blocks.push(Block {
            start,
            packed_size,
            method: coders.method,
            size,
            checksum,
            parts: vec![Part { size, checksum }],
        });
        start = start.saturating_add(packed_size);
    }
    Ok(blocks)
}

fn coders(fields: &mut Fields) -> Parsed<Coders> {
    let mut coders = Vec::new();
    let mut inputs = 0;
    for _ in 0..fields.coder_count()? {
        let flags = fields.byte()?;
        let id = fields.bytes(u64::from(flags & ID_LENGTH))?;
        if flags & HAS_MANY_STREAMS == 0 {
            inputs += 1;
        } else {
            inputs += fields.coder_count()?;
            // Every coder has one output.
            fields.expect(1)?;
        }
        let properties = if flags & HAS_PROPERTIES == 0 {
            &[]
        } else {
            fields.sized()?
        };
        coders.push((id, properties));
    }
    // All outputs but one are joined to an input, and the inputs that are left over read packed streams.
    let mut is_final = vec![true; coders.len()];
    for _ in 1..coders.len() {
        let _input = fields.number()?;
        *is_final.get_mut(fields.count()?).ok_or(Damaged)? = false;
        inputs -= 1;
    }
    if inputs > 1 {
        fields.numbers(inputs)?;
    }
    Ok(Coders {
        method: method(&coders),
        inputs,
        is_final,
    })
}

/// The method that coders with these ids and properties make together.
fn method(coders: &[(&[u8], &[u8])]) -> Result<Method, ArchiveError> {
    if coders.iter().any(|&(id, _)| id == AES) {
        return Err(ArchiveError::Encrypted);
    }
    let ([coder] | [coder, (X86_FILTER, _)] | [(X86_FILTER, _), coder]) = coders else {
        return Err(ArchiveError::UnknownMethod);
    };
    let compression = match *coder {
        (COPY, _) => Compression::Stored,
        (DEFLATE, _) => Compression::Deflate,
        (LZMA, &[properties, a, b, c, d]) => Compression::Lzma {
            properties,
            dictionary: u32::from_le_bytes([a, b, c, d]).into(),
        },
        // The codes stand for 4 KiB, 6 KiB, 8 KiB, 12 KiB and so on, up to 4 GiB.
        (LZMA2, &[code @ 0..=40]) => Compression::Lzma2 {
            dictionary: (2 + u64::from(code % 2)) << (code / 2 + 11),
        },
        _ => return Err(ArchiveError::UnknownMethod),
    };
    Ok(Method {
        compression,
        has_x86_filter: coders.len() > 1,
    })
}

/// Divides each block into the parts that are its files.
fn divide(fields: &mut Fields, blocks: &mut [Block]) -> Parsed<()> {
    let mut counts = vec![1; blocks.len()];
    if fields.skip(PART_COUNTS) {
        for count in &mut counts {
            *count = fields.count()?;
        }
    }
    if counts.iter().copied().fold(0, usize::saturating_add) > MAX_MEMBERS {
        return Err(ArchiveError::LongList);
    }
    fields.skip(SIZES);
    for (block, count) in blocks.iter_mut().zip(counts) {
        match count {
            0 => block.parts.clear(),
            1 => {}
            _ => block.parts = parts(fields, count, block.size)?,
        }
    }
    // A block of one file may have given its checksum already.
    let unchecked: Vec<&mut Part> = blocks
        .iter_mut()
        .flat_map(|block| &mut block.parts)
        .filter(|part| part.checksum.is_none())
        .collect();
    let checksums = fields.checksums(unchecked.len())?;
    for (part, checksum) in unchecked.into_iter().zip(checksums) {
        part.checksum = checksum;
    }
    fields.expect(END)
}

/// The last part's size is not stored, as it is all that is left of the block.
fn parts(fields: &mut Fields, count: usize, mut left: u64) -> Parsed<Vec<Part>> {
    let mut parts = Vec::new();
    for size in fields.numbers(count - 1)? {
        left = left.checked_sub(size).ok_or(Damaged)?;
        parts.push(Part {
            size,
            checksum: None,
        });
    }
    parts.push(Part {
        size: left,
        checksum: None,
    });
    Ok(parts)
}

fn files(fields: &mut Fields) -> Parsed<Vec<File>> {
    let count = fields.count()?;
    let mut without_data: &[u8] = &[];
    let mut empty_files: &[u8] = &[];
    let mut names = String::new();
    while !fields.skip(END) {
        match (fields.byte()?, fields.sized()?) {
            (WITHOUT_DATA, flags) => without_data = flags,
            (EMPTY_FILES, flags) => empty_files = flags,
            (NAMES, [INLINE, text @ ..]) => {
                names = encoding_rs::UTF_16LE
                    .decode_without_bom_handling(text)
                    .0
                    .into_owned();
            }
            _ => {}
        }
    }
    let mut names = names.split('\0');
    // There is one of these flags for each file without data.
    let mut is_empty_file = bits(empty_files);
    let mut files = Vec::new();
    for has_no_data in bits(without_data).take(count) {
        let kind = if !has_no_data {
            FileKind::Packed
        } else if is_empty_file.next() == Some(true) {
            FileKind::Empty
        } else {
            FileKind::Folder
        };
        let path = names.next().unwrap_or_default().into();
        files.push(File { path, kind });
    }
    Ok(files)
}

/// The bits of some bytes, highest first, and then `false` for ever.
fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    (0..).map(|index: usize| {
        bytes
            .get(index / 8)
            .is_some_and(|byte| byte & (0x80 >> (index % 8)) != 0)
    })
}

/// The rest of a header.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn bytes(&mut self, count: u64) -> Parsed<&'a [u8]> {
        let count = usize::try_from(count).map_err(|_| Damaged)?;
        self.0.split_off(..count).ok_or(Damaged)
    }

    fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        self.bytes(N as u64)?.try_into().map_err(|_| Damaged)
    }

    fn byte(&mut self) -> Parsed<u8> {
        self.0.split_off_first().copied().ok_or(Damaged)
    }

    /// A length, and then that many bytes.
    fn sized(&mut self) -> Parsed<&'a [u8]> {
        let length = self.number()?;
        self.bytes(length)
    }

    /// Passes over this byte if it comes next, and says whether it did.
    fn skip(&mut self, byte: u8) -> bool {
        let is_next = self.0.first() == Some(&byte);
        if is_next {
            self.0 = &self.0[1..];
        }
        is_next
    }

    fn expect(&mut self, byte: u8) -> Parsed<()> {
        if self.skip(byte) {
            Ok(())
        } else {
            Err(Damaged)
        }
    }

    /// The first byte begins with a 1 for each byte that follows. Those are the low bytes, and its rest is the highest.
    fn number(&mut self) -> Parsed<u64> {
        let first = self.byte()?;
        let length = first.leading_ones() as usize;
        let mut bytes = [0; 8];
        bytes[..length].copy_from_slice(self.bytes(length as u64)?);
        if let Some(highest) = bytes.get_mut(length) {
            *highest = first & (0x7f >> length);
        }
        Ok(u64::from_le_bytes(bytes))
    }

    fn numbers(&mut self, count: usize) -> Parsed<Vec<u64>> {
        (0..count).map(|_| self.number()).collect()
    }

    /// A number of files, blocks or streams.
    fn count(&mut self) -> Parsed<usize> {
        match usize::try_from(self.number()?) {
            Ok(count @ ..=MAX_MEMBERS) => Ok(count),
            _ => Err(ArchiveError::LongList),
        }
    }

    fn coder_count(&mut self) -> Parsed<usize> {
        match usize::try_from(self.number()?) {
            Ok(count @ 1..=MAX_CODERS) => Ok(count),
            _ => Err(Damaged),
        }
    }

    /// The checksums of `count` things, of which any or all may be left out.
    fn checksums(&mut self, count: usize) -> Parsed<Vec<Option<u32>>> {
        let mut checksums = vec![None; count];
        if !self.skip(CHECKSUMS) {
            return Ok(checksums);
        }
        let has_all = self.byte()? != 0;
        let flags = if has_all {
            &[]
        } else {
            self.bytes(count.div_ceil(8) as u64)?
        };
        for (checksum, is_flagged) in checksums.iter_mut().zip(bits(flags)) {
            if has_all || is_flagged {
                *checksum = Some(u32::from_le_bytes(self.array()?));
            }
        }
        Ok(checksums)
    }
}
