//! How well each side played and how lucky it was, by the evaluator's estimates.

mod mars;
mod review;
mod standings;

pub(crate) use mars::MarsStory;
pub(crate) use review::{Grade, Performance, Review, TurnReview};
pub(crate) use standings::Standings;
