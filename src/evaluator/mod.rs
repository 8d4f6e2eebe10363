//! The chances of any position: an exact table once both sides are home, and a neural network before that.

mod bear_off;
mod chances;
mod inputs;
pub(crate) mod layer;
pub(crate) mod network;
mod search;
mod traits;

pub(crate) use chances::Chances;
pub(crate) use search::{Depth, Evaluator, Rated};
