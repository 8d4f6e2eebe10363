//! A written move: its segments, or the lack of any.

use std::hint::select_unpredictable;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while1};
use nom::character::complete::one_of;
use nom::combinator::{map_opt, not, opt, peek, value, verify};
use nom::multi::many1_count;
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::blot::{blot, blotted_roll, lookalike_point};
use super::tokens::{
    at_end, blank, dash, past_spaces, skip, small_number, spaced, starts_with_digit, taken, token,
};
use super::words::{Word, keyword, letter, word, words};
use super::{Input, Mistake, Parsed, fail};
use crate::read::grammar::BlockText;
use crate::record::{BLOT, Segment, SegmentForm, Span, SyntaxError};

/// A move with so many segments is illegal already, and more copies would only take memory.
const MAX_REPEATED_SEGMENTS: usize = 100;

/// Collects the segments of one move. It is used again for the next, so that reading a turn allocates nothing.
pub struct MoveBuffer<'a> {
    pub source: BlockText<'a>,
    pub segments: Vec<Segment>,
    /// The first `bar` or `*`.
    pub hit: Option<Span>,
}

impl<'a> MoveBuffer<'a> {
    pub fn new(source: BlockText<'a>) -> Self {
        MoveBuffer {
            source,
            segments: Vec::new(),
            hit: None,
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.segments.clear();
        self.hit = None;
    }

    /// The first segment with a `?` for a point.
    #[inline]
    pub fn blot(&self) -> Option<Span> {
        let has_blot = |segment: &&Segment| segment.from == BLOT || segment.to == BLOT;
        self.segments
            .iter()
            .find(has_blot)
            .map(|segment| segment.span())
    }
}

#[derive(Clone, Copy)]
pub enum MoveEnd<'a> {
    /// The input from the end of its last segment or word.
    Played(Input<'a>),
    /// It is only question marks.
    Unplayed,
}

/// `24/18 18/13`, `Ход: 24-18, 13-8!`, `pass`, `???` or nothing. Its segments are added to the buffer.
pub fn written_move<'a>(input: Input<'a>, buffer: &mut MoveBuffer) -> Parsed<'a, MoveEnd<'a>> {
    let (rest, end) = segments(blank(input), buffer);
    if buffer.segments.is_empty() {
        if let Ok((rest, _)) = unplayed(rest) {
            return Ok((rest, MoveEnd::Unplayed));
        }
        return Ok(words_and_segments(input, buffer));
    }
    match rest {
        [b'\n' | b'0'..=b'9', ..] => Ok((rest, MoveEnd::Played(end))),
        _ => Ok(words_and_segments(end, buffer)),
    }
}

/// A text that should be a move and no more, such as a cell.
pub fn whole_move<'a>(input: Input<'a>, buffer: &mut MoveBuffer) -> Result<(), Mistake<'a>> {
    let (rest, _) = words_and_segments(input, buffer);
    // In a cell, `#REF!` is an error and no remark.
    let is_error_value = matches!(blank(input), [b'#', next, ..] if *next != b' ');
    if at_end(rest) && !is_error_value {
        Ok(())
    } else {
        Err(Mistake::new(SyntaxError::BadMove, token(rest)))
    }
}

/// The segments of a move that is written by itself, such as `24/18 18/13` or `pass`.
pub(crate) fn lone_move(text: &str) -> Option<Vec<Segment>> {
    let text = text.replace('\n', " ");
    let mut buffer = MoveBuffer::new(BlockText(&text));
    whole_move(text.as_bytes(), &mut buffer).ok()?;
    if buffer.hit.is_some() || buffer.blot().is_some() {
        None
    } else {
        Some(buffer.segments)
    }
}

/// Labels, passes, remarks, marks such as `!?`, and any segments among them.
fn words_and_segments<'a>(mut end: Input<'a>, buffer: &mut MoveBuffer) -> (Input<'a>, MoveEnd<'a>) {
    let mut has_passed = false;
    loop {
        let next = past_marks(end);
        if matches!(next, [] | [b'\n', ..]) {
            return (next, MoveEnd::Played(end));
        }
        let labelled = move_label(next);
        let count = buffer.segments.len();
        let (_, after_segments) = segments(segment_label(labelled), buffer);
        if buffer.segments.len() > count {
            end = after_segments;
        } else if let Ok((rest, ())) = bearing_off_in_words(labelled, buffer) {
            end = rest;
        } else if let Ok((rest, ())) = pass(next).or_else(|_| pass(labelled)) {
            has_passed = true;
            end = rest;
        } else if labelled.len() < next.len() {
            end = labelled;
        } else if let Ok((rest, ())) = remark_in_brackets(next)
            // Brackets count as a remark only after a segment or a pass. Before those, they may hold the move itself.
            && (has_passed || count > 0)
        {
            if let Some(last) = buffer.segments.last_mut() {
                last.form = SegmentForm::Remarked;
            }
            end = rest;
        } else {
            return (next, MoveEnd::Played(end));
        }
    }
}

/// Skips marks such as `!?`, but not the blot that begins `?/13` or `?-1:`.
fn past_marks(mut input: Input) -> Input {
    loop {
        input = skip(input, b",;!.*");
        match input {
            [b'?', rest @ ..]
                if blotted_segment(input).is_err() && blotted_roll(input).is_err() =>
            {
                input = rest
            }
            _ => return input,
        }
    }
}

/// `?/13`, `18/?` or `?/off`.
fn blotted_segment(input: Input) -> Parsed<[u8; 2]> {
    let end = || alt((blot, small_number));
    let tight_arrow = verify(arrow, |&arrow| arrow == Arrow::Tight);
    let ends = separated_pair(end(), tight_arrow, spaced(alt((end(), off))));
    verify(ends.map(<[u8; 2]>::from), |ends: &[u8; 2]| {
        ends.contains(&BLOT)
    })
    .parse(input)
}

/// Skips what may stand before a segment: the `и с` of `и с 24 на 18`.
fn segment_label(input: Input) -> Input {
    let label = (opt(keyword(Word::Filler)), opt(spaced(keyword(Word::From))));
    value((), label)
        .parse(input)
        .map_or(input, |(rest, ())| blank(rest))
}

/// `выброс с 5`. The point must not begin a segment of its own.
fn bearing_off_in_words<'a>(input: Input<'a>, buffer: &mut MoveBuffer) -> Parsed<'a, ()> {
    let (at_point, _) = (off, opt(spaced(keyword(Word::From)))).parse(input)?;
    let (rest, from) = terminated(spaced(small_number), not(arrow)).parse(at_point)?;
    let (rest, count) = opt(repeats).parse(rest)?;
    let segment = Segment::new(from, Segment::OFF, buffer.source.span(taken(input, rest)));
    buffer
        .segments
        .extend(std::iter::repeat_n(segment, count.unwrap_or(1).into()));
    Ok((rest, ()))
}

/// `(a long think)`. Brackets with a segment, an event or a checker borne off in them are no remark.
pub fn remark_in_brackets(input: Input) -> Parsed<()> {
    let inside = take_while1(|byte| !matches!(byte, b'(' | b')' | b'\n'));
    let (rest, inside) = delimited(tag("("), inside, tag(")")).parse(input)?;
    let has_segment = (0..inside.len()).any(|at| segment(&inside[at..]).is_ok());
    let is_about_play = words(inside).any(|word| matches!(word, Word::Off | Word::Verb(_)));
    if has_segment || is_about_play || words(inside).next().is_none() {
        fail()
    } else {
        Ok((rest, ()))
    }
}

/// Segments for as long as there are any. Gives the input after the blank that follows the last, and before that blank.
fn segments<'a>(mut input: Input<'a>, buffer: &mut MoveBuffer) -> (Input<'a>, Input<'a>) {
    let mut end = input;
    while let Ok((rest, [from, to])) = segment_in_move(input) {
        let first = Segment::new(from, to, buffer.source.span(taken(input, rest)));
        if let Some(next) = common_separator(rest)
            && from != Segment::BAR
        {
            buffer.segments.push(first);
            if matches!(next, [b'\n', ..]) {
                return (next, rest);
            }
            end = rest;
            input = next;
        } else if let Some(rest) = chain(first, input, rest, buffer) {
            end = rest;
            input = skip(rest, b",;");
        } else {
            break;
        }
    }
    (input, end)
}

/// What nearly always follows a segment, and shows that it is whole: the line's end, or a gap before the next figure.
#[inline]
fn common_separator(input: Input) -> Option<Input> {
    match input {
        [b'\n', ..] => Some(input),
        [b'\r', b'\n', ..] | [b' ', b'0'..=b'9', ..] => Some(&input[1..]),
        [b',', b' ', b'0'..=b'9', ..] => Some(&input[2..]),
        [b' ', b' ', ..] if starts_with_digit(past_spaces(input)) => Some(past_spaces(input)),
        _ => None,
    }
}

/// `24/18/13(2)`: a segment, which was read from `start`, with its further stops and repeats.
/// `None` if it turns out to be dice, as in `3-1: 24/20`.
#[inline(never)]
fn chain<'a>(
    first: Segment,
    start: Input<'a>,
    mut rest: Input<'a>,
    buffer: &mut MoveBuffer,
) -> Option<Input<'a>> {
    let next = blank(rest);
    // A figure may follow `off` where two files were joined.
    if (starts_with_digit(rest) && first.to != Segment::OFF) || next.starts_with(b":") {
        return None;
    }
    // Only the word `bar` is evidence of backgammon. The number 25 has the same value, but may be a slip of the pen.
    if first.from == Segment::BAR && !starts_with_digit(start) {
        buffer.hit.get_or_insert(first.span());
    }
    let begin = buffer.segments.len();
    buffer.segments.push(first);
    if matches!(next, [] | [b'\n' | b'0'..=b'9', ..]) {
        return Some(rest);
    }
    let mut from = first.to;
    loop {
        if let [b'*', after @ ..] = rest {
            buffer
                .hit
                .get_or_insert(buffer.source.span(taken(start, after)));
            rest = after;
        }
        let Ok((after, to)) = next_stop(start, rest) else {
            break;
        };
        buffer.segments.push(Segment { from, to, ..first });
        from = to;
        rest = after;
    }
    let (rest, count) = repeats(rest).unwrap_or((rest, 1));
    let whole = buffer.source.span(taken(start, rest));
    let stops = begin..buffer.segments.len();
    for stop in &mut buffer.segments[stops.clone()] {
        *stop = Segment::new(stop.from, stop.to, whole);
    }
    for _ in 1..count {
        if buffer.segments.len() < MAX_REPEATED_SEGMENTS {
            buffer.segments.extend_from_within(stops.clone());
        }
    }
    if has_bare_count(taken(start, rest)) {
        for copy in &mut buffer.segments[stops.end..] {
            copy.form = SegmentForm::Repeat;
        }
    }
    Some(rest)
}

/// Whether a chain ends in a bare figure in brackets. In `24/21(3)` the 3 may be a count of checkers or the die that
/// was played, while in `24/21(x3)` it can only be a count.
fn has_bare_count(chain: Input) -> bool {
    matches!(chain, [.., b'(', b'1'..=b'6', b')'])
}

/// A segment where one is expected, so that its points may have letters for digits, or be blots.
fn segment_in_move(input: Input) -> Parsed<[u8; 2]> {
    match segment(input) {
        Ok((rest, points)) if letter(rest).is_none() => Ok((rest, points)),
        plain => {
            let misspelt =
                separated_pair(lookalike_point, arrow, spaced(alt((lookalike_point, off))));
            alt((misspelt.map(<[u8; 2]>::from), blotted_segment))
                .parse(input)
                .or(plain)
        }
    }
}

/// `24/18`, `24 -> 18` or `3 off`: two points and the arrow between them.
#[inline]
pub fn segment(input: Input) -> Parsed<[u8; 2]> {
    if let Some(found) = common_segment(input) {
        return Ok(found);
    }
    let (rest, from) = origin(input)?;
    let (rest, to) = target(rest)?;
    Ok((rest, [from, to]))
}

/// `24/18` or `6-5`, read from one eight-byte word. How many digits a point has cannot be predicted, so nothing
/// branches on it.
#[inline]
fn common_segment(input: Input) -> Option<(Input, [u8; 2])> {
    let bytes = u64::from_le_bytes(*input.first_chunk()?);
    let from = Digits::at(bytes);
    let after_from = bytes >> (8 * from.len);
    let to = Digits::at(after_from >> 8);
    if from.is_number & to.is_number & matches!(after_from as u8, b'/' | b'-') {
        Some((&input[from.len + 1 + to.len..], [from.value, to.value]))
    } else {
        None
    }
}

/// One or two digits in the low bytes of a word.
struct Digits {
    is_number: bool,
    value: u8,
    len: usize,
}

impl Digits {
    #[inline]
    fn at(bytes: u64) -> Digits {
        let first = (bytes as u8).wrapping_sub(b'0');
        let second = ((bytes >> 8) as u8).wrapping_sub(b'0');
        let both = first.wrapping_mul(10).wrapping_add(second);
        Digits {
            is_number: first < 10,
            value: select_unpredictable(second < 10, both, first),
            len: 1 + usize::from(second < 10),
        }
    }
}

/// The first point of a segment: `24`, or `bar`.
#[inline]
pub fn origin(input: Input) -> Parsed<u8> {
    match input {
        [b'b' | b'B' | 0xd0, ..] => value(Segment::BAR, keyword(Word::Bar)).parse(input),
        _ => small_number(input),
    }
}

/// `/18` or `-выброс`: an arrow and the point that it leads to.
#[inline]
fn target(input: Input) -> Parsed<u8> {
    match input {
        [b':' | b'.' | b')', ..] => fail(),
        [b'/', b'o', b'f', b'f', b' ' | b'\n' | b'\r', ..] => Ok((&input[4..], Segment::OFF)),
        _ => any_target(input),
    }
}

#[inline(never)]
fn any_target(input: Input) -> Parsed<u8> {
    if let Some(rest @ [b' ' | b',' | b'\n' | b'\r', ..]) = input.strip_prefix("-выброс".as_bytes())
    {
        return Ok((rest, Segment::OFF));
    }
    alt((
        preceded(one_of("/-"), off),
        preceded(arrow, spaced(alt((small_number, off, minus_one)))),
        spaced(off),
    ))
    .parse(input)
}

/// `off` or `выброс`, also where the first word of a joined file is stuck to it.
pub fn off(input: Input) -> Parsed<u8> {
    let begins_word = |rest: &Input| letter(rest).is_some_and(char::is_uppercase);
    let stuck = terminated(
        alt((tag("off"), tag("выброс"))),
        peek(verify(nom::combinator::rest, begins_word)),
    );
    value(Segment::OFF, alt((keyword(Word::Off), value((), stuck)))).parse(input)
}

/// The `-1` of `0/-1`, which is off where points are counted from 0.
pub fn minus_one(input: Input) -> Parsed<u8> {
    value(Segment::OFF, terminated(tag("-1"), not(small_number))).parse(input)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arrow {
    Tight,
    /// A dash with a space before it, which can also stand between two segments.
    LooseDash,
}

/// `/`, `-`, `→` or `to`.
pub fn arrow(input: Input) -> Parsed<Arrow> {
    let pointed = alt((
        tag("/"),
        tag("->"),
        tag("-->"),
        tag("=>"),
        tag(">"),
        tag("→"),
        tag("\\"),
    ));
    alt((
        value(Arrow::Tight, spaced(pointed)),
        value(Arrow::Tight, dash),
        value(Arrow::Tight, spaced(keyword(Word::To))),
        value(Arrow::LooseDash, spaced(dash)),
    ))
    .parse(input)
}

/// The `/13` of `24/18/13`. In `24/18 - 13/8` the dash parts two segments, and leads to no stop.
fn next_stop<'a>(chain: Input, input: Input<'a>) -> Parsed<'a, u8> {
    let (after_arrow, this_arrow) = arrow(input)?;
    if this_arrow == Arrow::Tight
        && let Ok(stop) = blot(after_arrow)
    {
        return Ok(stop);
    }
    let (rest, point) = target(input)?;
    let is_loose_chain = matches!(
        preceded(origin, arrow).parse(chain),
        Ok((_, Arrow::LooseDash))
    );
    let parts_segments = this_arrow == Arrow::LooseDash && !is_loose_chain && target(rest).is_ok();
    if parts_segments || starts_with_digit(rest) {
        fail()
    } else {
        Ok((rest, point))
    }
}

/// `(2)`, `(x2)`, `x2` or `twice`.
fn repeats(input: Input) -> Parsed<u8> {
    let times = || spaced(alt((tag("x"), tag("X"), tag("×"), tag("х"), tag("Х"))));
    let count = || spaced(verify(small_number, |count| (1..=9).contains(count)));
    let bracketed = delimited(
        (spaced(tag("(")), opt(times())),
        count(),
        (opt(times()), spaced(tag(")"))),
    );
    let in_words = || {
        spaced(map_opt(word, |word| match word {
            Word::Times(count) => Some(count),
            _ => None,
        }))
    };
    let bracketed_words = delimited(spaced(tag("(")), in_words(), spaced(tag(")")));
    alt((
        bracketed,
        preceded(times(), count()),
        bracketed_words,
        in_words(),
    ))
    .parse(input)
}

/// Skips what may stand between the dice and the move, such as `Ход:` or `and plays`.
pub fn move_label(input: Input) -> Input {
    let input = skip(input, b",");
    let label = (opt(keyword(Word::Filler)), spaced(keyword(Word::Move)));
    match value((), label).parse(input) {
        Ok((rest, ())) => skip(rest, b":"),
        Err(_) => input,
    }
}

/// `pass`, `no move`, `нет хода` or dashes, in brackets or not.
pub fn pass(input: Input) -> Parsed<()> {
    alt((
        bare_pass,
        delimited(tag("("), spaced(bare_pass), spaced(tag(")"))),
    ))
    .parse(input)
}

fn bare_pass(input: Input) -> Parsed<()> {
    let cannot = alt((
        keyword(Word::No),
        value((), alt((tag_no_case("can't"), tag_no_case("can’t")))),
    ));
    alt((
        keyword(Word::Pass),
        value((), (keyword(Word::Move), spaced(keyword(Word::No)))),
        preceded(cannot, spaced(keyword(Word::Move))),
        value((), many1_count(dash)),
    ))
    .parse(input)
}

/// `???`, for a move that was never made.
pub fn unplayed(input: Input) -> Parsed<Input> {
    if blotted_segment(input).is_ok() {
        return fail();
    }
    take_while1(|byte| byte == b'?')(input)
}
