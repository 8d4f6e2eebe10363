//! A record and a rule book to a judged game with findings.

mod backgammon;
mod code;
mod cube;
mod finding;
mod game;
mod house_rules;
mod judge;
mod judged;
mod match_score;
mod numbering;
mod opening;
mod readings;
mod referee;
mod result;
mod series;
mod turns;

pub(crate) use crate::record::Numbering;
pub(crate) use code::Code;
pub use code::Severity;
pub(crate) use finding::{CubeMisuse, Finding, FindingKind, ResultMismatch};
pub(crate) use game::{Game, PlayedTurn};
pub(crate) use house_rules::HouseRules;
pub(crate) use judged::Judged;
pub(crate) use match_score::MatchScore;
pub(crate) use series::{Series, each_game};
