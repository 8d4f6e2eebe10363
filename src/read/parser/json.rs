//! Finds the games in JSON Lines and in JSON arrays, so that a broken one costs no other.

use super::draft::{Draft, Incomplete, NextLine};
use super::json_game::Game;
use super::{More, Skipping};
use crate::read::grammar::Input;
use crate::read::grammar::headings::bracketed_tag;
use crate::read::grammar::tokens::{spaces, split_line, trim};
use crate::record::{MAX_GAME_BYTES, SyntaxError};

fn skip_spaces_and<'a>(mut input: Input<'a>, marks: &[u8]) -> Input<'a> {
    loop {
        match spaces(input) {
            [first, rest @ ..] if marks.contains(first) => input = rest,
            rest => return rest,
        }
    }
}

/// Whether an object's first key begins here. It tells JSON from a comment in braces.
fn is_key(input: Input) -> bool {
    let [b'"', key @ ..] = input else {
        return false;
    };
    memchr::memchr2(b'"', b'\n', key)
        .is_some_and(|end| key[end] == b'"' && spaces(&key[end + 1..]).starts_with(b":"))
}

enum Extent {
    Ends(usize),
    Open { depth: u32 },
}

/// Follows brackets until `depth` of them have closed, or a line begins the next game.
fn extent(input: Input, mut depth: u32) -> Extent {
    let (mut quoted, mut escaped) = (false, false);
    for (at, &byte) in input.iter().enumerate() {
        match byte {
            b'\n' => {
                let next = &input[at + 1..];
                let is_move = [&b"{\"side\""[..], b"{\"dice\""]
                    .iter()
                    .any(|key| next.starts_with(key));
                if next.starts_with(b"{\"") && !is_move {
                    return Extent::Ends(at);
                }
                (quoted, escaped) = (false, false);
            }
            _ if escaped => escaped = false,
            b'\\' => escaped = quoted,
            b'"' => quoted = !quoted,
            b'{' | b'[' if !quoted => depth = depth.saturating_add(1),
            b'}' | b']' if !quoted && depth <= 1 => return Extent::Ends(at + 1),
            b'}' | b']' if !quoted => depth -= 1,
            _ => {}
        }
    }
    Extent::Open { depth }
}

impl<'a> Draft<'a> {
    /// Switches to JSON if a line that begins with a bracket begins that.
    pub(super) fn json_start(&mut self, line: Input<'a>) -> Option<NextLine<'a>> {
        let inside = match spaces(line) {
            [b'[', rest @ ..] => skip_spaces_and(rest, b"\n"),
            object => object,
        };
        let key = match inside {
            [b'{', rest @ ..] => skip_spaces_and(rest, b"\n"),
            [] => inside,
            _ => return None,
        };
        if key.is_empty() && self.more != More::None && line.len() < 4096 {
            return Some(Err(Incomplete(line)));
        }
        if !is_key(key) {
            return None;
        }
        self.close(line);
        self.parser.state.context.json = true;
        self.json_line(line)
    }

    pub(super) fn json_line(&mut self, line: Input<'a>) -> Option<NextLine<'a>> {
        let (mut input, after_line) = (line, line.len() - split_line(line).0.len());
        if bracketed_tag(spaces(line)).is_ok() {
            self.parser.state.context = super::Context::default();
            return None;
        }
        loop {
            input = skip_spaces_and(input, b"[],");
            let (rest_of_line, next) = input.split_at(input.len() - after_line);
            let start = if input.len() == spaces(line).len() {
                line
            } else {
                input
            };
            match rest_of_line {
                [] | [b'#', ..] | [b'/', b'/', ..] => {
                    return Some(Ok(next.get(1..).unwrap_or(next)));
                }
                [b'{', ..] => {}
                _ => {
                    self.begin(start);
                    self.flaw(SyntaxError::Json, trim(rest_of_line));
                    self.close(next);
                    return Some(Ok(next));
                }
            }
            let mut objects =
                serde_json::Deserializer::from_str(self.as_str(rest_of_line)).into_iter::<Game>();
            let Some(Ok(game)) = objects.next() else {
                return Some(self.long_or_broken_object(start, input));
            };
            self.begin(start);
            self.json_game(&game);
            input = &input[objects.byte_offset()..];
            self.close(input);
        }
    }

    fn long_or_broken_object(&mut self, start: Input<'a>, input: Input<'a>) -> NextLine<'a> {
        let first_line = trim(split_line(input).0);
        // A writer that has paused after such a line is not in the middle of printing an object.
        let is_cut_line = self.more == More::Paused
            && split_line(input).1.is_empty()
            && !matches!(first_line.last(), Some(b'{' | b'[' | b','));
        let end = match extent(input, 0) {
            Extent::Ends(end) => end,
            Extent::Open { .. } if self.more == More::None || is_cut_line => input.len(),
            Extent::Open { .. } if input.len() <= MAX_GAME_BYTES => return Err(Incomplete(start)),
            Extent::Open { depth } => {
                self.parser.state.skipping = Some(Skipping::Json { depth });
                input.len()
            }
        };
        let (object, mut rest) = input.split_at(end);
        self.begin(start);
        if end > MAX_GAME_BYTES {
            self.record().too_large = true;
        } else if !self.json_object(object) && !matches!(spaces(rest), [b',' | b']', ..]) {
            rest = &rest[split_line(rest).0.len()..];
        }
        self.close(rest);
        Ok(rest)
    }

    pub(super) fn skip_json(&mut self, input: Input<'a>, depth: u32) -> Input<'a> {
        let (skipping, end) = match extent(input, depth) {
            Extent::Ends(end) => (None, end),
            Extent::Open { depth } => (Some(Skipping::Json { depth }), input.len()),
        };
        self.parser.state.skipping = skipping;
        &input[end..]
    }
}
