//! Dice and points as programs write them: in JSON, and in the arrays of SQL and Python. They may also stand in a cell.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::one_of;
use nom::combinator::{opt, value};
use nom::multi::{many1_count, separated_list1};
use nom::sequence::{delimited, preceded, terminated};

use super::moves::{minus_one, off};
use super::tokens::small_number;
use super::{Input, Parsed};
use crate::record::Segment;

/// One of these signs, with the white space around it.
pub fn sign<'a>(signs: &'static str) -> impl Fn(Input<'a>) -> Parsed<'a, char> {
    move |input| {
        let (rest, found) = one_of(signs).parse(input.trim_ascii_start())?;
        Ok((rest.trim_ascii_start(), found))
    }
}

/// A quote, which CSV doubles and a JSON string escapes.
fn quote(input: Input) -> Parsed<()> {
    value((), many1_count(one_of("\"'\\"))).parse(input)
}

/// `"text"`, without its quotes.
pub fn quoted(input: Input) -> Parsed<Input> {
    delimited(quote, take_till(|byte| b"\"'\\".contains(&byte)), quote).parse(input)
}

/// `"from":` or `from=`, as its name.
pub fn key(input: Input) -> Parsed<Input> {
    let bare =
        nom::bytes::complete::take_while1(|byte: u8| byte.is_ascii_alphanumeric() || byte == b'_');
    terminated(alt((quoted, bare)), sign(":=")).parse(input)
}

/// A point or a die: `6`, `6.0`, `"6"`, `"off"`, `-1`, or the `null` that some write for off.
pub fn figure(input: Input) -> Parsed<u8> {
    let bare = || alt((terminated(small_number, opt(tag(".0"))), minus_one, off));
    let null = value(Segment::OFF, alt((tag("null"), tag("None"), tag("NULL"))));
    alt((bare(), null, delimited(quote, bare(), quote))).parse(input)
}

/// JSON allows no nought before a number.
#[inline(always)]
fn json_number(input: Input) -> Option<(Input, u8)> {
    match input {
        [b'0', b'0'..=b'9', ..] => None,
        _ => small_number(input).ok(),
    }
}

/// `[6,5]` or `[24, 18]`, as nearly all JSON has them.
#[inline(always)]
pub fn common_pair(input: Input) -> Option<(Input, [u8; 2])> {
    let [b'[', rest @ ..] = input else {
        return None;
    };
    let ([b',', rest @ ..], first) = json_number(rest)? else {
        return None;
    };
    let rest = rest.strip_prefix(b" ").unwrap_or(rest);
    let ([b']', rest @ ..], second) = json_number(rest)? else {
        return None;
    };
    Some((rest, [first, second]))
}

/// A JSON string with no escapes, without its quotes.
#[inline(always)]
pub fn plain_string(input: Input) -> Option<(Input, Input)> {
    let inside = input.strip_prefix(b"\"")?;
    let end = inside
        .iter()
        .position(|&byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
    let rest = inside[end..].strip_prefix(b"\"")?;
    Some((rest, &inside[..end]))
}

/// The input after `"white"`, `12`, `[6,5]` or `[[24,18],[18,13]]`.
#[inline(always)]
pub fn routine_value(input: Input) -> Option<Input> {
    match input {
        [b'"', ..] => Some(plain_string(input)?.0),
        [b'[', b'[', ..] => {
            let mut input = &input[1..];
            loop {
                input = match common_pair(input)?.0 {
                    [b',', b' ', next @ ..] | [b',', next @ ..] => next,
                    [b']', after @ ..] => return Some(after),
                    _ => return None,
                };
            }
        }
        [b'[', ..] => Some(common_pair(input)?.0),
        [b'1'..=b'9', ..] => Some(small_number(input).ok()?.0),
        _ => None,
    }
}

/// `[24, 18, 13]`, `{6,5}` or `(6, 5)`.
pub fn figures(input: Input) -> Parsed<Vec<u8>> {
    delimited(sign("[{("), separated_list1(sign(","), figure), sign("]})")).parse(input)
}

/// `[6, 5]`, `{"a": 6, "b": 5}`, or a double as its four steps: `[3, 3, 3, 3]` or `3,3,3,3`.
pub fn dice(input: Input) -> Option<[u8; 2]> {
    let named = delimited(
        sign("{"),
        separated_list1(sign(","), preceded(key, figure)),
        sign("}"),
    );
    let bare = separated_list1(one_of(",-: |"), figure);
    let ([], faces) = alt((figures, named, bare)).parse(input).ok()? else {
        return None;
    };
    match faces[..] {
        [first, second] => Some([first, second]),
        [first, _, _, _] if faces.iter().all(|&face| face == first) => Some([first; 2]),
        _ => None,
    }
}
