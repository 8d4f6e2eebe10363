//! One game that is a JSON object.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::object::{Object, entries, members};
use super::routine::push_common_turn;
use super::shape::{flatten, keyed_entries};
use crate::read::forms::items::Items;
use crate::read::forms::row::{
    self, Cell, Field, FieldCache, Row, RowOrigin, Trust, faces, find, push_field_tag,
};
use crate::read::forms::transcript::{self, push_result_value};
use crate::read::grammar::context::ItemContext;
use crate::read::grammar::tag::tag_word;
use crate::read::grammar::words::Word;
use crate::read::grammar::{Input, Mistake};
use crate::read::item::{Heading, Item, Resemblance, RowKind, TagItem, TagName, TagStyle};
use crate::record::{Action, Claim, Key, SyntaxError, Tags};
use crate::rules::{Dice, Side};

/// An object's keys have no order, so its tags take the one that a transcript would have.
const TAG_ORDER: [Key; 9] = [
    Key::Event,
    Key::Date,
    Key::White,
    Key::Black,
    Key::Rules,
    Key::Stake,
    Key::Position,
    Key::Numbering,
    Key::Id,
];

/// Where a game's turns are.
#[derive(Clone, Copy)]
pub(super) enum TurnsPlace<'a> {
    /// They were read with the object.
    Read,
    /// In this field, as a list or as text.
    In(Cell<'a>),
}

/// The object's fields have been flattened. `outer_tags` are those of its wrapper, which count where it has none.
pub(super) fn push_game<'a>(
    game: &mut Object<'a>,
    turns: TurnsPlace<'a>,
    outer_tags: &Tags,
    start: Input<'a>,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) {
    game.fields.sort_by_key(|cell| match cell.field {
        Field::Tag(tag) => TAG_ORDER.iter().position(|&key| key == tag),
        _ => None,
    });
    let is_own_export = find(&game.fields, Field::Schema).is_some();
    if is_own_export {
        game.fields
            .retain(|cell| !matches!(cell.field, Field::Game | Field::Container));
    }
    row::push_game_fields(&game.fields, None, RowKind::Start, start, items);
    if !is_own_export && find(&game.fields, Field::Tag(Key::Match)).is_some() {
        push_match_score(&mut game.fields, start, items);
    }
    let fields = &game.fields;
    if find(fields, Field::NewMatch).is_some_and(|cell| cell.written == b"true") {
        items.push(start, Item::Heading(Heading::Game(1)));
    }
    let stated = find(fields, Field::StatedResult);
    if let Some(tags) = find(fields, Field::Tags) {
        push_tags(tags, stated.is_none(), start, items);
    }
    push_outer_tags(outer_tags, start, items);
    if let Some(opening) = find(fields, Field::Opening)
        && let Err(mistake) = push_opening(opening, start, items)
    {
        items.push_unread(start, Resemblance::Event, mistake);
    }
    row::push_mentions(fields, RowOrigin::JsonList, start, items);
    match turns {
        TurnsPlace::Read => push_moves(game, start, cache, items),
        TurnsPlace::In(cell) => push_listed_turns(&cell, start, cache, items),
    }
    if let Some(stated) = stated {
        if let Err(mistake) = push_stated_result(stated, start, cache, items) {
            items.push_unread(start, Resemblance::Event, mistake);
        }
    } else if is_own_export {
        // `"match_result": {"white": 5, "black": 3}` has become a field for each side.
        if let Some((action, written)) = row::result_by_points(fields) {
            items.push_event(start, None, action, written);
        }
    } else {
        row::push_result_fields(fields, Trust::Logged, start, items);
    }
}

/// In a game of a match, `"score": {"white": 2, "black": 1}` is the match's score and not the game's result.
fn push_match_score(fields: &mut Vec<Cell>, start: Input, items: &mut Items) {
    let points = Side::BOTH.map(|side| find(fields, Field::Points(Some(side))));
    let [Some(white), Some(black)] = points else {
        return;
    };
    let score = format!("{}-{}", white.text(items.source), black.text(items.source));
    push_known_tag(Key::Score, &score, white.written, start, items);
    fields.retain(|cell| !matches!(cell.field, Field::Points(Some(_))));
}

fn push_outer_tags(tags: &Tags, start: Input, items: &mut Items) {
    for tag in tags.iter() {
        if let Some(key) = tag.key {
            push_known_tag(key, tag.value, &start[..1], start, items);
        }
    }
}

/// A tag whose value is not that of one field. `part` is the text to underline.
fn push_known_tag(key: Key, value: &str, part: Input, start: Input, items: &mut Items) {
    let style = TagStyle::Field { is_number: false };
    let tag = TagItem::new(TagName::Known(key), value, items.source.span(part), style);
    items.push(start, Item::Tag(tag));
}

fn push_moves<'a>(
    game: &Object<'a>,
    start: Input<'a>,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) {
    let mut copy = Vec::new();
    for entry in game.moves() {
        if push_common_turn(entry, start, items).is_none() {
            entry.clone_into(&mut copy);
            push_entry(&mut copy, start, cache, items);
        }
    }
}

fn push_entry<'a>(
    entry: &mut Vec<Cell<'a>>,
    start: Input<'a>,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) {
    flatten(entry, items.source, cache);
    row::push_entry(entry, start, items);
}

fn push_listed_turns<'a>(
    cell: &Cell<'a>,
    start: Input<'a>,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) {
    let source = items.source;
    let listed = entries(source.text(cell.written)).or_else(|| keyed_entries(cell, cache));
    for entry in listed.unwrap_or_else(|| vec![*cell]) {
        if let Some(mut fields) = members(source.text(entry.written), cache) {
            push_entry(&mut fields, start, cache, items);
        } else if entry.written.starts_with(b"\"") {
            transcript::cell(entry.value(), ItemContext::in_cell(start, None), items);
        } else {
            items.push_unread_event(start, SyntaxError::JsonMove, entry.written);
        }
    }
}

fn push_tags(tags: &Cell, takes_result: bool, start: Input, items: &mut Items) {
    // A list of labels under `tags` says nothing of the game.
    if tags.written.starts_with(b"[") {
        return;
    }
    let Ok(all) = serde_json::from_str::<BTreeMap<String, Option<&RawValue>>>(
        items.source.text(tags.written),
    ) else {
        items.push_unread_event(start, SyntaxError::BadTag, tags.written);
        return;
    };
    for (name, value) in &all {
        let Some(cell) = value.map(|value| Cell::json(Field::Unknown, value.get().as_bytes()))
        else {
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

/// One throw, or a list of them.
fn push_opening<'a>(
    opening: &Cell<'a>,
    start: Input,
    items: &mut Items<'a>,
) -> Result<(), Mistake<'a>> {
    let mut throws = vec![*opening];
    if faces(opening).is_none() {
        throws = entries(items.source.text(opening.written))
            .ok_or(Mistake::new(SyntaxError::BadOpening, opening.written))?;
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
    let fields = members(items.source.text(stated.written), cache)
        .ok_or(Mistake::new(SyntaxError::BadResult, stated.written))?;
    let claim = row::claim(&fields, winner(&fields, items)?)?;
    if claim != Claim::default() {
        items.push_event(start, None, Action::Result(claim), stated.written);
    }
    Ok(())
}

fn winner<'a>(fields: &Row<'a>, items: &Items) -> Result<Option<Side>, Mistake<'a>> {
    let Some(cell) = find(fields, Field::Winner) else {
        return Ok(None);
    };
    match row::side_of(cell, items) {
        None => Err(Mistake::new(SyntaxError::UnknownSide, cell.written)),
        side => Ok(side),
    }
}
