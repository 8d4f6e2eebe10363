//! Transcripts and `.mat` files to items. The text in a table's cell goes the same way.

mod listener;
mod routine;
mod tags;
mod titles;

pub(super) use listener::{cell, line, rest_of_comment};
pub(super) use routine::routine_lines;
pub(super) use tags::{push_result_value, push_tag};
