//! A row and its values, with what has been read of the row before its turns.

use std::borrow::Cow;

use super::actions::RowAction;
use super::fields::Field;
use crate::read::grammar::tag::unescaped;
use crate::read::grammar::{BlockText, Input, Mistake};
use crate::read::item::{TagStyle, TurnNumber};
use crate::record::SyntaxError;
use crate::rules::Side;

/// The cells of a row that are not empty. A JSON `null` is kept only where a move might be.
pub(in crate::read::forms) type Row<'a> = [Cell<'a>];

#[derive(Clone, Copy)]
pub(in crate::read::forms) struct Cell<'a> {
    pub field: Field,
    /// A table's cell without its quotes, or a JSON value with them.
    pub written: Input<'a>,
    pub quoting: Quoting,
    /// Its place in a table's row.
    pub column: u16,
}

/// Where a row stands.
#[derive(Clone, Copy)]
pub(in crate::read::forms) enum RowOrigin<'t> {
    Table {
        /// Empty if it has no header row.
        headings: &'t [String],
        /// Whether some column is known to hold the moves.
        has_move_column: bool,
    },
    /// In the list of a game's moves.
    JsonList,
    /// A line of a log.
    JsonLine,
}

impl RowOrigin<'_> {
    pub fn has_move_column(self) -> bool {
        match self {
            RowOrigin::Table {
                has_move_column, ..
            } => has_move_column,
            RowOrigin::JsonList | RowOrigin::JsonLine => false,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::read::forms) enum Quoting {
    Csv,
    Json,
}

impl<'a> Cell<'a> {
    pub fn json(field: Field, written: Input<'a>) -> Cell<'a> {
        Cell {
            field,
            written,
            quoting: Quoting::Json,
            column: 0,
        }
    }

    /// The name of its field, as it is written.
    pub fn name<'n>(&self, origin: RowOrigin<'n>, source: BlockText<'n>) -> &'n str {
        if let RowOrigin::Table { headings, .. } = origin {
            return headings
                .get(usize::from(self.column))
                .map_or("", String::as_str);
        }
        let before = source
            .0
            .get(..source.offset(self.written))
            .unwrap_or_default();
        before.rsplit('"').nth(1).unwrap_or_default()
    }

    /// Whether it is a JSON value that says nothing: `null` or an empty string.
    #[inline]
    pub fn is_blank(&self) -> bool {
        matches!(self.written, b"null" | b"\"\"")
    }

    /// Its value as it stands in the source, without quotes.
    #[inline]
    pub fn value(&self) -> Input<'a> {
        match (self.quoting, self.written) {
            (Quoting::Json, [b'"', inside @ .., b'"']) => inside,
            _ => self.written,
        }
    }

    /// Its value without escapes.
    pub fn text<'s>(&self, source: BlockText<'s>) -> Cow<'s, str> {
        let value = source.text(self.value());
        match self.quoting {
            // An apostrophe keeps a spreadsheet from taking text for a formula or a date.
            Quoting::Csv => match value.as_bytes() {
                [b'\'', b'=' | b'+' | b'-' | b'@' | b'0'..=b'9', ..] => {
                    unescaped(&value[1..], TagStyle::Cells)
                }
                _ => unescaped(value, TagStyle::Cells),
            },
            Quoting::Json if value.contains('\\') => {
                let written = source.text(self.written);
                serde_json::from_str::<String>(written).map_or(written.into(), Cow::Owned)
            }
            Quoting::Json => value.into(),
        }
    }

    pub fn is_json_number(&self) -> bool {
        self.quoting == Quoting::Json && matches!(self.written, [b'0'..=b'9' | b'-', ..])
    }
}

/// The first cell of a field.
#[inline(always)]
pub(in crate::read::forms) fn find<'r, 'a>(
    row: &'r Row<'a>,
    wanted: Field,
) -> Option<&'r Cell<'a>> {
    row.iter().find(|cell| cell.field == wanted)
}

/// What all the turns of a row share.
#[derive(Clone, Copy)]
pub(super) struct RowContext<'r, 'a> {
    pub row: &'r Row<'a>,
    pub origin: RowOrigin<'r>,
    pub start: Input<'a>,
    pub number: Option<TurnNumber>,
    pub side: Option<Side>,
    pub action: Option<RowAction>,
}

/// A row that says nothing which can be read, at the field that comes nearest to it.
pub(super) fn unreadable_entry<'a>(context: RowContext<'_, 'a>) -> Mistake<'a> {
    let shown = [Field::Action, Field::Move, Field::Side]
        .into_iter()
        .find_map(|field| find(context.row, field));
    let part = shown
        .or(context.row.first())
        .map_or(&context.start[..1], |cell| cell.written);
    Mistake::new(SyntaxError::JsonMove, part)
}
