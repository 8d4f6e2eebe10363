//! Events and results, such as `Black resigns mars` or `Белые, марс`. Their few words come in many orders.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::value;
use nom::sequence::separated_pair;

use super::moves::remark_in_brackets;
use super::names::Names;
use super::roll::roll;
use super::tokens::{
    at_end, blank, dash, number, past_dash, skip, small_number, spaced, starts_with_digit, text,
};
use super::words::{Verb, Word, whole_word, word};
use super::{Input, Parsed, fail};
use crate::record::{Action, Claim, Key, SyntaxError, folded};
use crate::rules::{BySide, Dice, Ending, ResultKind, Side};

/// What the words of an event or a result have said.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Phrase {
    pub side: Option<Side>,
    pub verb: Option<Verb>,
    claim: Claim,
    /// As it is written.
    score: Option<(u32, u32)>,
    /// Both players are named, so the score has the first one's points first.
    is_pairing: bool,
    /// The word `score` has been said, so the figures may be those of the whole match so far.
    says_score: bool,
}

/// Where a phrase stands.
#[derive(Clone, Copy, PartialEq)]
enum PhrasePlace {
    /// By itself, where it needs a verb.
    Event,
    /// As the value of a `Result`.
    Result,
}

/// `White doubles to 4`, `Takes` or `Black resigns mars`.
pub fn event<'a>(input: Input<'a>, names: &Names) -> Parsed<'a, Phrase> {
    phrase(input, names, PhrasePlace::Event)
}

/// `White wins 2 points`, `Белые, марс` or `2-0`.
pub fn result<'a>(input: Input<'a>, names: &Names) -> Parsed<'a, Phrase> {
    phrase(input, names, PhrasePlace::Result)
}

/// Whether the value of a `Result` says that there is none, as `*` does.
pub fn is_no_result(value: &str) -> bool {
    const SPELLINGS: [&str; 10] = [
        "",
        "*",
        "?",
        "-",
        "—",
        "0-0",
        "0:0",
        "unfinished",
        "не окончена",
        "не доиграна",
    ];
    // Changing the case of these letters does not change their length.
    SPELLINGS.iter().any(|spelling| {
        spelling.len() == value.len() && value.chars().map(folded).eq(spelling.chars())
    })
}

/// `2-1` or `2:1`.
pub fn score(input: Input) -> Parsed<(u32, u32)> {
    separated_pair(number, spaced(alt((dash, tag(":")))), spaced(number)).parse(input)
}

/// `1/2-1/2`.
pub fn half_each(input: Input) -> Parsed<()> {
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

fn past_punctuation(input: Input) -> Input {
    past_dash(skip(input, b",;:.!()=>_\""))
}

fn phrase<'a>(input: Input<'a>, names: &Names, role: PhrasePlace) -> Parsed<'a, Phrase> {
    let mut phrase = Phrase::default();
    let mut rest = input;
    loop {
        if role == PhrasePlace::Result && phrase.side.is_some() && forfeit_is_an_aside(rest) {
            phrase.verb.get_or_insert(Verb::Wins);
        }
        let further = phrase.extend(past_punctuation(rest), names, role);
        let Some(further) = further.or_else(|| Some(remark_in_brackets(blank(rest)).ok()?.0))
        else {
            break;
        };
        rest = further;
    }
    let says_something = phrase.verb.is_some()
        || (role == PhrasePlace::Result
            && Phrase {
                says_score: false,
                ..phrase
            } != Phrase::default());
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

fn begins_another_item(input: Input, names: &Names, role: PhrasePlace) -> bool {
    (role == PhrasePlace::Event && starts_with_digit(input))
        || input.starts_with(b"[")
        || names.side(input).is_ok()
        || matches!(word(input), Ok((_, Word::Verb(_) | Word::Result)))
}

impl Phrase {
    /// Takes one more word or number, if it belongs to this phrase and not to the next item of the line.
    fn extend<'a>(
        &mut self,
        input: Input<'a>,
        names: &Names,
        role: PhrasePlace,
    ) -> Option<Input<'a>> {
        let is_result = role == PhrasePlace::Result;
        let side_may_follow =
            is_result || matches!(self.verb, None | Some(Verb::Wins | Verb::Forfeits));
        // A player may be called `1`, and `Wins 1 point` does not name that player.
        let is_size = self.verb.is_some() && starts_with_digit(input);
        if self.side.is_none()
            && !is_size
            && side_may_follow
            && let Ok((rest, side)) = names.side(input)
        {
            self.side = Some(side);
            return Some(rest);
        }
        if is_result && let Some(rest) = self.take_opponent(input, names) {
            return Some(rest);
        }
        if (is_result || self.verb == Some(Verb::Wins))
            && self.score.is_none()
            && let Ok((rest, score)) = alt((value((1, 1), half_each), score)).parse(input)
        {
            self.score = Some(score);
            return Some(rest);
        }
        if starts_with_digit(input) {
            self.take_points(input)
        } else {
            self.take_word(input, role)
        }
    }

    /// The second name of `north 0:1 south` or `north beat south`, but not of `north wins, south resigns`.
    fn take_opponent<'a>(&mut self, input: Input<'a>, names: &Names) -> Option<Input<'a>> {
        let (rest, side) = names.side(input).ok()?;
        let next = past_punctuation(rest);
        let has_result = self.verb.is_some() || self.score.is_some() || score(next).is_ok();
        if self.side != Some(side.opponent())
            || !has_result
            || matches!(word(next), Ok((_, Word::Verb(_))))
        {
            return None;
        }
        self.is_pairing = true;
        Some(rest)
    }

    /// After `Takes`, a number or a `mars` belongs to something else.
    fn may_have_size(&self) -> bool {
        !matches!(self.verb, Some(Verb::Takes | Verb::Drops | Verb::Passes))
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

    fn take_word<'a>(&mut self, input: Input<'a>, role: PhrasePlace) -> Option<Input<'a>> {
        let (rest, word) = word(input).ok()?;
        match (word, self.verb) {
            (Word::Verb(verb), None) => self.verb = Some(verb),
            (Word::Pass, None) if role == PhrasePlace::Event => self.verb = Some(Verb::Passes),
            // As in `takes the double`.
            (Word::Verb(Verb::Doubles), Some(Verb::Takes | Verb::Drops | Verb::Passes)) => {}

            (Word::Verb(Verb::Forfeits), Some(Verb::Wins | Verb::Loses)) | (Word::Time, _) => {
                self.claim.end = Some(Ending::Forfeit);
            }
            (Word::Resignation, _) => self.claim.end = Some(Ending::Resignation),
            (Word::Kind(kind), _) if self.may_have_size() && self.claim.kind.is_none() => {
                self.claim.kind = Some(kind)
            }
            (Word::Koks, _) => self.claim.koks = true,
            (Word::Tag(Key::Score), _) => self.says_score = true,
            (
                Word::Filler
                | Word::From
                | Word::To
                | Word::Points
                | Word::Game
                | Word::Tag(Key::Match),
                _,
            ) => {}
            _ => return None,
        }
        Some(rest)
    }

    /// Under a game's turns, the figures of `north wins, score 3:1` are no part of its result.
    #[must_use]
    pub fn without_running_score(mut self) -> Phrase {
        if self.says_score && self.side.is_some() {
            self.score = None;
        }
        self
    }

    /// A result in figures, White's first.
    pub fn of_score(white: u32, black: u32) -> Phrase {
        Phrase {
            score: Some((white, black)),
            ..Phrase::default()
        }
    }

    /// This phrase, with the size that another adds to it.
    #[must_use]
    pub fn with(self, more: Phrase) -> Phrase {
        Phrase {
            claim: self.claim.or(more.claim),
            score: self.score.or(more.score),
            ..self
        }
    }

    #[must_use]
    pub fn with_sides_swapped(self) -> Phrase {
        let score = if self.is_pairing {
            self.score
        } else {
            self.score.map(|(white, black)| (black, white))
        };
        Phrase {
            side: self.side.map(Side::opponent),
            score,
            ..self
        }
    }

    /// The score with White's points first. A side that is named alone is the winner, whichever way round it is written.
    fn score_by_side(self) -> Option<BySide<u32>> {
        let (first, second) = self.score?;
        let Some(side) = self.side else {
            return Some(BySide([first, second]));
        };
        let has_lost = self.verb.is_some_and(Verb::is_loss);
        let own_is_first = if self.is_pairing && self.verb.is_none() {
            true
        } else {
            (first >= second) != has_lost
        };
        let mut score = BySide([first, second]);
        if own_is_first == (side == Side::Black) {
            score.0.reverse();
        }
        Some(score)
    }

    /// What the phrase says happened.
    pub fn action(self) -> Result<Action, SyntaxError> {
        let mut claim = self.claim;
        let has_lost = self.verb.is_some_and(Verb::is_loss);
        claim.winner = if has_lost {
            self.side.map(Side::opponent)
        } else {
            self.side
        };
        match self.score_by_side() {
            None => {}
            Some(BySide([0, 0])) => return Err(SyntaxError::BadResult),
            Some(BySide([1, 1])) => {
                claim.kind = Some(ResultKind::Draw);
                claim.winner = None;
            }
            Some(BySide([white, black])) if white == 0 || black == 0 => {
                claim.winner = Some(if white > 0 { Side::White } else { Side::Black });
                claim.points = Some(white + black);
            }
            Some(score) => return Ok(Action::MatchResult(score)),
        }
        let is_only_a_kind = self.verb.is_none() && (claim.kind.is_some() || claim.koks);
        Ok(match (self.verb, claim.end) {
            (Some(Verb::Doubles), _) => Action::Double(claim.points),
            (Some(Verb::Takes), _) => Action::Take,
            (Some(Verb::Beavers), _) => Action::Beaver(claim.points),
            (Some(Verb::Drops | Verb::Passes), _) => Action::Drop,
            _ if claim.winner.is_none() && !is_only_a_kind => return Err(SyntaxError::NoSide),
            (Some(Verb::Resigns), _) => Action::Concede(Ending::Resignation, claim),
            (Some(Verb::Forfeits), _) if self.side.is_some() => {
                Action::Concede(Ending::Forfeit, claim)
            }
            // As in `2:0 (неявка)`.
            (Some(Verb::Forfeits), _) => Action::Result(Claim {
                end: Some(Ending::Forfeit),
                ..claim
            }),
            (Some(Verb::Loses), Some(end)) => Action::Concede(end, claim),
            (Some(Verb::Wins | Verb::Loses) | None, _) => Action::Result(claim),
        })
    }
}

/// `да`, `yes`, `+` or `1`, and their opposites.
pub fn yes_or_no(value: Input) -> Option<bool> {
    match (whole_word(value), text(value).trim()) {
        (Word::Yes, _)
        | (_, "+" | "t" | "1" | "1.0" | "x" | "X" | "х" | "Х" | "✓" | "✔" | "ИСТИНА") => {
            Some(true)
        }
        (Word::No, _) | (_, "-" | "–" | "—" | "0" | "0.0" | "f" | "n" | "N" | "ЛОЖЬ") => {
            Some(false)
        }
        (_, other) if other.eq_ignore_ascii_case("on") => Some(true),
        (_, other) if other.eq_ignore_ascii_case("off") => Some(false),
        _ => None,
    }
}
