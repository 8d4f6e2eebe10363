//! A row of play, with what has been read of it before its turns.

use super::actions::RowAction;
use super::cell::{Origin, Row, find};
use super::fields::Field;
use crate::read::grammar::{Input, Mistake};
use crate::read::item::TurnNumber;
use crate::record::SyntaxError;
use crate::rules::Side;

/// What all the turns of a row share.
#[derive(Clone, Copy)]
pub(super) struct RowContext<'r, 'a> {
    pub row: &'r Row<'a>,
    pub origin: Origin<'r>,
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
