//! What is typed in the place of a number: a question mark where the typist could not make it out, or a letter that
//! resembles the digit, as in `19-1З`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::satisfy;
use nom::combinator::{opt, value, verify};

use super::tokens::{dash, spaced};
use super::words::letter;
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
            satisfy(|sign| matches!(sign, '1'..='6')).map(|digit| digit as u8 - b'0'),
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

/// A digit, or a letter in its place.
pub fn lookalike_figure(input: Input) -> Parsed<u8> {
    alt((
        satisfy(|sign| sign.is_ascii_digit()).map(|digit| digit as u8 - b'0'),
        value(0, alt((tag("O"), tag("o"), tag("О"), tag("о")))),
        value(1, alt((tag("l"), tag("I")))),
        value(3, alt((tag("З"), tag("з")))),
        value(6, tag("б")),
    ))
    .parse(input)
}

/// `1З` or `б`: one or two figures that are no part of a word.
pub fn lookalike_point(input: Input) -> Parsed<u8> {
    let number = (lookalike_figure, opt(lookalike_figure))
        .map(|(first, second)| second.map_or(first, |ones| 10 * first + ones));
    let (rest, point) = verify(number, |&point| point <= 25).parse(input)?;
    if letter(rest).is_some() {
        fail()
    } else {
        Ok((rest, point))
    }
}
