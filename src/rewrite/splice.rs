//! Makes edits in the bytes of a few lines, and keeps their encoding and their line ends.

use super::change::FileEdit;
use crate::input::encode;
use crate::read::Encoding;

/// Lines of a file that follow one another.
#[derive(Default)]
pub(super) struct LineRun {
    pub first_line: u64,
    pub bytes: Vec<u8>,
    /// Where each line starts in `bytes`.
    line_starts: Vec<usize>,
}

impl LineRun {
    pub fn begin_at(&mut self, first_line: u64) {
        self.first_line = first_line;
        self.bytes.clear();
        self.line_starts.clear();
    }

    pub fn add_line(&mut self, line: &[u8]) {
        self.line_starts.push(self.bytes.len());
        self.bytes.extend_from_slice(line);
    }

    /// The number of the line after it.
    pub fn end_line(&self) -> u64 {
        self.first_line + self.line_starts.len() as u64
    }

    /// The bytes with these edits, which are in order. `None` if the lines are damaged, or an edit does not find its
    /// text, or the encoding lacks a sign.
    pub fn edited(&self, edits: &[FileEdit], encoding: Encoding) -> Option<Vec<u8>> {
        let decode = |bytes| encoding.decode_without_bom_handling_and_without_replacement(bytes);
        let text = decode(&self.bytes)?;
        if encode(&text, encoding)? != self.bytes {
            return None;
        }
        let line_feed = if text.contains('\r') && !text.contains('\n') {
            "\r"
        } else {
            "\n"
        };
        let mut edited = String::new();
        let mut copied = 0;
        for edit in edits {
            let line_start = self
                .line_starts
                .get((edit.line - self.first_line) as usize)?;
            let line_start = decode(&self.bytes[..*line_start])?.len();
            let start = line_start + offset_of_column(&text[line_start..], edit.column)?;
            let old = edit.old.replace('\n', line_feed);
            if start < copied || !text[start..].starts_with(&old) {
                return None;
            }
            edited += &text[copied..start];
            edited += &edit.new.replace('\n', line_feed);
            copied = start + old.len();
        }
        edited += &text[copied..];
        encode(&edited, encoding)
    }
}

/// A byte order mark has no column.
fn offset_of_column(text: &str, column: u64) -> Option<usize> {
    let line = text.trim_start_matches('\u{feff}');
    let mut offsets = line.char_indices().map(|(at, _)| at).chain([line.len()]);
    Some(text.len() - line.len() + offsets.nth(column as usize - 1)?)
}
