//! Keeps a user's text from acting on a terminal.

use std::borrow::Cow;

/// How many characters of a name, or of other text from a record, a message quotes.
pub(crate) const QUOTE_LIMIT: usize = 40;
/// How many characters of an error from a library or from the system a message quotes.
pub(crate) const CAUSE_LIMIT: usize = 200;

fn is_active(sign: char) -> bool {
    sign.is_control()
        || matches!(sign, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' | '\u{feff}')
}

/// The text on one line, with control codes and marks that reverse its direction made visible.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    let shown = |sign: char| match sign {
        '\u{feff}' => None,
        _ if !is_active(sign) => Some(sign),
        _ if sign.is_whitespace() => Some(' '),
        _ => Some(char::REPLACEMENT_CHARACTER),
    };
    if text.contains(is_active) {
        text.chars().filter_map(shown).collect()
    } else {
        text.into()
    }
}

/// Plain text of at most so many characters.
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
    let (mut lines, mut used, mut rest) =
        (String::with_capacity(text.len()), 0, text.trim_matches(' '));
    while !rest.is_empty() {
        let quoted = [('`', '`'), ('«', '»')]
            .into_iter()
            .find_map(|(open, close)| {
                let inside = rest.strip_prefix(open)?.find(close)?;
                (inside < width * 2 / 3).then_some(open.len_utf8() + inside)
            });
        let mut spaces = rest.match_indices(' ').map(|(at, _)| at);
        let end = spaces
            .find(|&at| at >= quoted.unwrap_or(0) && !rest[at..].starts_with(" —"))
            .unwrap_or(rest.len());
        let length = rest[..end].chars().count();
        if used > 0 {
            let fits = used + 1 + length <= width;
            lines.push(if fits { ' ' } else { '\n' });
            used = if fits { used + 1 } else { 0 };
        }
        lines.push_str(&rest[..end]);
        (used, rest) = (used + length, rest[end..].trim_start_matches(' '));
    }
    lines.replace('\u{a0}', " ")
}
