//! Tallies over judged games that can be merged, and the figures and tests that come of them.
//!
//! `counting` adds games to a `tally`, and `figures` turns that into tables, each of which has a file of its own. The
//! doc comments of the tables' types are published as the descriptions in the JSON schema.

mod calendar;
mod counting;
mod counts;
mod dice;
mod feats;
mod figures;
mod focus;
mod knock_out;
mod left_out;
mod mars;
mod matches;
mod merge;
mod money;
mod namesakes;
mod openings;
mod overview;
mod pairs;
mod players;
mod ratings;
mod records;
mod roster;
mod rows;
mod runs;
mod standings;
mod stated;
mod tally;
mod trend;
mod twins;
mod violations;

pub(crate) use calendar::CommonEvent;
pub(crate) use counting::CountingRules;
pub(crate) use counts::MIN_ROLLS;
pub(crate) use dice::{Bias, DiceFigures, DiceVerdict, PlayerDice, RollFigures, bias};
pub(crate) use figures::Figures;
pub(crate) use focus::{FocusTally, LastGame, PlayerPage};
pub(crate) use left_out::LeftOut;
pub(crate) use mars::Mars;
pub(crate) use money::Money;
pub(crate) use openings::Opening;
pub(crate) use overview::Overview;
pub(crate) use pairs::{CrossTable, Pair};
pub(crate) use players::PlayerFigures;
pub(crate) use ratings::{Rating, Ratings};
pub(crate) use records::SeasonRecord;
pub(crate) use rows::{Figure, Rows};
pub(crate) use standings::{MatchFigures, Meeting, Standings, Tiebreak};
pub(crate) use tally::Tally;
pub(crate) use trend::TrendRow;
pub(crate) use violations::Violations;
