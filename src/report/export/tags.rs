//! The tags of an exported game.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::record::Key;
use crate::replay::{Finding, FindingKind, Game};
use crate::rules::BySide;
use crate::words::plain::plain;

/// A tag as it is to be written.
pub(super) struct ExportedTag<'a> {
    pub key: Option<Key>,
    pub name: &'a str,
    pub value: Cow<'a, str>,
}

impl ExportedTag<'_> {
    pub fn known(key: Key, value: String) -> Self {
        ExportedTag {
            key: Some(key),
            name: key.name(),
            value: value.into(),
        }
    }
}

/// The tags to write. Moves go out in each side's own numbering, and `Rules` is the book that the game was judged by.
pub(super) fn tags<'a>(game: &Game<'a>) -> Vec<ExportedTag<'a>> {
    let judged = game.judged;
    // A tag that could not be read stays as it was written, so that the export has the same finding.
    let is_bad_tag = |finding: &Finding| matches!(finding.kind, FindingKind::TagValue(_));
    let has_bad_tag = judged.findings.iter().any(is_bad_tag);
    let mut tags = Vec::new();
    for tag in game.record.tags.iter() {
        let value = match tag.key {
            Some(_) if tag.value.is_empty() => continue,
            Some(key @ (Key::Score | Key::Crawford)) if game.tag(key).is_none() => continue,
            Some(Key::Rules) if !has_bad_tag => judged.book.to_string().into(),
            Some(Key::Numbering) => "own".into(),
            Some(Key::Position) if !has_bad_tag && is_renumbered(tag.value, game) => {
                judged.start.to_string().into()
            }
            _ => tag.value.into(),
        };
        tags.push(ExportedTag {
            key: tag.key,
            name: tag.name,
            value,
        });
    }
    // A score that follows from the games before is stated, as the export may lack those games.
    if let Some(match_score) = judged.match_score
        && game.tag(Key::Score).is_none()
        && !judged.is_whole_match
    {
        let BySide([white, black]) = match_score.score;
        tags.push(ExportedTag::known(Key::Score, format!("{white}-{black}")));
    }
    if !tags.iter().any(|tag| tag.key == Some(Key::Rules)) {
        tags.push(ExportedTag::known(Key::Rules, judged.book.to_string()));
    }
    tags
}

/// Whether a position was written in other numbers than each side's own.
fn is_renumbered(written: &str, game: &Game) -> bool {
    written.parse().ok() != Some(game.judged.start)
}

/// Writes a line for each tag, with `prefix` before it.
pub(super) fn write_tags(tags: &[ExportedTag], prefix: &str, out: &mut Vec<u8>) {
    let mut other_names = HashSet::new();
    for tag in tags {
        let name = match tag.key {
            Some(_) => tag.name.into(),
            None => harmless_name(tag),
        };
        // Two names may have become one, and a repeated tag would begin another game.
        if tag.key.is_some() || other_names.insert(name.to_lowercase()) {
            out.extend_from_slice(prefix.as_bytes());
            write_tag(&name, &tag.value, out);
        }
    }
}

/// Writes a line such as `[White "north"]`.
fn write_tag(name: &str, value: &str, out: &mut Vec<u8>) {
    out.push(b'[');
    out.extend_from_slice(name.as_bytes());
    out.extend_from_slice(b" \"");
    for byte in plain(value).bytes() {
        if matches!(byte, b'\\' | b'"') {
            out.push(b'\\');
        }
        out.push(byte);
    }
    out.extend_from_slice(b"\"]\n");
}

/// JSON allows names that a transcript cannot read, or reads as something else. Those get a letter to begin with, and
/// lose their punctuation.
fn harmless_name<'a>(tag: &ExportedTag<'a>) -> Cow<'a, str> {
    let name = plain(tag.name);
    // A reader drops one colon after a name, so `Result:` needs two.
    let spelling = if name.ends_with(':') {
        format!("{name}:").into()
    } else {
        name.clone()
    };
    if reads_back(&spelling, &name, &tag.value) {
        return spelling;
    }
    let safe = name.replace(|sign: char| !sign.is_alphanumeric(), "_");
    format!("X {safe}").into()
}

/// Whether a tag that is spelt in this way is read as an unknown one of this name, and as nothing else.
fn reads_back(spelling: &str, name: &str, value: &str) -> bool {
    // A tag by itself is no game.
    let mut text = b"[White \"north\"]\n".to_vec();
    write_tag(spelling, value, &mut text);
    let records = crate::read::known_records(&String::from_utf8_lossy(&text));
    let [record] = &records[..] else {
        return false;
    };
    let mut tags = record.tags.iter();
    record.events.is_empty() && tags.any(|tag| tag.key.is_none() && tag.name == name)
}
