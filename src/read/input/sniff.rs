//! What a file is, by its first bytes. Its name says nothing.

use std::io::{self, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::read::{Encoding, Foreign};

pub(super) enum Form {
    Empty,
    Text,
    Utf16(Encoding),
    Gzip,
    /// A workbook, a document or an archive.
    Zip,
    Foreign(Foreign),
}

const SIGNATURES: [(&[u8], Foreign); 20] = [
    (b"%PDF-", Foreign::Document("pdf")),
    (b"{\\rtf", Foreign::Document("rtf")),
    (b"<!doctype html", Foreign::Document("html")),
    (b"<html", Foreign::Document("html")),
    (b"<?xml", Foreign::Document("xml")),
    (b"7z\xbc\xaf\x27\x1c", Foreign::Archive("7z")),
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
pub(super) fn head(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let (mut head, mut filled) = (vec![0; 4096], 0);
    while filled < 16 && !head[..filled].ends_with(b"}\n") {
        match stream.read(&mut head[filled..]) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    head.truncate(filled);
    Ok(head)
}

pub(super) fn form(head: &[u8], forced: Option<Encoding>) -> Form {
    let begins = |signature: &[u8]| {
        head.get(..signature.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(signature))
    };
    if let Some((_, foreign)) = SIGNATURES.iter().find(|(signature, _)| begins(signature)) {
        return Form::Foreign(*foreign);
    }
    // In UTF-16 without a byte order mark, every other byte is 0 for a digit or a Latin letter, and 4 for a Russian one.
    let is_utf16 = |high: usize| {
        let units = head.as_chunks::<2>().0;
        5 * units
            .iter()
            .filter(|unit| matches!(unit[high], 0 | 4) && unit[1 - high] != 0)
            .count()
            > 4 * units.len()
    };
    match head {
        [] => Form::Empty,
        [0x1f, 0x8b, ..] => Form::Gzip,
        [b'P', b'K', 3 | 5, 4 | 6, ..] => Form::Zip,
        [0xff, 0xfe, ..] => Form::Utf16(UTF_16LE),
        [0xfe, 0xff, ..] => Form::Utf16(UTF_16BE),
        _ if head.get(8..12) == Some(b"WEBP") => Form::Foreign(Foreign::Picture("webp")),
        _ if head.get(257..262) == Some(b"ustar") => Form::Foreign(Foreign::Archive("tar")),
        _ if forced == Some(UTF_16BE) => Form::Utf16(UTF_16BE),
        _ if memchr::memchr(0, head).is_none() && forced != Some(UTF_16LE) => Form::Text,
        _ if is_utf16(0) => Form::Utf16(UTF_16BE),
        _ if is_utf16(1) || forced == Some(UTF_16LE) => Form::Utf16(UTF_16LE),
        // A stray NUL in a text costs only its game.
        _ if 50 * head.iter().filter(|&&byte| byte < 9).count() < head.len() => Form::Text,
        _ => Form::Foreign(Foreign::Binary),
    }
}
