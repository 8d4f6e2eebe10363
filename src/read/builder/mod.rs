//! Items to records. The builder alone knows where a game begins and what carries over to the next.

mod boundary;
mod carried;
mod game_builder;
mod hints;
mod open_game;

pub(super) use carried::Carried;
pub(super) use game_builder::{BuilderState, GameBuilder, Places};
pub(super) use hints::Hints;
