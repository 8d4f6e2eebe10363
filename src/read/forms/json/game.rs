//! One game that is a JSON object.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::object::{GameObject, flat_row};
use crate::read::forms::items::Items;
use crate::read::forms::row::{self, Cell, Field, FieldCache, Quoting, Row, push_field_tag};
use crate::read::forms::transcript::push_result_value;
use crate::read::grammar::tag::tag_word;
use crate::read::grammar::tokens::trim;
use crate::read::grammar::words::Word;
use crate::read::grammar::{Input, Mistake, cells, json};
use crate::read::item::{Resemblance, TagName};
use crate::record::{Action, Claim, Key, SyntaxError};
use crate::rules::{Dice, Side};

/// An object's keys have no order, so its tags take the one that a transcript would have.
const TAG_FIELDS: [(Field, Key); 9] = [
    (Field::Tag(Key::Event), Key::Event),
    (Field::Tag(Key::Date), Key::Date),
    (Field::Turns(Side::White), Key::White),
    (Field::Turns(Side::Black), Key::Black),
    (Field::Tag(Key::Rules), Key::Rules),
    (Field::Tag(Key::Stake), Key::Stake),
    (Field::Tag(Key::Position), Key::Position),
    (Field::Tag(Key::Numbering), Key::Numbering),
    (Field::Tag(Key::Id), Key::Id),
];

pub(super) fn push_game<'a>(
    game: &GameObject<'a>,
    start: Input<'a>,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) {
    let find = |wanted: Field| game.fields.iter().find(|cell| cell.field == wanted);
    for (field, key) in TAG_FIELDS {
        if let Some(cell) = find(field) {
            push_field_tag(TagName::Known(key), cell, start, items);
        }
    }
    let stated = find(Field::StatedResult);
    if let Some(tags) = find(Field::Tags) {
        push_tags(tags, stated.is_none(), start, items);
    }
    if let Some(opening) = find(Field::Opening)
        && let Err(mistake) = push_opening(opening, start, items)
    {
        items.push_unread(start, Resemblance::Event, mistake);
    }
    push_moves(game, start, items);
    if let Some(stated) = stated
        && let Err(mistake) = push_stated_result(stated, start, cache, items)
    {
        items.push_unread(start, Resemblance::Event, mistake);
    }
}

fn push_moves<'a>(game: &GameObject<'a>, start: Input<'a>, items: &mut Items<'a>) {
    // A server may leave out the empty steps of a pass. If no move has any, they go by another name.
    let is_steps = |cell: &Cell| cell.field == Field::Move && row::is_play(cell);
    let has_steps = game.moves().any(|entry| entry.iter().any(is_steps));
    for entry in game.moves() {
        if !has_steps
            && let Some(dice) = entry
                .iter()
                .find(|cell| matches!(cell.field, Field::Dice(_)))
        {
            items.push_unread(
                start,
                Resemblance::Event,
                Mistake::new(SyntaxError::JsonMove, dice.written),
            );
        } else {
            row::push_play(entry, None, start, items);
        }
    }
}

fn json_cell(value: &RawValue) -> Cell<'_> {
    Cell {
        field: Field::Unknown,
        written: value.get().as_bytes(),
        quoting: Quoting::Json,
    }
}

fn push_tags(tags: &Cell, takes_result: bool, start: Input, items: &mut Items) {
    let Ok(all) = serde_json::from_str::<BTreeMap<String, Option<&RawValue>>>(
        items.source.text(tags.written),
    ) else {
        items.push_unread(
            start,
            Resemblance::Event,
            Mistake::new(SyntaxError::BadTag, tags.written),
        );
        return;
    };
    for (name, value) in &all {
        let Some(cell) = value.map(json_cell) else {
            continue;
        };
        match tag_word(name.as_bytes()) {
            Word::Tag(key) => push_field_tag(TagName::Known(key), &cell, start, items),
            Word::Result if takes_result => {
                push_result_value(cell.value(), cell.written, start, items)
            }
            Word::Result | Word::Opening => {}
            _ => push_field_tag(TagName::Other(name), &cell, start, items),
        }
    }
}

fn faces(cell: &Cell) -> Option<[u8; 2]> {
    match json::pair(cell.written) {
        Ok((_, faces)) => Some(faces),
        Err(_) => cells::dice(cell.value()).map(|roll| roll.faces),
    }
}

/// One throw, or a list of them.
fn push_opening<'a>(
    opening: &Cell<'a>,
    start: Input,
    items: &mut Items<'a>,
) -> Result<(), Mistake<'a>> {
    let mut throws = vec![*opening];
    if faces(opening).is_none() {
        let list: Vec<&RawValue> = serde_json::from_str(items.source.text(opening.written))
            .map_err(|_| Mistake::new(SyntaxError::BadOpening, opening.written))?;
        throws = list.into_iter().map(json_cell).collect();
    }
    for throw in throws {
        let [white, black] =
            faces(&throw).ok_or(Mistake::new(SyntaxError::JsonMove, throw.written))?;
        let dice =
            Dice::new(white, black).ok_or(Mistake::new(SyntaxError::BadDie, throw.written))?;
        items.push_event(start, None, Action::Opening(dice), throw.written);
    }
    Ok(())
}

/// `"White wins"`, or an object with `winner`, `kind` and `points`.
fn push_stated_result<'a>(
    stated: &Cell<'a>,
    start: Input,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) -> Result<(), Mistake<'a>> {
    if stated.written.starts_with(b"\"") {
        push_result_value(stated.value(), stated.written, start, items);
        return Ok(());
    }
    let fields = flat_row(items.source.text(stated.written), cache)
        .map_err(|_| Mistake::new(SyntaxError::BadResult, stated.written))?;
    let claim = row::claim(&fields, winner(&fields, items)?)?;
    if claim != Claim::default() {
        items.push_event(start, None, Action::Result(claim), stated.written);
    }
    Ok(())
}

fn winner<'a>(fields: &Row<'a>, items: &Items) -> Result<Option<Side>, Mistake<'a>> {
    let Some(cell) = fields.iter().find(|cell| cell.field == Field::Result) else {
        return Ok(None);
    };
    match items
        .names()
        .whole_side(trim(cell.text(items.source).as_bytes()))
    {
        None => Err(Mistake::new(SyntaxError::UnknownSide, cell.written)),
        side => Ok(side),
    }
}
