//! The three forms of a record, each read into the same items. A file may change form from one line to the next.

mod dispatch;
mod items;
mod json;
mod row;
mod table;
mod transcript;

pub(super) use dispatch::{FormAbove, FormState, Tools, line, resume};
pub(super) use items::{Items, Next};
pub(super) use row::{Field, RowAction, field, name_words, row_action};
pub(super) use table::Splitter;
