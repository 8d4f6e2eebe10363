//! What the library offers. Everything public here has to keep working for good.

mod error;
mod finding;
mod games;
mod live;
mod moves;

pub use error::GameError;
pub use finding::{Finding, Language};
pub use games::{CheckedGame, check};
pub use live::Game;
pub use moves::{Play, Verdict, judge_move, legal_plays};
pub(crate) use moves::{numbered_steps, own_steps};
