//! Letters that are typed for the digits that they resemble, as in `19-1З`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::one_of;
use nom::combinator::{opt, value, verify};

use super::words::letter;
use super::{Input, Parsed, fail};

/// A digit, or a letter in its place.
pub fn figure(input: Input) -> Parsed<u8> {
    alt((
        one_of("0123456789").map(|digit| digit as u8 - b'0'),
        value(0, alt((tag("O"), tag("o"), tag("О"), tag("о")))),
        value(1, one_of("lI")),
        value(3, alt((tag("З"), tag("з")))),
        value(6, tag("б")),
    ))
    .parse(input)
}

/// `1З` or `б`: one or two figures that are no part of a word.
pub fn point(input: Input) -> Parsed<u8> {
    let number =
        (figure, opt(figure)).map(|(first, second)| second.map_or(first, |ones| 10 * first + ones));
    let (rest, point) = verify(number, |&point| point <= 25).parse(input)?;
    if letter(rest).is_some() {
        fail()
    } else {
        Ok((rest, point))
    }
}
