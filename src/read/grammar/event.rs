//! Events and results, such as `Black resigns mars` or `Белые, марс`. Their few words come in many orders.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::value;
use nom::sequence::separated_pair;

use super::names::Names;
use super::roll::roll;
use super::tokens::{at_end, blank, dash, number, skip, small_number, spaced, starts_with_digit};
use super::words::{Verb, Word, word};
use super::{Input, Parsed, fail};
use crate::record::{Action, Claim, Key, SyntaxError, folded};
use crate::rules::{Dice, Ending, ResultKind, Side};

/// What the words of an event or a result have said.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Phrase {
    pub side: Option<Side>,
    pub verb: Option<Verb>,
    claim: Claim,
}

/// Where a phrase stands.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// By itself, where it needs a verb.
    Event,
    /// As the value of a `Result`.
    Result,
}

/// `White doubles to 4`, `Takes` or `Black resigns mars`.
pub fn event<'a>(input: Input<'a>, names: &Names) -> Parsed<'a, Phrase> {
    phrase(input, names, Role::Event)
}

/// `White wins 2 points`, `Белые, марс` or `2-0`.
pub fn result<'a>(input: Input<'a>, names: &Names) -> Parsed<'a, Phrase> {
    phrase(input, names, Role::Result)
}

/// Whether the value of a `Result` says that there is none, as `*` does.
pub fn is_no_result(value: &str) -> bool {
    const SPELLINGS: [&str; 8] = [
        "",
        "*",
        "?",
        "-",
        "0-0",
        "unfinished",
        "не окончена",
        "не доиграна",
    ];
    SPELLINGS
        .iter()
        .any(|spelling| value.chars().map(folded).eq(spelling.chars()))
}

/// `2-1` or `2:1`.
pub fn score(input: Input) -> Parsed<(u32, u32)> {
    separated_pair(number, spaced(alt((dash, tag(":")))), spaced(number)).parse(input)
}

/// `1/2-1/2`.
fn half_each(input: Input) -> Parsed<()> {
    let half = || spaced(alt((tag("1/2"), tag("½"), tag("0.5"), tag("0,5"))));
    value((), (half(), spaced(alt((dash, tag(":")))), half())).parse(input)
}

/// Whether a line is only a result in figures that cannot be dice, such as `1-0`.
pub fn is_bare_result(line: Input) -> bool {
    half_each(line).is_ok_and(|(rest, ())| at_end(rest))
        || matches!(score(line), Ok((rest, (0, 1..) | (1.., 0))) if at_end(rest))
}

/// `White 5, Black 2` with the sides in either order, or `5-2` with White's die first. `None` for a die out of range.
pub fn opening_throw<'a>(input: Input<'a>, names: &Names) -> Parsed<'a, Option<Dice>> {
    let die = |input| sides_die(input, names);
    match (die, die).parse(input) {
        Ok((
            rest,
            ((Side::White, white), (Side::Black, black))
            | ((Side::Black, black), (Side::White, white)),
        )) => Ok((rest, Dice::new(white, black))),
        _ => roll.map(|roll| roll.dice()).parse(input),
    }
}

/// `White 5` or `north - 5`.
fn sides_die<'a>(input: Input<'a>, names: &Names) -> Parsed<'a, (Side, u8)> {
    let (rest, side) = names.side(skip(input, b",;\""))?;
    let (rest, face) = small_number(past_dash(skip(rest, b":=,;")))?;
    Ok((rest, (side, face)))
}

fn past_dash(input: Input) -> Input {
    match dash(input) {
        Ok((rest, _)) => blank(rest),
        Err(_) => input,
    }
}

fn past_punctuation(input: Input) -> Input {
    past_dash(skip(input, b",;:.!()=>\""))
}

fn phrase<'a>(input: Input<'a>, names: &Names, role: Role) -> Parsed<'a, Phrase> {
    let mut phrase = Phrase::default();
    let mut rest = input;
    loop {
        if role == Role::Result && phrase.side.is_some() && forfeit_is_an_aside(rest) {
            phrase.verb.get_or_insert(Verb::Wins);
        }
        let Some(further) = phrase.extend(past_punctuation(rest), names, role) else {
            break;
        };
        rest = further;
    }
    let says_something =
        phrase.verb.is_some() || (role == Role::Result && phrase != Phrase::default());
    let next = past_punctuation(rest);
    if says_something && at_end(next) {
        Ok((next, phrase))
    } else if says_something && begins_another_item(next, names, role) {
        Ok((skip(rest, b",;.!()"), phrase))
    } else {
        fail()
    }
}

/// `Результат: белые (неявка)` names the winner, where `Result: White forfeits` names the loser.
fn forfeit_is_an_aside(input: Input) -> bool {
    matches!(blank(input), [b',' | b'(', ..])
        && matches!(
            word(past_punctuation(input)),
            Ok((_, Word::Verb(Verb::Forfeits)))
        )
}

fn begins_another_item(input: Input, names: &Names, role: Role) -> bool {
    (role == Role::Event && starts_with_digit(input))
        || names.side(input).is_ok()
        || matches!(word(input), Ok((_, Word::Verb(_) | Word::Result)))
}

impl Phrase {
    /// Takes one more word or number, if it belongs to this phrase and not to the next item of the line.
    fn extend<'a>(&mut self, input: Input<'a>, names: &Names, role: Role) -> Option<Input<'a>> {
        let is_result = role == Role::Result;
        let side_may_follow =
            is_result || matches!(self.verb, None | Some(Verb::Wins | Verb::Forfeits));
        if self.side.is_none()
            && side_may_follow
            && let Ok((rest, side)) = names.side(input)
        {
            self.side = Some(side);
            return Some(rest);
        }
        if (is_result || self.verb == Some(Verb::Wins))
            && let Some(rest) = self.take_score(input)
        {
            return Some(rest);
        }
        if starts_with_digit(input) {
            self.take_points(input)
        } else {
            self.take_word(input)
        }
    }

    /// After `Takes`, a number or a `mars` belongs to something else.
    fn may_have_size(&self) -> bool {
        !matches!(self.verb, Some(Verb::Takes | Verb::Drops))
    }

    /// A result in figures. `2-0` says who won, unless a word has said so already.
    fn take_score<'a>(&mut self, input: Input<'a>) -> Option<Input<'a>> {
        let (rest, score) = alt((value((1, 1), half_each), score)).parse(input).ok()?;
        match score {
            (1, 1) => self.claim.kind = Some(ResultKind::Draw),
            (points @ 1.., 0) | (0, points @ 1..) => {
                self.side.get_or_insert(if score.0 > 0 {
                    Side::White
                } else {
                    Side::Black
                });
                self.claim.points = Some(points);
            }
            _ => return None,
        }
        Some(rest)
    }

    /// The 4 of `wins 4 points`, but not the 65 of `Doubles   65: 24/13`.
    fn take_points<'a>(&mut self, input: Input<'a>) -> Option<Input<'a>> {
        let (rest, points) = number(input).ok()?;
        let begins_turn =
            matches!(rest, [b':' | b'-' | b'/' | b'.' | b')' | b',', after @ ..] if !at_end(after));
        let is_wanted =
            self.may_have_size() && *self != Phrase::default() && self.claim.points.is_none();
        if begins_turn || !is_wanted {
            return None;
        }
        self.claim.points = Some(points);
        Some(rest)
    }

    fn take_word<'a>(&mut self, input: Input<'a>) -> Option<Input<'a>> {
        let (rest, word) = word(input).ok()?;
        match (word, self.verb) {
            (Word::Verb(verb), None) => self.verb = Some(verb),
            (Word::Verb(Verb::Forfeits), Some(Verb::Wins | Verb::Loses)) | (Word::Time, _) => {
                self.claim.end = Some(Ending::Forfeit);
            }
            (Word::Resignation, _) => self.claim.end = Some(Ending::Resignation),
            (Word::Kind(kind), _) if self.may_have_size() && self.claim.kind.is_none() => {
                self.claim.kind = Some(kind)
            }
            (Word::Koks, _) => self.claim.koks = true,
            (Word::Filler | Word::To | Word::Points | Word::Game | Word::Tag(Key::Match), _) => {}
            _ => return None,
        }
        Some(rest)
    }

    /// What the phrase says happened.
    pub fn action(self) -> Result<Action, SyntaxError> {
        let won_by = |winner: Option<Side>| match winner {
            Some(_) => Ok(Claim {
                winner,
                ..self.claim
            }),
            None => Err(SyntaxError::NoSide),
        };
        let lost = || won_by(self.side.map(Side::opponent));
        let has_kind = self.claim.kind.is_some() || self.claim.koks;
        Ok(match (self.verb, self.claim.end) {
            (Some(Verb::Doubles), _) => Action::Double(self.claim.points),
            (Some(Verb::Takes), _) => Action::Take,
            (Some(Verb::Drops), _) => Action::Drop,
            (Some(Verb::Resigns), _) => Action::Concede(Ending::Resignation, lost()?),
            (Some(Verb::Forfeits), _) => Action::Concede(Ending::Forfeit, lost()?),
            (Some(Verb::Loses), Some(end)) => Action::Concede(end, lost()?),
            (Some(Verb::Loses), None) => Action::Result(lost()?),
            (None, _) if self.side.is_none() && has_kind => Action::Result(self.claim),
            (Some(Verb::Wins) | None, _) => Action::Result(won_by(self.side)?),
        })
    }
}
