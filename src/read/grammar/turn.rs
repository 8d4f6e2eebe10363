//! The parts of a turn: its number, side, dice and segments.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::one_of;
use nom::combinator::{opt, recognize, value};
use nom::multi::many1_count;
use nom::sequence::{delimited, preceded};

use super::tokens::{at_end, blank, dash, number, skip, small_number, spaced, starts_with_digit};
use super::words::{Names, Word, common_side, keyword, word};
use super::{Input, Parsed, fail};
use crate::record::Segment;
use crate::rules::{Dice, Side};

/// `12.` or `12)`.
#[inline(always)]
pub fn turn_number(input: Input) -> Parsed<u32> {
    match small_number(input)? {
        ([b'.' | b')', rest @ ..], number) => Ok((rest, number.into())),
        ([b':' | b'-' | b'/', ..], _) => fail(),
        _ => (number, spaced(one_of(".)")))
            .map(|(number, _)| number)
            .parse(input),
    }
}

/// What may stand before a turn and say nothing: a bullet, the dots of `1...`, or the word in `Turn 5:`.
pub fn lead_in(input: Input) -> Parsed<()> {
    let bullet = (alt((dash, tag("*"), tag("•"))), tag(" "));
    let label = (keyword(Word::Move), nom::combinator::peek(spaced(number)));
    alt((
        value((), bullet),
        value((), many1_count(tag("."))),
        value((), label),
    ))
    .parse(input)
}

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
    #[inline]
    pub fn dice(self) -> Option<Dice> {
        Dice::new(self.faces[0], self.faces[1])
    }
}

/// `6-5`, `6:5`, `65`, `6,5` or `(6, 5)`, with the colon that may follow.
#[inline(always)]
pub fn roll(input: Input) -> Parsed<Roll> {
    let read = |rest, first: u8, second: u8, divided| {
        Ok((
            rest,
            Roll {
                faces: [first - b'0', second - b'0'],
                marked: true,
                divided,
            },
        ))
    };
    match *input {
        [first @ b'0'..=b'9', b'-', second @ b'0'..=b'9', b':', ..] => {
            read(&input[4..], first, second, true)
        }
        [first @ b'0'..=b'9', second @ b'0'..=b'9', b':', ..] => {
            read(&input[3..], first, second, false)
        }
        [
            first @ b'0'..=b'9',
            b':',
            second @ b'0'..=b'9',
            b' ',
            b'0'..=b'9',
            ..,
        ] => read(&input[3..], first, second, true),
        _ => any_roll(input),
    }
}

#[inline(never)]
fn any_roll(input: Input) -> Parsed<Roll> {
    if !matches!(input, [b'0'..=b'9' | b'(', ..]) {
        return fail();
    }
    let face = || one_of("0123456789").map(|digit| digit as u8 - b'0');
    let divider = spaced(alt((dash, recognize(one_of(":,x")), tag("х"), tag("×"))));
    let (rest, opened) = opt(tag("(")).parse(input)?;
    let (rest, first) = spaced(face())(rest)?;
    let (rest, divider) = opt(divider).parse(rest)?;
    let (rest, second) = face().parse(if divider.is_some() { blank(rest) } else { rest })?;
    let (rest, _) = nom::combinator::cond(opened.is_some(), spaced(tag(")"))).parse(rest)?;
    // `24/18`, `6-5-3` and `11.2026` begin like dice and are not.
    let goes_on = |(after, arrow): (Input, _)| {
        let after = if arrow == Arrow::Tight && !rest.starts_with(b".") {
            blank(after)
        } else {
            after
        };
        starts_with_digit(after) || keyword(Word::Off)(after).is_ok()
    };
    if opened.is_none()
        && (starts_with_digit(rest)
            || alt((arrow, value(Arrow::Tight, tag("."))))
                .parse(rest)
                .is_ok_and(goes_on))
    {
        return fail();
    }
    let (rest, colon) = opt(spaced(tag(":"))).parse(rest)?;
    let marked = colon.is_some() || opened.is_some() || divider == Some(b":");
    Ok((
        rest,
        Roll {
            faces: [first, second],
            marked,
            divided: divider.is_some(),
        },
    ))
}

/// What a turn begins with.
#[derive(Clone, Copy)]
pub struct Head<'a> {
    pub side: Option<Side>,
    pub roll: Roll,
    /// The input from the dice on.
    pub at_roll: Input<'a>,
}

/// The side, if any, and the dice.
#[inline(always)]
pub fn head<'a, 'n>(input: Input<'a>, names: impl FnOnce() -> Names<'n>) -> Parsed<'a, Head<'a>> {
    let (at_roll, side) = match common_side(input) {
        Some((rest, side)) => (rest, Some(side)),
        None if matches!(input, [b'[' | b'\n' | b'\r', ..]) => return fail(),
        None => (input, None),
    };
    match roll(at_roll) {
        Ok((rest, roll)) => Ok((
            rest,
            Head {
                side,
                roll,
                at_roll,
            },
        )),
        Err(_) => any_head(input, names()),
    }
}

#[inline(never)]
fn any_head<'a>(input: Input<'a>, names: Names) -> Parsed<'a, Head<'a>> {
    let (rest, side) = opt(|input| names.side(input)).parse(input)?;
    let rest = skip(rest, b":,-");
    let at_roll = keyword(Word::Dice)(rest).map_or(rest, |(rest, ())| skip(rest, b":"));
    if side.is_none() && at_roll.len() == rest.len() {
        return fail();
    }
    let (rest, roll) = roll(at_roll)?;
    Ok((
        rest,
        Head {
            side,
            roll: Roll {
                marked: roll.marked || side.is_none(),
                ..roll
            },
            at_roll,
        },
    ))
}

/// Skips what may stand between the dice and the move, such as `Ход:`.
pub fn move_label(input: Input) -> Input {
    let input = skip(input, b",");
    let after_and = keyword(Word::Filler)(input)
        .ok()
        .map(|(rest, ())| blank(rest));
    let input = after_and
        .filter(|rest| keyword(Word::Move)(rest).is_ok())
        .unwrap_or(input);
    keyword(Word::Move)(input).map_or(input, |(rest, ())| skip(rest, b":"))
}

/// `pass`, `no move`, `нет хода` or dashes.
pub fn pass(input: Input) -> Parsed<()> {
    let cant = alt((
        nom::bytes::complete::tag_no_case("can't"),
        nom::bytes::complete::tag_no_case("can’t"),
    ));
    alt((
        keyword(Word::Pass),
        value((), (keyword(Word::Move), spaced(keyword(Word::No)))),
        preceded(
            alt((keyword(Word::No), value((), cant))),
            spaced(keyword(Word::Move)),
        ),
        value((), many1_count(dash)),
    ))
    .parse(input)
}

/// The question marks of a move that was never made.
pub fn unplayed(input: Input) -> Parsed<Input> {
    take_while1(|byte| byte == b'?')(input)
}

#[derive(Clone, Copy, PartialEq)]
enum Arrow {
    Tight,
    /// A dash with a space before it, which can also stand between two segments.
    LooseDash,
}

fn arrow(input: Input) -> Parsed<Arrow> {
    let pointed = alt((
        tag("/"),
        tag("->"),
        tag("-->"),
        tag("=>"),
        tag(">"),
        tag("→"),
        tag("\\"),
    ));
    alt((
        value(Arrow::Tight, spaced(pointed)),
        value(Arrow::Tight, dash),
        value(Arrow::Tight, spaced(keyword(Word::To))),
        value(Arrow::LooseDash, spaced(dash)),
    ))
    .parse(input)
}

/// Two points and the arrow between them. The common spelling is read from one eight-byte word, without branching on
/// how many digits each point has.
#[inline(always)]
pub fn segment(input: Input) -> Parsed<(u8, u8)> {
    let point = |bytes: u64| {
        let (first, second) = (
            (bytes as u8).wrapping_sub(b'0'),
            ((bytes >> 8) as u8).wrapping_sub(b'0'),
        );
        let both = first.wrapping_mul(10).wrapping_add(second);
        (
            first < 10,
            std::hint::select_unpredictable(second < 10, both, first),
            1 + u32::from(second < 10),
        )
    };
    if let Some(bytes) = input.first_chunk().map(|bytes| u64::from_le_bytes(*bytes)) {
        let (has_from, from, from_len) = point(bytes);
        let rest = bytes >> (8 * from_len);
        let (has_to, to, to_len) = point(rest >> 8);
        if has_from & has_to & matches!(rest as u8, b'/' | b'-') {
            return Ok((&input[(from_len + 1 + to_len) as usize..], (from, to)));
        }
    }
    let (rest, from) = source(input)?;
    target(rest).map(|(rest, to)| (rest, (from, to)))
}

/// The first point of a segment.
#[inline(always)]
fn source(input: Input) -> Parsed<u8> {
    match input {
        [b'b' | b'B' | 0xd0, ..] => value(Segment::BAR, keyword(Word::Bar)).parse(input),
        _ => small_number(input),
    }
}

/// An arrow and the point that it leads to, with 0 for off.
#[inline(always)]
fn target(input: Input) -> Parsed<u8> {
    match input {
        [b':', ..] => fail(),
        [b'/', b'o', b'f', b'f', b' ' | b'\n' | b'\r', ..] => Ok((&input[4..], 0)),
        _ => any_target(input),
    }
}

#[inline(never)]
fn any_target(input: Input) -> Parsed<u8> {
    let off = || value(0, keyword(Word::Off));
    match input.strip_prefix("-выброс".as_bytes()) {
        Some(rest @ [b' ' | b',' | b'\n' | b'\r', ..]) => return Ok((rest, 0)),
        _ if matches!(input, [b'.' | b')', ..]) => return fail(),
        _ => {}
    }
    alt((
        preceded(one_of("/-"), off()),
        preceded(arrow, spaced(alt((small_number, off())))),
        spaced(off()),
    ))
    .parse(input)
}

/// A further stop of a chain such as `24/18/13`. In `24/18 - 13/8` the dash is not one.
pub fn next_stop<'a>(chain: Input, input: Input<'a>) -> Parsed<'a, u8> {
    let (_, arrow) = arrow(input)?;
    let (rest, point) = target(input)?;
    let first_arrow = source(chain)
        .and_then(|(rest, _)| self::arrow(rest))
        .map(|(_, arrow)| arrow);
    if arrow == Arrow::LooseDash && first_arrow != Ok(arrow) && target(rest).is_ok() {
        fail()
    } else {
        Ok((rest, point))
    }
}

/// `(2)`, `(x2)` or `x2`.
pub fn repeats(input: Input) -> Parsed<u8> {
    let times = || spaced(alt((tag("x"), tag("X"), tag("×"), tag("х"), tag("Х"))));
    let count = || {
        spaced(nom::combinator::verify(small_number, |count| {
            (1..=9).contains(count)
        }))
    };
    let bracketed = delimited(
        (spaced(tag("(")), opt(times())),
        count(),
        (opt(times()), spaced(tag(")"))),
    );
    alt((bracketed, preceded(times(), count()))).parse(input)
}

/// Whether a move, or the lack of one, can begin here. It tells the dice in `12 24/21` from the number in `12 games`.
pub fn may_begin_move(input: Input) -> bool {
    let input = move_label(input);
    at_end(input)
        || pass(input).is_ok()
        || unplayed(input).is_ok()
        || source(input).is_ok_and(|(rest, _)| !starts_with_digit(rest))
        || matches!(word(input), Ok((_, Word::Side(_) | Word::Initial(_))))
}
