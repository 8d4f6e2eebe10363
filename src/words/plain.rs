//! Keeps a user's text short, and from acting on a terminal.

use std::borrow::Cow;

/// How many characters of a name, or of other text from a record, a message quotes.
pub(crate) const QUOTE_LIMIT: usize = 40;
/// How many characters of an error from a library or from the system a message quotes.
pub(crate) const CAUSE_LIMIT: usize = 200;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Whether a terminal would obey this character, or hide it, rather than show it.
fn is_active(sign: char) -> bool {
    let changes_direction = matches!(sign, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let breaks_line = matches!(sign, '\u{2028}' | '\u{2029}');
    // XML forbids these two, so either would spoil a whole picture.
    let is_no_character = matches!(sign, '\u{fffe}' | '\u{ffff}');
    sign.is_control()
        || is_no_character
        || changes_direction
        || breaks_line
        || sign == BYTE_ORDER_MARK
}

/// What to show in place of a character, if anything.
fn harmless(sign: char) -> Option<char> {
    if sign == BYTE_ORDER_MARK {
        None
    } else if !is_active(sign) {
        Some(sign)
    } else if sign.is_whitespace() {
        Some(' ')
    } else {
        Some(char::REPLACEMENT_CHARACTER)
    }
}

/// The text on one line, with control codes and marks that reverse its direction made visible.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.contains(is_active) {
        text.chars().filter_map(harmless).collect()
    } else {
        text.into()
    }
}

/// Plain text of at most so many characters, which ends in `…` if it was cut.
pub(crate) fn brief(text: &str, limit: usize) -> Cow<'_, str> {
    match text.char_indices().nth(limit - 1) {
        Some((cut, last)) if cut + last.len_utf8() < text.len() => {
            format!("{}…", plain(&text[..cut])).into()
        }
        _ => plain(text),
    }
}
