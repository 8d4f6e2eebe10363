//! Events and results, such as `Black resigns mars` or `Белые, марс`. Their few words come in many orders.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::value;
use nom::sequence::separated_pair;

use super::tokens::{at_end, blank, dash, number, skip, spaced, starts_with_digit};
use super::words::{Names, Verb, Word, word};
use super::{Input, Parsed, fail};
use crate::record::{Action, Claim, Key, SyntaxError};
use crate::rules::{Ending, ResultKind, Side};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Phrase {
    pub side: Option<Side>,
    pub verb: Option<Verb>,
    claim: Claim,
}

/// `2-1` or `2:1`.
pub fn score(input: Input) -> Parsed<(u32, u32)> {
    separated_pair(number, spaced(alt((dash, tag(":")))), spaced(number)).parse(input)
}

fn half_each(input: Input) -> Parsed<()> {
    let half = || spaced(alt((tag("1/2"), tag("½"), tag("0.5"), tag("0,5"))));
    value((), (half(), spaced(alt((dash, tag(":")))), half())).parse(input)
}

/// Whether a line is only a result in figures that cannot be dice, such as `1-0`.
pub fn is_bare_result(line: Input) -> bool {
    half_each(line).is_ok_and(|(rest, ())| at_end(rest))
        || matches!(score(line), Ok((rest, (0, 1..) | (1.., 0))) if at_end(rest))
}

impl Phrase {
    /// Takes one more word or number, if it belongs to this phrase and not to the next item of the line.
    fn extend<'a>(
        &mut self,
        input: Input<'a>,
        names: &Names,
        is_result: bool,
    ) -> Option<Input<'a>> {
        let takes_a_size = !matches!(self.verb, Some(Verb::Takes | Verb::Drops));
        let side_may_follow =
            is_result || matches!(self.verb, None | Some(Verb::Wins | Verb::Forfeits));
        if let Ok((rest, side)) = names.side(input)
            && self.side.is_none()
            && side_may_follow
        {
            self.side = Some(side);
            return Some(rest);
        }
        if let Some(rest) = (is_result || self.verb == Some(Verb::Wins))
            .then(|| self.scored(input))
            .flatten()
        {
            return Some(rest);
        }
        if let Ok((rest, points)) = number(input) {
            let begins_a_turn = matches!(rest, [b':' | b'-' | b'/', ..] | [b'.' | b')' | b',', ..] if !at_end(&rest[1..]));
            let wanted = takes_a_size
                && *self != Phrase::default()
                && self.claim.points.is_none()
                && !begins_a_turn;
            return wanted
                .then(|| self.claim.points = Some(points))
                .map(|()| rest);
        }
        let (rest, word) = word(input).ok()?;
        match (word, self.verb) {
            (Word::Verb(verb), None) => self.verb = Some(verb),
            (Word::Verb(Verb::Forfeits), Some(Verb::Wins | Verb::Loses)) | (Word::Time, _) => {
                self.claim.end = Some(Ending::Forfeit);
            }
            (Word::Resignation, _) => self.claim.end = Some(Ending::Resignation),
            (Word::Kind(kind), _) if takes_a_size && self.claim.kind.is_none() => {
                self.claim.kind = Some(kind)
            }
            (Word::Koks, _) => self.claim.koks = true,
            (Word::Filler | Word::To | Word::Points | Word::Game | Word::Tag(Key::Match), _) => {}
            _ => return None,
        }
        Some(rest)
    }

    /// A result in figures. `2-0` says who won, unless a word has said so already.
    fn scored<'a>(&mut self, input: Input<'a>) -> Option<Input<'a>> {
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

    /// What the phrase says happened. `side` is whose column it stands in.
    pub fn action(self, side: Option<Side>) -> Result<(Option<Side>, Action), SyntaxError> {
        let side = self.side.or(side);
        let won_by = |winner: Option<Side>| {
            winner
                .map(|winner| Claim {
                    winner: Some(winner),
                    ..self.claim
                })
                .ok_or(SyntaxError::NoSide)
        };
        let lost = || won_by(side.map(Side::opponent));
        let action = match (self.verb, self.claim.end) {
            (Some(Verb::Doubles), _) => Action::Double(self.claim.points),
            (Some(Verb::Takes), _) => Action::Take,
            (Some(Verb::Drops), _) => Action::Drop,
            (Some(Verb::Resigns), _) => Action::Concede(Ending::Resignation, lost()?),
            (Some(Verb::Forfeits), _) => Action::Concede(Ending::Forfeit, lost()?),
            (Some(Verb::Loses), Some(end)) => Action::Concede(end, lost()?),
            (Some(Verb::Loses), None) => Action::Result(lost()?),
            (None, _) if self.side.is_none() && (self.claim.kind.is_some() || self.claim.koks) => {
                Action::Result(self.claim)
            }
            (Some(Verb::Wins) | None, _) => Action::Result(won_by(side)?),
        };
        Ok((side, action))
    }
}

/// An event, which needs a verb, or with `is_result` the value of a `Result`, which does not.
pub fn phrase<'a>(input: Input<'a>, names: &Names, is_result: bool) -> Parsed<'a, Phrase> {
    let marks = |input| {
        let input = skip(input, b",;:.!()=>\"");
        dash(input).map_or(input, |(rest, _)| blank(rest))
    };
    let (mut phrase, mut rest) = (Phrase::default(), input);
    loop {
        // `Результат: белые (неявка)` names the winner, where `Result: White forfeits` names the loser.
        let is_aside = matches!(blank(rest), [b',' | b'(', ..])
            && matches!(word(marks(rest)), Ok((_, Word::Verb(Verb::Forfeits))));
        if is_result && is_aside && phrase.side.is_some() {
            phrase.verb.get_or_insert(Verb::Wins);
        }
        let Some(further) = phrase.extend(marks(rest), names, is_result) else {
            break;
        };
        rest = further;
    }
    let next = marks(rest);
    let another_item = starts_with_digit(next) && !is_result
        || names.side(next).is_ok()
        || matches!(word(next), Ok((_, Word::Verb(_) | Word::Result)));
    let says_something = phrase.verb.is_some() || (is_result && phrase != Phrase::default());
    match (says_something, at_end(next)) {
        (true, true) => Ok((next, phrase)),
        (true, false) if another_item => Ok((skip(rest, b",;.!()"), phrase)),
        _ => fail(),
    }
}
