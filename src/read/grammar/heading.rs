//! `Game` lines, and the lines that head a `.mat` match and its games.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::opt;
use nom::sequence::{preceded, terminated};

use super::context::{ItemContext, Previous};
use super::tokens::{at_end, dash, line_end, number, skip, spaced, spaces, split_line, text, trim};
use super::words::{Word, keyword};
use super::{Input, Parsed, fail};
use crate::read::builder::Hints;
use crate::record::Key;
use crate::rules::{BySide, Side};

/// A name may hold colons, but not more than this.
const COLONS_TRIED: usize = 8;

/// `Game 2`, `2-я партия` or `=== Партия №2 ===`.
pub fn game_heading(input: Input) -> Parsed<u32> {
    let sign = opt(spaced(alt((tag("#"), tag("№"), tag(":")))));
    let word_first = preceded((keyword(Word::Game), sign), spaced(number));
    let number_first = terminated(number, (tag("-я"), spaced(keyword(Word::Game))));
    let (rest, number) = alt((word_first, number_first)).parse(skip(input, b"=-*_"))?;
    Ok((skip(rest, b".:)=-*_"), number))
}

/// `7 point match`.
pub fn match_length(input: Input) -> Parsed<u32> {
    let words = (
        opt(dash),
        spaced(keyword(Word::Points)),
        spaced(keyword(Word::Tag(Key::Match))),
    );
    terminated(number, words).parse(input)
}

/// `north,1770 : 1    south : 0` under a `Game` line, which shows that the game is in `.mat` columns.
pub fn score_line<'a>(
    input: Input<'a>,
    context: &ItemContext,
    hints: Hints,
) -> Parsed<'a, BySide<(&'a str, u32)>> {
    if context.previous != Previous::Nothing || !hints.may_have_score_line() {
        return fail();
    }
    let line = split_line(input).0;
    if !hints.is_in_match() && memchr::memmem::find(line, b" : ").is_none() {
        return fail();
    }
    let Some(mut scores) = two_scores(line) else {
        return fail();
    };
    for side in Side::BOTH {
        // A file that has no names still needs something here.
        if scores[side].0 == side.title() {
            scores[side].0 = "";
        }
    }
    Ok((line_end(input), scores))
}

fn two_scores(line: Input<'_>) -> Option<BySide<(&str, u32)>> {
    let last_colon = memchr::memrchr(b':', line)?;
    let (rest, white) = memchr::memchr_iter(b':', &line[..last_colon])
        .take(COLONS_TRIED)
        .filter_map(|colon| name_and_score(line, colon))
        .find(|(rest, _)| spaces(rest).len() < rest.len())?;
    let (rest, black) = name_and_score(rest, memchr::memrchr(b':', rest)?)?;
    if at_end(rest) {
        Some(BySide([white, black]))
    } else {
        None
    }
}

/// The name before a colon, without any rating, and the score after it.
fn name_and_score(input: Input<'_>, colon: usize) -> Option<(Input<'_>, (&str, u32))> {
    let (rest, score) = number(spaces(&input[colon + 1..])).ok()?;
    let mut name = text(trim(&input[..colon]));
    if name.is_empty() {
        return None;
    }
    if let Some((player, rating)) = name.rsplit_once(',')
        && rating.trim().parse::<f32>().is_ok_and(f32::is_finite)
    {
        name = player;
    }
    Some((rest, (name, score)))
}
