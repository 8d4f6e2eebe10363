//! What `analyze` says of a game, for people and as JSON.

mod grade;
mod json;
mod performance;
mod story;

pub(crate) use json::AnalysisLine;
pub(crate) use performance::players;
pub(crate) use story::game;
