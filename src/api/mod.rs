//! What the library offers. Everything public here has to keep working for good.

mod finding;
mod games;
mod live;
mod moves;

pub use finding::{Finding, Language};
pub use games::{CheckedGame, check};
pub use live::{Game, GameError};
pub use moves::{Play, Verdict, judge_move, legal_plays};
pub(crate) use moves::{numbered_steps, own_steps};
