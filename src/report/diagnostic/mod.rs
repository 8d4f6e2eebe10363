//! One finding as a player reads it: the source line underlined, the board, the rule and the legal plays.

mod excerpt;
mod notes;
mod render;
mod rule;

pub(super) use notes::{notes, plays_note, rule_note};
pub(super) use render::render;
pub(super) use rule::rule;
