//! A question mark in the place of a number that the typist could not make out.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::one_of;
use nom::combinator::{opt, value, verify};

use super::tokens::{dash, spaced};
use super::{Input, Parsed, fail};
use crate::record::BLOT;

/// `?`, `??` or `?4`. In `18?` the mark is a comment on the move.
pub fn blot(input: Input) -> Parsed<u8> {
    let signs = take_while1(|byte: u8| byte == b'?' || byte.is_ascii_digit());
    value(
        BLOT,
        verify(signs, |signs: Input| signs[0] == b'?' && signs.len() <= 2),
    )
    .parse(input)
}

/// `?-5:`, `6:? ` or `6?:`, as the two faces.
pub fn blotted_roll(input: Input) -> Parsed<[u8; 2]> {
    let face = || {
        alt((
            value(BLOT, tag("?")),
            one_of("123456").map(|digit| digit as u8 - b'0'),
        ))
    };
    let divider = opt(alt((dash, tag(":"))));
    let (rest, (first, divider, second)) = (face(), divider, face()).parse(input)?;
    let (rest, colon) = opt(spaced(tag(":"))).parse(rest)?;
    let stands_apart = rest.is_empty() || rest.starts_with(b" ");
    let is_roll = colon.is_some() || (divider.is_some() && stands_apart);
    if is_roll && (first == BLOT || second == BLOT) {
        Ok((rest, [first, second]))
    } else {
        fail()
    }
}
