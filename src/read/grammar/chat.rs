//! What a messenger adds to a record that is pasted from a chat, and dates on lines of their own.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_while_m_n};
use nom::character::complete::one_of;
use nom::combinator::{eof, map_opt, not, opt, peek, recognize, value, verify};
use nom::sequence::{delimited, terminated};

use super::moves::arrow;
use super::tokens::{
    at_end, blank, content, dash, line_end, number, skip, small_number, spaced, spaces, taken,
};
use super::words::{Word, letter, letters, words};
use super::{Input, Parsed, fail};
use crate::record::month;

/// A sender's name is no longer than this.
const MAX_SENDER_BYTES: usize = 80;

/// `21:45`, `21:45:07` or `9:45 PM`. One digit of minutes would be dice.
pub fn clock(input: Input) -> Parsed<()> {
    let two_digits = || take_while_m_n(2, 2, |byte: u8| byte.is_ascii_digit());
    let hours = verify(small_number, |&hours| hours < 24);
    let half_day = spaced(alt((tag_no_case("am"), tag_no_case("pm"))));
    let is_whole = not(alt((
        value((), small_number),
        value((), (arrow, small_number)),
    )));
    value(
        (),
        (
            hours,
            tag(":"),
            two_digits(),
            opt((tag(":"), two_digits())),
            is_whole,
            opt(half_day),
        ),
    )
    .parse(input)
}

/// `14.03.2026`, `3/14/26` or `2026-03-14`.
fn day_in_figures(input: Input) -> Parsed<()> {
    value(
        (),
        (number, one_of("./-"), small_number, one_of("./-"), number),
    )
    .parse(input)
}

/// `14 марта 2026 г.`, with or without its year.
fn day_in_words(input: Input) -> Parsed<()> {
    let month = spaced(map_opt(letters, |name| month(&name.to_lowercase())));
    let year_word = spaced(alt((tag("года"), tag("г."), tag("г"))));
    value(
        (),
        (small_number, month, opt((spaced(number), opt(year_word)))),
    )
    .parse(input)
}

/// A date that cannot be a chain of points, as it has dots, a month's name or a year in full.
pub fn day(input: Input) -> Parsed<Input> {
    let is_no_chain = |day: Input| {
        day.contains(&b'.')
            || day
                .split(|byte| !byte.is_ascii_digit())
                .any(|part| part.len() == 4)
    };
    alt((
        verify(recognize(day_in_figures), is_no_chain),
        recognize(day_in_words),
    ))
    .parse(input)
}

/// A time, with its date before or after it.
fn moment(input: Input) -> Parsed<()> {
    let date = || spaced(alt((day_in_figures, day_in_words)));
    let link = || opt(spaced(alt((tag(","), tag("at"), tag("в"), tag("T")))));
    alt((
        value((), (date(), link(), spaced(clock))),
        value((), (spaced(clock), opt((link(), date())))),
    ))
    .parse(input)
}

fn bracketed_moment(input: Input) -> Parsed<()> {
    delimited(one_of("[("), moment, spaced(one_of("])"))).parse(input)
}

/// `[14.03.2026, 21:45] north: ` or `14.03.2026, 21:45 - north: ` before a message, and `[21:45] ` before a line of a log.
/// Gives the sender, which is empty if there is none.
pub fn message_prefix(input: Input) -> Parsed<Input> {
    // Nearly every line is told from a message by its start.
    if !matches!(
        input,
        [b'[' | b'(', b'0'..=b'9' | b' ', ..] | [b'0'..=b'9', ..]
    ) || matches!(
        input,
        [_, b'.' | b')', b' ', ..] | [_, _, b'.' | b')', b' ', ..]
    ) {
        return fail();
    }
    let dashed = value((), (moment, spaced(dash)));
    let (rest, ()) =
        alt((bracketed_moment, dashed, terminated(moment, peek(tag(" "))))).parse(input)?;
    sender(blank(rest)).or(Ok((rest, &rest[..0])))
}

/// `north:`, and then a space or the end of the line.
fn sender(input: Input) -> Parsed<Input> {
    let name = take_till(|byte| matches!(byte, b':' | b'\n'));
    let line_ends = peek(alt((tag(" "), tag("\r"), tag("\n"), eof)));
    terminated(verify(name, is_sender), (tag(":"), line_ends)).parse(input)
}

/// In `[21:45] White 6-5: 24/13` and `[21:45] Result: 2-0` what stands before the colon is no sender.
fn is_sender(name: Input) -> bool {
    let is_phone_number = name.starts_with(b"+");
    let is_of_record = |word| {
        matches!(
            word,
            Word::Side(_) | Word::Tag(_) | Word::Result | Word::Opening | Word::Move
        )
    };
    let ends_with_roll = matches!(
        name,
        [.., b'1'..=b'6', b'-', b'1'..=b'6'] | [.., b' ', b'1'..=b'6', b'1'..=b'6']
    );
    name.len() <= MAX_SENDER_BYTES
        && (is_phone_number
            || (letter(name).is_some() && !ends_with_roll && !words(name).any(is_of_record)))
}

/// `north, [14.03.2026 21:45]` or `north 21:45`: a line with only a sender and a time.
pub fn sender_line(input: Input) -> Parsed<Input> {
    let line = content(input);
    if !line.iter().any(u8::is_ascii_digit) {
        return fail();
    }
    for at in 0..line.len().min(MAX_SENDER_BYTES) {
        let (sender, time) = line.split_at(at);
        if !matches!(sender, [] | [.., b' ']) {
            continue;
        }
        if let Ok((rest, ())) = alt((bracketed_moment, moment)).parse(time)
            && at_end(skip(rest, b":"))
            && (sender.is_empty()
                || (is_sender(sender) && !sender.contains(&b':') && !sender.contains(&b'/')))
        {
            return Ok((line_end(input), sender));
        }
    }
    fail()
}

/// `14.03.2026` or `--- 14 марта 2026 ---`: a line with only a date.
pub fn day_line(input: Input) -> Parsed<Input> {
    let start = skip(input, b"=-*_");
    let (rest, _) = day(start)?;
    if at_end(skip(rest, b"=-*_:.")) {
        Ok((line_end(rest), taken(spaces(start), rest)))
    } else {
        fail()
    }
}
