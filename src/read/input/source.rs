//! Opens a file, unwraps it as far as its first bytes call for, and hands it out in blocks.

use std::fs::File;
use std::io::{Cursor, Read};

use encoding_rs::{UTF_8, UTF_16BE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::lines::Lines;
use super::sniff::{self, Form};
use super::stream::{Meter, Stream};
use super::walk::Entry;
use super::workbook;
use crate::read::{Encoding, More, ReadError};

/// A file may have been packed twice by mistake, but a gzip file can also be made to unpack to itself for ever.
const MAX_GZIP_LAYERS: u32 = 3;

/// Whole lines of one file, or of one sheet of a workbook.
pub(crate) struct Block {
    pub text: String,
    pub sheet: Option<String>,
    /// Whether the text is the start of its file or sheet.
    pub begins: bool,
    /// What follows in the same file or sheet.
    pub more: More,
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
            end: Some(Err(error)),
        }
    }
}

/// How files are read.
#[derive(Clone)]
pub(crate) struct Options {
    /// The encoding that the user named. Without one, it is guessed.
    pub encoding: Option<Encoding>,
    pub block_bytes: usize,
    pub meter: Meter,
}

/// A whole text file, or one sheet of a workbook.
struct Part {
    sheet: Option<String>,
    lines: Lines,
}

/// An open file.
pub(crate) struct Source {
    /// The parts that are left to read, last first.
    parts: Vec<Part>,
    /// Whether the next block is the first of its part.
    begins: bool,
}

impl Source {
    pub fn open(entry: &Entry, options: &Options) -> Result<Source, ReadError> {
        let raw: Stream = match &entry.path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(std::io::stdin()),
        };
        let mut stream = options.meter.counting(raw);
        let mut encoding = options.encoding;
        let mut gzip_layers = 0;
        loop {
            let start = match sniff::first_bytes(&mut stream) {
                Ok(start) => start,
                Err(_) if gzip_layers > 0 => return Err(ReadError::Gzip),
                Err(error) => return Err(error.into()),
            };
            let form = sniff::form(&start, encoding);
            stream = Box::new(Cursor::new(start).chain(stream));
            match form {
                Form::Text => break,
                Form::Utf16(byte_order) => {
                    stream = utf16_to_utf8(stream, byte_order);
                    encoding = Some(UTF_8);
                    break;
                }
                Form::Gzip if gzip_layers < MAX_GZIP_LAYERS => {
                    gzip_layers += 1;
                    stream = Box::new(MultiGzDecoder::new(stream));
                }
                Form::Gzip => return Err(ReadError::Gzip),
                Form::Zip => return Source::workbook(stream, options),
                Form::Empty => return Err(ReadError::Empty),
                Form::Foreign(foreign) => return Err(ReadError::Foreign(foreign)),
            }
        }
        let gzipped = gzip_layers > 0;
        let lines = Lines::new(stream, entry.size, encoding, options.block_bytes, gzipped);
        Ok(Source {
            parts: vec![Part { sheet: None, lines }],
            begins: true,
        })
    }

    fn workbook(stream: Stream, options: &Options) -> Result<Source, ReadError> {
        let mut parts = Vec::new();
        for sheet in workbook::sheets(stream)?.into_iter().rev() {
            let size = sheet.text.len() as u64;
            let stream = Box::new(Cursor::new(sheet.text));
            parts.push(Part {
                sheet: Some(sheet.name),
                lines: Lines::new(stream, Some(size), Some(UTF_8), options.block_bytes, false),
            });
        }
        Ok(Source {
            parts,
            begins: true,
        })
    }

    /// The next block. `spare` is an old block's text, whose memory is used again.
    pub fn next(&mut self, spare: String) -> Block {
        let Some(part) = self.parts.last_mut() else {
            return Block::failed(ReadError::NoGames);
        };
        let decoded = part.lines.next(spare);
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
            end,
        }
    }
}

/// UTF-16 is converted before anything else, so that it can be cut at line ends like any other text.
fn utf16_to_utf8(stream: Stream, byte_order: Encoding) -> Stream {
    // The converter drops one byte order mark. It is given a spare one, so that the file's own stays, as in UTF-8.
    let spare_mark = if byte_order == UTF_16BE {
        [0xfe, 0xff]
    } else {
        [0xff, 0xfe]
    };
    let converted = DecodeReaderBytesBuilder::new()
        .encoding(Some(byte_order))
        .build(Cursor::new(spare_mark).chain(stream));
    Box::new(converted)
}
