//! `.zip` and `.7z` archives, whose members are read like the files of a folder.

mod listing;
mod member;
pub(super) mod seven_zip;
mod seven_zip_block;
mod slice;
pub(super) mod zip;

pub(crate) use listing::Archive;
pub(super) use member::Member;
pub(super) use slice::{Slice, Spool};
