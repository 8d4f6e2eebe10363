//! The tables of `stats`: as blocks for people, and as JSON and CSV.

mod cautions;
mod cells;
mod csv;
mod dice;
mod focus;
mod json;
mod left_out;
mod mars;
mod matches;
mod openings;
mod overview;
mod players;
mod season;
mod section;
mod tables;
mod violations;

pub(crate) use cautions::cautions;
pub(crate) use csv::csv;
pub(crate) use focus::player_page;
pub(crate) use json::StatsDocument;
pub(crate) use section::{Detail, MATCHES, PLAYERS, SECTIONS, Section};
pub(crate) use tables::{Contents, blocks, title};
