//! The fields of a row that say which game it is of, and give that game its tags.

use std::borrow::Cow;

use super::cell::{Cell, Quoting, Row, find};
use super::dice::is_dice;
use super::fields::Field;
use super::meaning::swaps_colours;
use crate::read::forms::items::Items;
use crate::read::grammar::words::{Word, whole_word};
use crate::read::grammar::{BlockText, Input, cells};
use crate::read::item::{
    Heading, Item, RowHeading, RowKind, TagItem, TagName, TagStyle, TurnNumber,
};
use crate::record::{Assumed, Form, Key};
use crate::rules::{BySide, Position, Side};

/// A number below this in a `Game` column only counts the games of the file, and is not taken for the game's id.
const MIN_ID_NUMBER: u32 = 1000;

/// Says which game the row belongs to, and gives that game the tags that have fields.
pub(in crate::read::forms) fn push_game_fields(
    row: &Row,
    number: Option<TurnNumber>,
    kind: RowKind,
    start: Input,
    items: &mut Items,
) {
    let source = items.source;
    let by_side = |field: fn(Side) -> Field| {
        Side::BOTH.map(|side| find(row, field(side)).map(|cell| cell.text(source)))
    };
    let names = by_side(|side| Field::Tag(Key::player(side)));
    let ids = by_side(Field::PlayerId);
    let key = key(row, source);
    let heading = RowHeading {
        key: key.as_deref(),
        names: BySide(names.each_ref().map(Option::as_deref)),
        ids: BySide(ids.each_ref().map(Option::as_deref)),
        number,
        kind,
        form: match row.first() {
            Some(cell) if cell.quoting == Quoting::Csv => Form::Table,
            _ => Form::Json,
        },
    };
    let is_of_game = |cell: &Cell| {
        matches!(
            cell.field,
            Field::Tag(_) | Field::PlayerId(_) | Field::Setting(_) | Field::Starter
        )
    };
    if key.is_none()
        && kind != RowKind::Turn
        && kind != RowKind::Start
        && !row.iter().any(is_of_game)
    {
        return;
    }
    items.push(start, Item::Heading(Heading::Row(heading)));
    // Every row of a log may repeat the game's tags, so they are skipped once it has a turn and both names.
    let is_known =
        items.hints().has_turns() && items.hints().players().0.iter().all(Option::is_some);
    if !is_known {
        push_tags(row, start, items);
    }
}

/// The values of all the fields that tell a game from others, joined.
fn key<'s>(row: &Row, source: BlockText<'s>) -> Option<Cow<'s, str>> {
    let mut key: Option<Cow<str>> = None;
    for cell in row.iter().filter(|cell| cell.field.is_key()) {
        // A broken formula, such as `#REF!`, says nothing of the game.
        if matches!(cell.value(), [b'#', .., b'!' | b'?'] | b"#N/A") {
            return None;
        }
        let value = source.text(cell.value());
        key = Some(match key {
            None => value.into(),
            Some(before) => format!("{before}\t{value}").into(),
        });
    }
    key
}

/// The cell with the game's id. Beside a `game_id`, an `id` is the row's own.
fn id<'r, 'a>(row: &'r Row<'a>) -> Option<&'r Cell<'a>> {
    let is_id = |cell: &&Cell| {
        let is_count = cells::integer(cell.value()).is_some_and(|number| number < MIN_ID_NUMBER);
        !is_count || (cell.quoting == Quoting::Json && find(row, Field::Schema).is_none())
    };
    let is_own_export = find(row, Field::Game).is_some() && find(row, Field::Container).is_some();
    let container = if is_own_export {
        None
    } else {
        find(row, Field::Container)
    };
    find(row, Field::GameId)
        .or(find(row, Field::Game).filter(is_id))
        .or(find(row, Field::Tag(Key::Id)))
        .or(container)
}

pub(super) fn push_tags(row: &Row, start: Input, items: &mut Items) {
    let source = items.source;
    for cell in row {
        let name = match cell.field {
            // Rows may each have the board before their turn, in any notation. Only an unusual start matters.
            Field::Tag(Key::Position) => match source.text(cell.value()).parse() {
                Ok(Position::START) => continue,
                Err(_) if row.iter().any(is_dice) => continue,
                _ => TagName::Known(Key::Position),
            },
            Field::Tag(Key::Id) => continue,
            Field::Tag(key) => TagName::Known(key),
            Field::Setting(name) => TagName::Other(name),
            // Other fields may still call the players 1 and 2, which the known forms take for White and Black.
            Field::ColourOf(_)
                if swaps_colours(cell)
                    || !matches!(whole_word(cell.value()), Word::Side(_) | Word::Initial(_)) =>
            {
                let span = source.span(cell.written);
                items.push(
                    start,
                    Item::Assumption(Assumed::Names, span, &cell.text(source)),
                );
                continue;
            }
            _ => continue,
        };
        push_field_tag(name, cell, start, items);
    }
    for side in Side::BOTH {
        if let Some(id) = find(row, Field::PlayerId(side)) {
            push_field_tag(TagName::Known(Key::player(side)), id, start, items);
        }
    }
    if let Some(id) = id(row) {
        push_field_tag(TagName::Known(Key::Id), id, start, items);
    }
    if let Some(cell) = find(row, Field::Starter) {
        let written = cell.text(source);
        let value = items
            .hints()
            .side_with_id(written.as_bytes())
            .map_or(&*written, |side| side.title());
        push_tag(TagName::Other("First"), value, cell, start, items);
    }
}

pub(in crate::read::forms) fn push_field_tag(
    name: TagName,
    cell: &Cell,
    start: Input,
    items: &mut Items,
) {
    push_tag(name, &cell.text(items.source), cell, start, items);
    if !items.hints().has_turns() {
        items.refuse_misplaced_turn(start, cell.value());
    }
}

fn push_tag(name: TagName, value: &str, cell: &Cell, start: Input, items: &mut Items) {
    let is_number = cell.is_json_number();
    let span = items.source.span(cell.written);
    let tag = TagItem::new(name, value, span, TagStyle::Field { is_number });
    items.push(start, Item::Tag(tag));
}
