//! A board as a picture.

mod board;
mod layout;
mod marks;
mod picture;
mod stage;

pub(crate) use picture::{file, inline};
pub(crate) use stage::{geometry, stage};
