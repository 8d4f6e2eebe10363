//! How well each side played and how lucky it was, by the evaluator's estimates.

mod cube;
pub(crate) mod grade;
mod mars;
mod review;
mod second_look;
mod stakes;
mod standings;

pub(crate) use cube::{CubeMove, CubeReview};
pub(crate) use grade::Grade;
pub(crate) use mars::MarsStory;
pub(crate) use review::{Decisions, Performance, RATING_SCALE, Review, Scrutiny, TurnReview};
pub(crate) use stakes::{cube_state, is_crawford_game, is_cube_misused};
pub(crate) use standings::{PlayerReview, PlayerReviews};
