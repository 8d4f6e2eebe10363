//! Files, folders and pipes to blocks of whole lines.

mod lines;
mod ods_size;
mod pipe;
mod sheet_text;
mod sniff;
mod source;
mod stream;
mod walk;
mod workbook;

pub(crate) use lines::MAX_LINE_BYTES;
pub(crate) use source::{Block, Options, Source};
pub(crate) use stream::Meter;
pub(crate) use walk::{Entry, TEMPORARY_PREFIX, entries};
