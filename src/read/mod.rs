//! Bytes to records, in three stages. None of them knows the rules.
//!
//! `input` makes UTF-8 lines of a file. `forms` reads a transcript, a table or JSON into items, with the spellings that
//! `grammar` knows. `builder` puts the items together into games. `reader` runs the last two over blocks of text.

mod builder;
#[cfg(test)]
mod cuts;
mod decode;
mod doubts;
mod error;
mod forms;
mod grammar;
mod guess;
#[cfg(feature = "cli")]
pub(crate) mod input;
mod item;
mod more;
#[cfg(feature = "cli")]
mod own_reports;
mod reader;
mod records;
mod setup;

pub(crate) use decode::{Decoder, Encoding, decode_whole};
pub(crate) use error::{ArchiveError, Foreign, ReadError, UnreadReason};
pub(crate) use forms::is_foreign_json;
pub(crate) use grammar::moves::lone_move;
pub(crate) use more::More;
#[cfg(feature = "cli")]
pub(crate) use own_reports::is_own_report;
pub(crate) use reader::{Context, Reader, Speculation, records};
pub(crate) use records::Records;
