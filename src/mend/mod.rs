//! A faulty game to the smallest edits that make it legal. Nothing here knows how a turn or an edit is spelt.
//!
//! `script` has a game's turns as numbers. `search` replays them with every small edit that `at_turn` and `before_turn`
//! offer, as far as `outlook` leaves hope, and keeps the cheapest ways through in a `graph`. What all those ways agree on
//! is proved. `findings` puts that into the verdict, and `applying` makes the mends in a record.

mod applying;
mod at_turn;
mod before_turn;
mod findings;
mod graph;
mod judging;
mod outlook;
mod recent;
mod script;
mod search;
mod variants;

pub(crate) use applying::Applying;
pub(crate) use findings::{Offers, find_slips};
pub(crate) use judging::{each_game, has_slips, judge};
