//! JSON Lines and JSON arrays to items.

mod extent;
mod game;
mod object;
mod scan;

pub(super) use extent::OpenBrackets;
pub(crate) use scan::is_foreign_json;
pub(super) use scan::{Beginning, LineEnd, begins, line};
