//! Files, folders and pipes to blocks of whole lines.

mod lines;
mod pipe;
mod sniff;
mod utf16;
mod walk;
mod workbook;

use std::fs::File;
use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::{Encoding, More, ReadError};
use lines::Lines;
pub(crate) use lines::{MAX_LINE_BYTES, Meter};
use sniff::Form;
pub(crate) use walk::{Entry, TEMPORARY_PREFIX, entries};

type Stream = Box<dyn Read + Send>;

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

#[derive(Clone)]
pub(crate) struct Options {
    pub encoding: Option<Encoding>,
    pub block_bytes: usize,
    pub meter: Meter,
}

/// An open file: the parts of it that are left to read, last first. A workbook has one for each sheet.
pub(crate) struct Source {
    parts: Vec<(Option<String>, Lines)>,
    begins: bool,
}

impl Source {
    pub fn open(entry: &Entry, options: &Options) -> Result<Source, ReadError> {
        let stream: Stream = match &entry.path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(std::io::stdin()),
        };
        let mut stream: Stream = Box::new(options.meter.counting(stream));
        let (mut packed, mut encoding) = (0, options.encoding);
        loop {
            let head = sniff::head(&mut stream).map_err(|error| {
                if packed > 0 {
                    ReadError::Gzip
                } else {
                    error.into()
                }
            })?;
            let form = sniff::form(&head, encoding);
            let rejoined = |head, stream| -> Stream { Box::new(Cursor::new(head).chain(stream)) };
            stream = match form {
                Form::Gzip if packed < 3 => {
                    packed += 1;
                    stream = Box::new(MultiGzDecoder::new(rejoined(head, stream)));
                    continue;
                }
                Form::Empty => return Err(ReadError::Empty),
                Form::Gzip => return Err(ReadError::Gzip),
                Form::Foreign(foreign) => return Err(ReadError::Foreign(foreign)),
                Form::Zip => return Source::workbook(rejoined(head, stream), options),
                Form::Utf16(order) => {
                    encoding = Some(encoding_rs::UTF_8);
                    Box::new(utf16::Utf16::new(rejoined(head, stream), order))
                }
                Form::Text => rejoined(head, stream),
            };
            let lines = Lines::new(
                stream,
                entry.size,
                encoding,
                options.block_bytes,
                packed > 0,
            );
            return Ok(Source {
                parts: vec![(None, lines)],
                begins: true,
            });
        }
    }

    fn workbook(stream: Stream, options: &Options) -> Result<Source, ReadError> {
        let lines = |text: Vec<u8>| {
            let size = Some(text.len() as u64);
            Lines::new(
                Box::new(Cursor::new(text)),
                size,
                Some(encoding_rs::UTF_8),
                options.block_bytes,
                false,
            )
        };
        let parts = workbook::sheets(stream)?
            .into_iter()
            .rev()
            .map(|(name, text)| (Some(name), lines(text)))
            .collect();
        Ok(Source {
            parts,
            begins: true,
        })
    }

    /// The next block. `spare` is an old block's text, whose memory is used again.
    pub fn next(&mut self, spare: String) -> Block {
        let Some((sheet, lines)) = self.parts.last_mut() else {
            return Block::failed(ReadError::NoGames);
        };
        let (text, more, error) = lines.next(spare);
        let mut block = Block {
            text,
            sheet: sheet.clone(),
            begins: self.begins,
            more,
            end: error.map(Err),
        };
        self.begins = more == More::None;
        if more == More::None {
            self.parts.pop();
            block.end = block.end.or(self.parts.is_empty().then_some(Ok(())));
        }
        block
    }
}
