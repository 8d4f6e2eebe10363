//! Tags, in brackets or not.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag as literal, take_while1};
use nom::character::complete::one_of;
use nom::combinator::verify;
use nom::sequence::terminated;

use super::context::{ItemContext, Previous};
use super::diagnose::turn_marks;
use super::event::{opening_throw, result};
use super::names::Names;
use super::tokens::{
    at_end, content, skip, spaced, spaces, split_line, starts_with_digit, taken, trim,
};
use super::words::{Word, letter, whole_word, word};
use super::{Input, Parsed, fail};
use crate::read::builder::Hints;
use crate::read::item::TagStyle;
use crate::record::Key;

const MAX_NAME_BYTES: usize = 60;

#[derive(Clone, Copy)]
pub struct WrittenTag<'a> {
    pub name: Input<'a>,
    /// As written, without its quotes.
    pub value: Input<'a>,
    pub style: TagStyle,
}

/// What a tag's name means.
pub fn tag_word(name: Input) -> Word {
    match whole_word(name) {
        Word::Side(side) => Word::Tag(Key::player(side)),
        Word::Other if name.eq_ignore_ascii_case(b"match start date") => Word::Tag(Key::Date),
        word => word,
    }
}

/// A tag's value without the escapes of its style.
pub fn unescaped(value: &str, style: TagStyle) -> Cow<'_, str> {
    match style {
        TagStyle::Cells if value.contains("\"\"") => value.replace("\"\"", "\"").into(),
        TagStyle::Bracketed if value.contains('\\') => {
            let parts: Vec<String> = value
                .split(r"\\")
                .map(|part| part.replace("\\\"", "\""))
                .collect();
            parts.join("\\").into()
        }
        _ => value.into(),
    }
}

/// `[White "north"]`, `White: north` or `Result 2-0`, unless it may be a turn.
pub fn tag<'a>(
    input: Input<'a>,
    context: &ItemContext,
    hints: Hints,
) -> Parsed<'a, WrittenTag<'a>> {
    let unbracketed = alt((plain_tag, |input| tag_without_colon(input, hints)));
    alt((
        bracketed_tag,
        verify(unbracketed, |tag| !may_be_play(tag, context, hints)),
    ))
    .parse(input)
}

/// `White: 6-5 24/13` and `Ivan: 6-6` have the shape of a tag, and so has anything after a move but its `Result`.
fn may_be_play(tag: &WrittenTag, context: &ItemContext, hints: Hints) -> bool {
    let word = tag_word(tag.name);
    if context.previous == Previous::Turn && word != Word::Result {
        return true;
    }
    match word {
        Word::Tag(Key::White | Key::Black) => match turn_marks(tag.value) {
            0 => false,
            1 => starts_with_digit(tag.value),
            _ => true,
        },
        Word::Tag(_) | Word::Result | Word::Opening => false,
        _ => {
            // Above a game, `Round: 3-1` is a tag.
            let marks_allowed = if hints.is_under_way() { 0 } else { 1 };
            turn_marks(tag.name) + turn_marks(tag.value) > marks_allowed || context.number.is_some()
        }
    }
}

#[inline]
fn quote(input: Input) -> Parsed<Input> {
    if let [b'"', rest @ ..] = input {
        return Ok((rest, &input[..1]));
    }
    alt((
        literal("“"),
        literal("”"),
        literal("„"),
        literal("«"),
        literal("»"),
        literal("'"),
    ))
    .parse(input)
}

/// `[White "north"]`, or for a known name `[White north]`.
pub fn bracketed_tag(input: Input) -> Parsed<WrittenTag> {
    let (inside, _) = literal("[")(input)?;
    let ends_name = |&at: &usize| match inside[at] {
        b'\n' | b']' | b'[' => true,
        byte => !byte.is_ascii_alphabetic() && quote(&inside[at..]).is_ok(),
    };
    let (name, after_name) =
        inside.split_at((0..inside.len()).find(ends_name).unwrap_or(inside.len()));
    let name = trim(name);
    if letter(name).is_none() {
        return fail();
    }
    let style = TagStyle::Bracketed;
    if let [b']', rest @ ..] = after_name {
        let (value, Word::Side(_) | Word::Tag(_) | Word::Result) = word(name)? else {
            return fail();
        };
        return Ok((
            rest,
            WrittenTag {
                name: taken(name, value),
                value: trim(skip(value, b":=")),
                style,
            },
        ));
    }
    let (rest, value) = quoted_value(after_name)?;
    Ok((
        rest,
        WrittenTag {
            name: trim(name.strip_suffix(b":").unwrap_or(name)),
            value,
            style,
        },
    ))
}

/// `"north"]`. The value ends at the first unescaped quote that a `]` follows.
fn quoted_value(input: Input) -> Parsed<Input> {
    let (value, opening) = quote(input)?;
    let mut rest = value;
    loop {
        rest = match rest {
            [] | [b'\n', ..] => return fail(),
            [b'\\', b'"' | b'\\', after @ ..] => after,
            // These are the first bytes of all the quotes.
            [b'"' | b'\'' | 0xc2 | 0xe2, after @ ..] => {
                if let Ok((after_quote, closing)) = quote(rest)
                    && let [b']', end @ ..] = spaces(after_quote)
                    && (opening != b"\"" || closing == opening)
                {
                    return Ok((end, taken(value, rest)));
                }
                after
            }
            [_, after @ ..] => after,
        };
    }
}

/// A tag's name: a few words that begin with a letter.
pub fn tag_name(input: Input) -> Parsed<Input> {
    let name = take_while1(|byte: u8| {
        byte.is_ascii_alphanumeric() || !byte.is_ascii() || b" _-.".contains(&byte)
    });
    verify(name, |name: Input| {
        letter(name).is_some() && name.len() <= MAX_NAME_BYTES
    })
    .map(trim)
    .parse(input)
}

/// `White: north`, up to the line's end or a comment.
pub fn plain_tag(input: Input) -> Parsed<WrittenTag> {
    let (rest, name) = terminated(tag_name, spaced(one_of(":="))).parse(input)?;
    let (rest, value) = alt((value_in_quotes, open_value)).parse(spaces(rest))?;
    Ok((
        rest,
        WrittenTag {
            name,
            value,
            style: TagStyle::Plain,
        },
    ))
}

/// `"north #1"`, where the quotes hold the rest of the line.
fn value_in_quotes(input: Input) -> Parsed<Input> {
    let (inside, _) = literal("\"")(input)?;
    match memchr::memrchr(b'"', split_line(inside).0) {
        Some(end) if at_end(&inside[end + 1..]) => Ok((&inside[end + 1..], &inside[..end])),
        _ => fail(),
    }
}

fn open_value(input: Input) -> Parsed<Input> {
    let (value, rest) =
        input.split_at(memchr::memchr3(b'\n', b'#', b'{', input).unwrap_or(input.len()));
    // In a sheet, the empty cells around a value leave their delimiters.
    let is_text = |byte: &u8| !b";, \t\r".contains(byte);
    let start = value.iter().position(is_text).unwrap_or(0);
    let end = value.iter().rposition(is_text).map_or(0, |last| last + 1);
    Ok((rest, trim(&value[start..end])))
}

/// `Result 2-0` and `Opening 5-2`, if what follows the word can be read.
fn tag_without_colon<'a>(input: Input<'a>, hints: Hints) -> Parsed<'a, WrittenTag<'a>> {
    let (after_name, word) = word(input)?;
    let at_value = skip(after_name, b"-");
    let value = content(at_value);
    let is_readable = match word {
        Word::Result => result(value, &Names::of(hints)).is_ok(),
        Word::Opening => opening_throw(value, &Names::of(hints)).is_ok(),
        _ => false,
    };
    if !is_readable || matches!(after_name, [b',' | b';', ..]) {
        return fail();
    }
    Ok((
        &at_value[value.len()..],
        WrittenTag {
            name: taken(input, after_name),
            value,
            style: TagStyle::Plain,
        },
    ))
}

/// The tag in `; [White "north"]` or `; White: north`. `; Result: a surprise` is only a remark.
pub fn commented_tag<'a>(input: Input<'a>, hints: Hints) -> Parsed<'a, WrittenTag<'a>> {
    let names = Names::of(hints);
    let is_tag = |tag: &WrittenTag| match tag_word(tag.name) {
        Word::Tag(_) => turn_marks(tag.value) <= 1,
        Word::Opening => opening_throw(tag.value, &names).is_ok(),
        Word::Result => result(tag.value, &names).is_ok(),
        _ => true,
    };
    alt((bracketed_tag, verify(plain_tag, is_tag))).parse(input)
}
