//! When two spellings are one word or one name.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// A letter without its case. Russians write ё and е for each other.
#[inline]
pub(crate) fn folded(letter: char) -> char {
    match letter {
        _ if letter.is_ascii() => letter.to_ascii_lowercase(),
        'ё' | 'Ё' => 'е',
        'а'..='я' => letter,
        'А'..='Я' => char::from_u32(u32::from(letter) + 32).unwrap_or(letter),
        _ => letter.to_lowercase().next().unwrap_or(letter),
    }
}

/// What is the same in all spellings of one name that differ only in case, in spacing, in ё and е, in Latin letters
/// that look Cyrillic, or in whether an accent is part of its letter.
pub(crate) fn name_key(name: &str) -> String {
    // Composing takes several times as long as the rest, and nearly no name needs it.
    let is_composed = |letter: char| letter < '\u{300}' || ('А'..='ё').contains(&letter);
    let name: Cow<str> = if name.chars().all(is_composed) {
        name.into()
    } else {
        name.nfc().collect()
    };
    let letters = name.chars().filter(|letter| !letter.is_whitespace());
    let mut key = String::with_capacity(2 * name.len());
    key.extend(letters.map(|letter| as_cyrillic(folded(letter))));
    key
}

/// The Cyrillic letter that a Latin one looks like, in either case.
fn as_cyrillic(letter: char) -> char {
    match letter {
        'a' => 'а',
        'b' => 'в',
        'c' => 'с',
        'e' | 'ë' => 'е',
        'h' => 'н',
        'k' => 'к',
        'm' => 'м',
        'o' => 'о',
        'p' => 'р',
        't' => 'т',
        'x' => 'х',
        'y' => 'у',
        _ => letter,
    }
}
