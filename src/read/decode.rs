//! Whole lines of bytes to UTF-8 text with line feeds.

use std::collections::HashSet;
use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

pub(crate) type Encoding = &'static encoding_rs::Encoding;

/// The detector takes a country's domain as a hint, and most games in an older encoding are Russian.
const LIKELY_DOMAIN: &[u8] = b"ru";
/// The detector reads only two megabytes a second, so it is given no more than this.
const MAX_GUESSED_BYTES: usize = 2048;

/// Decodes one file, a block of lines at a time. UTF-16 has become UTF-8 before it gets here.
#[derive(Default)]
pub(crate) struct Decoder {
    /// The encoding that the user named.
    named: Option<Encoding>,
    /// The encoding of the first text that was not UTF-8.
    guessed: Option<Encoding>,
}

impl Decoder {
    pub fn new(named: Option<Encoding>) -> Decoder {
        Decoder {
            named,
            guessed: None,
        }
    }

    /// The encoding that the text so far has needed, if it is not UTF-8.
    pub fn encoding(&self) -> Option<Encoding> {
        self.named.or(self.guessed).filter(|&used| used != UTF_8)
    }

    pub fn decode(&mut self, mut bytes: Vec<u8>) -> String {
        mend_line_ends(&mut bytes);
        if let Some(encoding) = self.named {
            return decoded(&bytes, encoding);
        }
        // The standard check spares a copy, but is quick only over ASCII.
        if bytes.is_ascii() {
            return String::from_utf8(bytes).unwrap_or_default();
        }
        if let Ok(text) = simdutf8::compat::from_utf8(&bytes) {
            return text.into();
        }
        let encoding = *self.guessed.get_or_insert_with(|| guess(&bytes));
        if !may_have_utf8_letter(&bytes) {
            return decoded(&bytes, encoding);
        }
        // A line that is UTF-8 stays as it is, so that a damaged byte costs one line, and not the games around it.
        let mut text = String::new();
        let mut decoded_to = 0;
        for line in line_ranges(&bytes) {
            if let Ok(utf8) = str::from_utf8(&bytes[line.clone()])
                && !utf8.is_ascii()
            {
                text += &decoded(&bytes[decoded_to..line.start], encoding);
                text += utf8;
                decoded_to = line.end;
            }
        }
        let mut rest = decoded(&bytes[decoded_to..], encoding);
        rest.insert_str(0, &text);
        rest
    }
}

fn decoded(bytes: &[u8], encoding: Encoding) -> String {
    encoding.decode_without_bom_handling(bytes).0.into_owned()
}

/// Whether any run of bytes outside ASCII ends as it must in UTF-8: in two or more, of which the last continues a
/// letter. Few blocks in Windows-1251 have one, and to test each of their lines would add a tenth to a check.
fn may_have_utf8_letter(bytes: &[u8]) -> bool {
    let mut found = bytes.last().is_some_and(|last| !last.is_ascii());
    // The loop has no early exit, so that the compiler can test many bytes at once.
    for three in bytes.windows(3) {
        found |= !three[0].is_ascii() & matches!(three[1], 0x80..0xc0) & three[2].is_ascii();
    }
    found
}

/// The encoding of the first lines that are not UTF-8.
///
/// The detector expects prose. A label on every turn, such as `Б` or `пас`, would outweigh the names and sway it to
/// KOI8, so it is given each word once, and no letter that stands alone.
fn guess(bytes: &[u8]) -> Encoding {
    let lines = line_ranges(bytes).map(|line| &bytes[line]);
    let mut seen = HashSet::new();
    let words = lines
        .filter(|line| str::from_utf8(line).is_err())
        .flat_map(|line| line.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic()))
        .filter(|word| word.len() > 1 && !word.is_ascii() && seen.insert(*word));
    let sample: Vec<u8> = words
        .flat_map(|word| word.iter().chain(b" "))
        .copied()
        .take(MAX_GUESSED_BYTES)
        .collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    detector.guess(Some(LIKELY_DOMAIN), Utf8Detection::Deny)
}

/// Where each line lies, with its line feed.
fn line_ranges(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let ends = memchr::memchr_iter(b'\n', bytes).map(|line_feed| line_feed + 1);
    let mut start = 0;
    ends.chain([bytes.len()])
        .map(move |end| std::mem::replace(&mut start, end)..end)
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

/// Decodes a whole file that is in memory.
pub(crate) fn decode_whole(bytes: &[u8]) -> String {
    let bytes = match encoding_rs::Encoding::for_bom(bytes) {
        Some((utf16, _)) if utf16 != UTF_8 => utf16.decode(bytes).0.into_owned().into_bytes(),
        _ => bytes.to_vec(),
    };
    Decoder::default().decode(bytes)
}
