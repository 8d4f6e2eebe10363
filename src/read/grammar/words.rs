//! Finds a word in the text, and its meaning in the vocabulary.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::tokens::{spaces, taken, text};
use super::vocabulary::VOCABULARY;
use super::{Input, Parsed, fail};

pub use super::vocabulary::{Verb, Word};

/// A word's letters without their case, seven bits each. No known word is long enough to overflow it.
type PackedLetters = u128;

/// Latin letters have the codes 1 to 26, and Russian ones follow from here.
const FIRST_RUSSIAN_CODE: u8 = 32;
const OTHER_LETTER_CODE: u8 = 64;

static MEANINGS: LazyLock<FxHashMap<PackedLetters, Word>> = LazyLock::new(|| {
    let mut meanings = FxHashMap::default();
    for &(meaning, spellings) in VOCABULARY {
        for written in spellings.split(' ') {
            meanings.insert(spelling(written.as_bytes()).1, meaning);
        }
    }
    meanings
});

/// The Latin or Cyrillic letter that the input begins with.
#[inline]
pub fn letter(input: Input) -> Option<char> {
    match *input {
        [byte, ..] if byte.is_ascii_alphabetic() => Some(byte.into()),
        // The sign × lies among the accented letters.
        [0xc3, 0x97, ..] => None,
        [lead @ 0xc3..=0xd3, tail, ..] => {
            char::from_u32((u32::from(lead & 31) << 6) | u32::from(tail & 63))
        }
        _ => None,
    }
}

/// The input after its first letters.
#[inline]
pub fn past_letters(mut input: Input) -> Input {
    while let Some(first) = letter(input) {
        input = &input[first.len_utf8()..];
    }
    input
}

/// The input after its first letters, and their spelling.
///
/// In both alphabets the two cases of a letter share the low five bits of its last byte.
#[inline]
fn spelling(mut input: Input) -> (Input, PackedLetters) {
    // Most words are short and Latin, and for those a narrower number is quicker.
    const LETTERS_IN_64_BITS: usize = 9;
    let mut start: u64 = 0;
    let mut letters = 0;
    for byte in input
        .iter()
        .take(LETTERS_IN_64_BITS)
        .take_while(|byte| byte.is_ascii_alphabetic())
    {
        start = (start << 7) | u64::from(byte & 31);
        letters += 1;
    }
    input = &input[letters..];
    let mut spelling = PackedLetters::from(start);
    loop {
        let code = match *input {
            [byte, ..] if byte.is_ascii_alphabetic() => byte & 31,
            [] | [0..0x80, ..] => return (input, spelling),
            [0xd0, tail @ 0x90..=0xbf, ..] | [0xd1, tail @ 0x80..=0x8f, ..] => {
                FIRST_RUSSIAN_CODE + (tail & 31)
            }
            // Ё and ё count as е.
            [0xd0, 0x81, ..] | [0xd1, 0x91, ..] => FIRST_RUSSIAN_CODE + ("е".as_bytes()[1] & 31),
            _ if letter(input).is_some() => OTHER_LETTER_CODE,
            _ => return (input, spelling),
        };
        spelling = (spelling << 7) | PackedLetters::from(code);
        input = &input[if code < FIRST_RUSSIAN_CODE { 1 } else { 2 }..];
    }
}

/// Any run of letters, such as `resigns`, with its meaning.
pub fn word(input: Input) -> Parsed<Word> {
    match spelling(input) {
        (_, 0) => fail(),
        (rest, spelling) => Ok((
            rest,
            MEANINGS.get(&spelling).copied().unwrap_or(Word::Other),
        )),
    }
}

/// Any run of letters, as it is written.
pub fn letters<'a>(input: Input<'a>) -> Parsed<'a, &'a str> {
    let (rest, _) = word(input)?;
    Ok((rest, text(taken(input, rest))))
}

/// The meanings of all the words in a text.
pub fn words(mut input: Input) -> impl Iterator<Item = Word> {
    std::iter::from_fn(move || {
        while !input.is_empty() {
            if let Ok((rest, found)) = word(input) {
                input = rest;
                return Some(found);
            }
            input = &input[1..];
        }
        None
    })
}

/// Any spelling of one meaning.
pub fn keyword<'a>(wanted: Word) -> impl Fn(Input<'a>) -> Parsed<'a, ()> {
    move |input| match word(input)? {
        (rest, found) if found == wanted => Ok((rest, ())),
        _ => fail(),
    }
}

/// The meaning of a text that is one word and no more.
pub fn whole_word(input: Input) -> Word {
    match word(spaces(input)) {
        Ok((rest, found)) if spaces(rest).is_empty() => found,
        _ => Word::Other,
    }
}
