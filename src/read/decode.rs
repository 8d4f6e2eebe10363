//! Whole lines of bytes to UTF-8 text with line feeds.

use encoding_rs::UTF_8;

use super::guess::Guess;

pub(crate) type Encoding = &'static encoding_rs::Encoding;

/// Decodes one file, a block of lines at a time. UTF-16 has become UTF-8 before it gets here.
#[derive(Default)]
pub(crate) struct Decoder {
    forced: Option<Encoding>,
    guess: Guess,
    scratch: Vec<u8>,
}

impl Decoder {
    pub fn new(forced: Option<Encoding>) -> Decoder {
        Decoder {
            forced,
            ..Decoder::default()
        }
    }

    /// `encoding_rs` is quick over long runs of ASCII or of letters. A transcript changes between them every few bytes, where
    /// a table of its answers, with no branch, takes about a third less time.
    fn one_byte(&mut self, bytes: &[u8], encoding: Encoding) -> String {
        if !encoding.is_single_byte() || bytes.len() < 4096 {
            return encoding.decode_without_bom_handling(bytes).0.into_owned();
        }
        let mut table = [([0; 4], 0); 256];
        let every_byte: [u8; 256] = std::array::from_fn(|byte| byte as u8);
        for (sign, (utf8, len)) in encoding
            .decode_without_bom_handling(&every_byte)
            .0
            .chars()
            .zip(&mut table)
        {
            *len = sign.encode_utf8(utf8).len() as u8;
        }
        self.scratch
            .resize(self.scratch.len().max(3 * bytes.len() + 4), 0);
        let (scratch, mut end) = (&mut self.scratch[..], 0);
        for &byte in bytes {
            let (utf8, len) = table[usize::from(byte)];
            scratch[end..end + 4].copy_from_slice(&utf8);
            end += usize::from(len);
        }
        simdutf8::basic::from_utf8(&scratch[..end])
            .unwrap_or_default()
            .into()
    }

    pub fn decode(&mut self, mut bytes: Vec<u8>) -> String {
        mend_line_ends(&mut bytes);
        if let Some(encoding) = self.forced.filter(|&encoding| encoding != UTF_8) {
            return self.one_byte(&bytes, encoding);
        }
        if bytes.is_ascii() {
            return String::from_utf8(bytes).unwrap_or_default();
        }
        if let Ok(text) = simdutf8::compat::from_utf8(&bytes) {
            return text.into();
        }
        if self.forced.is_some() {
            return String::from_utf8_lossy(&bytes).into_owned();
        }
        if !shows_utf8(&bytes) {
            let encoding = self.guess.of(&bytes);
            return self.one_byte(&bytes, encoding);
        }
        // Files in two encodings were joined, or a UTF-8 one is damaged.
        let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
        let is_utf8 = |line: &[u8]| std::str::from_utf8(line).is_ok() || shows_utf8(line);
        let others: Vec<u8> = lines()
            .filter(|line| !is_utf8(line))
            .flatten()
            .copied()
            .collect();
        let other = self.guess.of(&others);
        lines()
            .map(|line| {
                if is_utf8(line) { UTF_8 } else { other }
                    .decode_without_bom_handling(line)
                    .0
            })
            .collect()
    }
}

/// A lone carriage return ends a line. One before a line feed can stay, as the grammar takes it for a space.
fn mend_line_ends(bytes: &mut [u8]) {
    let mut from = 0;
    while let Some(at) = memchr::memchr(b'\r', &bytes[from..]).map(|at| from + at) {
        if !matches!(bytes[at + 1..], [b'\n', ..] | [b'\r', b'\n', ..]) {
            bytes[at] = b'\n';
        }
        from = at + 1;
    }
}

/// Whether there is a byte order mark, an arrow, or two Russian letters in a row in UTF-8. Other encodings do not make these by chance.
fn shows_utf8(bytes: &[u8]) -> bool {
    let russian = |at: usize| matches!(bytes[at..], [_, 0x80..=0xbf, 0xd0 | 0xd1, 0x80..=0xbf, ..]);
    let has = |text: &str| memchr::memmem::find(bytes, text.as_bytes()).is_some();
    memchr::memchr2_iter(0xd0, 0xd1, bytes).any(russian) || has("\u{feff}") || has("→")
}

/// A whole file that is in memory.
pub(crate) fn decode_whole(bytes: &[u8]) -> String {
    let utf16 = encoding_rs::Encoding::for_bom(bytes).filter(|(encoding, _)| *encoding != UTF_8);
    let bytes = utf16.map_or_else(
        || bytes.to_vec(),
        |(encoding, _)| encoding.decode(bytes).0.into_owned().into_bytes(),
    );
    Decoder::default().decode(bytes)
}
