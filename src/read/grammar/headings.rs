//! What stands above a game's turns: tags, `Game` lines, the opening throw, and the head of a `.mat` match.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::one_of;
use nom::combinator::{opt, verify};
use nom::sequence::terminated;

use super::tokens::{
    at_end, blank, dash, number, skip, small_number, spaced, spaces, split_line, taken, text, trim,
};
use super::turn::roll;
use super::words::{Names, Word, keyword, letter, whole_word};
use super::{Input, Parsed, fail};
use crate::record::Key;
use crate::rules::{BySide, Dice, Side};

#[derive(Clone, Copy)]
pub struct RawTag<'a> {
    pub name: Input<'a>,
    /// As written, without its quotes.
    pub value: Input<'a>,
    pub style: TagStyle,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TagStyle {
    Bracketed,
    /// `White: north`, which a note or a title can resemble.
    Plain,
    Cell,
}

impl<'a> RawTag<'a> {
    pub fn word(&self) -> Word {
        match whole_word(self.name) {
            Word::Side(side) => Word::Tag(Key::player(side)),
            Word::Other if self.name.eq_ignore_ascii_case(b"match start date") => {
                Word::Tag(Key::Date)
            }
            word => word,
        }
    }

    /// The value without its escapes, given the value as a string.
    pub fn unescaped(&self, value: &'a str) -> Cow<'a, str> {
        match self.style {
            TagStyle::Cell if value.contains("\"\"") => value.replace("\"\"", "\"").into(),
            TagStyle::Bracketed if value.contains('\\') => value
                .split(r"\\")
                .map(|part| part.replace("\\\"", "\""))
                .collect::<Vec<_>>()
                .join("\\")
                .into(),
            _ => value.into(),
        }
    }
}

#[inline]
fn quote(input: Input) -> Parsed<Input> {
    if let [b'"', rest @ ..] = input {
        return Ok((rest, &input[..1]));
    }
    alt((tag("“"), tag("”"), tag("„"), tag("«"), tag("»"), tag("'"))).parse(input)
}

/// `[White "north"]`. The value ends at the first unescaped quote that a `]` follows.
pub fn bracketed_tag(input: Input) -> Parsed<RawTag> {
    let (inside, _) = tag("[")(input)?;
    let is_name = |at: usize| {
        !matches!(inside[at], b'\n' | b']' | b'[')
            && (inside[at].is_ascii_alphabetic() || quote(&inside[at..]).is_err())
    };
    let (name, after) = inside.split_at(
        (0..inside.len())
            .find(|&at| !is_name(at))
            .unwrap_or(inside.len()),
    );
    let name = trim(name);
    let found = |rest, name, value| {
        Ok((
            rest,
            RawTag {
                name,
                value,
                style: TagStyle::Bracketed,
            },
        ))
    };
    if letter(name).is_none() {
        return fail();
    }
    if let [b']', rest @ ..] = after {
        let (value, word) = super::words::word(name)?;
        let is_known = matches!(word, Word::Side(_) | Word::Tag(_) | Word::Result);
        return if is_known {
            found(rest, taken(name, value), trim(skip(value, b":=")))
        } else {
            fail()
        };
    }
    let (value, opening) = quote(after)?;
    let mut rest = value;
    loop {
        rest = match rest {
            [] | [b'\n', ..] => return fail(),
            [b'\\', b'"' | b'\\', rest @ ..] => rest,
            [b'"' | b'\'' | 0xc2 | 0xe2, ..] => {
                match (quote, |input| tag("]")(spaces(input))).parse(rest) {
                    Ok((end, (closing, _))) if opening != b"\"" || closing == opening => {
                        return found(
                            end,
                            trim(name.strip_suffix(b":").unwrap_or(name)),
                            taken(value, rest),
                        );
                    }
                    _ => &rest[1..],
                }
            }
            [_, rest @ ..] => rest,
        };
    }
}

/// A tag's name: a few words that begin with a letter.
pub fn tag_name(input: Input) -> Parsed<Input> {
    let name = take_while1(|byte: u8| {
        byte.is_ascii_alphanumeric() || !byte.is_ascii() || b" _-.".contains(&byte)
    });
    verify(name, |name: Input| {
        letter(name).is_some() && name.len() <= 60
    })
    .map(trim)
    .parse(input)
}

/// `White: north`, up to the line's end or a comment.
pub fn plain_tag(input: Input) -> Parsed<RawTag> {
    let (value, name) = terminated(tag_name, spaced(one_of(":="))).parse(input)?;
    let value = spaces(value);
    if let [b'"', inside @ ..] = value
        && let Some(end) =
            memchr::memrchr(b'"', split_line(inside).0).filter(|&end| at_end(&inside[end + 1..]))
    {
        return Ok((
            &inside[end + 1..],
            RawTag {
                name,
                value: &inside[..end],
                style: TagStyle::Plain,
            },
        ));
    }
    let (value, rest) =
        value.split_at(memchr::memchr3(b'\n', b'#', b'{', value).unwrap_or(value.len()));
    // In a sheet, the empty cells around a value leave their delimiters.
    let is_text = |byte: &u8| !b";, \t\r".contains(byte);
    let end = value.iter().rposition(is_text).map_or(0, |last| last + 1);
    let value = &value[value.iter().position(is_text).unwrap_or(0)..end];
    Ok((
        rest,
        RawTag {
            name,
            value: trim(value),
            style: TagStyle::Plain,
        },
    ))
}

/// `Game 2` or `Партия №2`, with any decoration before it.
pub fn game_heading(input: Input) -> Parsed<u32> {
    let sign = opt(spaced(alt((tag("#"), tag("№"), tag(":")))));
    let (rest, (_, _, number)) =
        (keyword(Word::Game), sign, spaced(number)).parse(skip(input, b"=-*_"))?;
    Ok((skip(rest, b".:)=-*_"), number))
}

/// `7 point match`.
pub fn match_length(input: Input) -> Parsed<u32> {
    let words = (
        opt(dash),
        spaced(keyword(Word::Points)),
        spaced(keyword(Word::Tag(Key::Match))),
    );
    terminated(number, words).parse(input)
}

/// The two names and scores under a `.mat` game's heading: `north,1770 : 1    south : 0`.
pub fn score_line<'a>(line: Input<'a>) -> Option<BySide<(&'a str, u32)>> {
    let cell = |from: usize, colon: usize| {
        let (rest, score) = number(spaces(&line[colon + 1..])).ok()?;
        let name = text(trim(&line[from..colon]));
        let rated = name
            .rsplit_once(',')
            .filter(|(_, rating)| rating.trim().parse::<f32>().is_ok_and(f32::is_finite));
        (!name.is_empty()).then_some((
            line.len() - rest.len(),
            (rated.map_or(name, |(name, _)| name), score),
        ))
    };
    let last = memchr::memrchr(b':', line)?;
    let colons = memchr::memchr_iter(b':', &line[..last]).take(8);
    let (end, white) = colons
        .filter_map(|colon| cell(0, colon))
        .find(|(end, _)| spaces(&line[*end..]).len() < line.len() - end)?;
    let (end, black) = (end < last).then(|| cell(end, last))??;
    at_end(&line[end..]).then_some(BySide([white, black]))
}

/// `White 5, Black 2` with the sides in either order, or `5-2` with White's die first. `None` for a die out of range.
pub fn opening_throw<'a>(input: Input<'a>, names: &Names) -> Parsed<'a, Option<Dice>> {
    let die = |input| {
        let (rest, side) = names.side(skip(input, b",;\""))?;
        let rest = skip(rest, b":=,;");
        small_number(dash(rest).map_or(rest, |(rest, _)| blank(rest)))
            .map(|(rest, face)| (rest, (side, face)))
    };
    match (die, die).parse(input) {
        Ok((
            rest,
            ((Side::White, white), (Side::Black, black))
            | ((Side::Black, black), (Side::White, white)),
        )) => Ok((rest, Dice::new(white, black))),
        _ => roll(input).map(|(rest, roll)| (rest, roll.dice())),
    }
}
