//! Rows of named fields to items. A table's row and a flat JSON object are both such a row.

mod cell;
mod fields;
mod game_fields;
mod play;

pub(super) use cell::{Cell, Quoting, Row};
pub(super) use fields::{Field, FieldCache, field};
pub(super) use game_fields::{claim, push_field_tag, push_game_fields, push_late_fields};
pub(super) use play::{holds_turn, is_play, push_play, turn_number};
