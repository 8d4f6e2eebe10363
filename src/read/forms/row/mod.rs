//! Rows of named fields to items. A table's row and a flat JSON object are both such a row.

mod actions;
mod cell;
mod dice;
mod events;
mod fields;
mod game_fields;
mod meaning;
mod play;
mod result;
mod routine;
mod rows;
mod sides;
mod steps;
mod turn;
mod unknown_fields;

pub(in crate::read) use actions::{RowAction, row_action};
pub(super) use cell::{Cell, Quoting, Row, RowOrigin, find};
pub(super) use dice::{faces, is_dice, is_roll};
pub(super) use fields::FieldCache;
pub(in crate::read) use fields::{Field, field, name_words};
pub(super) use game_fields::{push_field_tag, push_game_fields};
pub(super) use meaning::{holds_turn, is_play, lookahead, meaning_of_id, settle_meanings};
pub(super) use result::{Trust, claim, push_result_fields, result_by_points};
pub(super) use routine::{RoutineColumn, RoutineRow, push_routine_row};
pub(super) use rows::{push_entry, push_listed_game, push_row};
pub(super) use sides::{push_mentions, side_of};
