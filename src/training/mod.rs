//! Trains the evaluator's network and measures its strength.
//!
//! Both need the insides of the rules and the evaluator, so they live in the library, behind the `training` feature.
//! `examples/train.rs`, `benches/strength.rs` and `benches/trust.rs` call them.

mod arena;
mod calibration;
mod command;
mod cube_arena;
mod estimate;
mod learner;
mod self_play;
mod strength;
mod trainer;
mod trust;

pub use strength::measure_strength;
pub use trainer::train;
pub use trust::measure_trust;
