//! A record and a rule book to a judged game with findings.

mod backgammon;
mod code;
mod cube;
mod finding;
mod house_rules;
mod judge;
mod judged;
mod ledger;
mod listings;
mod match_score;
mod numbering;
mod opening;
mod played;
mod readings;
mod referee;
mod result;
mod series;
mod turns;

pub(crate) use code::Code;
pub use code::Severity;
pub(crate) use finding::{CubeMisuse, Finding, FindingKind, Mending, ResultMismatch, Slip};
pub(crate) use house_rules::HouseRules;
pub(crate) use judged::{Act, Game, Judged};
pub(crate) use ledger::{Occasion, scores_agree};
pub(crate) use match_score::MatchScore;
pub(crate) use played::PlayedTurn;
pub(crate) use series::Series;
