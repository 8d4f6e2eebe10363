//! The tables of `stats`: as blocks for people, and as JSON and CSV.

mod cells;
mod dice;
mod focus;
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

pub(crate) use cells::Detail;
pub(crate) use focus::player_page;
pub(crate) use section::{MATCHES, PLAYERS, SECTIONS, Section, StatsDocument, csv};
pub(crate) use tables::{Contents, blocks, cautions, title};
