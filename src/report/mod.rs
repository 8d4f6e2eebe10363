//! Everything that is shown: one file for each format, and all the words in `words`.

pub(crate) mod errors;
pub(crate) mod finding;
pub(crate) mod plain;
pub(crate) mod words;

#[cfg(feature = "cli")]
pub(crate) mod analysis;
#[cfg(feature = "cli")]
pub(crate) mod board;
#[cfg(feature = "cli")]
pub(crate) mod check;
#[cfg(feature = "cli")]
pub(crate) mod csv;
#[cfg(feature = "cli")]
mod diagnostic;
#[cfg(feature = "cli")]
pub(crate) mod diff;
#[cfg(feature = "cli")]
pub(crate) mod document;
#[cfg(feature = "cli")]
pub(crate) mod explanation;
#[cfg(feature = "cli")]
pub(crate) mod export;
#[cfg(feature = "cli")]
pub(crate) mod file_errors;
#[cfg(feature = "cli")]
pub(crate) mod fix;
#[cfg(feature = "cli")]
pub(crate) mod inspection;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod labels;
#[cfg(feature = "cli")]
pub(crate) mod moves;
#[cfg(feature = "cli")]
pub(crate) mod notes;
#[cfg(feature = "cli")]
pub(crate) mod own_reports;
#[cfg(feature = "cli")]
pub(crate) mod stats;
#[cfg(feature = "cli")]
pub(crate) mod style;
#[cfg(feature = "cli")]
pub(crate) mod summary;
#[cfg(feature = "cli")]
pub(crate) mod svg;
#[cfg(feature = "cli")]
pub(crate) mod unread;
#[cfg(feature = "cli")]
pub(crate) mod viewer;
#[cfg(feature = "cli")]
mod wrap;
