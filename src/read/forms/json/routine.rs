//! The fast path for a game's JSON object. The JSON library reads everything except the entries of `moves` that are
//! spelt in the usual way, which are read here. Those are nine tenths of the text, and the library takes five times as
//! long over them.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::object::{JsonKey, Object, push_cell, read_fields};
use crate::read::forms::items::Items;
use crate::read::forms::row::{Cell, Field, FieldCache, Row};
use crate::read::grammar::json::{common_pair, plain_string, routine_value};
use crate::read::grammar::tokens::taken;
use crate::read::grammar::{BlockText, Input};
use crate::read::item::{MoveState, TurnItem};
use crate::record::Segment;
use crate::rules::{Dice, Side};

/// The object that begins the text, and its length. With `None` it is broken or unusual, and the library must say how.
pub(super) fn read<'a>(text: &'a str, cache: &mut FieldCache) -> Option<(Object<'a>, usize)> {
    let source = BlockText(text);
    let mut object = Object::default();
    let mut input = past(b'{', text.as_bytes())?;
    loop {
        let (rest, JsonKey(name)) = by_library(input, source)?;
        input = past(b':', rest)?;
        if name.eq_ignore_ascii_case("moves") {
            if object.has_moves {
                return None;
            }
            object.begin_moves();
            input = moves(input, source, &mut object, cache)?;
        } else {
            let (rest, value) = by_library::<&RawValue>(input, source)?;
            push_cell(
                &mut object.fields,
                cache.field(&name),
                value.get().as_bytes(),
            );
            input = rest;
        }
        match white_space(input) {
            [b',', rest @ ..] => input = rest,
            [b'}', rest @ ..] => return Some((object, text.len() - rest.len())),
            _ => return None,
        }
    }
}

fn by_library<'a, T: Deserialize<'a>>(
    input: Input<'a>,
    source: BlockText<'a>,
) -> Option<(Input<'a>, T)> {
    let mut deserializer = serde_json::Deserializer::from_str(source.text(input));
    let value = T::deserialize(&mut deserializer).ok()?;
    let length = deserializer.into_iter::<T>().byte_offset();
    Some((&input[length..], value))
}

#[inline(always)]
fn white_space(mut input: Input) -> Input {
    while let [b' ' | b'\n' | b'\r' | b'\t', rest @ ..] = input {
        input = rest;
    }
    input
}

/// The input after a sign and the white space around it.
#[inline(always)]
fn past(sign: u8, input: Input) -> Option<Input> {
    match white_space(input) {
        [first, rest @ ..] if *first == sign => Some(white_space(rest)),
        _ => None,
    }
}

fn moves<'a>(
    input: Input<'a>,
    source: BlockText<'a>,
    object: &mut Object<'a>,
    cache: &mut FieldCache,
) -> Option<Input<'a>> {
    let mut input = past(b'[', input)?;
    if let Some(rest) = input.strip_prefix(b"]") {
        return Some(rest);
    }
    loop {
        let cells = &mut object.move_cells;
        let count = cells.len();
        let rest = routine_entry(input, source, cells, cache).or_else(|| {
            cells.truncate(count);
            Some(&input[read_fields(source.text(input), cells, cache).ok()?..])
        })?;
        object.move_ends.push(object.move_cells.len());
        match white_space(rest) {
            [b',', next @ ..] => input = next,
            [b']', after @ ..] => return Some(after),
            _ => return None,
        }
    }
}

/// `{"side":"white","dice":[6,5],"steps":[[24,18],[18,13]]}`, with any keys.
#[inline(always)]
fn routine_entry<'a>(
    input: Input<'a>,
    source: BlockText<'a>,
    cells: &mut Vec<Cell<'a>>,
    cache: &mut FieldCache,
) -> Option<Input<'a>> {
    let mut input = past(b'{', input)?;
    loop {
        let (rest, name) = plain_string(input)?;
        let value = past(b':', rest)?;
        let rest = routine_value(value)?;
        push_cell(cells, cache.field(source.text(name)), taken(value, rest));
        match rest {
            [b',', next @ ..] => input = white_space(next),
            [b'}', after @ ..] => return Some(after),
            _ => return None,
        }
    }
}

/// `{"side":"white","dice":[6,5],"steps":[[24,18],[18,13]]}`. With `None` nothing has been read.
#[inline]
pub(super) fn push_common_turn(entry: &Row, start: Input, items: &mut Items) -> Option<()> {
    let [side, roll, steps] = entry else {
        return None;
    };
    let [Field::Side, Field::Dice(None), Field::Move] = [side.field, roll.field, steps.field]
    else {
        return None;
    };
    let side = match side.written {
        b"\"white\"" => Side::White,
        b"\"black\"" => Side::Black,
        _ => return None,
    };
    let ([], [first, second]) = common_pair(roll.written)? else {
        return None;
    };
    let dice = Dice::new(first, second)?;
    // A side that moves again may be going on with its turn.
    if items
        .hints()
        .last_turn()
        .is_some_and(|(last_side, ..)| last_side != Some(side.opponent()))
    {
        return None;
    }
    let source = items.source;
    items.buffer.clear();
    read_pairs(steps.written, source, &mut items.buffer.segments)?;
    let written = source.span(steps.written);
    let span = source.span(roll.written).joined(written);
    let turn = TurnItem {
        number: None,
        side: Some(side),
        dice,
        span,
        move_start: written.start,
        state: MoveState::Played,
    };
    items.push_turn(start, turn);
    Some(())
}

#[inline]
fn read_pairs(list: Input, source: BlockText, segments: &mut Vec<Segment>) -> Option<()> {
    let mut input = list.strip_prefix(b"[")?;
    loop {
        let (rest, [from, to]) = common_pair(input)?;
        segments.push(Segment::new(from, to, source.span(taken(input, rest))));
        match rest {
            [b',', b' ', next @ ..] | [b',', next @ ..] => input = next,
            b"]" => return Some(()),
            _ => return None,
        }
    }
}
