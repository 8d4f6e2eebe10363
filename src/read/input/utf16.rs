//! A UTF-16 stream as UTF-8, so that it can be cut at line ends like any other.

use std::io::{self, Cursor, Read};

use super::Stream;
use crate::read::Encoding;

const PIECE_BYTES: usize = 16 << 10;

pub(super) struct Utf16 {
    stream: Stream,
    /// `None` once the stream has ended.
    decoder: Option<encoding_rs::Decoder>,
    decoded: Cursor<String>,
}

impl Utf16 {
    pub fn new(stream: Stream, order: Encoding) -> Utf16 {
        Utf16 {
            stream,
            decoder: Some(order.new_decoder_without_bom_handling()),
            decoded: Cursor::default(),
        }
    }
}

impl Read for Utf16 {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.decoded.read(buffer)?;
            let Some(decoder) = self
                .decoder
                .as_mut()
                .filter(|_| count == 0 && !buffer.is_empty())
            else {
                return Ok(count);
            };
            let mut piece = [0; PIECE_BYTES];
            let count = self.stream.read(&mut piece)?;
            // Two bytes never become more than three, so the whole piece fits.
            let mut text = String::with_capacity(2 * count + 16);
            let _ = decoder.decode_to_string(&piece[..count], &mut text, count == 0);
            self.decoded = Cursor::new(text);
            if count == 0 {
                self.decoder = None;
            }
        }
    }
}
