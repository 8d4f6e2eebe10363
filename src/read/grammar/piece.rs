//! All that a line can hold besides turns.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;

use super::chat::{day_line, sender_line};
use super::context::{ItemContext, Previous};
use super::diagnose::turn_marks;
use super::event::{Phrase, event, is_bare_result};
use super::heading::{game_heading, match_length, score_line};
use super::moves::remark_in_brackets;
use super::names::Names;
use super::players::{PlayersLine, players_line, starter_line};
use super::tag::{WrittenTag, bracketed_tag, commented_tag, plain_tag, tag, tag_word};
use super::tokens::{content, line_end, past_dash, skip, spaces, split_line, taken, text, trim};
use super::turn::{bare_number, labelled_number, lead_in, side_by_column};
use super::words::{Verb, Word, letter, word};
use super::{Input, Parsed, fail};
use crate::read::builder::Hints;
use crate::read::item::{SectionHeading, TurnNumber};
use crate::read::protocol::{is_result, section_heading};
use crate::rules::BySide;

/// Turns after a heading are looked for only so far, as one line may hold many thousands of games.
const BYTES_THAT_SHOW_TURNS: usize = 256;

#[derive(Clone, Copy)]
pub enum LinePiece<'a> {
    /// A `#` or `;` remark, to the end of its line.
    Remark,
    /// A `{` that its line does not close.
    OpenBrace,
    /// `|` or `;` between items, or a lead-in before a turn.
    Filler,
    BareNumber(TurnNumber),
    Tag(WrittenTag<'a>),
    /// A tag after a `;`, with the text that it takes.
    CommentedTag(WrittenTag<'a>, Input<'a>),
    /// What begins like a tag in brackets and is none.
    BrokenTag {
        is_result: bool,
    },
    Event(Phrase),
    /// `1-0` on a line of its own.
    BareResult,
    /// With the rest of its title.
    Game(u32, Input<'a>),
    Players(PlayersLine<'a>),
    /// The side that moves first, as it is written.
    Starter(Input<'a>),
    /// Who sent the next lines of a chat.
    Sender(Input<'a>),
    /// A date on a line of its own.
    Day(Input<'a>),
    Match(u32),
    /// A round or the length of all matches, above the results of a protocol.
    Section(SectionHeading),
    /// A result that only the reader of protocols knows.
    Listed,
    Scores(BySide<(&'a str, u32)>),
}

/// One piece of a line. The order matters only where two can begin alike.
pub fn piece<'a>(
    input: Input<'a>,
    context: &ItemContext<'a>,
    hints: Hints,
) -> Parsed<'a, LinePiece<'a>> {
    alt((
        |input| marked_piece(input, context, hints),
        |input| known_tag(input, context, hints),
        |input| figures(input, context, hints),
        |input| starter_piece(input, context, hints),
        |input| event_piece(input, context, hints),
        |input| game_line(input, context),
        match_length.map(LinePiece::Match),
        |input| players_piece(input, context),
        sender_line.map(LinePiece::Sender),
        |input| listed_piece(input, context, hints),
        (|input| tag(input, context, hints)).map(LinePiece::Tag),
        |input| section_piece(input, context, hints),
        |input| lead_in_piece(input, context, hints),
    ))
    .parse(input)
}

/// What its first sign tells: `# a remark`, `{ a remark`, `; a header`, `|` or `[White "north"]`.
fn marked_piece<'a>(
    input: Input<'a>,
    context: &ItemContext,
    hints: Hints,
) -> Parsed<'a, LinePiece<'a>> {
    match input {
        [b'#', ..] => Ok((line_end(input), LinePiece::Remark)),
        [b'{', ..] if context.is_in_cell() => Ok((line_end(input), LinePiece::Remark)),
        [b'{', ..] => Ok((input, LinePiece::OpenBrace)),
        [b';', ..] if context.begins_line() => Ok((line_end(input), semicolon_line(input, hints))),
        [b'|' | b';', rest @ ..] => Ok((rest, LinePiece::Filler)),
        [b'(', ..] => value(LinePiece::Remark, remark_in_brackets).parse(input),
        [b'[', ..] => alt((bracketed_tag.map(LinePiece::Tag), broken_tag)).parse(input),
        _ => fail(),
    }
}

fn semicolon_line<'a>(input: Input<'a>, hints: Hints) -> LinePiece<'a> {
    let body = spaces(&split_line(input).0[1..]);
    match commented_tag(body, hints) {
        Ok((rest, tag)) => LinePiece::CommentedTag(tag, taken(body, rest)),
        Err(_) => LinePiece::Remark,
    }
}

/// `[White "north`, where the quote or the bracket is not closed.
fn broken_tag(input: Input) -> Parsed<LinePiece> {
    let name = spaces(&input[1..]);
    if letter(name).is_none() || !trim(split_line(input).0).contains(&b'"') {
        return fail();
    }
    let is_result = matches!(word(name), Ok((_, Word::Result)));
    Ok((line_end(input), LinePiece::BrokenTag { is_result }))
}

/// A tag with a known name and a colon, such as `Result: White wins`. It is tried before events, because `Match: won`
/// could be read as either.
fn known_tag<'a>(
    input: Input<'a>,
    context: &ItemContext,
    hints: Hints,
) -> Parsed<'a, LinePiece<'a>> {
    let ([b':', ..], Word::Opening | Word::Result | Word::Tag(_)) = word(input)? else {
        return fail();
    };
    let (rest, tag) = tag(input, context, hints)?;
    Ok((rest, LinePiece::Tag(tag)))
}

/// A turn's number with no full stop, a result such as `1-0`, or the scores of a `.mat` game.
fn figures<'a>(input: Input<'a>, context: &ItemContext, hints: Hints) -> Parsed<'a, LinePiece<'a>> {
    if context.number.is_some() {
        return fail();
    }
    // It comes first, as players may have numbers for names.
    if let Ok((rest, scores)) = score_line(input, context, hints) {
        return Ok((rest, LinePiece::Scores(scores)));
    }
    if context.previous != Previous::Turn
        && let Ok((rest, number)) = bare_number(input, hints)
    {
        return Ok((rest, LinePiece::BareNumber(number)));
    }
    if context.previous == Previous::Nothing && hints.has_turns() && is_bare_result(input) {
        return Ok((line_end(input), LinePiece::BareResult));
    }
    fail()
}

fn event_piece<'a>(
    input: Input<'a>,
    context: &ItemContext,
    hints: Hints,
) -> Parsed<'a, LinePiece<'a>> {
    let (rest, mut phrase) = event(input, &Names::of(hints))?;
    // In a list, `north beat south` is the next game, even if the same two played the last.
    if hints.is_in_list() && players_line(input).is_ok_and(|(_, line)| line.result.is_some()) {
        return fail();
    }
    phrase.side = phrase
        .side
        .or_else(|| side_by_column(input, context, hints));
    // With no side and no game, `Doubles` is a title.
    if phrase.side.is_none() && !hints.has_turns() {
        return fail();
    }
    if phrase.verb == Some(Verb::Passes) && !hints.is_doubled() {
        return fail();
    }
    Ok((rest, LinePiece::Event(phrase)))
}

/// `Game 2 - club evening` is a heading, and `Game 2,White,6-5,24/13` a row. Turns may follow a heading on its line.
fn game_line<'a>(input: Input<'a>, context: &ItemContext) -> Parsed<'a, LinePiece<'a>> {
    let (rest, number) = game_heading(input)?;
    let marks = turn_marks(content(&rest[..rest.len().min(BYTES_THAT_SHOW_TURNS)]));
    let is_row = matches!(rest, [b',' | b';' | b'\t', ..]) && marks > 0;
    if is_row || context.number.is_some() {
        return fail();
    }
    if marks > 1 && players_line(rest).is_err() {
        return Ok((rest, LinePiece::Game(number, &[])));
    }
    let title = past_dash(skip(rest, b",;"));
    // Tags may follow on the line.
    match plain_tag(title) {
        Ok((_, tag)) if matches!(tag_word(tag.name), Word::Tag(_)) => {
            Ok((title, LinePiece::Game(number, &[])))
        }
        _ => Ok((line_end(rest), LinePiece::Game(number, content(title)))),
    }
}

fn lead_in_piece<'a>(
    input: Input<'a>,
    context: &ItemContext,
    hints: Hints,
) -> Parsed<'a, LinePiece<'a>> {
    if context.previous != Previous::Nothing {
        return fail();
    }
    if let Ok((rest, number)) = labelled_number(input, hints) {
        return Ok((rest, LinePiece::BareNumber(number)));
    }
    let (rest, ()) = lead_in(input, hints)?;
    Ok((rest, LinePiece::Filler))
}

fn starter_piece<'a>(
    input: Input<'a>,
    context: &ItemContext,
    hints: Hints,
) -> Parsed<'a, LinePiece<'a>> {
    if context.previous == Previous::Turn {
        return fail();
    }
    let (rest, side) = starter_line(input, &Names::of(hints))?;
    Ok((rest, LinePiece::Starter(side)))
}

fn players_piece<'a>(input: Input<'a>, context: &ItemContext) -> Parsed<'a, LinePiece<'a>> {
    if matches!(context.previous, Previous::Turn | Previous::Event) {
        return fail();
    }
    players_line.map(LinePiece::Players).parse(input)
}

/// A heading or a result of a protocol.
pub fn protocol_piece<'a>(
    input: Input<'a>,
    context: &ItemContext,
    hints: Hints,
) -> Parsed<'a, LinePiece<'a>> {
    listed_piece(input, context, hints).or_else(|_| section_piece(input, context, hints))
}

/// Whether a line stands where one of a protocol may: by itself, and not among a game's turns.
fn is_between_games(context: &ItemContext, hints: Hints) -> bool {
    context.begins_line() && (!hints.is_under_way() || hints.follows_gap())
}

/// A line of a list of results. It counts as one only below a protocol's heading or another result, because elsewhere
/// the same words would be the title of a game.
fn listed_piece<'a>(
    input: Input<'a>,
    context: &ItemContext,
    hints: Hints,
) -> Parsed<'a, LinePiece<'a>> {
    if is_between_games(context, hints) && hints.is_in_protocol() && is_result(text(content(input)))
    {
        Ok((line_end(input), LinePiece::Listed))
    } else {
        fail()
    }
}

fn section_piece<'a>(
    input: Input<'a>,
    context: &ItemContext,
    hints: Hints,
) -> Parsed<'a, LinePiece<'a>> {
    if !is_between_games(context, hints) || context.number.is_some() {
        return fail();
    }
    match section_heading(text(content(input))) {
        Some(heading) => Ok((line_end(input), LinePiece::Section(heading))),
        None => fail(),
    }
}

/// A line that begins with a date, whose day has been taken for a turn's number: `14.03.2026 north - south 2:0`.
pub fn dated_line<'a>(item: Input<'a>, context: &ItemContext) -> Parsed<'a, LinePiece<'a>> {
    if context.previous != Previous::Nothing || letter(item).is_some() {
        return fail();
    }
    alt((
        day_line.map(LinePiece::Day),
        players_line.map(LinePiece::Players),
        sender_line.map(LinePiece::Sender),
    ))
    .parse(item)
}
