//! The tags of an exported game.

use crate::record::Key;
use crate::replay::{Finding, FindingKind, Game};
use crate::report::plain::plain;

/// A tag as it is to be written.
pub(super) struct ExportedTag<'a> {
    pub key: Option<Key>,
    pub name: &'a str,
    pub value: &'a str,
}

/// The tags to write. Moves go out in each side's own numbering, and `Rules` is the `book` that the game was judged by.
pub(super) fn tags<'a>(game: &Game<'a>, book: &'a str) -> Vec<ExportedTag<'a>> {
    // A tag that could not be read stays as it was written, so that the export has the same finding.
    let is_bad_tag = |finding: &Finding| matches!(finding.kind, FindingKind::TagValue(_));
    let has_bad_tag = game.judged.findings.iter().any(is_bad_tag);
    let mut tags = Vec::new();
    for tag in game.record.tags.iter() {
        let value = match tag.key {
            Some(_) if tag.value.is_empty() => continue,
            Some(Key::Rules) if !has_bad_tag => book,
            Some(Key::Numbering) => "own",
            _ => tag.value,
        };
        tags.push(ExportedTag {
            key: tag.key,
            name: tag.name,
            value,
        });
    }
    if !tags.iter().any(|tag| tag.key == Some(Key::Rules)) {
        tags.push(ExportedTag {
            key: Some(Key::Rules),
            name: Key::Rules.name(),
            value: book,
        });
    }
    tags
}

/// Writes a line such as `[White "north"]`.
pub(super) fn write_tag(name: &str, value: &str, out: &mut Vec<u8>) {
    out.push(b'[');
    write_name(name, out);
    out.extend_from_slice(b" \"");
    for byte in plain(value).bytes() {
        if matches!(byte, b'\\' | b'"') {
            out.push(b'\\');
        }
        out.push(byte);
    }
    out.extend_from_slice(b"\"]\n");
}

/// JSON allows names that a transcript does not. Those get a letter to begin with, and lose their punctuation.
fn write_name(name: &str, out: &mut Vec<u8>) {
    const BRACKETS_AND_QUOTES: [char; 9] = ['[', ']', '"', '\'', '«', '»', '“', '”', '„'];
    if name.starts_with(char::is_alphabetic) && !name.contains(BRACKETS_AND_QUOTES) {
        out.extend_from_slice(plain(name).as_bytes());
    } else {
        let safe = name.replace(|sign: char| !sign.is_alphanumeric(), "_");
        out.extend_from_slice(b"X ");
        out.extend_from_slice(safe.as_bytes());
    }
}
