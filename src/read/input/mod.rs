//! Files, folders, archives and pipes to blocks of whole lines.

mod archive;
mod entry;
mod gzip;
mod lines;
mod long_line;
mod ods_size;
mod open;
mod pipe;
mod sheet_text;
mod sniff;
mod source;
mod stream;
mod summary;
mod walk;
mod whole;
mod workbook;

pub(crate) use archive::Archive;
pub(crate) use entry::Entry;
pub(crate) use long_line::MAX_LINE_BYTES;
pub(crate) use open::{Opened, Options, open};
pub(crate) use source::{Block, Source};
pub(crate) use stream::Meter;
pub(crate) use walk::{ORIGINAL_SUFFIX, TEMPORARY_PREFIX, entries};
pub(crate) use whole::{WholeFile, read_whole};
pub(crate) use workbook::Sheet;
