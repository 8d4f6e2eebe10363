//! What a file is, by its first bytes. Its name says nothing.

use std::io::{self, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::error::Foreign;
use crate::read::Encoding;

pub(super) enum FileKind {
    Empty,
    Text,
    /// With the encoding that gives its byte order.
    Utf16(Encoding),
    Gzip,
    /// A workbook, a document or an archive.
    Zip,
    SevenZip,
    /// A page that nardy wrote.
    Report,
    Foreign(Foreign),
}

/// This many bytes are enough to hold any of the [`SIGNATURES`].
const MIN_SNIFFED_BYTES: usize = 16;
pub(super) const MAX_SNIFFED_BYTES: usize = 4096;

/// Two formats have their signature some way into the file.
const WEBP_OFFSET: usize = 8;
const TAR_OFFSET: usize = 257;

/// A file is UTF-16 if more than this share of its pairs of bytes look like it.
const UTF16_PERCENT: usize = 80;
/// A file is binary if this share of its bytes are control codes below the tab.
const BINARY_PERCENT: usize = 2;

const REPORT_MARK: &[u8] = b"<meta name=\"generator\" content=\"nardy\">";

/// How files that hold no text to read begin.
const SIGNATURES: [(&[u8], Foreign); 19] = [
    (b"%PDF-", Foreign::Document("pdf")),
    (b"{\\rtf", Foreign::Document("rtf")),
    (b"<!doctype html", Foreign::Document("html")),
    (b"<html", Foreign::Document("html")),
    (b"<?xml", Foreign::Document("xml")),
    (b"Rar!\x1a\x07", Foreign::Archive("rar")),
    (b"\xfd7zXZ\0", Foreign::Archive("xz")),
    (b"BZh9", Foreign::Archive("bz2")),
    (b"\x28\xb5\x2f\xfd", Foreign::Archive("zst")),
    (b"\x89PNG", Foreign::Picture("png")),
    (b"\xff\xd8\xff", Foreign::Picture("jpg")),
    (b"GIF8", Foreign::Picture("gif")),
    (b"II*\0", Foreign::Picture("tiff")),
    (b"MM\0*", Foreign::Picture("tiff")),
    (b"<svg", Foreign::Picture("svg")),
    (b"\0\0\0\x18ftyphei", Foreign::Picture("heic")),
    (b"\xd0\xcf\x11\xe0", Foreign::OldOffice),
    (b"RGMH", Foreign::ExtremeGammon),
    (b"\x7fELF", Foreign::Binary),
];

/// The first bytes: enough for any signature, but no more than a slow pipe has to give.
pub(super) fn first_bytes(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = vec![0; MAX_SNIFFED_BYTES];
    let mut filled = 0;
    // A short line of JSON is a whole request, and its writer may be waiting for the answer.
    while filled < MIN_SNIFFED_BYTES && !start[..filled].ends_with(b"}\n") {
        match stream.read(&mut start[filled..]) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    start.truncate(filled);
    Ok(start)
}

/// The form of a file that begins with these bytes. `forced` is the encoding that the user named.
pub(super) fn form(start: &[u8], forced: Option<Encoding>) -> FileKind {
    if start.starts_with(b"<!DOCTYPE") && memchr::memmem::find(start, REPORT_MARK).is_some() {
        return FileKind::Report;
    }
    for (signature, foreign) in SIGNATURES {
        if let Some(prefix) = start.get(..signature.len())
            && prefix.eq_ignore_ascii_case(signature)
        {
            return FileKind::Foreign(foreign);
        }
    }
    match start {
        [] => FileKind::Empty,
        [0x1f, 0x8b, ..] => FileKind::Gzip,
        [b'P', b'K', 3 | 5, 4 | 6, ..] => FileKind::Zip,
        [b'7', b'z', 0xbc, 0xaf, 0x27, 0x1c, ..] => FileKind::SevenZip,
        [0xff, 0xfe, ..] => FileKind::Utf16(UTF_16LE),
        [0xfe, 0xff, ..] => FileKind::Utf16(UTF_16BE),
        _ if has_at(start, WEBP_OFFSET, b"WEBP") => FileKind::Foreign(Foreign::Picture("webp")),
        _ if has_at(start, TAR_OFFSET, b"ustar") => FileKind::Foreign(Foreign::Archive("tar")),
        _ => unsigned_form(start, forced),
    }
}

fn has_at(start: &[u8], offset: usize, signature: &[u8]) -> bool {
    start.get(offset..offset + signature.len()) == Some(signature)
}

/// The form of a file that has neither a signature nor a byte order mark.
fn unsigned_form(start: &[u8], forced: Option<Encoding>) -> FileKind {
    if forced == Some(UTF_16BE) {
        return FileKind::Utf16(UTF_16BE);
    }
    if memchr::memchr(0, start).is_none() && forced != Some(UTF_16LE) {
        return FileKind::Text;
    }
    if looks_like_utf16(start, u16::from_be_bytes) {
        return FileKind::Utf16(UTF_16BE);
    }
    if looks_like_utf16(start, u16::from_le_bytes) || forced == Some(UTF_16LE) {
        return FileKind::Utf16(UTF_16LE);
    }
    // A text with a stray NUL is still read, so that only one game is lost.
    let control_codes = start.iter().filter(|&&byte| byte < b'\t').count();
    if 100 * control_codes < BINARY_PERCENT * start.len() {
        FileKind::Text
    } else {
        FileKind::Foreign(Foreign::Binary)
    }
}

/// Whether most pairs of bytes, read in the given order, are digits or Latin or Russian letters.
fn looks_like_utf16(start: &[u8], unit: fn([u8; 2]) -> u16) -> bool {
    let pairs = start.as_chunks::<2>().0;
    let likely = pairs
        .iter()
        .filter(|&&pair| matches!(unit(pair), 0x0001..=0x00ff | 0x0401..=0x04ff))
        .count();
    100 * likely > UTF16_PERCENT * pairs.len()
}
