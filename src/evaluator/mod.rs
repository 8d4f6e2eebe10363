//! The chances of any position: an exact table once both sides are home, and a neural network before that.

mod bear_off;
mod chances;
pub(crate) mod inputs;
pub(crate) mod network;
mod search;

pub(crate) use chances::Chances;
pub(crate) use search::{Depth, Evaluator, Rated};
