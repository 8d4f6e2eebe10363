//! Text that nothing else could read: whether it may be a turn, and what is wrong with it.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::one_of;
use nom::combinator::recognize;
use nom::sequence::terminated;

use super::tokens::{
    at_end, blank, dash, number, skip, split_line, starts_with_digit, taken, token, trim,
};
use super::turn::{roll, segment};
use super::words::{Names, letter};
use super::{Input, Parsed};
use crate::record::SyntaxError;

fn digits(input: Input) -> Parsed<Input> {
    take_while1(|byte: u8| byte.is_ascii_digit())(input)
}

/// A date with a year in full, or a time with its seconds.
fn date_or_time(input: Input) -> Option<Input> {
    let part = || terminated(digits, alt((dash, recognize(one_of("/.:")))));
    let (rest, (first, _, last)) = (part(), part(), digits).parse(input).ok()?;
    (first.len() == 4 || last.len() == 4 || input[first.len()] == b':').then_some(rest)
}

/// The line up to any comment.
pub fn content(input: Input) -> Input {
    trim(&input[..memchr::memchr3(b'\n', b'#', b'{', input).unwrap_or(input.len())])
}

/// How many things in a text look like dice or a segment. Two bare digits count only beside something surer, and four small
/// numbers count as one, however they are joined.
pub fn turn_marks(mut input: Input) -> usize {
    let (mut sure, mut bare, mut numbers) = (0, 0, 0);
    while let Some(start) = input.iter().position(u8::is_ascii_digit) {
        input = &input[start..];
        numbers +=
            usize::from(date_or_time(input).is_none() && matches!(number(input), Ok((_, ..=25))));
        let segment = segment(input).ok();
        let segment = segment
            .filter(|&(rest, (from, to))| from <= 25 && to <= 25 && !starts_with_digit(rest));
        input = match (date_or_time(input), segment, roll(input)) {
            (Some(rest), ..) => rest,
            (_, Some((rest, _)), _) => {
                sure += 1;
                rest
            }
            (_, _, Ok((rest, roll))) if roll.dice().is_some() && !starts_with_digit(rest) => {
                *if roll.marked || roll.divided {
                    &mut sure
                } else {
                    &mut bare
                } += 1;
                rest
            }
            _ => digits(input).map_or(&input[1..], |(rest, _)| rest),
        };
    }
    if sure > 0 {
        sure + bare
    } else {
        usize::from(numbers >= 4)
    }
}

pub fn has_words(input: Input) -> bool {
    (0..input.len()).any(|at| input[at].is_ascii_digit() || letter(&input[at..]).is_some())
}

/// The likeliest cause, and the text to underline, for an item that begins here, after its number.
pub fn diagnose<'a>(input: Input<'a>, names: &Names) -> (SyntaxError, Input<'a>) {
    let line = content(input);
    let sided = names.side(line).ok().map(|(rest, _)| skip(rest, b":,"));
    let rest = sided.unwrap_or(line);
    let dice_start = (1..line.len()).find(|&at| line[at - 1] == b' ' && roll(&line[at..]).is_ok());
    match dice_start {
        _ if segment(rest).is_ok() => (SyntaxError::NoDice, rest),
        _ if starts_with_digit(rest) && (sided.is_some() || turn_marks(line) > 0) => {
            (SyntaxError::NoDice, token(rest))
        }
        _ if sided.is_some() && at_end(rest) => (SyntaxError::NoDice, line),
        Some(at) if sided.is_none() && turn_marks(line) > 1 => {
            (SyntaxError::UnknownSide, trim(&line[..at]))
        }
        _ if line.is_empty() => (SyntaxError::Text, trim(split_line(input).0)),
        _ => (SyntaxError::Text, line),
    }
}

/// The cause for what follows a turn's dice or segments on its line.
pub fn diagnose_after_turn(input: Input) -> (SyntaxError, Input) {
    match roll(input) {
        Ok((rest, roll)) if roll.dice().is_some() && segment(blank(rest)).is_ok() => {
            (SyntaxError::DiceOrSegment, taken(input, rest))
        }
        _ => (SyntaxError::BadMove, token(input)),
    }
}
