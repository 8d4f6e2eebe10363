//! One value of a row.

use std::borrow::Cow;

use super::fields::Field;
use crate::read::grammar::tag::unescaped;
use crate::read::grammar::{Input, Source};
use crate::read::item::TagStyle;

/// The cells of a row that are not empty or null.
pub(in crate::read::forms) type Row<'a> = [Cell<'a>];

#[derive(Clone, Copy)]
pub(in crate::read::forms) struct Cell<'a> {
    pub field: Field,
    /// A table's cell without its quotes, or a JSON value with them.
    pub written: Input<'a>,
    pub quoting: Quoting,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::read::forms) enum Quoting {
    Csv,
    Json,
}

impl<'a> Cell<'a> {
    /// Its value as it stands in the source, without quotes.
    #[inline]
    pub fn value(&self) -> Input<'a> {
        match (self.quoting, self.written) {
            (Quoting::Json, [b'"', inside @ .., b'"']) => inside,
            _ => self.written,
        }
    }

    /// Its value without escapes.
    pub fn text<'s>(&self, source: Source<'s>) -> Cow<'s, str> {
        let value = source.text(self.value());
        match self.quoting {
            Quoting::Csv => unescaped(value, TagStyle::Cells),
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
#[inline]
pub(super) fn find<'r, 'a>(row: &'r Row<'a>, wanted: Field) -> Option<&'r Cell<'a>> {
    row.iter().find(|cell| cell.field == wanted)
}
