//! The lines of a text file as its own bytes, for a command that writes the file back.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::sniff::{self, FileKind};
use crate::read::Encoding;

const BYTES_A_READ: u64 = 64 << 10;
/// The line ends that the decoder recognises. They are tried in this order, so `\r\n` must come before `\r`.
const LINE_ENDS: [&str; 4] = ["\n", "\r\n", "\r\r\n", "\r"];
/// The longest of them, in UTF-16.
const MAX_LINE_END_BYTES: usize = 6;

/// The text as bytes of this encoding, or `None` if the encoding lacks one of its characters.
pub(crate) fn encode(text: &str, encoding: Encoding) -> Option<Vec<u8>> {
    // `encoding_rs` reads UTF-16 and does not write it.
    if encoding == UTF_16LE {
        return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _, lacks_a_sign) = encoding.encode(text);
    if lacks_a_sign {
        None
    } else {
        Some(bytes.into())
    }
}

pub(crate) struct RawLines {
    file: File,
    buffer: Vec<u8>,
    /// Where the next line begins in the buffer.
    start: usize,
    is_all_read: bool,
    /// [`LINE_ENDS`] as the file writes them.
    line_ends: [Vec<u8>; 4],
}

impl RawLines {
    /// `None` if the file is no plain text, such as a workbook or an archive. `named` is the user's `--encoding`.
    pub fn open(path: &Path, named: Option<Encoding>) -> io::Result<Option<RawLines>> {
        let mut file = File::open(path)?;
        let buffer = sniff::first_bytes(&mut file)?;
        let encoding = match sniff::form(&buffer, named) {
            FileKind::Text => UTF_8,
            FileKind::Utf16(byte_order) => byte_order,
            _ => return Ok(None),
        };
        Ok(Some(RawLines {
            file,
            buffer,
            start: 0,
            is_all_read: false,
            line_ends: LINE_ENDS.map(|end| encode(end, encoding).unwrap_or_default()),
        }))
    }

    /// The next line with its line end. It is empty at the end of the file.
    pub fn next_line(&mut self) -> io::Result<&[u8]> {
        loop {
            if let Some(length) = self.length_of_next_line() {
                let line = self.start..self.start + length;
                self.start = line.end;
                return Ok(&self.buffer[line]);
            }
            self.buffer.drain(..self.start);
            self.start = 0;
            // A long line is searched again after each read, so the reads grow with it.
            let wanted = BYTES_A_READ.max(self.buffer.len() as u64);
            self.is_all_read = (&self.file).take(wanted).read_to_end(&mut self.buffer)? == 0;
        }
    }

    /// `None` if more must be read to tell.
    fn length_of_next_line(&self) -> Option<usize> {
        let rest = &self.buffer[self.start..];
        let unit = self.line_ends[0].len();
        for byte in memchr::memchr2_iter(b'\n', b'\r', rest) {
            let at = byte - byte % unit;
            if !self.is_all_read && rest.len() - at < MAX_LINE_END_BYTES {
                return None;
            }
            if let Some(end) = self
                .line_ends
                .iter()
                .find(|end| rest[at..].starts_with(end))
            {
                return Some(at + end.len());
            }
        }
        if self.is_all_read {
            Some(rest.len())
        } else {
            None
        }
    }
}
