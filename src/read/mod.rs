//! Bytes to records, in three stages.
//!
//! `input` makes UTF-8 lines of a file. `forms` reads a transcript, a table or JSON into items, with the spellings that
//! `grammar` knows. `builder` puts the items together into games. Where those known forms fail, `layout` finds how the
//! file writes its games, and makes the items. `protocol` does so for a file that has only results. `reader` chooses
//! among the three, and runs its choice over blocks of text.

mod builder;
#[cfg(all(test, feature = "cli"))]
mod cuts;
mod decode;
mod doubts;
#[cfg(feature = "cli")]
mod error;
mod forms;
mod grammar;
#[cfg(feature = "cli")]
pub(crate) mod input;
mod item;
mod known;
mod layout;
mod more;
mod protocol;
mod reader;
mod records;
mod refusal;
mod setup;
#[cfg(feature = "cli")]
mod speculation;
mod start;
mod trial;

pub(crate) use decode::decode_whole;
#[cfg(feature = "cli")]
pub(crate) use decode::{Decoder, Encoding};
#[cfg(feature = "cli")]
pub(crate) use error::{ArchiveError, Foreign, ReadError, UnreadReason};
#[cfg(feature = "cli")]
pub(crate) use forms::is_foreign_json;
pub(crate) use grammar::moves::lone_move;
#[cfg(feature = "cli")]
pub(crate) use known::known_records;
#[cfg(feature = "cli")]
pub(crate) use layout::{Inspection, Layout, LayoutFault, LayoutMistake, Method, Structure, Usage};
pub(crate) use more::More;
#[cfg(feature = "cli")]
pub(crate) use protocol::round_named;
pub(crate) use reader::records;
#[cfg(feature = "cli")]
pub(crate) use reader::{Reader, SAMPLE_BYTES};
pub(crate) use records::Records;
#[cfg(feature = "cli")]
pub(crate) use speculation::{Context, Speculation};
#[cfg(feature = "cli")]
pub(crate) use start::numbered_position;
