//! When two spellings are one word or one name.

/// A letter without its case. Russians write ё and е for each other.
pub(crate) fn folded(letter: char) -> char {
    match letter {
        'ё' | 'Ё' => 'е',
        'А'..='Я' => char::from_u32(u32::from(letter) + 32).unwrap_or(letter),
        _ if letter.is_ascii() => letter.to_ascii_lowercase(),
        _ => letter.to_lowercase().next().unwrap_or(letter),
    }
}

/// What is the same in all spellings of one name that differ only in case or spacing.
pub(crate) fn name_key(name: &str) -> String {
    let mut key = name.to_lowercase();
    key.retain(|letter| !letter.is_whitespace());
    key
}
