//! Bytes to records, in three stages: bytes to text, text to items, and items to records.
//!
//! `input` makes UTF-8 lines of a file, and `builder` puts items together into games. The items come from one of three
//! places:
//!
//! - `forms` reads the *known forms*, which are a transcript, a table and JSON, with the spellings in `grammar`.
//! - `layout` reads a file in any other form, once it has found how that file writes its games.
//! - `protocol` reads a *protocol*, which is a tournament's list of results with no moves.
//!
//! `reader` chooses one of these for each file, and runs it over the blocks of text.

mod builder;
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
pub(crate) use trial::is_foreign_json;
