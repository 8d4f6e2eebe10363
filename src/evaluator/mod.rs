//! The chances of any position: tables for the last races, and a neural network before them. Rollouts and the cube
//! are built on those.

mod bear_off;
mod chances;
pub(crate) mod cube;
mod exact_cube;
mod inputs;
pub(crate) mod layer;
mod mars_race;
pub(crate) mod network;
mod rollout;
mod search;
mod stakes;
mod traits;

pub(crate) use chances::Chances;
pub(crate) use cube::{CubeDecision, cube_decision_by_rolls};
pub(crate) use rollout::{Rollout, TO_THE_END, Trial};
pub(crate) use search::{Depth, Evaluator, Rated};
pub(crate) use stakes::{CubeRule, CubeState, Holder, Stakes};
