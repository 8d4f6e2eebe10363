//! What an object is: a game, a row of a log, a result, or a wrapper around such things.

use super::object::{entries, members};
use crate::read::forms::row::{
    Cell, Field, FieldCache, Row, find, is_dice, is_play, settle_meanings,
};
use crate::read::grammar::diagnose::find_turn;
use crate::read::grammar::json::key;
use crate::read::grammar::tokens::text;
use crate::read::grammar::words::{Word, whole_word};
use crate::read::grammar::{BlockText, Input};
use crate::record::Key;
use crate::rules::Side;

/// How deep objects within objects are looked into.
const MAX_DEPTH: usize = 3;

pub(super) enum Shape<'a> {
    /// With the field that lists its turns.
    Game(Cell<'a>),
    Row,
    /// Players and a result, and no moves.
    Result,
    /// It has games or rows somewhere inside.
    Wrapper,
    Other,
}

/// Puts the members of objects within a row in their place: `{"data": {"dice": …}}` has dice, and
/// `{"white": {"name": …}}` has White's name. Then settles what each field means.
pub(super) fn flatten<'a>(row: &mut Vec<Cell<'a>>, source: BlockText<'a>, cache: &mut FieldCache) {
    // In nardy's own output `result` is the replay's, and `stated_result` the record's.
    if find(row, Field::Schema).is_some() {
        row.retain(|cell| cell.field != Field::Result);
    }
    for _ in 0..MAX_DEPTH {
        for cell in row.iter_mut() {
            *cell = unwrapped(cell, source, cache).unwrap_or(*cell);
        }
        if !row.iter().any(is_nested) {
            break;
        }
        for cell in std::mem::take(row) {
            if is_nested(&cell) && keyed_entries(&cell, cache).is_none() {
                row.extend(inner_cells(&cell, source, cache));
            } else {
                row.push(cell);
            }
        }
    }
    settle_meanings(row);
}

/// The value in a wrapper that only says of what type it is, as `{"$oid": "65f1"}` does.
fn unwrapped<'a>(
    cell: &Cell<'a>,
    source: BlockText<'a>,
    cache: &mut FieldCache,
) -> Option<Cell<'a>> {
    let inside = cell.written.strip_prefix(b"{")?.trim_ascii_start();
    if !inside.starts_with(b"\"$") {
        return None;
    }
    match members(source.text(cell.written), cache)?[..] {
        [value] => Some(Cell {
            field: cell.field,
            ..value
        }),
        _ => None,
    }
}

/// Whether an object is only a list whose entries have keys, as some databases store one.
pub(super) fn is_keyed_list(fields: &Row) -> bool {
    let is_entry = |cell: &Cell| {
        matches!(cell.field, Field::Unknown | Field::Game) && cell.written.starts_with(b"{")
    };
    fields.len() > 1 && fields.iter().all(is_entry)
}

pub(super) fn keyed_entries<'a>(cell: &Cell<'a>, cache: &mut FieldCache) -> Option<Vec<Cell<'a>>> {
    members(text(cell.written), cache).filter(|fields| is_keyed_list(fields))
}

/// Whether dice stand anywhere in a JSON text.
pub(super) fn has_dice_inside(written: Input, cache: &mut FieldCache) -> bool {
    keys(written).any(|found| matches!(cache.field(found.name), Field::Dice(_)))
}

fn is_nested(cell: &Cell) -> bool {
    match cell.field {
        Field::Dice(_) | Field::Tags | Field::StatedResult | Field::Ignored | Field::Opening => {
            false
        }
        Field::Players => matches!(cell.written, [b'{' | b'[', ..]),
        _ => cell.written.starts_with(b"{"),
    }
}

fn inner_cells<'a>(
    outer: &Cell<'a>,
    source: BlockText<'a>,
    cache: &mut FieldCache,
) -> Vec<Cell<'a>> {
    let written = source.text(outer.written);
    let Some(mut inner) = members(written, cache) else {
        return listed_players(written, source, cache);
    };
    // `"p1": {"name": "north", "color": "black"}` is Black.
    let outer_field = match (outer.field, inner.iter().find_map(colour)) {
        (Field::Tag(Key::White | Key::Black), Some(side)) => {
            inner.retain(|cell| colour(cell).is_none());
            Field::Tag(Key::player(side))
        }
        (field, _) => field,
    };
    for cell in &mut inner {
        let is_id = matches!(cell.field, Field::Tag(Key::Id));
        let is_name = matches!(cell.field, Field::Name | Field::Side);
        cell.field = match (outer_field, cell.field) {
            (Field::Turns(side), Field::Dice(_)) => Field::Dice(Some(side)),
            (Field::Turns(side), Field::Move) => Field::MoveOf(side),
            (Field::Turns(side), _) if is_id => Field::PlayerId(side),
            (Field::Turns(side), _) if is_name => Field::Tag(Key::player(side)),
            (Field::Tag(Key::White), _) if is_id => Field::PlayerId(Side::White),
            (Field::Tag(Key::Black), _) if is_id => Field::PlayerId(Side::Black),
            (
                outer @ (Field::Side
                | Field::Winner
                | Field::Loser
                | Field::Tag(Key::White | Key::Black)),
                _,
            ) if is_id || is_name => outer,
            (
                Field::Side
                | Field::Winner
                | Field::Loser
                | Field::Turns(_)
                | Field::Tag(Key::White | Key::Black),
                Field::Unknown,
            ) => Field::Ignored,
            (Field::Game, _) if is_id => Field::GameId,
            (Field::Container, _) if is_id => Field::Container,
            (Field::MatchResult | Field::Score, Field::Turns(side)) => Field::Points(Some(side)),
            (Field::Result, Field::Action) => Field::Kind,
            // As in `"clock": {"white": 60}`.
            (Field::Unknown, Field::Turns(_))
                if cell.is_json_number() || cell.written.starts_with(b"[") =>
            {
                Field::Unknown
            }
            (_, field) => field,
        };
    }
    inner
}

fn colour(cell: &Cell) -> Option<Side> {
    match whole_word(cell.value()) {
        Word::Side(side) | Word::Initial(side) if cell.field == Field::Side => Some(side),
        _ => None,
    }
}

/// `["north", "south"]`, or an object for each player, with its colour or else in order.
fn listed_players<'a>(
    list: &'a str,
    source: BlockText<'a>,
    cache: &mut FieldCache,
) -> Vec<Cell<'a>> {
    let mut cells = Vec::new();
    for (entry, in_order) in entries(list)
        .unwrap_or_default()
        .into_iter()
        .zip(Side::BOTH)
    {
        let Some(player) = members(source.text(entry.written), cache) else {
            cells.push(Cell {
                field: Field::Tag(Key::player(in_order)),
                ..entry
            });
            continue;
        };
        let side = player.iter().find_map(colour).unwrap_or(in_order);
        for cell in player.iter().filter(|cell| colour(cell).is_none()) {
            let field = match cell.field {
                Field::Tag(Key::Id) => Field::PlayerId(side),
                Field::Side if cell.is_json_number() => Field::PlayerId(side),
                Field::Name | Field::Side => Field::Tag(Key::player(side)),
                _ => continue,
            };
            cells.push(Cell { field, ..*cell });
        }
    }
    cells
}

/// The shape of an object whose fields have been flattened. `written` is its text.
pub(super) fn shape<'a>(fields: &Row<'a>, written: Input, cache: &mut FieldCache) -> Shape<'a> {
    let has_dice = fields
        .iter()
        .any(|cell| matches!(cell.field, Field::Dice(_) | Field::From));
    if has_dice {
        return Shape::Row;
    }
    let is_own_output = find(fields, Field::Schema).is_some();
    let mut lists = fields
        .iter()
        .filter(|cell| !is_own_output && lists_turns(cell, cache));
    let names_players = fields
        .iter()
        .any(|cell| matches!(cell.field, Field::Tag(Key::White) | Field::PlayerId(_)));
    let has_key = fields.iter().any(|cell| cell.field.is_key());
    let has_id = has_key || names_players || find(fields, Field::Tag(Key::Id)).is_some();
    let has_side = find(fields, Field::Side).is_some();
    let has_action = find(fields, Field::Action).is_some();
    let has_result = fields.iter().any(|cell| cell.field.is_result());
    let only_list = match (lists.next(), lists.next()) {
        (Some(&list), None) => Some(list),
        (Some(_), Some(_)) => return Shape::Wrapper,
        _ => None,
    };
    match only_list {
        Some(list) if has_side && !list.written.starts_with(b"[") => Shape::Row,
        Some(list) if has_id || !wraps_games(written, cache) => Shape::Game(list),
        _ if !is_own_output && wraps_games(written, cache) => Shape::Wrapper,
        _ if is_own_output => Shape::Other,
        _ if fields
            .iter()
            .any(|cell| keyed_entries(cell, cache).is_some())
            && has_dice_inside(written, cache) =>
        {
            Shape::Wrapper
        }
        // Dice that lie too deep to be read must not be passed over.
        _ if has_dice_inside(written, cache) => Shape::Other,
        _ if (has_action || fields.iter().any(is_play)) && (has_key || has_side) => Shape::Row,
        _ if names_players && has_result => Shape::Result,
        _ if has_key || (has_action && (names_players || has_result)) => Shape::Row,
        _ => Shape::Other,
    }
}

/// Whether a field is a game's list of turns, under whatever name: objects with dice, or a transcript's text.
fn lists_turns(cell: &Cell, cache: &mut FieldCache) -> bool {
    if !matches!(cell.field, Field::Move | Field::Unknown | Field::Action) {
        return false;
    }
    if let Some(entries) = keyed_entries(cell, cache) {
        let first = members(text(entries[0].written), cache).unwrap_or_default();
        return first.iter().any(is_dice);
    }
    let [b'[', inside @ ..] = cell.written else {
        return find_turn(cell.value()).is_some();
    };
    if inside.trim_ascii_start().starts_with(b"{") {
        // An entry's own dice, or those of its payload, come before any list of turns that it might have.
        let first_dice =
            keys(cell.written).find(|found| matches!(cache.field(found.name), Field::Dice(_)));
        return first_dice.is_some_and(|found| found.lists == 1);
    }
    inside.trim_ascii_start().starts_with(b"\"") && find_turn(inside).is_some()
}

/// Whether an object, of which this may be only the start, has a list of games or of rows that each name their game.
pub(super) fn wraps_games(object: Input, cache: &mut FieldCache) -> bool {
    /// The first game of a wrapper shows itself within so many keys.
    const KEYS_TRIED: usize = 200;
    let mut has_keyed_entry = false;
    for found in keys(object).take(KEYS_TRIED) {
        match cache.field(found.name) {
            Field::GameId | Field::Game if found.lists > 0 => has_keyed_entry = true,
            Field::Dice(_) => return found.lists > 1 || (found.lists == 1 && has_keyed_entry),
            Field::Move
                if found.lists > 0
                    && (found.value.starts_with(b"[]")
                        || find_turn(found.value_start()).is_some()) =>
            {
                return true;
            }
            Field::Winner if found.lists > 0 => has_keyed_entry = true,
            _ => {}
        }
    }
    has_keyed_entry
}

/// A key anywhere in a JSON text.
struct FoundKey<'a> {
    name: &'a str,
    /// The text from its value on.
    value: Input<'a>,
    /// How many lists it is inside.
    lists: u32,
}

impl FoundKey<'_> {
    /// Enough of the value to hold a first turn.
    fn value_start(&self) -> Input<'_> {
        &self.value[..self.value.len().min(40)]
    }
}

fn keys(mut input: Input<'_>) -> impl Iterator<Item = FoundKey<'_>> {
    let mut lists = 0u32;
    std::iter::from_fn(move || {
        loop {
            match input.first()? {
                b'[' => lists += 1,
                b']' => lists = lists.saturating_sub(1),
                b'"' => {
                    if let Ok((value, name)) = key(input) {
                        input = value;
                        return Some(FoundKey {
                            name: text(name),
                            value,
                            lists,
                        });
                    }
                    input = after_string(input);
                    continue;
                }
                _ => {}
            }
            input = &input[1..];
        }
    })
}

/// The input after the string that it begins with, or from the end of the line if that is not closed.
pub(super) fn after_string(input: Input) -> Input {
    let mut rest = &input[1..];
    loop {
        rest = match rest {
            [] | [b'\n', ..] => return rest,
            [b'"', after @ ..] => return after,
            [b'\\', b'"' | b'\\', after @ ..] | [_, after @ ..] => after,
        };
    }
}
