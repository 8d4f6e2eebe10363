//! What `analyze` says of a game, for people and as JSON.

mod data;
mod story;

pub(crate) use data::AnalysisLine;
pub(crate) use story::{game, players};
