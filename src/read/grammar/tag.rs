//! Tags, in brackets or not.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag as literal, take_while1};
use nom::character::complete::one_of;
use nom::combinator::{opt, peek, value, verify};
use nom::sequence::{preceded, terminated};

use super::chat::day;
use super::context::{ItemContext, Previous};
use super::diagnose::turn_marks;
use super::event::{opening_throw, result, score};
use super::moves::pass;
use super::names::{Names, numbered_player};
use super::players;
use super::tokens::{
    at_end, dash, skip, spaced, spaces, split_line, starts_with_digit, taken, text, trim,
};
use super::words::{Word, keyword, letter, past_letters, whole_word, word};
use super::{Input, Parsed, fail};
use crate::read::builder::Hints;
use crate::read::item::TagStyle;
use crate::record::Key;
use crate::rules::Side;

const MAX_NAME_BYTES: usize = 60;
const MAX_ABBREVIATION_LETTERS: usize = 3;
/// How far into a value another tag is looked for.
const MAX_TAGS_LINE_BYTES: usize = 200;

#[derive(Clone, Copy)]
pub struct WrittenTag<'a> {
    pub name: Input<'a>,
    /// As written, without its quotes.
    pub value: Input<'a>,
    pub style: TagStyle,
}

impl<'a> WrittenTag<'a> {
    pub fn new(name: Input<'a>, value: Input<'a>, style: TagStyle) -> Self {
        WrittenTag { name, value, style }
    }
}

/// What a tag's name means.
#[inline]
pub fn tag_word(name: Input) -> Word {
    // Nearly every game has these, and looking them up would take a fiftieth of a check.
    match name {
        b"White" => Word::Tag(Key::White),
        b"Black" => Word::Tag(Key::Black),
        b"Event" => Word::Tag(Key::Event),
        b"Date" => Word::Tag(Key::Date),
        b"Rules" => Word::Tag(Key::Rules),
        b"Opening" => Word::Opening,
        b"Result" => Word::Result,
        _ => rarer_tag_word(name),
    }
}

fn rarer_tag_word(name: Input) -> Word {
    match whole_word(name) {
        Word::Side(side) => Word::Tag(Key::player(side)),
        Word::Other if name.eq_ignore_ascii_case(b"match start date") => Word::Tag(Key::Date),
        Word::Other => match side_that_plays(name) {
            Some(side) => Word::Tag(Key::player(side)),
            None => numbered_player_tag(name).map_or(Word::Other, |_| Word::Player),
        },
        Word::Player => Word::Other,
        word => word,
    }
}

/// The side in `Белыми играет` or `White player`.
fn side_that_plays(name: Input) -> Option<Side> {
    let (rest, Word::Side(side)) = word(name).ok()? else {
        return None;
    };
    let rest = trim(rest);
    let says_plays = whole_word(rest) == Word::Player
        || rest.starts_with("играет".as_bytes())
        || rest.starts_with("играл".as_bytes());
    if says_plays { Some(side) } else { None }
}

/// The side whose name a tag such as `Player 1` gives.
pub fn numbered_player_tag(name: Input) -> Option<Side> {
    match preceded(keyword(Word::Player), numbered_player).parse(name) {
        Ok(([], side)) => Some(side),
        _ => None,
    }
}

/// A tag's value without the escapes of its style.
pub fn unescaped(value: &str, style: TagStyle) -> Cow<'_, str> {
    match style {
        TagStyle::Cells if value.contains("\"\"") => value.replace("\"\"", "\"").into(),
        TagStyle::Bracketed if value.bytes().any(|byte| byte == b'\\') => {
            let parts: Vec<String> = value
                .split(r"\\")
                .map(|part| part.replace("\\\"", "\""))
                .collect();
            parts.join("\\").into()
        }
        _ => value.into(),
    }
}

/// `[White "north"]`, `White: north` or `Result 2-0`, unless it may be a turn.
pub fn tag<'a>(
    input: Input<'a>,
    context: &ItemContext,
    hints: Hints,
) -> Parsed<'a, WrittenTag<'a>> {
    // The colon of `Счёт 2:0` does not end a name.
    let without_colon = |input| tag_without_colon(input, hints);
    let score_tag = preceded(peek(keyword(Word::Tag(Key::Score))), without_colon);
    let unbracketed = alt((score_tag, plain_tag, without_colon));
    alt((
        bracketed_tag,
        verify(unbracketed, |tag| !may_be_play(tag, context, hints)),
    ))
    .parse(input)
}

/// `White: 6-5 24/13` and `Ivan: 6-6` have the shape of a tag, and so has anything after a move but its `Result`.
fn may_be_play(tag: &WrittenTag, context: &ItemContext, hints: Hints) -> bool {
    let word = tag_word(tag.name);
    // Where two files were joined with no line break, the second one's first tag is stuck to a move.
    let is_stuck_on =
        matches!(word, Word::Tag(_)) && tag.name.as_ptr() == context.after_move.as_ptr();
    if context.previous == Previous::Turn && word != Word::Result && !is_stuck_on {
        return true;
    }
    match word {
        Word::Tag(Key::White | Key::Black) if hints.is_under_way() && pass(tag.value).is_ok() => {
            true
        }
        // `Белые - Чёрные` heads two columns.
        Word::Tag(Key::White | Key::Black) if is_other_side(tag.value, word) => true,
        Word::Tag(Key::White | Key::Black) | Word::Player => match turn_marks(tag.value) {
            0 => false,
            1 => starts_with_digit(tag.value),
            _ => true,
        },
        Word::Tag(_) | Word::Result | Word::Opening => false,
        _ => {
            // Above a game, `Round: 3-1` is a tag.
            let marks_allowed = if hints.is_under_way() { 0 } else { 1 };
            turn_marks(tag.name) + turn_marks(tag.value) > marks_allowed || context.number.is_some()
        }
    }
}

fn is_other_side(value: Input, name: Word) -> bool {
    matches!(whole_word(value), Word::Side(side) if name == Word::Tag(Key::player(side.opponent())))
}

#[inline]
fn quote(input: Input) -> Parsed<Input> {
    if let [b'"', rest @ ..] = input {
        return Ok((rest, &input[..1]));
    }
    alt((
        literal("“"),
        literal("”"),
        literal("„"),
        literal("«"),
        literal("»"),
        literal("'"),
    ))
    .parse(input)
}

/// `[White "north"]`, or for a known name `[White north]`.
pub fn bracketed_tag(input: Input) -> Parsed<WrittenTag> {
    let (inside, _) = literal("[")(input)?;
    if let Some(found) = common_bracketed_tag(inside) {
        return Ok(found);
    }
    let ends_name = |&at: &usize| match inside[at] {
        b'\n' | b']' | b'[' => true,
        byte => !byte.is_ascii_alphabetic() && quote(&inside[at..]).is_ok(),
    };
    let (name, after_name) =
        inside.split_at((0..inside.len()).find(ends_name).unwrap_or(inside.len()));
    let name = trim(name);
    if letter(name).is_none() {
        return fail();
    }
    let style = TagStyle::Bracketed;
    if let [b']', rest @ ..] = after_name {
        let (value, Word::Side(_) | Word::Tag(_) | Word::Result) = word(name)? else {
            return fail();
        };
        let tag = WrittenTag::new(taken(name, value), trim(skip(value, b":=")), style);
        return Ok((rest, tag));
    }
    let (rest, value) = quoted_value(after_name)?;
    let name = trim(name.strip_suffix(b":").unwrap_or(name));
    Ok((rest, WrittenTag::new(name, value, style)))
}

/// `White "north"]`: one word, and a value with no escapes. Most games have several.
#[inline]
fn common_bracketed_tag(inside: Input) -> Option<(Input, WrittenTag)> {
    let name_length = inside.len() - past_letters(inside).len();
    let (name @ [_, ..], [b' ', b'"', quoted @ ..]) = inside.split_at(name_length) else {
        return None;
    };
    let (value, [b'"', b']', rest @ ..]) =
        quoted.split_at(memchr::memchr3(b'"', b'\\', b'\n', quoted)?)
    else {
        return None;
    };
    Some((
        rest,
        WrittenTag {
            name,
            value,
            style: TagStyle::Bracketed,
        },
    ))
}

/// `"north"]`. The value ends at the first unescaped quote that a `]` follows.
fn quoted_value(input: Input) -> Parsed<Input> {
    let (value, opening) = quote(input)?;
    let mut rest = value;
    loop {
        rest = match rest {
            [] | [b'\n', ..] => return fail(),
            [b'\\', b'"' | b'\\', after @ ..] => after,
            // These are the first bytes of all the quotes.
            [b'"' | b'\'' | 0xc2 | 0xe2, after @ ..] => {
                if let Ok((after_quote, closing)) = quote(rest)
                    && let [b']', end @ ..] = spaces(after_quote)
                    && (opening != b"\"" || closing == opening)
                {
                    return Ok((end, taken(value, rest)));
                }
                after
            }
            [_, after @ ..] => after,
        };
    }
}

/// A tag's name: a few words that begin with a letter.
pub fn tag_name(input: Input) -> Parsed<Input> {
    let name = take_while1(|byte: u8| {
        byte.is_ascii_alphanumeric() || !byte.is_ascii() || b" _-.".contains(&byte)
    });
    verify(name, |name: Input| {
        letter(name).is_some() && name.len() <= MAX_NAME_BYTES
    })
    .map(trim)
    .parse(input)
}

/// `White: north`, up to the line's end or a comment.
pub fn plain_tag(input: Input) -> Parsed<WrittenTag> {
    // Markdown puts these around a name in bold.
    let stars = || opt(literal("**"));
    let colon = (stars(), spaced(one_of(":=")), stars());
    let (rest, name) = preceded(stars(), terminated(tag_name, colon)).parse(input)?;
    let (rest, value) =
        alt((value_in_quotes, |input| open_value(input, name))).parse(spaces(rest))?;
    Ok((rest, WrittenTag::new(name, value, TagStyle::Plain)))
}

/// `"north #1"`, where the quotes hold the rest of the line.
fn value_in_quotes(input: Input) -> Parsed<Input> {
    let (inside, _) = literal("\"")(input)?;
    match memchr::memrchr(b'"', split_line(inside).0) {
        Some(end) if at_end(&inside[end + 1..]) => Ok((&inside[end + 1..], &inside[..end])),
        _ => fail(),
    }
}

/// A value with no quotes. It ends where another tag begins, as in `White: north, Black: south`.
fn open_value<'a>(input: Input<'a>, name: Input) -> Parsed<'a, Input<'a>> {
    let line = &input[..memchr::memchr3(b'\n', b'#', b'{', input).unwrap_or(input.len())];
    let word = tag_word(name);
    let begins_tag = |&at: &usize| match line[at - 1..] {
        [_, b'[', ..] => bracketed_tag(&line[at..]).is_ok(),
        // The value of a note is free text.
        [b' ' | b'\t' | b',' | b';' | b'|', ..] if word != Word::Other => {
            begins_known_tag(&line[at..], word)
        }
        _ => false,
    };
    // Only `Белые - Север, чёрные - Юг` has a second tag with no colon or bracket.
    let may_name_side = !matches!(word, Word::Opening | Word::Result)
        && memchr::memchr2(b',', b';', line).is_some();
    let may_hold_tag = may_name_side || memchr::memchr2(b':', b'[', line).is_some();
    let searched = if may_hold_tag {
        line.len().min(MAX_TAGS_LINE_BYTES)
    } else {
        0
    };
    let (value, rest) = input.split_at((1..searched).find(begins_tag).unwrap_or(line.len()));
    // In a sheet, the empty cells around a value leave their delimiters.
    let is_text = |byte: &u8| !b";,| \t\r".contains(byte);
    let start = value.iter().position(is_text).unwrap_or(0);
    let end = value.iter().rposition(is_text).map_or(0, |last| last + 1);
    let value = trim(&value[start..end]);
    let is_name = matches!(word, Word::Tag(Key::White | Key::Black) | Word::Player);
    Ok((
        rest,
        if is_name {
            without_full_stop(value)
        } else {
            value
        },
    ))
}

/// The stop in `Зайцев.` ends a sentence, and that in `Зайцев И.` or `Smith Jr.` is part of the name.
fn without_full_stop(name: Input) -> Input {
    let Some(bare) = name.strip_suffix(b".") else {
        return name;
    };
    let last_letters = text(bare)
        .chars()
        .rev()
        .take_while(|sign| sign.is_alphabetic());
    if last_letters.count() > MAX_ABBREVIATION_LETTERS {
        bare
    } else {
        name
    }
}

/// Whether the name of a known tag and its colon or dash begin the input, which is in the value of `current`.
fn begins_known_tag(input: Input, current: Word) -> bool {
    let Ok((rest, found)) = word(input) else {
        return false;
    };
    let (rest, is_known) = match found {
        // `Opening: White: 5, Black: 2` has sides in its value.
        Word::Side(_) => (rest, !matches!(current, Word::Opening | Word::Result)),
        Word::Player => numbered_player(rest).map_or((rest, false), |(rest, _)| (rest, true)),
        Word::Tag(Key::Score) | Word::Kind(_) => (
            rest,
            current != Word::Result || found != Word::Tag(Key::Score),
        ),
        Word::Tag(_) | Word::Result | Word::Opening | Word::Jacoby => (rest, true),
        _ => (rest, false),
    };
    let is_dashed = matches!(found, Word::Side(_)) && dash(spaces(rest)).is_ok();
    is_known && (spaces(rest).starts_with(b":") || is_dashed)
}

/// `Result 2-0`, `Белые - Север`, `Белыми играет Север` or `Ставка 100`, if what follows the word can be its value.
fn tag_without_colon<'a>(input: Input<'a>, hints: Hints) -> Parsed<'a, WrittenTag<'a>> {
    let (mut after_name, first_word) = word(input)?;
    if first_word == Word::Player {
        after_name = numbered_player(after_name)?.0;
    }
    let name = taken(input, after_name);
    let (at_value, link) =
        opt(spaced(alt((value((), dash), keyword(Word::Move))))).parse(after_name)?;
    let (rest, value) = open_value(skip(at_value, b"-"), name)?;
    let is_name = || link.is_some() && players::name(value).is_ok_and(|(rest, _)| rest.is_empty());
    let is_readable = match tag_word(name) {
        Word::Result => result(value, &Names::of(hints)).is_ok(),
        Word::Opening => opening_throw(value, &Names::of(hints)).is_ok(),
        Word::Tag(Key::White | Key::Black) | Word::Player => is_name(),
        Word::Tag(Key::Date) => day(value).is_ok(),
        Word::Tag(Key::Stake) => starts_with_digit(value),
        // Under turns it is the score after the game.
        Word::Tag(Key::Score) => !hints.has_turns() && matches!(score(value), Ok(([], _))),
        Word::Tag(Key::Match) => value.starts_with("до ".as_bytes()) || value.starts_with(b"to "),
        _ => false,
    };
    if !is_readable || matches!(after_name, [b',' | b';', ..]) {
        return fail();
    }
    Ok((rest, WrittenTag::new(name, value, TagStyle::Plain)))
}

/// The tag in `; [White "north"]` or `; White: north`. `; Result: a surprise` is only a remark.
pub fn commented_tag<'a>(input: Input<'a>, hints: Hints) -> Parsed<'a, WrittenTag<'a>> {
    let names = Names::of(hints);
    let is_tag = |tag: &WrittenTag| match tag_word(tag.name) {
        Word::Tag(_) => turn_marks(tag.value) <= 1,
        Word::Opening => opening_throw(tag.value, &names).is_ok(),
        Word::Result => result(tag.value, &names).is_ok(),
        _ => true,
    };
    alt((bracketed_tag, verify(plain_tag, is_tag))).parse(input)
}
