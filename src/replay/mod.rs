//! A record and a rule book to a judged game with findings.

mod backgammon;
mod code;
mod cube;
mod finding;
mod game;
mod house_rules;
mod judge;
mod judged;
mod ledger;
mod listings;
mod match_score;
mod numbering;
mod occasion;
mod opening;
mod played;
mod readings;
mod referee;
mod result;
mod series;
mod slip;
mod turns;

pub(crate) use crate::record::Numbering;
pub(crate) use code::Code;
pub use code::Severity;
pub(crate) use finding::{CubeMisuse, Finding, FindingKind, ResultMismatch};
pub(crate) use game::Game;
pub(crate) use house_rules::HouseRules;
pub(crate) use judged::Act;
pub(crate) use judged::Judged;
pub(crate) use ledger::scores_agree;
pub(crate) use match_score::MatchScore;
pub(crate) use occasion::Occasion;
pub(crate) use played::PlayedTurn;
pub(crate) use series::Series;
pub(crate) use slip::{Mending, Slip};
