//! One finding as a player reads it: the source line underlined, the board, the rule and the legal plays.

mod excerpt;
mod notes;
mod render;

pub(super) use notes::{notes, plays_note, rule, rule_note};
pub(super) use render::render;
