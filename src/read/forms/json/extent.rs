//! Finds where JSON begins among other text, and where an object ends. Nothing is parsed for that, so reading can go on
//! after a broken object.

use super::shape::after_string;
use crate::read::More;
use crate::read::grammar::Input;
use crate::read::grammar::diagnose::{find_turn, is_piece_of_json};
use crate::read::grammar::tokens::{spaces, split_line};

/// A first key follows within so many bytes of the bracket that begins a document.
const MAX_LEAD_BYTES: usize = 4096;
/// A log's prefix of a time, a level and a source is no longer than this.
const MAX_PREFIX_BYTES: usize = 400;

pub(in crate::read::forms) enum Beginning {
    Yes,
    No,
    TooEarlyToSay,
}

pub(super) fn skip_spaces_and<'a>(mut input: Input<'a>, signs: &[u8]) -> Input<'a> {
    loop {
        match spaces(input) {
            [first, rest @ ..] if signs.contains(first) => input = rest,
            rest => return rest,
        }
    }
}

/// Whether JSON begins on this line. Its first key tells it from a tag and from a comment in braces.
pub(in crate::read::forms) fn begins(line: Input, more: More) -> Beginning {
    let object = match spaces(line) {
        [b'[', rest @ ..] => skip_spaces_and(rest, b"\n"),
        object @ [b'{', ..] => object,
        _ => return Beginning::No,
    };
    let key = match object {
        [b'{', rest @ ..] => skip_spaces_and(rest, b"\n"),
        [] => object,
        _ => return Beginning::No,
    };
    if key.is_empty() && more != More::None && line.len() < MAX_LEAD_BYTES {
        Beginning::TooEarlyToSay
    } else if is_key(key) {
        Beginning::Yes
    } else {
        Beginning::No
    }
}

fn is_key(input: Input) -> bool {
    let [b'"', key @ ..] = input else {
        return false;
    };
    memchr::memchr2(b'"', b'\n', key)
        .is_some_and(|end| key[end] == b'"' && spaces(&key[end + 1..]).starts_with(b":"))
}

/// The object that follows a log's prefix on this line: `2026-03-14T10:00:00Z INFO {"id": …`.
pub(super) fn after_prefix(line: Input) -> Option<Input> {
    let searched = split_line(&line[..line.len().min(MAX_PREFIX_BYTES)]).0;
    let at = memchr::memchr(b'{', searched)?;
    let (prefix, object) = line.split_at(at);
    let is_other_text = matches!(spaces(prefix), [b'#' | b';', ..])
        || find_turn(prefix).is_some()
        || is_piece_of_json(prefix)
        || prefix.ends_with(b"[")
        || prefix.contains(&b']') && prefix.contains(&b'"');
    let key = spaces(&object[1..]);
    if is_key(key) && !is_other_text && after_string(key).len() < key.len() - 2 {
        Some(object)
    } else {
        None
    }
}

/// The offset of the next line that has JSON after a prefix, or the input's length if there is none.
pub(in crate::read::forms) fn next_prefixed_line(input: Input) -> usize {
    let mut searched = 0;
    while let Some(found) = memchr::memchr(b'{', &input[searched..]) {
        let brace = searched + found;
        let start = memchr::memrchr(b'\n', &input[searched..brace])
            .map_or(searched, |end| searched + end + 1);
        if after_prefix(&input[start..]).is_some() {
            return start;
        }
        searched = input.len() - split_line(&input[brace..]).1.len();
    }
    input.len()
}

/// How many brackets of an object are still open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::read::forms) struct OpenBrackets(u32);

impl OpenBrackets {
    /// Follows brackets until all have closed, or a line begins the next game. Gives the input from there on.
    pub fn close<'a>(&mut self, input: Input<'a>) -> Option<Input<'a>> {
        let mut is_quoted = false;
        let mut is_escaped = false;
        for (at, &byte) in input.iter().enumerate() {
            match byte {
                b'\n'
                    if begins_game(&input[at + 1..])
                        && !input[..at].trim_ascii_end().ends_with(b"[") =>
                {
                    return Some(&input[at..]);
                }
                b'\n' => {
                    is_quoted = false;
                    is_escaped = false;
                }
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = is_quoted,
                b'"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                b'{' | b'[' => self.0 = self.0.saturating_add(1),
                b'}' | b']' if self.0 <= 1 => return Some(&input[at + 1..]),
                b'}' | b']' => self.0 -= 1,
                _ => {}
            }
        }
        None
    }
}

/// An object at the very start of a line is the next of JSON Lines, unless it is a move.
fn begins_game(line: Input) -> bool {
    line.starts_with(b"{\"") && !line.starts_with(b"{\"side\"") && !line.starts_with(b"{\"dice\"")
}
