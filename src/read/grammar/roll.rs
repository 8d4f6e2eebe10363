//! The dice of a turn.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{one_of, satisfy};
use nom::combinator::{cond, opt, peek, recognize, value, verify};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::blot::{blotted_roll, lookalike_figure};
use super::moves::{Arrow, arrow, segment};
use super::tokens::{at_end, blank, dash, spaced, starts_with_digit};
use super::words::{Verb, Word, keyword, letter};
use super::{Input, Parsed, fail};
use crate::rules::Dice;

/// Two digits in the place of dice.
#[derive(Clone, Copy)]
pub struct Roll {
    pub faces: [u8; 2],
    /// A colon or brackets show that these are dice, and no segment.
    pub marked: bool,
    /// Something stands between the digits, so they are not simply a number.
    pub divided: bool,
}

impl Roll {
    /// Faces that can be nothing but dice.
    pub fn certain(first: u8, second: u8) -> Roll {
        Roll {
            faces: [first, second],
            marked: true,
            divided: true,
        }
    }

    #[inline]
    pub fn dice(self) -> Option<Dice> {
        Dice::new(self.faces[0], self.faces[1])
    }

    /// Whether it could as well be a number, as `65` could.
    pub fn is_number(self) -> bool {
        !self.marked && !self.divided
    }
}

/// `6-5`, `6:5`, `65`, `6,5` or `(6, 5)`, with the colon that may follow.
pub fn roll(input: Input) -> Parsed<Roll> {
    match input {
        [b'0'..=b'9' | b'(', ..] => common_roll(input).or_else(|_| any_roll(input)),
        _ => fail(),
    }
}

/// `6-5:`, `65:`, or `6:5` before a move.
#[inline]
pub fn common_roll(input: Input) -> Parsed<Roll> {
    let certain = |first: u8, second: u8| Roll::certain(first - b'0', second - b'0');
    match *input {
        [first @ b'0'..=b'9', b'-', second @ b'0'..=b'9', b':', ..] => {
            Ok((&input[4..], certain(first, second)))
        }
        [first @ b'0'..=b'9', second @ b'0'..=b'9', b':', ..] => Ok((
            &input[3..],
            Roll {
                divided: false,
                ..certain(first, second)
            },
        )),
        [
            first @ b'0'..=b'9',
            b':',
            second @ b'0'..=b'9',
            b' ',
            b'0'..=b'9',
            ..,
        ] => Ok((&input[3..], certain(first, second))),
        _ => fail(),
    }
}

/// Spellings that are dice only where a turn may begin: `куш 6`, `З-1:`, `?-1:` and `6/5`.
pub fn unusual_roll(input: Input) -> Parsed<Roll> {
    if let Ok((rest, [first, second])) = blotted_roll(input) {
        return Ok((rest, Roll::certain(first, second)));
    }
    let (rest, roll) =
        alt((pair_in_words, lookalike_roll, slashed_roll, spoken_roll)).parse(input)?;
    if roll.dice().is_none() || starts_with_digit(rest) || letter(rest).is_some() {
        return fail();
    }
    let (rest, colon) = opt(spaced(tag(":"))).parse(rest)?;
    let marked = roll.marked || colon.is_some();
    // With no colon after it, `6/5` is dice only before a move.
    if !marked && (at_end(rest) || blank(rest).len() == rest.len()) {
        return fail();
    }
    Ok((rest, Roll { marked, ..roll }))
}

/// `куш 6`, `6 куш`, `дубль 6-6`, or `double 6` before a move.
fn pair_in_words(input: Input) -> Parsed<Roll> {
    let pair = || face.map(|face| Roll::certain(face, face));
    let both_faces = verify(roll, |roll| roll.divided && roll.faces[0] == roll.faces[1]);
    let before_move = peek(spaced(alt((value((), tag(":")), value((), segment)))));
    alt((
        preceded(keyword(Word::Pair), spaced(alt((both_faces, pair())))),
        terminated(pair(), spaced(keyword(Word::Pair))),
        delimited(
            keyword(Word::Verb(Verb::Doubles)),
            spaced(pair()),
            before_move,
        ),
    ))
    .parse(input)
}

fn lookalike_roll(input: Input) -> Parsed<Roll> {
    let (rest, (first, divider, second)) =
        (lookalike_figure, divider, lookalike_figure).parse(input)?;
    if more_figures_follow(rest) {
        return fail();
    }
    Ok((
        rest,
        Roll {
            marked: divider == b":",
            ..Roll::certain(first, second)
        },
    ))
}

/// `4 и 5:` or `5 4 -`, where a colon or a dash parts the faces from the move.
fn spoken_roll(input: Input) -> Parsed<Roll> {
    let link = alt((tag(" и "), tag(" and "), tag(" ")));
    let parting = peek(alt((tag(":"), recognize((tag(" "), dash, tag(" "))))));
    terminated(separated_pair(face, link, face), parting)
        .map(|(first, second)| Roll::certain(first, second))
        .parse(input)
}

fn slashed_roll(input: Input) -> Parsed<Roll> {
    separated_pair(face, tag("/"), face)
        .map(|(first, second)| Roll {
            marked: false,
            ..Roll::certain(first, second)
        })
        .parse(input)
}

#[inline(never)]
fn any_roll(input: Input) -> Parsed<Roll> {
    let (rest, bracket) = opt(tag("(")).parse(input)?;
    let (rest, first) = spaced(face)(rest)?;
    let (rest, divider) = opt(spaced(divider)).parse(rest)?;
    let (rest, second) = face(if divider.is_some() { blank(rest) } else { rest })?;
    let (rest, _) = cond(bracket.is_some(), spaced(tag(")"))).parse(rest)?;
    if bracket.is_none() && more_figures_follow(rest) {
        return fail();
    }
    let (rest, colon) = opt(spaced(tag(":"))).parse(rest)?;
    let marked = colon.is_some() || bracket.is_some() || divider == Some(b":");
    Ok((
        rest,
        Roll {
            faces: [first, second],
            marked,
            divided: divider.is_some(),
        },
    ))
}

fn face(input: Input) -> Parsed<u8> {
    satisfy(|sign| sign.is_ascii_digit())
        .map(|digit| digit as u8 - b'0')
        .parse(input)
}

/// What stands between the two dice.
fn divider(input: Input) -> Parsed<Input> {
    alt((dash, recognize(one_of(":,x*")), tag("х"), tag("×"))).parse(input)
}

/// `24/18`, `6-5-3` and `11.2026` begin like dice and are not.
fn more_figures_follow(input: Input) -> bool {
    let after_sign = match arrow(input) {
        Ok((rest, Arrow::Tight)) => blank(rest),
        Ok((rest, Arrow::LooseDash)) => rest,
        Err(_) if input.starts_with(b".") => &input[1..],
        Err(_) => return starts_with_digit(input),
    };
    starts_with_digit(after_sign) || keyword(Word::Off)(after_sign).is_ok()
}
