//! Whole lines of bytes to UTF-8 text with line feeds.

use encoding_rs::UTF_8;
use memchr::memmem;

use super::guess::Guess;

pub(crate) type Encoding = &'static encoding_rs::Encoding;

/// For fewer bytes than this, building a table of the encoding costs more than it saves.
const MIN_BYTES_FOR_TABLE: usize = 4096;
/// The start of a block shows whether it is likely to be ASCII throughout.
const SAMPLE_BYTES: usize = 4096;
/// No character of a one-byte encoding takes more bytes than this in UTF-8.
const MAX_GROWTH: usize = 3;
/// Each character is copied as this many bytes whatever its length, which needs no branch.
const COPIED_BYTES: usize = 4;

/// Decodes one file, a block of lines at a time. UTF-16 has become UTF-8 before it gets here.
#[derive(Default)]
pub(crate) struct Decoder {
    /// The encoding that the user named.
    forced: Option<Encoding>,
    guess: Guess,
    /// The last encoding that was needed, other than UTF-8.
    pub used: Option<Encoding>,
    scratch: Vec<u8>,
}

impl Decoder {
    #[cfg(feature = "cli")]
    pub fn new(forced: Option<Encoding>) -> Decoder {
        Decoder {
            forced,
            ..Decoder::default()
        }
    }

    pub fn decode(&mut self, mut bytes: Vec<u8>) -> String {
        mend_line_ends(&mut bytes);
        if let Some(encoding) = self.forced
            && encoding != UTF_8
        {
            return self.decode_as(&bytes, encoding);
        }
        // The standard check is quick only over ASCII, but it spares a copy.
        if bytes[..bytes.len().min(SAMPLE_BYTES)].is_ascii() {
            match String::from_utf8(bytes) {
                Ok(text) => return text,
                Err(error) => bytes = error.into_bytes(),
            }
        }
        if let Ok(text) = simdutf8::compat::from_utf8(&bytes) {
            return text.into();
        }
        if self.forced.is_some() {
            return String::from_utf8_lossy(&bytes).into_owned();
        }
        if shows_utf8(&bytes) {
            return self.decode_line_by_line(&bytes);
        }
        let encoding = self.guess.of(&bytes);
        self.decode_as(&bytes, encoding)
    }

    /// `encoding_rs` is quick over long runs of ASCII or of letters. A transcript changes between them every few bytes,
    /// where a table of its answers, with no branch, takes about a third less time.
    fn decode_as(&mut self, bytes: &[u8], encoding: Encoding) -> String {
        self.used = Some(encoding);
        if !encoding.is_single_byte() || bytes.len() < MIN_BYTES_FOR_TABLE {
            return encoding.decode_without_bom_handling(bytes).0.into_owned();
        }
        let table = utf8_table(encoding);
        let needed = MAX_GROWTH * bytes.len() + COPIED_BYTES;
        if self.scratch.len() < needed {
            self.scratch.resize(needed, 0);
        }
        let scratch = &mut self.scratch[..];
        let mut end = 0;
        for &byte in bytes {
            let character = table[usize::from(byte)];
            scratch[end..end + COPIED_BYTES].copy_from_slice(&character.bytes);
            end += usize::from(character.len);
        }
        simdutf8::basic::from_utf8(&scratch[..end])
            .unwrap_or_default()
            .into()
    }

    /// Decodes text that is UTF-8 only in part, because it is damaged or because files in two encodings were joined.
    fn decode_line_by_line(&mut self, bytes: &[u8]) -> String {
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let mut other_lines = Vec::new();
        for line in lines.clone() {
            if !is_meant_as_utf8(line) {
                other_lines.extend_from_slice(line);
            }
        }
        let other = self.guess.of(&other_lines);
        if !other_lines.is_empty() {
            self.used = Some(other);
        }
        let mut text = String::new();
        for line in lines {
            let encoding = if is_meant_as_utf8(line) { UTF_8 } else { other };
            text.push_str(&encoding.decode_without_bom_handling(line).0);
        }
        text
    }
}

/// A character in UTF-8, padded with zeros.
#[derive(Clone, Copy, Default)]
struct Utf8Character {
    bytes: [u8; COPIED_BYTES],
    len: u8,
}

/// What each byte of a one-byte encoding stands for.
fn utf8_table(encoding: Encoding) -> [Utf8Character; 256] {
    let every_byte: [u8; 256] = std::array::from_fn(|byte| byte as u8);
    let decoded = encoding.decode_without_bom_handling(&every_byte).0;
    let mut table = [Utf8Character::default(); 256];
    for (entry, character) in table.iter_mut().zip(decoded.chars()) {
        entry.len = character.encode_utf8(&mut entry.bytes).len() as u8;
    }
    table
}

/// A lone carriage return ends a line. One before a line feed can stay, as the grammar takes it for a space.
fn mend_line_ends(bytes: &mut [u8]) {
    let mut from = 0;
    while let Some(distance) = memchr::memchr(b'\r', &bytes[from..]) {
        let at = from + distance;
        if !matches!(bytes[at + 1..], [b'\n', ..] | [b'\r', b'\n', ..]) {
            bytes[at] = b'\n';
        }
        from = at + 1;
    }
}

fn is_meant_as_utf8(line: &[u8]) -> bool {
    std::str::from_utf8(line).is_ok() || shows_utf8(line)
}

/// Whether there is a byte order mark, an arrow, or two Russian letters in a row in UTF-8. Other encodings do not make
/// these by chance.
fn shows_utf8(bytes: &[u8]) -> bool {
    // A Russian letter is D0 or D1, and then a byte from 80 to BF.
    for at in memchr::memchr2_iter(0xd0, 0xd1, bytes) {
        if matches!(bytes[at..], [_, 0x80..=0xbf, 0xd0 | 0xd1, 0x80..=0xbf, ..]) {
            return true;
        }
    }
    let has = |text: &str| memmem::find(bytes, text.as_bytes()).is_some();
    has("\u{feff}") || has("→")
}

/// Decodes a whole file that is in memory.
pub(crate) fn decode_whole(bytes: &[u8]) -> String {
    let bytes = match encoding_rs::Encoding::for_bom(bytes) {
        Some((utf16, _)) if utf16 != UTF_8 => utf16.decode(bytes).0.into_owned().into_bytes(),
        _ => bytes.to_vec(),
    };
    Decoder::default().decode(bytes)
}
