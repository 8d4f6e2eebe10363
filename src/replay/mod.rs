//! A record and a rule book to a judged game with findings.

mod cube;
mod finding;
mod game;
mod house_rules;
mod numbering;
mod referee;
mod result;
mod series;
mod short;
mod turns;

pub use finding::Severity;
pub(crate) use finding::{Code, CubeFault, Fault, Finding, ResultFault};
pub(crate) use game::{Game, Judged, PlayedTurn};
pub(crate) use house_rules::HouseRules;
pub(crate) use numbering::Numbering;
pub(crate) use series::{Series, Standing, each_game};
