//! What `analyze` says of a game, for people and for programs.

mod costly;
mod cube;
mod json;
mod mistakes;
mod performance;
mod players_json;
mod story;
mod turn_by_turn;

pub(crate) use json::{AnalysisLine, TURN_COLUMNS, turn_rows};
pub(crate) use mistakes::{KeptMistake, MistakesDocument, mistakes_blocks, mistakes_title};
pub(crate) use performance::players;
pub(crate) use players_json::{AnalysisDocument, players_csv, players_json};
pub(crate) use story::{Extras, game};
