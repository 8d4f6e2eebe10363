//! Fits text to a terminal, and keeps a user's text from acting on one.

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
    sign.is_control() || changes_direction || breaks_line || sign == BYTE_ORDER_MARK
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

/// Breaks lines at spaces, but not at a no-break space, before a dash, or inside a short quoted example.
pub(crate) fn wrapped(text: &str, width: usize) -> String {
    let mut lines = String::with_capacity(text.len());
    let mut used = 0;
    let mut rest = text.trim_matches(' ');
    while !rest.is_empty() {
        let (word, after) = rest.split_at(first_break(rest, width));
        let length = word.chars().count();
        if used == 0 {
            used = length;
        } else if used + 1 + length <= width {
            lines.push(' ');
            used += 1 + length;
        } else {
            lines.push('\n');
            used = length;
        }
        lines.push_str(word);
        rest = after.trim_start_matches(' ');
    }
    lines.replace('\u{a0}', " ")
}

/// The offset of the first space at which a line may break, or else of the end of the text.
fn first_break(text: &str, width: usize) -> usize {
    let earliest = short_quote_end(text, width).unwrap_or(0);
    for (at, _) in text.match_indices(' ') {
        if at >= earliest && !text[at..].starts_with(" —") {
            return at;
        }
    }
    text.len()
}

/// The offset of the closing mark, if the text begins with a quotation that is short enough to keep on one line.
fn short_quote_end(text: &str, width: usize) -> Option<usize> {
    let open = text.chars().next()?;
    let close = match open {
        '`' => '`',
        '«' => '»',
        _ => return None,
    };
    let inside = text[open.len_utf8()..].find(close)?;
    let longest = width * 2 / 3;
    if inside < longest {
        Some(open.len_utf8() + inside)
    } else {
        None
    }
}
