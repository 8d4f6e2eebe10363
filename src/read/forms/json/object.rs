//! A JSON object as rows of named fields. Values are taken raw, so that findings can point at them.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::read::forms::row::{Cell, Field, FieldCache, Quoting, Row};

/// A game's own fields, and a row for each of its moves.
#[derive(Default)]
pub(super) struct GameObject<'a> {
    pub fields: Vec<Cell<'a>>,
    /// The cells of all moves, end to end, and where each move's cells end.
    move_cells: Vec<Cell<'a>>,
    move_ends: Vec<usize>,
}

impl<'a> GameObject<'a> {
    /// Reads the object that begins the text, and says how long it is.
    pub fn read(
        text: &'a str,
        cache: &mut FieldCache,
    ) -> Result<(GameObject<'a>, usize), serde_json::Error> {
        /// Room for a usual game, so that the lists seldom grow.
        const MOVES_EXPECTED: usize = 128;
        let mut game = GameObject {
            fields: Vec::new(),
            move_cells: Vec::with_capacity(3 * MOVES_EXPECTED),
            move_ends: Vec::with_capacity(MOVES_EXPECTED),
        };
        let mut deserializer = serde_json::Deserializer::from_str(text);
        deserializer.deserialize_map(GameVisitor {
            game: &mut game,
            cache,
        })?;
        Ok((
            game,
            deserializer.into_iter::<de::IgnoredAny>().byte_offset(),
        ))
    }

    pub fn moves(&self) -> impl Iterator<Item = &Row<'a>> {
        let mut start = 0;
        self.move_ends
            .iter()
            .map(move |&end| &self.move_cells[std::mem::replace(&mut start, end)..end])
    }
}

/// The fields of an object, without looking into any of them.
pub(super) fn flat_row<'a>(
    text: &'a str,
    cache: &mut FieldCache,
) -> Result<Vec<Cell<'a>>, serde_json::Error> {
    let mut cells = Vec::new();
    RowVisitor {
        cells: &mut cells,
        cache,
    }
    .deserialize(&mut serde_json::Deserializer::from_str(text))?;
    Ok(cells)
}

/// A key, which is copied only if it has escapes.
#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

#[inline]
fn push_cell<'a>(cells: &mut Vec<Cell<'a>>, field: Field, value: &'a RawValue) {
    let written = value.get().as_bytes();
    if written != b"null" {
        cells.push(Cell {
            field,
            written,
            quoting: Quoting::Json,
        });
    }
}

struct GameVisitor<'v, 'a> {
    game: &'v mut GameObject<'a>,
    cache: &'v mut FieldCache,
}

impl<'a> Visitor<'a> for GameVisitor<'_, 'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a game, as an object with `moves`")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        let mut has_moves = false;
        while let Some(Name(name)) = map.next_key()? {
            if name.eq_ignore_ascii_case("moves") {
                if has_moves {
                    return Err(de::Error::duplicate_field("moves"));
                }
                has_moves = true;
                map.next_value_seed(MovesVisitor {
                    game: self.game,
                    cache: self.cache,
                })?;
            } else {
                push_cell(
                    &mut self.game.fields,
                    self.cache.field(&name),
                    map.next_value()?,
                );
            }
        }
        if has_moves {
            Ok(())
        } else {
            Err(de::Error::missing_field("moves"))
        }
    }
}

struct MovesVisitor<'v, 'a> {
    game: &'v mut GameObject<'a>,
    cache: &'v mut FieldCache,
}

impl<'a> DeserializeSeed<'a> for MovesVisitor<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'a> Visitor<'a> for MovesVisitor<'_, 'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a sequence")
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut moves: S) -> Result<(), S::Error> {
        let game = self.game;
        while moves
            .next_element_seed(RowVisitor {
                cells: &mut game.move_cells,
                cache: self.cache,
            })?
            .is_some()
        {
            game.move_ends.push(game.move_cells.len());
        }
        Ok(())
    }
}

struct RowVisitor<'v, 'a> {
    cells: &'v mut Vec<Cell<'a>>,
    cache: &'v mut FieldCache,
}

impl<'a> DeserializeSeed<'a> for RowVisitor<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'a> Visitor<'a> for RowVisitor<'_, 'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a move, as an object with `side`, `dice` and `steps`")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(Name(name)) = map.next_key()? {
            push_cell(self.cells, self.cache.field(&name), map.next_value()?);
        }
        Ok(())
    }
}
