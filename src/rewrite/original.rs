//! A text file's bytes, and changes to them that keep its encoding and its line ends.

use std::ops::Range;

use encoding_rs::{IBM866, KOI8_R, UTF_8, UTF_16BE, WINDOWS_1251, WINDOWS_1252};

use crate::read::{Decoder, Encoding};
use crate::record::Place;

/// A line's encoding is confirmed by a line with letters outside ASCII, which is looked for so far away.
const LINES_SEARCHED: usize = 1000;

/// Puts `text` in the place of a part of the decoded file.
pub(super) struct FileEdit {
    pub range: Range<usize>,
    pub text: String,
}

pub(super) struct Original {
    /// The file's bytes, or for UTF-16 the same text in UTF-8. So a line end is the same byte in all.
    bytes: Vec<u8>,
    utf16: Option<Encoding>,
    /// The encoding that the user named.
    named: Option<Encoding>,
    pub text: String,
    /// Where each line starts in `bytes` and in `text`, and then where they end.
    byte_lines: Vec<usize>,
    text_lines: Vec<usize>,
}

fn line_starts(bytes: &[u8]) -> Vec<usize> {
    let mut starts = vec![0];
    for at in memchr::memchr2_iter(b'\n', b'\r', bytes) {
        let is_before_line_feed =
            matches!(bytes[at..], [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..]);
        if !is_before_line_feed {
            starts.push(at + 1);
        }
    }
    starts.push(bytes.len());
    starts
}

impl Original {
    /// `utf16` is the byte order, if the file is in UTF-16.
    pub fn new(file: &[u8], utf16: Option<Encoding>, named: Option<Encoding>) -> Original {
        let (bytes, named) = match utf16 {
            Some(order) => (
                order
                    .decode_without_bom_handling(file)
                    .0
                    .into_owned()
                    .into_bytes(),
                Some(UTF_8),
            ),
            None => (file.to_vec(), named),
        };
        let text = Decoder::new(named).decode(bytes.clone());
        Original {
            byte_lines: line_starts(&bytes),
            text_lines: line_starts(text.as_bytes()),
            bytes,
            utf16,
            named,
            text,
        }
    }

    /// The offset in the text of a line and a column.
    pub fn offset(&self, place: Place) -> Option<usize> {
        let start = *self.text_lines.get(place.line as usize - 1)?;
        let line = self.text[start..].trim_start_matches('\u{feff}');
        let offsets = line.char_indices().map(|(at, _)| at).chain([line.len()]);
        let within = offsets.into_iter().nth(place.column as usize - 1)?;
        Some(self.text.len() - line.len() + within)
    }

    /// The decoded text with edits that are in order, and do not overlap.
    pub fn edited_text(&self, edits: &[&FileEdit]) -> String {
        let mut text = String::with_capacity(self.text.len());
        let mut copied = 0;
        for edit in edits {
            text += &self.text[copied..edit.range.start];
            text += &edit.text;
            copied = edit.range.end;
        }
        text + &self.text[copied..]
    }

    /// The file with those edits. `None` unless [`Original::can_encode`] each.
    pub fn edited_file(&self, edits: &[&FileEdit]) -> Option<Vec<u8>> {
        let mut bytes = Vec::with_capacity(self.bytes.len());
        let mut copied = 0;
        for edit in edits {
            let encoded = self.encoded(edit)?;
            bytes.extend_from_slice(self.bytes.get(copied..encoded.range.start)?);
            bytes.extend_from_slice(&encoded.bytes);
            copied = encoded.range.end;
        }
        bytes.extend_from_slice(self.bytes.get(copied..)?);
        Some(self.in_files_encoding(bytes))
    }

    pub fn can_encode(&self, edit: &FileEdit) -> bool {
        self.encoded(edit).is_some()
    }

    /// Whether the file can be written back as it is. Damaged UTF-16 cannot.
    pub fn is_lossless(&self, file: &[u8]) -> bool {
        self.utf16.is_none() || self.in_files_encoding(self.bytes.clone()) == file
    }

    fn in_files_encoding(&self, bytes: Vec<u8>) -> Vec<u8> {
        let Some(order) = self.utf16 else {
            return bytes;
        };
        let to_bytes = if order == UTF_16BE {
            u16::to_be_bytes
        } else {
            u16::to_le_bytes
        };
        String::from_utf8_lossy(&bytes)
            .encode_utf16()
            .flat_map(to_bytes)
            .collect()
    }

    fn encoded(&self, edit: &FileEdit) -> Option<EncodedEdit> {
        let lines = self.text_lines.len() - 1;
        let line = self.text_lines[..lines].partition_point(|&start| start <= edit.range.start) - 1;
        let encoding = self.encoding_of(line)?;
        let encode = |text: &str| match encoding.encode(text) {
            (bytes, _, false) => Some(bytes.into_owned()),
            _ => None,
        };
        let start = self.byte_lines[line]
            + encode(&self.text[self.text_lines[line]..edit.range.start])?.len();
        let end = start + encode(&self.text[edit.range.clone()])?.len();
        let ends_in_lone_return = self.byte_line(line).ends_with(b"\r");
        let bytes = if ends_in_lone_return {
            encode(&edit.text.replace('\n', "\r"))?
        } else {
            encode(&edit.text)?
        };
        Some(EncodedEdit {
            range: start..end,
            bytes,
        })
    }

    fn byte_line(&self, line: usize) -> &[u8] {
        &self.bytes[self.byte_lines[line]..self.byte_lines[line + 1]]
    }

    /// Files in two encodings may have been joined, so the encoding is that of the nearest line which shows one.
    fn encoding_of(&self, line: usize) -> Option<Encoding> {
        if self.byte_lines.len() != self.text_lines.len() {
            return None;
        }
        let lines = self.byte_lines.len() - 1;
        let above = (line.saturating_sub(LINES_SEARCHED)..=line).rev();
        let below = line..lines.min(line + LINES_SEARCHED);
        let Some(telling) = above
            .chain(below)
            .find(|&other| !self.byte_line(other).is_ascii())
        else {
            return Some(self.named.unwrap_or(UTF_8));
        };
        let text = &self.text[self.text_lines[telling]..self.text_lines[telling + 1]];
        let gives_line = |encoding: &Encoding| {
            encoding.encode(text).0.trim_ascii_end() == self.byte_line(telling).trim_ascii_end()
        };
        self.named
            .into_iter()
            .chain([UTF_8, WINDOWS_1251, WINDOWS_1252, KOI8_R, IBM866])
            .find(gives_line)
    }
}

struct EncodedEdit {
    range: Range<usize>,
    bytes: Vec<u8>,
}
