//! A turn, and the heuristics that tell one from text that begins like it.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::one_of;
use nom::combinator::{opt, peek, value};
use nom::multi::many1_count;
use nom::sequence::terminated;

use super::chat::clock;
use super::context::{ItemContext, Previous, Surround};
use super::event::is_bare_result;
use super::heading::score_line;
use super::moves::{MoveBuffer, MoveEnd, move_label, origin, pass, written_move};
use super::names::{Names, common_side};
use super::players::players_line;
use super::roll::{Roll, roll, unusual_roll};
use super::tokens::{
    at_end, blank, dash, number, past_dash, skip, small_number, spaced, starts_with_digit, taken,
    token, trim,
};
use super::words::{Word, keyword, word};
use super::{Input, Mistake, Parsed, fail};
use crate::read::builder::Hints;
use crate::read::grammar::BlockText;
use crate::read::item::TurnNumber;
use crate::record::{Segment, SegmentForm, SyntaxError};
use crate::rules::{Dice, Side};

/// In `.mat`, a row's number and the left column's indent fit in so many bytes.
pub const RIGHT_COLUMN: usize = 12;
/// After turn number 1, a gap this wide means that White's column is empty and Black starts. A gap of a space or two is
/// only a way of typing.
const EMPTY_COLUMN: &[u8] = b"        ";

/// A turn whose segments are in the [`MoveBuffer`].
#[derive(Clone, Copy)]
pub struct ParsedTurn<'a> {
    pub side: Option<Side>,
    pub dice: Dice,
    /// The input from where the move follows the dice.
    pub move_start: Input<'a>,
    pub end: MoveEnd<'a>,
}

/// A turn with a *blot*, which is a `?` in the place of a number, or with a die outside 1 to 6. Its segments are in the
/// [`MoveBuffer`].
#[derive(Clone, Copy)]
pub struct SmudgedTurn<'a> {
    pub side: Option<Side>,
    pub faces: [u8; 2],
    /// The input from where the move follows the dice, and from where it ends.
    pub move_start: Input<'a>,
    pub end: Input<'a>,
    pub mistake: Mistake<'a>,
}

pub enum TurnRead<'a> {
    Whole(ParsedTurn<'a>),
    Smudged(SmudgedTurn<'a>),
    /// It begins as a turn, but has a mistake that leaves nothing to keep. The rest of its line is skipped.
    Spoilt(Mistake<'a>),
}

/// `White 6-5: 24/18 18/13`, where the side may be left out. It fails if no turn begins here. Once the dice have been
/// accepted as the start of a turn, a mistake gives [`TurnRead::Smudged`] or [`TurnRead::Spoilt`] instead.
pub fn turn<'a>(
    input: Input<'a>,
    context: &ItemContext,
    hints: Hints,
    buffer: &mut MoveBuffer<'a>,
) -> Parsed<'a, TurnRead<'a>> {
    let (after_roll, start) = turn_start(input, hints)?;
    if !is_announced(&start, context) && !stands_as_turn(start, after_roll, *context, hints) {
        return fail();
    }
    buffer.clear();
    let move_start = blank(after_roll);
    let (rest, end) = written_move(after_roll, buffer)?;
    let side = start.side.or_else(|| side_by_column(input, context, hints));
    let faces = start.roll.faces;
    let smudged = |mistake| match end {
        MoveEnd::Played(end) if !buffer.segments.is_empty() => TurnRead::Smudged(SmudgedTurn {
            side,
            faces,
            move_start,
            end,
            mistake,
        }),
        _ => TurnRead::Spoilt(mistake),
    };
    let Some(dice) = start.roll.dice() else {
        return Ok((rest, smudged(bad_die(taken(start.at_roll, after_roll)))));
    };
    if let Some(span) = buffer.blot() {
        return Ok((
            rest,
            smudged(Mistake::new(SyntaxError::Blot, buffer.source.part(span))),
        ));
    }
    if buffer.segments.len() > dice.steps()
        && let Some(part) = second_roll_read_as_segment(buffer, dice)
    {
        return Ok((
            rest,
            TurnRead::Spoilt(Mistake::new(SyntaxError::DiceOrSegment, part)),
        ));
    }
    if let [first, .., last] = &mut buffer.segments[..]
        && matches!(last.from, 1 | 2)
        && last.to == 0
        && last.len == 3
    {
        mark_trailing_score(*first, last, buffer.source);
    }
    Ok((
        rest,
        TurnRead::Whole(ParsedTurn {
            side,
            dice,
            move_start,
            end,
        }),
    ))
}

#[cold]
pub fn bad_die(written: Input) -> Mistake {
    let written = trim(written);
    let error = if written.contains(&b'?') {
        SyntaxError::Blot
    } else {
        SyntaxError::BadDie
    };
    Mistake::new(error, written.strip_suffix(b":").unwrap_or(written))
}

/// `12.` or `12)`.
#[inline]
pub fn turn_number(input: Input) -> Parsed<u32> {
    match small_number(input)? {
        ([b'.' | b')', rest @ ..], number) => Ok((rest, number.into())),
        ([b':' | b'-' | b'/', ..], _) => fail(),
        _ => terminated(number, spaced(one_of(".)"))).parse(input),
    }
}

/// The `12` of `12 6-5 24/13`. It could be dice too, so it must be the next in order, or no roll at all.
pub fn bare_number<'a>(input: Input<'a>, hints: Hints) -> Parsed<'a, TurnNumber> {
    let (after_number, found) = number(input)?;
    let rest = skip(after_number, b":");
    if rest.len() == after_number.len() {
        return fail();
    }
    let (after_roll, start) = turn_start(rest, hints)?;
    let last = hints.last_number();
    let is_clear_turn = start.side.is_some() || start.roll.marked;
    let is_next =
        found == last.value.wrapping_add(1) || (found == last.value && start.side.is_some());
    let is_in_order = is_next && (last.is_bare || is_clear_turn);
    let may_be_dice = found < 100 && Dice::new((found / 10) as u8, (found % 10) as u8).is_some();
    if (is_clear_turn || !at_end(after_roll)) && (is_in_order || !may_be_dice) {
        Ok((
            rest,
            TurnNumber {
                value: found,
                is_bare: true,
            },
        ))
    } else {
        fail()
    }
}

/// `Turn 31:` before a turn. The word shows that it is a number, even out of order, and no roll.
pub fn labelled_number<'a>(input: Input<'a>, hints: Hints) -> Parsed<'a, TurnNumber> {
    let (rest, (_, value, _)) = (keyword(Word::Move), spaced(number), tag(":")).parse(input)?;
    let (_, start) = turn_start(blank(rest), hints)?;
    if start.side.is_some() || start.roll.marked {
        Ok((rest, TurnNumber::new(value)))
    } else {
        fail()
    }
}

/// What may stand before a turn and say nothing: a bullet, the dots of `1...`, or the word in `Turn 5:`.
pub fn lead_in<'a>(input: Input<'a>, hints: Hints) -> Parsed<'a, ()> {
    let bullet = (alt((dash, tag("*"), tag("•"))), tag(" "));
    let label = (keyword(Word::Move), peek(spaced(number)));
    let (rest, ()) = alt((
        value((), bullet),
        value((), many1_count(tag("."))),
        value((), label),
    ))
    .parse(input)?;
    let any_number = alt((
        value((), turn_number),
        value((), |input| bare_number(input, hints)),
    ));
    let (body, _) = opt(any_number).parse(blank(rest))?;
    let (after_roll, start) = turn_start(blank(body), hints)?;
    if start.side.is_some() || (!at_end(after_roll) && may_begin_move(after_roll)) {
        Ok((rest, ()))
    } else {
        fail()
    }
}

/// What a turn begins with.
#[derive(Clone, Copy)]
pub struct TurnStart<'a> {
    pub side: Option<Side>,
    pub roll: Roll,
    /// The input from the dice on.
    pub at_roll: Input<'a>,
}

impl<'a> TurnStart<'a> {
    fn new(side: Option<Side>, roll: Roll, at_roll: Input<'a>) -> Self {
        TurnStart {
            side,
            roll,
            at_roll,
        }
    }
}

/// `White 6-5:`, `north rolls 65` or only the dice.
pub fn turn_start<'a>(input: Input<'a>, hints: Hints) -> Parsed<'a, TurnStart<'a>> {
    let (at_roll, side) = match common_side(input) {
        Some((rest, side)) => (rest, Some(side)),
        None if matches!(input, [b'[' | b'\n' | b'\r', ..]) || begins_common_tag(input) => {
            return fail();
        }
        None => (input, None),
    };
    match roll(at_roll) {
        Ok((rest, roll)) => Ok((rest, TurnStart::new(side, roll, at_roll))),
        Err(_) => any_turn_start(input, hints).or_else(|_| unusual_turn_start(input)),
    }
}

/// `Result:`, `Opening:` and `Game 2` stand in every game, and are not worth trying as turns.
fn begins_common_tag(input: Input) -> bool {
    match word(input) {
        Ok(([b':', ..], Word::Result | Word::Opening)) => true,
        Ok(([b' ', rest @ ..], Word::Game)) => number(rest).is_ok_and(|(rest, _)| at_end(rest)),
        _ => false,
    }
}

#[inline(never)]
fn any_turn_start<'a>(input: Input<'a>, hints: Hints) -> Parsed<'a, TurnStart<'a>> {
    let names = Names::of(hints);
    let (rest, side) = opt(|input| names.side(input)).parse(input)?;
    let (rest, label) = opt(keyword(Word::Dice)).parse(past_dash(skip(rest, b":,")))?;
    if side.is_none() && label.is_none() {
        return fail();
    }
    let at_roll = skip(rest, b":");
    let (rest, mut roll) = alt((roll, unusual_roll)).parse(at_roll)?;
    // `north 5:3 south` is a result.
    if !at_end(rest) && players_line(input).is_ok_and(|(_, line)| line.result.is_some()) {
        return fail();
    }
    // With no side, the word `Dice` was there, and that marks them as well as a colon does.
    roll.marked |= side.is_none();
    Ok((rest, TurnStart::new(side, roll, at_roll)))
}

fn unusual_turn_start(input: Input) -> Parsed<TurnStart> {
    let (rest, roll) = unusual_roll(input)?;
    Ok((rest, TurnStart::new(None, roll, input)))
}

/// Whether this is surely a turn: it follows a turn number or another turn, and it has a side or clearly marked dice.
/// Examples are `12. 6-5: …`, and `Black 3-1 …` after another turn.
#[inline]
fn is_announced(start: &TurnStart, context: &ItemContext) -> bool {
    let is_expected = context.number.is_some() || context.previous == Previous::Turn;
    is_expected && (start.roll.marked || start.side.is_some())
}

/// Whether dice that nothing announces begin a turn, and are not a score, a number or a name.
#[inline(never)]
fn stands_as_turn(start: TurnStart, after_roll: Input, context: ItemContext, hints: Hints) -> bool {
    // In `White : 12    Black : 9` the figures are a score.
    if score_line(context.start, &context, hints).is_ok() {
        return false;
    }
    // `21:45` is a time, and `6/5 5/3` under half a move is the rest of it.
    let may_be_segment = start.at_roll.get(1) == Some(&b'/') && !start.roll.marked;
    let is_rest_of_move =
        may_be_segment && start.side.is_none() && context.number.is_none() && hints.has_dice_left();
    if clock(start.at_roll).is_ok() || is_rest_of_move {
        return false;
    }
    let roll = start.roll;
    let is_turn_number = || bare_number(start.at_roll, hints).is_ok();
    if start.side.is_some() {
        // `White: 65` above a game gives a name.
        let is_name = !hints.has_turns() && at_end(after_roll);
        return !roll.is_number() || (may_begin_move(after_roll) && !is_name);
    }
    if roll.marked {
        // In `12: 6-5 24/13` the colon follows a turn's number.
        return roll.divided
            || (!is_turn_number() && (roll.dice().is_some() || may_begin_move(after_roll)));
    }
    if context.previous == Previous::Turn && context.number.is_none() {
        return false;
    }
    if roll.is_number() {
        // `12 games` is a title.
        let is_roll = roll.dice().is_some() && may_begin_move(after_roll);
        return is_roll && (context.number.is_some() || !is_turn_number());
    }
    context.number.is_some() || !is_bare_result(start.at_roll)
}

/// Whether a move, or the lack of one, can begin here. It tells the dice in `12 24/21` from the number in `12 games`.
fn may_begin_move(input: Input) -> bool {
    let input = move_label(input);
    at_end(input)
        || pass(input).is_ok()
        || input.starts_with(b"?")
        || keyword(Word::From)(input).is_ok()
        || origin(input).is_ok_and(|(rest, _)| !starts_with_digit(rest))
        || matches!(word(input), Ok((_, Word::Side(_) | Word::Initial(_))))
}

/// Whose an item is by where it stands: in a cell, in a column of `.mat`, or after the empty left column of
/// `1.            6:5 24-13`.
#[inline]
pub fn side_by_column(item: Input, context: &ItemContext, hints: Hints) -> Option<Side> {
    if let Surround::Cell(side) = context.surround {
        return side;
    }
    let indent = taken(context.line, item);
    let is_first_on_line = context.previous == Previous::Nothing;
    if hints.is_mat() {
        let is_indented = indent.len() >= RIGHT_COLUMN || indent.ends_with(b"\t\t");
        return Some(if is_first_on_line && !is_indented {
            Side::White
        } else {
            Side::Black
        });
    }
    let is_first_row =
        context.number.is_some_and(|number| number.value == 1) && hints.last_number().value != 1;
    if is_first_row && is_first_on_line && indent.ends_with(EMPTY_COLUMN) {
        Some(Side::Black)
    } else {
        None
    }
}

/// The text of a segment that may be the dice of a second turn, as the `3-1` of `4-5 24-15   3-1 24-20` is. Such a line
/// is reported as unclear, because judging it as one move would accuse a player of a foul.
#[cold]
fn second_roll_read_as_segment<'a>(buffer: &MoveBuffer<'a>, dice: Dice) -> Option<Input<'a>> {
    /// Two moves have no more segments than this.
    const SEGMENTS_TRIED: usize = 8;
    let text = buffer.source.0.as_bytes();
    let written = |segment: &Segment| token(&text[segment.start as usize..]);
    let [first, middle @ .., _] = &buffer.segments[..] else {
        return None;
    };
    if buffer
        .segments
        .iter()
        .any(|segment| segment.form == SegmentForm::Repeat)
    {
        return None;
    }
    let is_unlike_rest = written(first).contains(&b'/') || buffer.segments.len() > dice.steps() + 1;
    for segment in middle.iter().take(SEGMENTS_TRIED) {
        let before = &text[..segment.start as usize];
        let is_set_apart = before.ends_with(b"  ") || before.ends_with(b"\t");
        let may_be_dice =
            Dice::new(segment.from, segment.to).is_some() && !written(segment).contains(&b'/');
        if may_be_dice && (is_set_apart || is_unlike_rest) {
            return Some(written(segment));
        }
    }
    None
}

/// In `2/off 1-0` the last part reads as a segment, but it is spelt unlike the first and may be the game's score.
#[cold]
fn mark_trailing_score(first: Segment, last: &mut Segment, source: BlockText) {
    if source.part(last.span()).contains(&b'-') && source.part(first.span()).contains(&b'/') {
        last.form = SegmentForm::LikeScore;
    }
}
