//! The move in a row's fields: as text, as a list of steps, or as `from` and `to`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::combinator::value;

use super::cell::{Cell, Quoting, Row};
use super::fields::{Field, field, name_words};
use crate::read::grammar::json::{common_pair, figure, figures, key, quoted, sign};
use crate::read::grammar::moves::{MoveBuffer, pass, unplayed, whole_move};
use crate::read::grammar::tokens::{cell_lines, starts_with_digit, taken, text};
use crate::read::grammar::{Input, Mistake, Parsed, cells, fail};
use crate::record::{Segment, SegmentForm, Span, SyntaxError};
use crate::rules::Dice;

/// What the fields of one turn hold in the place of its move.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveFields {
    /// `None` if there is no such field.
    pub span: Option<Span>,
    pub is_unplayed: bool,
    /// The move is a `from` and a `to`, as in a log with a row for each checker.
    pub is_one_step: bool,
}

/// Puts the segments of a turn's cells in the buffer.
#[inline]
pub(super) fn read_moves<'a>(
    turn: &Row<'a>,
    dice: Option<Dice>,
    buffer: &mut MoveBuffer,
) -> Result<MoveFields, Mistake<'a>> {
    buffer.clear();
    let mut fields = MoveFields::default();
    let mut from: Option<&Cell> = None;
    for cell in turn {
        match (cell.field, from) {
            (Field::Move | Field::MoveOf(_), _) if cell.is_blank() => {}
            (Field::Move | Field::MoveOf(_), _) if unplayed(cell.value()).is_ok() => {
                fields.is_unplayed = true
            }
            (Field::Move | Field::MoveOf(_), _) => read_move(cell, dice, buffer)?,
            (Field::From, None) => from = Some(cell),
            (Field::From, Some(lone)) => return Err(bad_move(lone)),
            (Field::To, _) => {
                // JSON may have its keys in any order.
                let origin = from
                    .take()
                    .or_else(|| turn.iter().find(|cell| cell.field == Field::From));
                read_step(origin.ok_or(bad_move(cell))?, cell, buffer)?;
                fields.is_one_step = buffer.segments.len() == 1;
            }
            _ => continue,
        }
        let span = buffer.source.span(cell.written);
        fields.span = Some(fields.span.map_or(span, |before| before.joined(span)));
    }
    match from {
        Some(lone) if buffer.segments.is_empty() && says_borne_off(turn) => {
            let Ok(([], point)) = figure(lone.value()) else {
                return Err(bad_move(lone));
            };
            let span = buffer.source.span(lone.written);
            buffer
                .segments
                .push(short_segment(point, Segment::OFF, span));
            fields.is_one_step = true;
            Ok(fields)
        }
        // A `from` that followed its `to` in JSON has been read with it.
        Some(lone) if lone.quoting == Quoting::Json && fields.is_one_step => Ok(fields),
        Some(lone) if !is_no_point(lone) => Err(bad_move(lone)),
        _ => Ok(fields),
    }
}

/// Whether the row is an event such as `bear_off`, which needs no `to`.
fn says_borne_off(row: &Row) -> bool {
    let has_off = |cell: &Cell| {
        name_words(text(cell.value()))
            .iter()
            .any(|word| word.ends_with("off"))
    };
    row.iter()
        .any(|cell| cell.field == Field::Action && has_off(cell))
}

fn bad_move<'a>(cell: &Cell<'a>) -> Mistake<'a> {
    Mistake::new(SyntaxError::BadMove, cell.written)
}

/// What stands under `from` and `to` in a pass.
fn is_no_point(cell: &Cell) -> bool {
    !starts_with_digit(cell.written)
        && (cell.is_blank()
            || matches!(cell.written, b"NULL" | b"\\N")
            || pass(cell.value()).is_ok_and(|(rest, ())| rest.is_empty()))
}

fn read_step<'a>(
    from: &Cell<'a>,
    to: &Cell<'a>,
    buffer: &mut MoveBuffer,
) -> Result<(), Mistake<'a>> {
    if is_no_point(from) && is_no_point(to) {
        return Ok(());
    }
    let point = |cell: &Cell<'a>| match figure(cell.value()) {
        Ok(([], point)) => Ok(point),
        _ => Err(bad_move(cell)),
    };
    let span = buffer
        .source
        .span(from.written)
        .joined(buffer.source.span(to.written));
    buffer
        .segments
        .push(short_segment(point(from)?, point(to)?, span));
    Ok(())
}

/// A segment's span has room for 255 bytes, so a longer one is underlined only at its start.
#[inline]
pub(super) fn short_segment(from: u8, to: u8, span: Span) -> Segment {
    let end = if span.range().len() > u8::MAX.into() {
        span.start + 1
    } else {
        span.end
    };
    Segment::new(from, to, Span { end, ..span })
}

/// A move as text, as a list, or as the date that a spreadsheet made of it.
#[inline]
fn read_move<'a>(
    cell: &Cell<'a>,
    dice: Option<Dice>,
    buffer: &mut MoveBuffer,
) -> Result<(), Mistake<'a>> {
    let value = cell.value();
    if matches!(value, [b'[' | b'{', ..] | [b'(', b'0'..=b'9' | b'(', ..]) {
        return match list_or_step(value, buffer) {
            Ok(([], ())) => Ok(()),
            _ => Err(Mistake::new(SyntaxError::JsonMove, cell.written)),
        };
    }
    if cell.quoting == Quoting::Csv
        && let Some(dice) = dice
        && let Some(date) = cells::date(value).or_else(|| cells::short_date(value, dice))
    {
        let span = buffer.source.span(value);
        for pair in date.points(dice).windows(2) {
            buffer.segments.push(Segment {
                form: SegmentForm::Date,
                ..Segment::new(pair[0], pair[1], span)
            });
        }
        return Ok(());
    }
    if matches!(value, b"NULL" | b"\\N") {
        return Ok(());
    }
    // An apostrophe is how people keep a spreadsheet from making a date.
    for line in cell_lines(value.strip_prefix(b"'").unwrap_or(value)) {
        whole_move(line, buffer)?;
    }
    Ok(())
}

/// A list of steps, or one step by itself.
#[inline]
fn list_or_step<'a>(input: Input<'a>, buffer: &mut MoveBuffer) -> Parsed<'a, ()> {
    let count = buffer.segments.len();
    steps(input, buffer).or_else(|_| {
        buffer.segments.truncate(count);
        step(input, buffer)
    })
}

/// `[[24, 18], [18, 13]]`, `[{"from": 24, "to": 18}]` or `["24/18"]`, in any brackets.
#[inline]
fn steps<'a>(input: Input<'a>, buffer: &mut MoveBuffer) -> Parsed<'a, ()> {
    let mut input = input[1..].trim_ascii_start();
    loop {
        if let [b']' | b'}' | b')', rest @ ..] = input {
            return Ok((rest, ()));
        }
        let rest = match common_pair(input) {
            Some((rest, [from, to])) => {
                buffer.segments.push(Segment::new(
                    from,
                    to,
                    buffer.source.span(taken(input, rest)),
                ));
                rest
            }
            None => step(input, buffer)?.0,
        };
        let rest = rest.trim_ascii_start();
        input = rest.strip_prefix(b",").unwrap_or(rest).trim_ascii_start();
    }
}

#[inline(never)]
fn step<'a>(input: Input<'a>, buffer: &mut MoveBuffer) -> Parsed<'a, ()> {
    if let Ok((rest, points)) = alt((figures, step_object)).parse(input)
        && points.len() > 1
    {
        let span = buffer.source.span(taken(input, rest).trim_ascii_end());
        buffer.segments.extend(
            points
                .windows(2)
                .map(|pair| short_segment(pair[0], pair[1], span)),
        );
        return Ok((rest, ()));
    }
    let (rest, written) = alt((quoted, take_till(|byte| b",]})".contains(&byte)))).parse(input)?;
    if written.is_empty()
        || matches!(written, [b'[' | b'{', ..])
        || whole_move(written, buffer).is_err()
    {
        return fail();
    }
    Ok((rest, ()))
}

/// `{"from": 24, "to": 18, "die": 6}`, as its two points.
fn step_object(input: Input) -> Parsed<Vec<u8>> {
    let (mut input, _) = sign("{")(input)?;
    let mut from = None;
    let mut to = None;
    loop {
        let (at_value, name) = key(input)?;
        let meaning = match name {
            b"from" | b"f" => Field::From,
            b"to" | b"t" | b"end" => Field::To,
            _ => field(text(name)),
        };
        let (rest, point) = match meaning {
            Field::From | Field::To => figure.map(Some).parse(at_value)?,
            _ => value(None, alt((quoted, take_till(|byte| b",}".contains(&byte)))))
                .parse(at_value)?,
        };
        if meaning == Field::From {
            from = point;
        } else if meaning == Field::To {
            to = point;
        }
        let (rest, end) = sign(",}")(rest)?;
        if end == '}' {
            return from
                .zip(to)
                .map_or_else(fail, |(from, to)| Ok((rest, vec![from, to])));
        }
        input = rest;
    }
}
