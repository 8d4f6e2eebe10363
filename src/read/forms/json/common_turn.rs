//! A turn in JSON as programs write it, read without the questions that other rows need.

use crate::read::forms::items::Items;
use crate::read::forms::row::{Field, Row};
use crate::read::grammar::json::common_pair;
use crate::read::grammar::tokens::taken;
use crate::read::grammar::{BlockText, Input};
use crate::read::item::{MoveState, TurnItem};
use crate::record::Segment;
use crate::rules::{Dice, Side};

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
