//! Where a value of a log ends, and what kind it is.

use crate::read::layout::marks::span;
use crate::record::Span;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Container {
    Object,
    List,
    /// A list of unlike things, such as `["move", {...}]`. Each is named by its place.
    Tuple,
}

pub(super) enum Flatness {
    /// It has only values, as `[6,5]`, `[[24,18]]` and `{"24":15}` have. With its length.
    Flat(usize),
    HasKeys,
    /// With the length of what is there.
    Unclosed(usize),
}

#[inline]
pub(super) fn ends_bare(byte: u8) -> bool {
    byte <= b' ' || b",|{}[]()\"=".contains(&byte)
}

/// On a line of `key=value`, `dice=6,5` and `moves=24/21(2)` are each one value.
pub(super) fn bare_end(bytes: &[u8], start: usize, is_in_line: bool) -> usize {
    let mut end = start + 1;
    while let Some(&byte) = bytes.get(end) {
        let follows_digit = bytes[end - 1].is_ascii_digit();
        let digit_follows = bytes.get(end + 1).is_some_and(u8::is_ascii_digit);
        let is_inside = match byte {
            b':' => bytes[start].is_ascii_digit(),
            b';' => digit_follows,
            b',' | b'(' | b'|' => is_in_line && digit_follows && bytes[start].is_ascii_digit(),
            b')' => is_in_line && follows_digit,
            b'\\' => bytes.get(end + 1) == Some(&b'u'),
            _ => !ends_bare(byte),
        };
        if !is_inside {
            break;
        }
        end += 1;
    }
    end
}

/// What follows the name of a type, as in `Move(from=1)` or `Move[from=1]`.
pub(super) fn opens_object(rest: &[u8]) -> bool {
    matches!(rest, [b'(' | b'{', ..] | [b'[', b'a'..=b'z', ..])
}

pub(super) fn key_sign_follows(rest: &[u8]) -> bool {
    matches!(rest, [b':' | b'=', ..] | [b' ', b':' | b'=', ..])
}

/// The inside of a quoted text, and where it ends. In a string or a cell each quote is written `\"` or `""`.
#[inline]
pub(super) fn quoted(bytes: &[u8], start: usize) -> Option<(Span, usize)> {
    let quote: &[u8] = match bytes[start..] {
        [b'\\', b'"', ..] => b"\\\"",
        [b'\\', ..] => return None,
        [b'"', b'"', next, ..] if !matches!(next, b',' | b'}' | b']' | ..=b' ') => b"\"\"",
        [b'"', ..] => b"\"",
        _ => b"'",
    };
    let inside = start + quote.len();
    let mut at = inside;
    loop {
        let rest = bytes.get(at..)?;
        match rest.first()? {
            &first if first == quote[0] && rest.starts_with(quote) => {
                return Some((span(inside, at), at + quote.len()));
            }
            b'\n' => return None,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// Whether a text is an object or a line of `key=value`, or ends with an object.
#[inline]
pub(super) fn holds_fields(value: &[u8]) -> bool {
    const SHORTEST: usize = 7;
    if value.len() < SHORTEST {
        return false;
    }
    let has_object = memchr::memchr(b'{', value)
        .is_some_and(|at| matches!(flat_length(&value[at..]), Flatness::HasKeys));
    let is_key_sign = |&at: &usize| at > 0 && value[at - 1].is_ascii_alphanumeric();
    let is_arrow = |&at: &usize| matches!(value.get(at + 1), Some(b'>' | b'='));
    let keys = memchr::memchr_iter(b'=', value).filter(|at| is_key_sign(at) && !is_arrow(at));
    has_object || keys.count() > 1
}

/// What the brackets that begin the text hold.
pub(super) fn flat_length(bytes: &[u8]) -> Flatness {
    let mut open = 0;
    let mut is_in_text = false;
    let mut ends_with_letter = false;
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'\n' if at + 1 < bytes.len() && !goes_on_below(bytes, at) => {
                return Flatness::Unclosed(at);
            }
            // Doubled quotes count once.
            b'"' if at == 0
                || bytes[at - 1] != b'"'
                || matches!(bytes.get(at + 1), Some(b',' | b']')) && is_in_text =>
            {
                is_in_text = !is_in_text
            }
            b'"' | b'\'' | b'\\' | b' ' => {}
            b':' | b'='
                if !is_in_text && (ends_with_letter || container_follows(&bytes[at + 1..])) =>
            {
                return Flatness::HasKeys;
            }
            b'{' | b'[' | b'(' if !is_in_text => open += 1,
            b'}' | b']' | b')' if !is_in_text => {
                open -= 1;
                if open == 0 {
                    return Flatness::Flat(at + 1);
                }
            }
            b'0'..=b'9' => {}
            // The `T` of a timestamp is no key.
            b'T' if bytes[at - 1].is_ascii_digit() => {}
            _ => ends_with_letter = byte.is_ascii_alphabetic() || !byte.is_ascii() || byte == b'_',
        }
    }
    Flatness::Unclosed(bytes.len())
}

fn container_follows(rest: &[u8]) -> bool {
    matches!(rest.trim_ascii_start(), [b'{' | b'[', ..])
}

/// `inside` follows the `[` of a list that has keys somewhere in it.
pub(super) fn container_of_list(inside: &[u8]) -> Container {
    let inside = inside.trim_ascii_start();
    match inside {
        [b'{' | b'[' | b'(' | b'%', ..] => Container::List,
        [b'"' | b'\'' | b'\\' | b'0'..=b'9', ..] => Container::Tuple,
        // `[Move(from=1, ...)]` is a list, and `[game=7]` is not.
        [_, ..] if opens_object(&inside[bare_end(inside, 0, false)..]) => Container::List,
        _ => Container::Object,
    }
}

/// Whether brackets that are open at this line end go on in the next line, as in JSON that is laid out for people.
pub(super) fn goes_on_below(bytes: &[u8], line_end: usize) -> bool {
    const LOOKED_BACK: usize = 16;
    let before = bytes[line_end.saturating_sub(LOOKED_BACK)..line_end].trim_ascii_end();
    matches!(before.last(), Some(b',' | b'[' | b'{' | b'('))
        || matches!(
            bytes.get(line_end + 1),
            Some(b' ' | b'\t' | b'}' | b']' | b')' | b',')
        )
}

/// Whether a key is data, as `-OLm0001x`, `17` and `turn_12` are, and `player1` and `d2` are not.
pub(super) fn is_id(key: &str) -> bool {
    let stem = key.trim_end_matches(['0', '1', '2', '_']);
    let is_numbered_field = key.len() <= stem.len() + 2
        && ["p", "player", "user", "seat", "d", "die", "dice"]
            .iter()
            .any(|name| stem.eq_ignore_ascii_case(name));
    key.starts_with('-') || (key.bytes().any(|byte| byte.is_ascii_digit()) && !is_numbered_field)
}
