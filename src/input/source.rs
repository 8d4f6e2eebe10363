//! Hands out an open file in blocks.

use std::io::Cursor;

use encoding_rs::UTF_8;

use super::error::ReadError;
use super::lines::{Decoded, Lines};
use super::workbook::{LoadedSheet, Sheet};
use crate::read::{Encoding, More};

/// A block with more lines than this is cut, to limit memory. In a list of results each short line is a game, whose record
/// takes about a hundred times the memory of the line.
const MAX_LINES_A_BLOCK: usize = 6000;

/// Whole lines of one file, or of one sheet of a workbook.
pub(crate) struct Block {
    pub text: String,
    pub sheet: Option<Sheet>,
    /// Whether the text is the start of its file or sheet.
    pub begins: bool,
    /// What follows in the same file or sheet.
    pub more: More,
    /// Whether the text begins or ends inside a line. Only a long line of JSON is cut so.
    pub splits_line: bool,
    /// `Some` on a file's last block, with the reason if the file could not be read to its end.
    pub end: Option<Result<(), ReadError>>,
}

impl Block {
    /// The only block of a file that cannot be read at all.
    pub fn failed(error: ReadError) -> Block {
        Block {
            text: String::new(),
            sheet: None,
            begins: true,
            more: More::None,
            splits_line: false,
            end: Some(Err(error)),
        }
    }
}

/// A whole text file, or one sheet of a workbook.
struct SourcePart {
    sheet: Option<Sheet>,
    lines: Lines,
    /// What is left of a block that had too many lines.
    held: Option<Decoded>,
}

impl SourcePart {
    fn next(&mut self) -> Decoded {
        let mut block = self.held.take().unwrap_or_else(|| self.lines.next());
        let mut line_ends = memchr::memchr_iter(b'\n', block.text.as_bytes());
        // Counting is far quicker than finding each.
        let lines = line_ends.clone().count();
        // The parts are made equal, because a much smaller block frees the buffers that the next one needs.
        let parts = lines.div_ceil(MAX_LINES_A_BLOCK);
        if parts > 1
            && let Some(end) = line_ends.nth(lines / parts - 1)
        {
            self.held = Some(Decoded {
                text: block.text.split_off(end + 1),
                more: std::mem::replace(&mut block.more, More::Coming),
                splits_line: block.splits_line,
                error: block.error.take(),
            });
        }
        block
    }
}

/// An open file.
pub(crate) struct OpenFile {
    /// The parts that are left to read, last first.
    parts: Vec<SourcePart>,
    /// Whether the next block is the first of its part.
    begins: bool,
    encoding: Encoding,
}

impl OpenFile {
    pub(super) fn text(lines: Lines, encoding: Encoding) -> OpenFile {
        OpenFile {
            encoding,
            parts: vec![SourcePart {
                sheet: None,
                lines,
                held: None,
            }],
            begins: true,
        }
    }

    pub(super) fn workbook(sheets: Vec<LoadedSheet>, block_bytes: usize) -> OpenFile {
        let mut parts = Vec::new();
        for LoadedSheet { sheet, text } in sheets.into_iter().rev() {
            let size = text.len() as u64;
            let stream = Box::new(Cursor::new(text));
            parts.push(SourcePart {
                sheet: Some(sheet),
                lines: Lines::new(stream, Some(size), Some(UTF_8), block_bytes, false),
                held: None,
            });
        }
        OpenFile {
            parts,
            encoding: UTF_8,
            begins: true,
        }
    }

    /// The file's encoding, as far as the blocks that have been read show it.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    pub fn next(&mut self) -> Block {
        let Some(part) = self.parts.last_mut() else {
            return Block::failed(ReadError::NoGames);
        };
        let decoded = part.next();
        self.encoding = part.lines.encoding().unwrap_or(self.encoding);
        let sheet = part.sheet.clone();
        let begins = self.begins;
        let ends_part = decoded.more == More::None;
        self.begins = ends_part;
        if ends_part {
            self.parts.pop();
        }
        let end = match decoded.error {
            Some(error) => Some(Err(error)),
            None if self.parts.is_empty() => Some(Ok(())),
            None => None,
        };
        Block {
            text: decoded.text,
            sheet,
            begins,
            more: decoded.more,
            splits_line: decoded.splits_line,
            end,
        }
    }
}
