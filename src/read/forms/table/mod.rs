//! CSV, and the sheets of a workbook, to items.

mod columns;
mod header;
mod headless;
mod routine;
mod rows;
mod splitter;
mod tag_row;

pub(in crate::read) use columns::Table;
pub(super) use rows::{first_row, next_row};
pub(in crate::read) use splitter::Splitter;
