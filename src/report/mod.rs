//! Everything that is shown: one file for each format. The sentences come from `words`.

pub(crate) mod analysis;
pub(crate) mod board;
pub(crate) mod check;
pub(crate) mod csv;
mod diagnostic;
pub(crate) mod diff;
pub(crate) mod dispute;
pub(crate) mod document;
pub(crate) mod explanation;
pub(crate) mod export;
pub(crate) mod file_errors;
pub(crate) mod fix;
pub(crate) mod inspection;
pub(crate) mod json;
pub(crate) mod labels;
pub(crate) mod moves;
pub(crate) mod notes;
pub(crate) mod own_reports;
pub(crate) mod stats;
pub(crate) mod style;
pub(crate) mod summary;
pub(crate) mod svg;
pub(crate) mod viewer;
