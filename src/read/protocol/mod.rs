//! Protocols: the results of a tournament or a club evening, with no moves.
//!
//! No rule of the game can confirm a result, so a protocol is read by its shape: the same names recur, two to a line,
//! with a score between or beside them. `page` goes through the lines and picks a reader for each: `text` reads running
//! text, `list` reads the rows of a table whose columns `table` has found, and `grid` reads a cross-table. Each result
//! is an `entry`, which gives the builder the items of a record.

mod cell;
mod cues;
mod entry;
mod grid;
mod header;
mod headings;
mod line;
mod list;
mod lone_line;
mod page;
mod reader;
mod reconcile;
mod roster;
mod said;
mod section;
mod table;
mod text;
mod tokens;

pub(super) use cues::{is_bye, tells_of_no_play};
pub(super) use headings::is_round_tag;
pub(crate) use headings::round_named;
pub(super) use lone_line::{build_results, is_result, section_heading};
pub(super) use reader::{ProtocolReader, is_plain_list, reads_better};
