//! Dice and steps as JSON writes them. They may also stand in a table's cell.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::opt;
use nom::sequence::{delimited, separated_pair, terminated};

use super::moves::{MoveBuffer, off};
use super::tokens::{small_number, taken};
use super::{Input, Parsed, fail};
use crate::record::Segment;

/// One sign, with the white space around it.
#[inline]
fn sign<'a>(wanted: u8) -> impl Fn(Input<'a>) -> Parsed<'a, ()> {
    move |input| match input.trim_ascii_start() {
        [first, rest @ ..] if *first == wanted => Ok((rest.trim_ascii_start(), ())),
        _ => fail(),
    }
}

/// A point or a die: `6`, `6.0`, `"6"` or `"off"`.
fn figure(input: Input) -> Parsed<u8> {
    let quoted = delimited(tag("\""), alt((small_number, off)), tag("\""));
    alt((terminated(small_number, opt(tag(".0"))), quoted)).parse(input)
}

/// `[6, 5]`.
#[inline(always)]
pub fn pair(input: Input) -> Parsed<[u8; 2]> {
    if let [b'[', rest @ ..] = input
        && let Ok(([b',', rest @ ..], first)) = small_number(rest)
        && let Ok(([b']', rest @ ..], second)) = small_number(rest.trim_ascii_start())
    {
        return Ok((rest.trim_ascii_start(), [first, second]));
    }
    any_pair(input)
}

#[inline(never)]
fn any_pair(input: Input) -> Parsed<[u8; 2]> {
    delimited(
        sign(b'['),
        separated_pair(figure, sign(b','), figure),
        sign(b']'),
    )
    .map(<[u8; 2]>::from)
    .parse(input)
}

/// `[[24, 18], [18, 13]]`. Its segments are added to the buffer.
#[inline]
pub fn steps<'a>(input: Input<'a>, buffer: &mut MoveBuffer) -> Parsed<'a, ()> {
    let (mut input, ()) = sign(b'[')(input)?;
    loop {
        if let [b']', rest @ ..] = input {
            return Ok((rest, ()));
        }
        let (rest, [from, to]) = pair(input)?;
        let span = buffer.source.span(taken(input, rest).trim_ascii_end());
        buffer.segments.push(Segment::new(from, to, span));
        (input, _) = opt(sign(b',')).parse(rest)?;
    }
}
