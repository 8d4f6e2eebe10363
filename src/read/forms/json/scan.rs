//! Finds the games in JSON Lines and in JSON arrays.

use super::extent::OpenBrackets;
use super::game::push_game;
use super::object::{GameObject, flat_row};
use crate::read::More;
use crate::read::forms::items::{Items, Next};
use crate::read::forms::row::{Field, FieldCache, push_field_tag};
use crate::read::grammar::tokens::{line_end, spaces, split_line, taken, trim};
use crate::read::grammar::{Input, Mistake};
use crate::read::item::{Heading, Item, Resemblance, TagName};
use crate::record::{Action, Event, Key, MAX_GAME_BYTES, Record, SyntaxError};

/// A first key follows within so many bytes of the bracket that begins a document.
const MAX_LEAD_BYTES: usize = 4096;
/// How much of the JSON library's complaint is kept.
const MAX_COMPLAINT_CHARS: usize = 200;

pub(in crate::read::forms) enum Beginning {
    Yes,
    No,
    TooEarlyToSay,
}

pub(in crate::read::forms) enum LineEnd<'a> {
    Next(Next<'a>),
    /// An object that is too long to hold runs on past the text at hand.
    TooLong(OpenBrackets),
}

fn skip_spaces_and<'a>(mut input: Input<'a>, signs: &[u8]) -> Input<'a> {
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

/// Whether the records of a whole text are only those of JSON that has nothing to do with games.
pub(crate) fn is_foreign_json(records: &[Record], text: &str) -> bool {
    let is_no_game = |record: &Record| {
        matches!(
            record.events[..],
            [Event {
                action: Action::Unreadable(SyntaxError::Json),
                ..
            }]
        )
    };
    records.iter().all(is_no_game) && !text.to_ascii_lowercase().contains("\"moves\"")
}

/// Reads the objects of one line, and the rest of any that runs on.
pub(in crate::read::forms) fn line<'a>(
    line: Input<'a>,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) -> LineEnd<'a> {
    let after_line = line_end(line);
    let mut input = line;
    loop {
        input = skip_spaces_and(input, b"[],");
        let rest_of_line = taken(input, after_line);
        let start = if input.len() == spaces(line).len() {
            line
        } else {
            input
        };
        match rest_of_line {
            [] | [b'#', ..] | [b'/', b'/', ..] => {
                return LineEnd::Next(Next::Line(split_line(after_line).1));
            }
            [b'{', ..] => {}
            _ => {
                items.push(start, Item::Heading(Heading::Whole));
                items.push_unread(
                    start,
                    Resemblance::Event,
                    Mistake::new(SyntaxError::Json, trim(rest_of_line)),
                );
                items.push(after_line, Item::End);
                return LineEnd::Next(Next::Line(after_line));
            }
        }
        let Ok((game, length)) = GameObject::read(items.source.text(rest_of_line), cache) else {
            return long_or_broken_object(start, input, cache, items);
        };
        input = &input[length..];
        items.push(start, Item::Heading(Heading::Whole));
        push_game(&game, start, cache, items);
        items.push(input, Item::End);
    }
}

fn long_or_broken_object<'a>(
    start: Input<'a>,
    input: Input<'a>,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) -> LineEnd<'a> {
    let mut brackets = OpenBrackets::default();
    let closed = brackets.close(input);
    let is_open = closed.is_none() && items.more != More::None && !is_cut_line(input, items.more);
    if is_open && input.len() <= MAX_GAME_BYTES {
        return LineEnd::Next(Next::NeedMore(start));
    }
    let mut rest = closed.unwrap_or(&input[input.len()..]);
    let object = taken(input, rest);
    items.push(start, Item::Heading(Heading::Whole));
    // The builder sees for itself that a longer one is too large.
    if object.len() <= MAX_GAME_BYTES {
        match GameObject::read(items.source.text(object), cache) {
            Ok((game, _)) => push_game(&game, start, cache, items),
            Err(error) => {
                push_broken_object(object, &error, cache, items);
                if !matches!(spaces(rest), [b',' | b']', ..]) {
                    rest = line_end(rest);
                }
            }
        }
    }
    items.push(rest, Item::End);
    if is_open {
        LineEnd::TooLong(brackets)
    } else {
        LineEnd::Next(Next::Line(rest))
    }
}

/// A writer that has paused after such a line is not in the middle of printing an object.
fn is_cut_line(input: Input, more: More) -> bool {
    let (line, later) = split_line(input);
    more == More::Paused
        && later.is_empty()
        && !matches!(trim(line).last(), Some(b'{' | b'[' | b','))
}

/// Saves the object's id if it can, and points at the place of the error.
fn push_broken_object<'a>(
    object: Input<'a>,
    error: &serde_json::Error,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) {
    let text = items.source.text(object);
    let fields = flat_row(text, cache).unwrap_or_default();
    if let Some(id) = fields.iter().find(|cell| cell.field == Field::Tag(Key::Id)) {
        push_field_tag(TagName::Known(Key::Id), id, object, items);
    }
    let words = error.to_string();
    let without_place = words
        .rsplit_once(" at line ")
        .map_or(&*words, |(words, _)| words);
    let complaint: String = without_place.chars().take(MAX_COMPLAINT_CHARS).collect();
    let mistake = Mistake::new(SyntaxError::Json, culprit(text, error).as_bytes());
    items.push_explained(object, Resemblance::Event, mistake, &complaint);
}

/// The character at which the JSON library stopped. Column 0 means the end of the line.
fn culprit<'a>(object: &'a str, error: &serde_json::Error) -> &'a str {
    let mut lines = object.split('\n');
    let first_line = lines.clone().next().unwrap_or(object);
    let line = lines
        .nth(error.line().saturating_sub(1))
        .filter(|line| !line.is_empty())
        .unwrap_or(first_line);
    let column = if error.column() == 0 {
        line.len()
    } else {
        error.column()
    };
    match line
        .char_indices()
        .take_while(|&(at, _)| at < column)
        .last()
    {
        Some((at, sign)) => &line[at..at + sign.len_utf8()],
        None => object,
    }
}
