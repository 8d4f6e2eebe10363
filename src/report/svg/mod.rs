//! A board as a picture.

mod board;
mod layout;
mod marks;
mod picture;

pub(crate) use picture::{file, geometry, inline, stage};
