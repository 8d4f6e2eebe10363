//! A side, written as its colour, its initial or its player's name.

use super::tokens::{blank, skip, small_number, spaces, taken};
use super::words::{Word, letter, word};
use super::{Input, Parsed, fail};
use crate::read::builder::Hints;
use crate::record::folded;
use crate::rules::{BySide, Side};

/// The players' names, which can stand for their sides.
#[derive(Clone, Copy, Default)]
pub struct Names<'a>(pub BySide<Option<&'a str>>);

/// The input after a name, which may be written in any case and spacing.
fn after_name<'a>(input: Input<'a>, name: &str) -> Option<Input<'a>> {
    // Nearly all text fails at the first letter, and needs no decoding for that.
    if let (Some(first), Some(wanted)) = (input.first(), name.as_bytes().first())
        && first.is_ascii_graphic()
        && wanted.is_ascii_graphic()
        && !first.eq_ignore_ascii_case(wanted)
    {
        return None;
    }
    let mut rest = input;
    for wanted in name.chars().filter(|sign| !sign.is_whitespace()) {
        rest = spaces(rest);
        let found = first_char(rest)?;
        if folded(found) != folded(wanted) {
            return None;
        }
        rest = &rest[found.len_utf8()..];
    }
    let splits_a_number =
        taken(input, rest).last()?.is_ascii_digit() && rest.first().is_some_and(u8::is_ascii_digit);
    if letter(rest).is_some() || splits_a_number {
        None
    } else {
        Some(rest)
    }
}

fn first_char(input: Input) -> Option<char> {
    let longest = &input[..input.len().min(4)];
    letter(input).or_else(|| longest.utf8_chunks().next()?.valid().chars().next())
}

/// The figure of `Player 1`, who is White, or of `Player 2`.
pub fn numbered_player(input: Input) -> Parsed<Side> {
    match small_number(skip(input, b"_#")) {
        Ok((rest, 1)) => Ok((rest, Side::White)),
        Ok((rest, 2)) => Ok((rest, Side::Black)),
        _ => fail(),
    }
}

/// The usual spellings of a side, and the space after them.
#[inline]
pub fn common_side(input: Input) -> Option<(Input, Side)> {
    let spelt = |word: &str, side| Some((input.strip_prefix(word.as_bytes())?, side));
    match input.first()? {
        b'W' => spelt("White ", Side::White),
        b'B' => spelt("Black ", Side::Black),
        0xd0 => spelt("Белые ", Side::White).or_else(|| spelt("Чёрные ", Side::Black)),
        _ => None,
    }
}

impl<'n> Names<'n> {
    pub fn of(hints: Hints<'n>) -> Self {
        Names(hints.players())
    }

    /// `White`, `б.` or `north`. The longest reading wins, and a name beats an initial.
    pub fn side<'a>(&self, input: Input<'a>) -> Parsed<'a, Side> {
        if matches!(input, [] | [b'\n', ..]) {
            return fail();
        }
        if let Some(found) = common_side(input)
            && !self.may_begin_with(input[0])
        {
            return Ok(found);
        }
        let (rest, side) = match (word(input), self.player(input)) {
            (Ok((rest, Word::Side(_))), Some(named)) if named.0.len() < rest.len() => named,
            (Ok((rest, Word::Side(side))), _) => (rest, side),
            (_, Some(named)) => named,
            (Ok((rest, Word::Initial(side))), None) => (rest, side),
            (Ok((rest, Word::Player)), None) => numbered_player(rest)?,
            _ => return fail(),
        };
        Ok((blank(rest).strip_prefix(b".").unwrap_or(rest), side))
    }

    /// The side that a text names with nothing more.
    pub fn whole_side(&self, input: Input) -> Option<Side> {
        match self.side(input) {
            Ok(([], side)) => Some(side),
            _ => None,
        }
    }

    /// The longer name that the input begins with. Where both players have it, it names neither.
    fn player<'a>(&self, input: Input<'a>) -> Option<(Input<'a>, Side)> {
        let named = |side| Some((after_name(input, self.0[side]?)?, side));
        match (named(Side::White), named(Side::Black)) {
            (Some(white), Some(black)) if white.0.len() == black.0.len() => None,
            (Some(white), Some(black)) if black.0.len() < white.0.len() => Some(black),
            (white, black) => white.or(black),
        }
    }

    /// Whether a name may begin with the letter that this byte begins, in either case.
    fn may_begin_with(&self, first: u8) -> bool {
        let mut initials = self
            .0
            .0
            .iter()
            .flatten()
            .filter_map(|name| name.bytes().next());
        initials
            .any(|own| own.eq_ignore_ascii_case(&first) || (!own.is_ascii() && !first.is_ascii()))
    }
}
