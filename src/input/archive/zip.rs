//! The members of a `.zip` archive.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use encoding_rs::IBM866;
use zip::read::ZipFileEntry;
use zip::result::ZipError;
use zip::{CompressionMethod, System, ZipArchive};

use super::member::{MAX_LIST_BYTES, MAX_MEMBERS, Member, Packed, PackedBytes};
use super::slice::Slice;
use crate::input::error::{ArchiveError, ReadError};
use crate::input::sheet_text::damaged;

/// The header in front of a member's data has this many bytes, and then a name and an extra field.
const LOCAL_HEADER_BYTES: usize = 30;
const UTF8_NAME_FLAG: u16 = 1 << 11;

/// Reads the list of what is in a zip file, which may yet prove to be a workbook.
pub(in crate::input) fn directory(
    bytes: &Slice,
) -> Result<ZipArchive<impl Read + Seek + use<>>, ReadError> {
    let reader = Rationed {
        reader: BufReader::new(bytes.clone()),
        left: MAX_LIST_BYTES,
    };
    ZipArchive::new(reader).map_err(|error| match error {
        ZipError::Io(error) if error.kind() == io::ErrorKind::QuotaExceeded => {
            ArchiveError::LongList.into()
        }
        error => damaged(error),
    })
}

pub(in crate::input) fn members(
    directory: &ZipArchive<impl Read + Seek>,
    bytes: &Slice,
) -> Result<Vec<Member>, ReadError> {
    if directory.len() > MAX_MEMBERS {
        return Err(ArchiveError::LongList.into());
    }
    let mut members = Vec::new();
    if directory.has_duplicate_names() {
        members.push(Member::refused(String::new(), ArchiveError::RepeatedNames));
    }
    for index in 0..directory.len() {
        let entry = directory.by_index_data(index).map_err(damaged)?;
        if !entry.is_dir() {
            members.push(Member {
                path: path(&entry),
                content: content(&entry, bytes),
            });
        }
    }
    Ok(members)
}

/// Russian Windows writes names in CP866. Other systems write UTF-8, and do not always say so.
fn path(entry: &ZipFileEntry) -> String {
    let name = entry.name_raw();
    // A short name in CP866, such as `сад`, can be valid UTF-8. Russian in UTF-8 has bytes that draw boxes in CP866.
    let may_be_cp866 = entry.system() == System::Dos
        && entry.flags().as_u16() & UTF8_NAME_FLAG == 0
        && !name.iter().any(|byte| (0xb0..=0xdf).contains(byte));
    match std::str::from_utf8(name) {
        Ok(name) if !may_be_cp866 => name.into(),
        _ => IBM866.decode_without_bom_handling(name).0.into_owned(),
    }
}

fn content(entry: &ZipFileEntry, bytes: &Slice) -> Result<Packed, ArchiveError> {
    if entry.encrypted() {
        return Err(ArchiveError::Encrypted);
    }
    let start = data_start(bytes, entry.header_start())?;
    let data = bytes.part(start, entry.compressed_size())?;
    let packed_bytes = match entry.compression() {
        CompressionMethod::STORE => PackedBytes::Stored(data),
        CompressionMethod::DEFLATE => PackedBytes::Deflate(data),
        CompressionMethod::DEFLATE64 => PackedBytes::Deflate64(data),
        _ => return Err(ArchiveError::UnknownMethod),
    };
    Ok(Packed {
        bytes: packed_bytes,
        size: entry.size(),
        checksum: Some(entry.crc32()),
    })
}

fn data_start(bytes: &Slice, header_start: u64) -> Result<u64, ArchiveError> {
    let mut header = [0; LOCAL_HEADER_BYTES];
    bytes
        .part(header_start, LOCAL_HEADER_BYTES as u64)?
        .read_exact(&mut header)
        .map_err(|_| ArchiveError::Damaged)?;
    let [.., name_low, name_high, extra_low, extra_high] = header;
    let name = u16::from_le_bytes([name_low, name_high]);
    let extra = u16::from_le_bytes([extra_low, extra_high]);
    Ok(header_start + LOCAL_HEADER_BYTES as u64 + u64::from(name) + u64::from(extra))
}

/// The zip library keeps all that it reads of the list, so it is allowed to read only so much.
struct Rationed {
    reader: BufReader<Slice>,
    left: u64,
}

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.left = self
            .left
            .checked_sub(count as u64)
            .ok_or(io::ErrorKind::QuotaExceeded)?;
        Ok(count)
    }
}

impl Seek for Rationed {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.reader.stream_position()
    }
}
