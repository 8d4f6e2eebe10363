//! The tables of `stats`: as blocks for people, and as JSON and CSV.

mod cautions;
mod cells;
mod csv;
mod dice;
mod json;
mod mars;
mod overview;
mod players;
mod season;
mod section;
mod tables;

pub(crate) use cautions::cautions;
pub(crate) use csv::csv;
pub(crate) use json::StatsDocument;
pub(crate) use section::Section;
pub(crate) use tables::{Contents, blocks, title};
