//! Files, folders, archives and pipes to blocks of whole lines.

mod archive;
mod by_product;
mod entry;
mod error;
mod lines;
mod ods_size;
mod open;
mod pipe;
mod raw_lines;
mod sheet_text;
mod sniff;
mod source;
mod stream;
mod summary;
mod walk;
mod workbook;

pub(crate) use archive::Archive;
pub(crate) use by_product::{ORIGINAL_SUFFIX, TEMPORARY_PREFIX, is_by_product};
pub(crate) use entry::FileEntry;
pub(crate) use error::{ArchiveError, Foreign, ReadError, UnreadReason};
pub(crate) use lines::MAX_LINE_BYTES;
pub(crate) use open::{Opened, Options, open};
pub(crate) use raw_lines::{RawLines, encode};
pub(crate) use source::{Block, OpenFile};
pub(crate) use stream::Meter;
pub(crate) use walk::entries;
pub(crate) use workbook::Sheet;
