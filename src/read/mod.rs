//! Bytes to records, in three stages.
//!
//! `input` makes UTF-8 lines of a file. `forms` reads a transcript, a table or JSON into items, with the spellings that
//! `grammar` knows. `builder` puts the items together into games. Where those known forms fail, `layout` finds how the
//! file writes its games, and makes the items. `protocol` does so for a file that has only results. `reader` chooses
//! among the three, and runs its choice over blocks of text.

mod builder;
#[cfg(test)]
mod cuts;
mod decode;
mod doubts;
mod forms;
mod grammar;
mod item;
mod known;
mod layout;
mod more;
mod protocol;
mod reader;
mod records;
mod refusal;
mod setup;
mod speculation;
mod start;
mod trial;

pub(crate) use decode::{Decoder, Encoding, decode_whole};
pub(crate) use forms::is_foreign_json;
pub(crate) use grammar::moves::lone_move;
pub(crate) use known::known_records;
pub(crate) use layout::{
    Inspection, Layout, LayoutFault, LayoutMistake, Method, Sample, Structure, Usage, joined_sheets,
};
pub(crate) use more::More;
pub(crate) use protocol::round_named;
pub(crate) use reader::{Reader, SAMPLE_BYTES, records};
pub(crate) use records::Records;
pub(crate) use speculation::{Context, Speculation};
pub(crate) use start::numbered_position;
