//! Text that nothing else could read: whether it may be a turn, and what is wrong with it.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::one_of;
use nom::combinator::recognize;
use nom::sequence::terminated;

use super::chat::clock;
use super::context::{ItemContext, Previous};
use super::event::score;
use super::moves::segment;
use super::names::Names;
use super::roll::roll;
use super::tokens::{
    at_end, blank, content, dash, number, skip, split_line, starts_with_digit, taken, token, trim,
};
use super::words::{letter, words};
use super::{Input, Mistake, Parsed, fail};
use crate::read::builder::Hints;
use crate::read::item::Resemblance;
use crate::record::{Segment, SyntaxError};

/// The highest number that a point can have, which is off where the numbers rise.
const HIGHEST_POINT: u8 = 25;
/// So many small numbers, however they are joined, may be dice and a segment.
const NUMBERS_IN_A_TURN: usize = 4;

/// What an unreadable item may have been, and its likeliest mistake. `None` if it has no letters or digits, like a line
/// of dashes. `body` is the item after its turn number.
pub fn diagnose<'a>(
    item: Input<'a>,
    body: Input<'a>,
    context: &ItemContext,
    hints: Hints,
) -> Option<(Resemblance, Mistake<'a>)> {
    let names = Names::of(hints);
    let has_side = names.side(body).is_ok();
    // In `4-1: Б1-Б2` what looks like a side stands where the move should be.
    let lacks_move = hints
        .last_turn()
        .is_some_and(|(_, _, segments)| segments.is_empty());
    if context.previous == Previous::Turn && context.number.is_none() && (!has_side || lacks_move) {
        return Some((Resemblance::RestOfMove, mistake_after_move(body)));
    }
    let last = hints.last_number().value;
    let is_next_in_order = context
        .number
        .is_some_and(|number| number.value.abs_diff(last) <= 1);
    let line = content(item);
    let has_figures = line.iter().any(u8::is_ascii_digit);
    // A brace may hide the rest of a line of JSON that has lost its start.
    let may_be_turn = (has_figures && turn_marks(line) > 0)
        || is_piece_of_json(split_line(item).0)
        || (hints.is_under_way() && (has_side || is_next_in_order));
    let resemblance = if may_be_turn && context.number.is_none() && segment(body).is_ok() {
        Resemblance::Segments
    } else if has_figures && may_be_listed_result(line, hints) {
        return Some((
            Resemblance::ListedResult,
            Mistake::new(SyntaxError::BadResult, line),
        ));
    } else if may_be_turn {
        Resemblance::Turn(context.number)
    } else if !has_words(content(body)) {
        return None;
    } else if context.previous == Previous::Event {
        Resemblance::Event
    } else {
        Resemblance::Words
    };
    Some((resemblance, likeliest_mistake(body, &names)))
}

/// Whether a line has JSON keys in it.
pub fn is_piece_of_json(line: Input) -> bool {
    let ends_key = |&quote: &usize| line[quote..].starts_with(b"\":");
    memchr::memchr_iter(b'"', line).filter(ends_key).count() > 1
}

/// Whether a line between games looks like an entry in a list of results: it has a word and a score, and no turn.
/// Outside such a list, the score must end the line and be `1-0`, `2-0` or the reverse, which cannot be dice.
fn may_be_listed_result(line: Input, hints: Hints) -> bool {
    let starts_number =
        |&at: &usize| at == 0 || !line[at - 1].is_ascii_digit() && !b".-/".contains(&line[at - 1]);
    let is_score = |at: usize| match score(&line[at..]) {
        Ok((rest, points)) if date_or_time(&line[at..]).is_err() && clock(&line[at..]).is_err() => {
            hints.is_in_list()
                || (matches!(points, (0, 1 | 2) | (1 | 2, 0)) && at_end(skip(rest, b".")))
        }
        _ => false,
    };
    !hints.is_under_way()
        && words(line).next().is_some()
        && find_turn(line).is_none()
        && (0..line.len()).filter(starts_number).any(is_score)
}

/// The first roll that a segment follows, whatever parts the two: `6-5: 24/13` or `2-1;24/1`.
pub fn find_turn(text: Input) -> Option<Input> {
    if !text.iter().any(u8::is_ascii_digit) {
        return None;
    }
    let starts_number = |&at: &usize| {
        text[at].is_ascii_digit() && (at == 0 || !text[at - 1].is_ascii_alphanumeric())
    };
    (0..text.len()).filter(starts_number).find_map(|at| {
        let (after_roll, roll) = roll(&text[at..]).ok()?;
        let at_move = skip(after_roll, b";,|\"");
        let (rest, [from, to]) = segment(at_move).ok()?;
        // `3-1 5-2` may be two scores, and `12 14/03` part of a date.
        let is_clear_segment = from > 6 || to > 6 || taken(at_move, rest).contains(&b'/');
        let is_on_board = from <= HIGHEST_POINT && (to <= HIGHEST_POINT || to == Segment::OFF);
        let is_turn = roll.dice().is_some() && !roll.is_number() && is_clear_segment && is_on_board;
        let is_date = date_or_time(at_move).is_ok() || starts_with_digit(rest);
        if is_turn && !is_date {
            Some(taken(&text[at..], rest))
        } else {
            None
        }
    })
}

fn likeliest_mistake<'a>(input: Input<'a>, names: &Names) -> Mistake<'a> {
    let line = content(input);
    let after_side = names.side(line).ok().map(|(rest, _)| skip(rest, b":,"));
    let has_side = after_side.is_some();
    let rest = after_side.unwrap_or(line);
    if segment(rest).is_ok() {
        return Mistake::new(SyntaxError::NoDice, rest);
    }
    if starts_with_digit(rest) && (has_side || turn_marks(line) > 0) {
        return Mistake::new(SyntaxError::NoDice, token(rest));
    }
    if has_side && at_end(rest) {
        return Mistake::new(SyntaxError::NoDice, line);
    }
    let begins_roll = |&at: &usize| line[at - 1] == b' ' && roll(&line[at..]).is_ok();
    if !has_side
        && turn_marks(line) > 1
        && let Some(at) = (1..line.len()).find(begins_roll)
    {
        return Mistake::new(SyntaxError::UnknownSide, trim(&line[..at]));
    }
    if line.is_empty() {
        return Mistake::new(SyntaxError::Text, trim(split_line(input).0));
    }
    Mistake::new(SyntaxError::Text, line)
}

/// The mistake in what follows a turn's dice or segments on its line.
fn mistake_after_move(input: Input) -> Mistake {
    match roll(input) {
        Ok((rest, roll)) if roll.dice().is_some() && segment(blank(rest)).is_ok() => {
            Mistake::new(SyntaxError::DiceOrSegment, taken(input, rest))
        }
        _ => Mistake::new(SyntaxError::BadMove, token(input)),
    }
}

fn digits(input: Input) -> Parsed<Input> {
    take_while1(|byte: u8| byte.is_ascii_digit())(input)
}

/// `14.03.2026` or `19:30:00`: a date with its year in full, or a time with its seconds.
fn date_or_time(input: Input) -> Parsed<()> {
    let part = || terminated(digits, alt((dash, recognize(one_of("/.:")))));
    let (rest, (first, _, last)) = (part(), part(), digits).parse(input)?;
    if first.len() == 4 || last.len() == 4 || input[first.len()] == b':' {
        Ok((rest, ()))
    } else {
        fail()
    }
}

/// How many things in a text look like a roll or a segment. A bare `65` counts only if the text also has a clear one,
/// such as `6-5` or `24/18`. A text with no clear one counts as 1 if it has four numbers that could be points.
pub fn turn_marks(mut input: Input) -> usize {
    let mut sure_marks = 0;
    let mut bare_rolls = 0;
    let mut small_numbers = 0;
    while let Some(start) = input.iter().position(u8::is_ascii_digit) {
        input = &input[start..];
        if let Ok((rest, ())) = date_or_time(input) {
            input = rest;
            continue;
        }
        if number(input).is_ok_and(|(_, number)| number <= HIGHEST_POINT.into()) {
            small_numbers += 1;
        }
        if let Ok((rest, points)) = segment(input)
            && points
                .iter()
                .all(|&point| point <= HIGHEST_POINT || point == Segment::OFF)
            && !starts_with_digit(rest)
        {
            sure_marks += 1;
            input = rest;
        } else if let Ok((rest, roll)) = roll(input)
            && roll.dice().is_some()
            && !starts_with_digit(rest)
        {
            if roll.is_number() {
                bare_rolls += 1;
            } else {
                sure_marks += 1;
            }
            input = rest;
        } else {
            input = digits(input).map_or(&input[1..], |(rest, _)| rest);
        }
    }
    match sure_marks {
        0 if small_numbers >= NUMBERS_IN_A_TURN => 1,
        0 => 0,
        _ => sure_marks + bare_rolls,
    }
}

pub fn has_words(input: Input) -> bool {
    (0..input.len()).any(|at| input[at].is_ascii_digit() || letter(&input[at..]).is_some())
}
