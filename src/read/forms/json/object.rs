//! A JSON object as rows of named fields. Values are taken raw, so that findings can point at them.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::read::forms::row::{Cell, Field, FieldCache, Row};

/// An object's own fields, and a row for each entry of its list of moves.
#[derive(Default)]
pub(super) struct Object<'a> {
    pub fields: Vec<Cell<'a>>,
    pub has_moves: bool,
    /// The cells of all moves, end to end, and where each move's cells end.
    pub move_cells: Vec<Cell<'a>>,
    pub move_ends: Vec<usize>,
}

impl<'a> Object<'a> {
    /// Reads the object that begins the text, without going into any field, and says how long it is.
    pub fn read(
        text: &'a str,
        cache: &mut FieldCache,
    ) -> Result<(Object<'a>, usize), serde_json::Error> {
        let mut object = Object::default();
        let length = read_fields(text, &mut object.fields, cache)?;
        Ok((object, length))
    }

    pub fn begin_moves(&mut self) {
        /// Room for a usual game, so that the lists seldom grow.
        const MOVES_EXPECTED: usize = 128;
        self.has_moves = true;
        self.move_cells.reserve(3 * MOVES_EXPECTED);
        self.move_ends.reserve(MOVES_EXPECTED);
    }

    pub fn moves(&self) -> impl Iterator<Item = &Row<'a>> {
        let mut start = 0;
        self.move_ends
            .iter()
            .map(move |&end| &self.move_cells[std::mem::replace(&mut start, end)..end])
    }
}

/// The fields of an object, or none if the text is no object.
pub(super) fn members<'a>(text: &'a str, cache: &mut FieldCache) -> Option<Vec<Cell<'a>>> {
    Object::read(text, cache)
        .ok()
        .map(|(object, _)| object.fields)
}

/// Adds the fields of the object that begins the text, and says how long it is.
pub(super) fn read_fields<'a>(
    text: &'a str,
    cells: &mut Vec<Cell<'a>>,
    cache: &mut FieldCache,
) -> Result<usize, serde_json::Error> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    deserializer.deserialize_map(RowVisitor { cells, cache })?;
    Ok(deserializer.into_iter::<de::IgnoredAny>().byte_offset())
}

/// The entries of a list, or none if the text is no list.
pub(super) fn entries(text: &str) -> Option<Vec<Cell<'_>>> {
    let list: Vec<&RawValue> = serde_json::from_str(text).ok()?;
    Some(
        list.into_iter()
            .map(|entry| Cell::json(Field::Unknown, entry.get().as_bytes()))
            .collect(),
    )
}

/// A key, which is copied only if it has escapes.
#[derive(Deserialize)]
pub(super) struct JsonKey<'a>(#[serde(borrow)] pub Cow<'a, str>);

#[inline]
pub(super) fn push_cell<'a>(cells: &mut Vec<Cell<'a>>, field: Field, written: &'a [u8]) {
    let cell = Cell::json(field, written);
    // A blank move is a pass, and a blank `to` is off.
    if !cell.is_blank() || matches!(field, Field::Move | Field::From | Field::To) {
        cells.push(cell);
    }
}

/// Why an object is no game, in the library's words.
pub(super) fn complaint(text: &str) -> Option<serde_json::Error> {
    #[derive(Deserialize)]
    #[serde(expecting = "a move, as an object with `side`, `dice` and `steps`")]
    struct Move {}

    #[derive(Deserialize)]
    #[serde(expecting = "a game, as an object with `moves`")]
    struct Game {
        #[serde(rename = "moves", alias = "Moves")]
        _moves: Vec<Move>,
    }

    Game::deserialize(&mut serde_json::Deserializer::from_str(text)).err()
}

struct RowVisitor<'v, 'a> {
    cells: &'v mut Vec<Cell<'a>>,
    cache: &'v mut FieldCache,
}

impl<'a> Visitor<'a> for RowVisitor<'_, 'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(JsonKey(name)) = map.next_key()? {
            push_cell(
                self.cells,
                self.cache.field(&name),
                map.next_value::<&RawValue>()?.get().as_bytes(),
            );
        }
        Ok(())
    }
}
