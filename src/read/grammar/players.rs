//! Lines that name both players: a game's title, or a result with no moves.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::one_of;
use nom::combinator::{opt, recognize, value, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, terminated};

use super::chat::day;
use super::event::{Phrase, result, score};
use super::moves::remark_in_brackets;
use super::names::Names;
use super::tokens::{
    at_end, blank, content, dash, line_end, number, past_dash, skip, spaced, taken, text,
};
use super::words::{Verb, Word, keyword, letter, past_letters, word, words};
use super::{Input, Parsed, fail};
use crate::read::protocol::tells_of_no_play;
use crate::rules::{BySide, Side};

/// A name, a patronymic and a surname, and one to spare.
pub const MAX_WORDS_A_NAME: usize = 4;
const MAX_LINE_BYTES: usize = 300;

#[derive(Clone, Copy)]
pub struct PlayersLine<'a> {
    /// The first is White, unless the line says otherwise.
    pub names: BySide<&'a str>,
    pub result: Option<Phrase>,
    pub day: Option<Input<'a>>,
}

/// What stands between the two names.
#[derive(Clone, Copy, PartialEq)]
enum NameDivider<'a> {
    /// It also parts the halves of a title.
    Dash,
    Versus,
    /// A score, or a word such as `beat`.
    Result(Input<'a>),
}

/// `north v south`, `Тур 2: Север — Юг 2:0 (марс)`, `north 0-1 south` or `north beat south`.
pub fn players_line(input: Input) -> Parsed<PlayersLine> {
    // A line may be huge, and needs no search to its end to be too long.
    let line = content(&input[..input.len().min(4 * MAX_LINE_BYTES)]);
    if line.len() > MAX_LINE_BYTES {
        return fail();
    }
    let (rest, date) = opt(terminated(day, punctuation)).parse(skip(line, b"=-*_"))?;
    let (rest, labels) = many0_count(terminated(label, punctuation)).parse(rest)?;
    let (rest, (first, first_side)) = (name, opt(spaced(colour))).parse(rest)?;
    let (rest, link) = match link(blank(rest), labels > 0) {
        // Above two columns, `north (White)    south (Black)` needs none.
        Err(_) if first_side.is_some() => (rest, NameDivider::Versus),
        found => found?,
    };
    let (rest, (second, second_side)) = (spaced(name), opt(spaced(colour))).parse(rest)?;
    if tells_of_no_play(second) {
        return fail();
    }
    let names = Names(BySide([Some(first), Some(second)]));
    let mut phrase = stated_result(link, rest, &names)?.1;
    if link == NameDivider::Dash && phrase.is_none() && !are_written_alike(first, second) {
        return fail();
    }
    let mut names = BySide([first, second]);
    if first_side == Some(Side::Black) || second_side == Some(Side::White) {
        names.0.reverse();
        phrase = phrase.map(Phrase::with_sides_swapped);
    }
    Ok((
        line_end(input),
        PlayersLine {
            names,
            result: phrase,
            day: date,
        },
    ))
}

/// The result in the link and in what follows the names. Nothing else may follow them but a date or a remark.
fn stated_result<'a>(
    link: NameDivider,
    tail: Input<'a>,
    names: &Names,
) -> Parsed<'a, Option<Phrase>> {
    let (tail, ()) = punctuation(tail)?;
    let is_only_aside = |input: Input| {
        let aside = alt((
            value((), day),
            remark_in_brackets,
            value((), (tag("("), day, tag(")"))),
            label,
        ));
        many0_count(terminated(aside, punctuation))
            .parse(input)
            .is_ok_and(|(rest, _)| at_end(rest))
    };
    let in_tail = match result(tail, names) {
        Ok((rest, phrase)) if at_end(rest) => Some(phrase),
        _ if is_only_aside(tail) => None,
        _ => return fail(),
    };
    let NameDivider::Result(written) = link else {
        return Ok((tail, in_tail));
    };
    let (_, mut phrase) = result(written, names)?;
    if phrase.verb.is_some() {
        phrase.side = Some(Side::White);
    }
    Ok((tail, Some(in_tail.map_or(phrase, |more| phrase.with(more)))))
}

fn punctuation(input: Input) -> Parsed<()> {
    Ok((past_dash(skip(input, b",;:.=*_|")), ()))
}

/// `Тур 2`, `Final` or `Players` before a colon or the like.
fn label(input: Input) -> Parsed<()> {
    let heading = || {
        verify(word, |word| {
            matches!(word, Word::Title | Word::Players | Word::Game)
        })
    };
    let numbered = (
        heading(),
        opt(spaced(alt((tag("№"), tag("#"))))),
        spaced(number),
    );
    let bracketed_day = delimited(tag("("), day, tag(")"));
    alt((
        value((), numbered),
        value((), (heading(), spaced(one_of(":.")))),
        keyword(Word::Players),
        value((), bracketed_day),
    ))
    .parse(input)
}

/// `(white)` after a name.
fn colour(input: Input) -> Parsed<Side> {
    let side = |input| Names::default().side(input);
    delimited(tag("("), spaced(side), spaced(tag(")"))).parse(input)
}

/// After a label such as `Players:`, a comma or `and` will do.
fn link(input: Input, is_labelled: bool) -> Parsed<NameDivider> {
    let wins = alt((
        keyword(Word::Verb(Verb::Wins)),
        keyword(Word::Verb(Verb::Loses)),
    ));
    let listed = verify(
        alt((tag(","), tag("и "), tag("and "), tag("/"), tag("&"))),
        |_: Input| is_labelled,
    );
    alt((
        recognize(score).map(NameDivider::Result),
        terminated(recognize(wins), opt(spaced(alt((tag("у "), tag("to "))))))
            .map(NameDivider::Result),
        value(NameDivider::Versus, (keyword(Word::Versus), opt(tag(".")))),
        value(NameDivider::Versus, listed),
        value(NameDivider::Dash, (dash, many0_count(dash))),
    ))
    .parse(input)
}

/// `Иванов И.И.` or `grey_owl2`: a few words, of which one at least means nothing in a record.
pub fn name(input: Input<'_>) -> Parsed<'_, &str> {
    let mut rest = input;
    for count in 0..MAX_WORDS_A_NAME {
        let next = blank(rest);
        let ends_name = |word| {
            matches!(
                word,
                Word::Versus | Word::Verb(_) | Word::Kind(_) | Word::Result
            )
        };
        let is_link = count > 0 && (next.starts_with("и ".as_bytes()) || next.starts_with(b"and "));
        // In `Meera Shah with a mars`, the name ends where the capitals do.
        let is_sentence = count > 0
            && letter(input).is_some_and(char::is_uppercase)
            && letter(next).is_some_and(char::is_lowercase)
            && keyword(Word::Filler)(next).is_ok();
        let Ok((_, meaning)) = word(next) else {
            break;
        };
        if is_link || is_sentence || ends_name(meaning) {
            break;
        }
        rest = &next[name_word(next).len()..];
    }
    let name = taken(input, rest);
    let is_of_record = |word| {
        matches!(
            word,
            Word::Title
                | Word::Game
                | Word::Tag(_)
                | Word::Pass
                | Word::Move
                | Word::Dice
                | Word::Opening
        )
    };
    let is_name = words(name).any(|word| word == Word::Other) && !words(name).any(is_of_record);
    if is_name {
        Ok((rest, text(name)))
    } else {
        fail()
    }
}

/// Letters, with any figures, dots, underscores or hyphens among them.
fn name_word(input: Input) -> Input {
    let mut rest = input;
    loop {
        rest = match past_letters(rest) {
            [b'0'..=b'9' | b'_' | b'.' | b'\'', after @ ..] => after,
            [b'-', after @ ..] if letter(after).is_some() => after,
            after => return taken(input, after),
        };
    }
}

/// `Север — Юг` and `north - red fox` are two names, and `Spring - the best of games` is a title.
fn are_written_alike(first: &str, second: &str) -> bool {
    let words = || first.split_whitespace().chain(second.split_whitespace());
    let is_short = |name: &str| name.split_whitespace().count() <= 2;
    words().all(|word| word.starts_with(char::is_uppercase))
        || (words().all(|word| word.starts_with(char::is_lowercase))
            && is_short(first)
            && is_short(second))
}

/// `Black starts`, `Первый ход: Юг` or `south won the toss`. Gives the side as it is written.
pub fn starter_line<'a>(input: Input<'a>, names: &Names) -> Parsed<'a, Input<'a>> {
    let mut rest = content(input);
    let mut starter = None;
    let mut says_first = false;
    while !at_end(rest) {
        if starter.is_none()
            && let Ok((after, _)) = names.side(rest)
        {
            starter = Some(taken(rest, after).trim_ascii_end());
            rest = after;
        } else {
            let (after, found) = word(rest)?;
            match found {
                Word::Starts | Word::Opening => says_first = true,
                Word::Move
                | Word::Dice
                | Word::To
                | Word::Filler
                | Word::Game
                | Word::Verb(Verb::Wins) => {}
                _ => return fail(),
            }
            rest = after;
        }
        rest = punctuation(rest)?.0;
    }
    match starter {
        Some(starter) if says_first => Ok((line_end(input), starter)),
        _ => fail(),
    }
}
