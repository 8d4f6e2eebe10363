//! What the library offers. Everything public here has to keep working for good.

mod finding;
mod games;
mod moves;

pub use finding::Finding;
pub use games::{CheckedGame, check};
#[cfg(feature = "cli")]
pub(crate) use moves::own_steps;
pub use moves::{Play, Verdict, judge_move, legal_plays};
