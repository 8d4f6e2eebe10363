//! Transcripts and `.mat` files to items. The text in a table's cell goes the same way.

mod comment;
mod listener;
mod routine;
mod tags;
mod titles;

pub(super) use comment::rest_of_comment;
pub(super) use listener::{cell, line};
pub(super) use routine::routine_lines;
pub(super) use tags::{push_result_value, push_tag};
