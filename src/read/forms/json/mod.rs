//! JSON to items: games as objects, logs with an object for each turn or event, and whatever wraps them.

mod extent;
mod game;
mod object;
mod routine;
mod scan;
mod shape;

pub(super) use extent::{Beginning, OpenBrackets, begins, next_prefixed_line};
pub(in crate::read) use scan::JsonState;
pub(super) use scan::{JsonLineEnd, line};
