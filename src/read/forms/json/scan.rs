//! Finds the objects in JSON Lines, in arrays and in wrappers, and hands each to what reads its shape.

use serde::de::Error as _;

use super::extent::{OpenBrackets, after_prefix, skip_spaces_and};
use super::game::{TurnsPlace, push_game};
use super::object::{Object, complaint, members};
use super::routine;
use super::shape::{
    Shape, after_string, flatten, has_dice_inside, is_keyed_list, shape, wraps_games,
};
use crate::read::More;
use crate::read::forms::items::{Items, Next};
use crate::read::forms::row::{
    self, Cell, Field, FieldCache, RowOrigin, find, is_dice, is_roll, push_field_tag,
};
use crate::read::grammar::diagnose::{find_turn, is_piece_of_json};
use crate::read::grammar::json::key;
use crate::read::grammar::tokens::{line_end, spaces, split_line, taken, text, token, trim};
use crate::read::grammar::{Input, Mistake};
use crate::read::item::{Heading, Item, Resemblance, TagName};
use crate::record::{Key, MAX_GAME_BYTES, SyntaxError, Tags};

/// How much of the JSON library's complaint is kept.
const MAX_COMPLAINT_CHARS: usize = 200;

/// What the JSON above means for the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::read) struct JsonState {
    /// How many *wrappers* are open: objects such as `{"games": [...]}`, which hold games or rows and are none
    /// themselves. Their keys and plain values are passed over.
    wrappers: u32,
    /// What the wrappers say of all their games.
    outer_tags: Tags,
    /// It is a server's log, so lines and objects about other things are expected among those of games.
    is_log: bool,
    /// What a row's `id` is, once that has been found out.
    id: Option<Field>,
}

pub(in crate::read::forms) enum JsonLineEnd<'a> {
    Next(Next<'a>),
    /// An object that is too long to hold runs on past the text at hand.
    TooLong(OpenBrackets),
}

/// What came of reading one object.
enum AfterObject<'a> {
    /// With the input after it, or just inside it if it is a wrapper.
    Read(Input<'a>),
    End(JsonLineEnd<'a>),
}

/// An object in the text.
#[derive(Clone, Copy)]
struct FoundObject<'a> {
    /// If the object opens a new game, that game's text begins here.
    start: Input<'a>,
    /// What a log has before it on its line.
    prefix: Input<'a>,
    /// The input from its brace on.
    input: Input<'a>,
}

/// Reads the objects of one line, and the rest of any that runs on.
pub(in crate::read::forms) fn line<'a>(
    line: Input<'a>,
    state: &mut JsonState,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) -> JsonLineEnd<'a> {
    let mut input = line;
    let mut prefix: Input = &[];
    if state.wrappers == 0
        && !matches!(skip_spaces_and(line, b"[],"), [b'{', ..])
        && let Some(object) = after_prefix(line)
    {
        state.is_log = true;
        prefix = taken(line, object);
        input = object;
    }
    loop {
        input = skip_spaces_and(input, b"[],");
        let is_first =
            input.len() == spaces(line).len() || input.len() + prefix.len() == line.len();
        let start = if is_first { line } else { input };
        match input {
            [] | [b'\n' | b'#', ..] | [b'/', b'/', ..] => {
                return JsonLineEnd::Next(Next::Line(split_line(input).1));
            }
            [b'{', ..] => match object(
                FoundObject {
                    start,
                    prefix,
                    input,
                },
                state,
                cache,
                items,
            ) {
                AfterObject::Read(rest) => input = rest,
                AfterObject::End(end) => return end,
            },
            [b'}', rest @ ..] if state.wrappers > 0 => {
                state.wrappers -= 1;
                state.outer_tags.clear();
                input = rest;
            }
            [b'"', ..] if state.wrappers > 0 => input = after_string(input),
            [_, rest @ ..] if state.wrappers > 0 => input = rest,
            _ => {
                push_other_text(start, trim(split_line(input).0), state, items);
                input = line_end(input);
            }
        }
    }
}

fn push_other_text(start: Input, text: Input, state: &JsonState, items: &mut Items) {
    if state.is_log && find_turn(text).is_none() && !is_piece_of_json(text) {
        items.push(start, Item::Remark);
        return;
    }
    items.push(start, Item::Heading(Heading::Whole));
    items.push_unread_event(start, SyntaxError::Json, text);
    items.push(&text[text.len()..], Item::End);
}

fn object<'a>(
    found: FoundObject<'a>,
    state: &mut JsonState,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) -> AfterObject<'a> {
    let all = items.source.text(found.input);
    let limit = all.floor_char_boundary(MAX_GAME_BYTES);
    let text = &all[..limit];
    // In a row of a log, `moves` are the steps of one turn.
    let is_as_it_seems =
        |(object, _): &(Object, usize)| !(object.has_moves && is_row_with_steps(object));
    let read = match routine::read(text, cache).filter(is_as_it_seems) {
        Some(read) => Ok(read),
        None => Object::read(text, cache),
    };
    match read {
        Ok((object, length)) => whole_object(object, length, found, state, cache, items),
        Err(error)
            if error.is_eof() && limit == all.len() && may_go_on(found.input, items.more) =>
        {
            AfterObject::End(JsonLineEnd::Next(Next::NeedMore(found.start)))
        }
        Err(_) => long_or_broken_object(found, state, cache, items),
    }
}

fn is_row_with_steps(object: &Object) -> bool {
    let names_side = find(&object.fields, Field::Side).is_some()
        || find(&object.fields, Field::Action).is_some();
    let lists_only_steps = object.moves().next().is_some()
        && object.moves().all(|row| row.iter().all(is_part_of_step));
    object.fields.iter().any(is_dice) || (names_side && lists_only_steps)
}

fn is_part_of_step(cell: &Cell) -> bool {
    !is_roll(cell) && !matches!(cell.field, Field::Move | Field::Action | Field::Side)
}

/// Whether the rest of an unclosed object may still come. It cannot at the end of the file. Nor is it awaited if a pipe
/// has long been silent after the object's first line, unless that line ends in `{`, `[` or `,` as the lines of
/// pretty-printed JSON do.
fn may_go_on(input: Input, more: More) -> bool {
    let (line, later) = split_line(input);
    let is_cut_line = more == More::Idle
        && later.is_empty()
        && !matches!(trim(line).last(), Some(b'{' | b'[' | b','));
    more != More::None && !is_cut_line
}

fn whole_object<'a>(
    mut object: Object<'a>,
    length: usize,
    found: FoundObject<'a>,
    state: &mut JsonState,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) -> AfterObject<'a> {
    let (written, rest) = found.input.split_at(length);
    let start = found.start;
    if is_keyed_list(&object.fields) && has_dice_inside(written, cache) {
        state.wrappers += 1;
        return AfterObject::Read(&found.input[1..]);
    }
    object.fields.extend(key_in_prefix(found.prefix, cache));
    flatten(&mut object.fields, items.source, cache);
    let is_named = |cell: &Cell| {
        matches!(
            cell.field,
            Field::Game | Field::GameId | Field::Tag(Key::Id | Key::White)
        )
    };
    let turns = if object.has_moves
        && (object.fields.iter().any(is_named) || !wraps_games(written, cache))
    {
        TurnsPlace::Read
    } else {
        match if object.has_moves {
            Shape::Wrapper
        } else {
            shape(&object.fields, written, cache)
        } {
            Shape::Game(list) => TurnsPlace::In(list),
            Shape::Row => return log_row(&mut object.fields, found, rest, state, items),
            Shape::Result => {
                row::push_listed_game(&object.fields, start, rest, items);
                return AfterObject::Read(rest);
            }
            Shape::Wrapper => {
                state.wrappers += 1;
                note_outer_tags(&object.fields, state, items);
                return AfterObject::Read(&found.input[1..]);
            }
            Shape::Other => {
                push_other_object(start, written, state, cache, items);
                return AfterObject::Read(rest);
            }
        }
    };
    items.push(start, Item::Heading(Heading::Whole));
    push_game(&mut object, turns, &state.outer_tags, start, cache, items);
    items.push(rest, Item::End);
    AfterObject::Read(rest)
}

fn note_outer_tags(fields: &[Cell], state: &mut JsonState, items: &Items) {
    for cell in fields {
        if let Field::Tag(key @ (Key::White | Key::Black | Key::Event | Key::Rules)) = cell.field
            && cell.written.starts_with(b"\"")
        {
            state.outer_tags.add(key, &cell.text(items.source), None);
        }
    }
}

/// The `game=17` of a log's prefix.
fn key_in_prefix<'a>(prefix: Input<'a>, cache: &mut FieldCache) -> Option<Cell<'a>> {
    prefix
        .split(|byte| b" [](),".contains(byte))
        .find_map(|part| {
            let (value, name) = key(part).ok()?;
            if cache.field(text(name)).is_key() && !value.is_empty() {
                Some(Cell::json(Field::GameId, token(value)))
            } else {
                None
            }
        })
}

fn log_row<'a>(
    row: &mut [Cell<'a>],
    found: FoundObject<'a>,
    rest: Input<'a>,
    state: &mut JsonState,
    items: &mut Items<'a>,
) -> AfterObject<'a> {
    let has_key = row.iter().any(|cell| cell.field.is_key());
    if !has_key
        && let Some(id) = row
            .iter_mut()
            .find(|cell| cell.field == Field::Tag(Key::Id))
    {
        if state.id.is_none() {
            let name = format!("\"{}\"", id.name(RowOrigin::JsonLine, items.source));
            let ahead = row::lookahead(found.input);
            let values = memchr::memmem::find_iter(ahead, &name).filter_map(|at| {
                let (value, _) = key(&ahead[at..]).ok()?;
                value.split(|byte| b",}".contains(byte)).next()
            });
            state.id = row::meaning_of_id(values, found.input, items.more);
        }
        let Some(meaning) = state.id else {
            return AfterObject::End(JsonLineEnd::Next(Next::NeedMore(found.start)));
        };
        id.field = meaning;
    }
    state.is_log = true;
    row::push_row(row, RowOrigin::JsonLine, found.start, items);
    AfterObject::Read(rest)
}

/// Reports an object that is not a game, a row or a result. In a log or a wrapper such objects are expected, and one is
/// passed over unless it may hold dice or moves.
fn push_other_object<'a>(
    start: Input<'a>,
    written: Input<'a>,
    state: &JsonState,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) {
    let has_list = memchr::memmem::find(written, b"[[").is_some()
        || memchr::memmem::find(written, b"[{").is_some();
    let names_play = ["\"dice\"", "\"moves\"", "\"steps\""]
        .iter()
        .any(|name| memchr::memmem::find(written, name.as_bytes()).is_some());
    if (state.is_log || state.wrappers > 0)
        && find_turn(written).is_none()
        && !has_list
        && !names_play
        && !has_dice_inside(written, cache)
    {
        items.push(start, Item::Remark);
        return;
    }
    let text = items.source.text(written);
    let error = complaint(text).unwrap_or_else(|| serde_json::Error::missing_field("moves"));
    items.push(start, Item::Heading(Heading::Whole));
    push_broken_object(written, &error, cache, items);
    items.push(&written[written.len()..], Item::End);
}

fn long_or_broken_object<'a>(
    found: FoundObject<'a>,
    state: &mut JsonState,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) -> AfterObject<'a> {
    let FoundObject { start, input, .. } = found;
    let mut brackets = OpenBrackets::default();
    let closed = brackets.close(input);
    let is_open = closed.is_none() && may_go_on(input, items.more);
    if is_open && input.len() <= MAX_GAME_BYTES {
        return AfterObject::End(JsonLineEnd::Next(Next::NeedMore(start)));
    }
    let mut rest = closed.unwrap_or(&input[input.len()..]);
    let object = taken(input, rest);
    // A broken wrapper is stepped into and its games are read one by one, so that only the broken game is lost.
    if wraps_games(object, cache) {
        state.wrappers += 1;
        return AfterObject::Read(&input[1..]);
    }
    items.push(start, Item::Heading(Heading::Whole));
    // An object past the limit needs no error here, because the builder marks its game as too large.
    if object.len() <= MAX_GAME_BYTES
        && let Err(error) = Object::read(items.source.text(object), cache)
    {
        push_broken_object(object, &error, cache, items);
        if !matches!(spaces(rest), [b',' | b']', ..]) {
            rest = line_end(rest);
        }
    }
    items.push(rest, Item::End);
    if is_open {
        AfterObject::End(JsonLineEnd::TooLong(brackets))
    } else {
        AfterObject::Read(rest)
    }
}

/// Saves the object's id if it can, and points at the place of the error.
fn push_broken_object<'a>(
    object: Input<'a>,
    error: &serde_json::Error,
    cache: &mut FieldCache,
    items: &mut Items<'a>,
) {
    let text = items.source.text(object);
    let fields = members(text, cache).unwrap_or_default();
    if let Some(id) = find(&fields, Field::Tag(Key::Id)) {
        push_field_tag(TagName::Known(Key::Id), id, object, items);
    }
    let words = error.to_string();
    let without_place = words
        .rsplit_once(" at line ")
        .map_or(&*words, |(words, _)| words);
    let complaint: String = without_place.chars().take(MAX_COMPLAINT_CHARS).collect();
    let mistake = Mistake::new(SyntaxError::Json, culprit(text, error).as_bytes());
    items.push_explained(object, Resemblance::Event, mistake, &complaint);
}

/// The character at which the JSON library stopped. Column 0 means the end of the line.
fn culprit<'a>(object: &'a str, error: &serde_json::Error) -> &'a str {
    let mut lines = object.split('\n');
    let first_line = lines.clone().next().unwrap_or(object);
    let index = error
        .line()
        .checked_sub(1)
        .unwrap_or(lines.clone().count() - 1);
    let line = lines
        .nth(index)
        .filter(|line| !line.is_empty())
        .unwrap_or(first_line);
    let column = if error.column() == 0 {
        line.len()
    } else {
        error.column()
    };
    match line
        .char_indices()
        .take_while(|&(at, _)| at < column)
        .last()
    {
        Some((at, sign)) => &line[at..at + sign.len_utf8()],
        None => object,
    }
}
