//! Raw JSON values that `serde_json` has already found to be well formed.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::{opt, value};
use nom::sequence::{delimited, terminated};
use serde_json::value::RawValue;

use super::tokens::small_number;
use super::words::{Word, keyword};
use super::{Input, Parsed, fail};

pub fn bytes(raw: &RawValue) -> Input<'_> {
    raw.get().as_bytes()
}

/// A string's contents as written, or any other value whole.
pub fn unquoted(raw: &RawValue) -> Input<'_> {
    if let [b'"', inside @ .., b'"'] = bytes(raw) {
        inside
    } else {
        bytes(raw)
    }
}

pub fn string(raw: &RawValue) -> Cow<'_, str> {
    let plain = raw
        .get()
        .strip_prefix('"')
        .and_then(|text| text.strip_suffix('"'))
        .filter(|text| !text.contains('\\'));
    plain.map_or_else(
        || serde_json::from_str::<String>(raw.get()).map_or(raw.get().into(), Cow::Owned),
        Cow::Borrowed,
    )
}

#[inline]
pub fn mark(input: Input, wanted: u8) -> Parsed<()> {
    match input.trim_ascii_start() {
        [first, rest @ ..] if *first == wanted => Ok((rest.trim_ascii_start(), ())),
        _ => fail(),
    }
}

/// A point or a die: `6`, `6.0`, `"6"` or `"off"`.
fn figure(input: Input) -> Parsed<u8> {
    let quoted = delimited(
        tag("\""),
        alt((small_number, value(0, keyword(Word::Off)))),
        tag("\""),
    );
    alt((terminated(small_number, opt(tag(".0"))), quoted)).parse(input)
}

/// `[6, 5]`.
#[inline(always)]
pub fn pair(input: Input) -> Parsed<(u8, u8)> {
    if let [b'[', rest @ ..] = input
        && let Ok(([b',', rest @ ..], first)) = small_number(rest)
        && let Ok(([b']', rest @ ..], second)) = small_number(rest.trim_ascii_start())
    {
        return Ok((rest.trim_ascii_start(), (first, second)));
    }
    any_pair(input)
}

#[inline(never)]
fn any_pair(input: Input) -> Parsed<(u8, u8)> {
    let (rest, first) = figure(mark(input, b'[')?.0)?;
    let (rest, second) = figure(mark(rest, b',')?.0)?;
    Ok((mark(rest, b']')?.0, (first, second)))
}
