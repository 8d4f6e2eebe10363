//! A record and a rule book to a judged game with findings.

mod backgammon;
mod cube;
mod finding;
mod game;
mod house_rules;
mod numbering;
mod referee;
mod result;
mod series;
mod turns;

pub use finding::Severity;
pub(crate) use finding::{Code, CubeMisuse, Finding, FindingKind, ResultMismatch};
pub(crate) use game::{Game, Judged, PlayedTurn};
pub(crate) use house_rules::HouseRules;
pub(crate) use numbering::Numbering;
pub(crate) use series::{MatchScore, Series, each_game};
