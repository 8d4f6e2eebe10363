//! JSON to items: games as objects, logs with an object for each turn or event, and whatever wraps them.

mod extent;
mod game;
mod object;
mod routine;
mod scan;
mod shape;
mod start;

pub(crate) use crate::read::trial::is_foreign_json;
pub(super) use extent::OpenBrackets;
pub(in crate::read) use scan::JsonState;
pub(super) use scan::{JsonLineEnd, line};
pub(super) use start::{Beginning, begins, next_prefixed_line};
