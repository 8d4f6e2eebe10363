//! Items to records. For the known forms, the builder decides where a game begins, what carries over from the game
//! before, and which rows belong together. `layout` and `protocol` find their own games, and hand each over whole.

mod boundary;
mod carried;
mod game_builder;
mod header;
mod hints;
mod log_facts;
mod open_game;
mod shelf;
mod tags;
mod turn_run;

pub(super) use carried::Carried;
pub(super) use game_builder::{BuilderState, GameBuilder, Places};
pub(super) use hints::Hints;
pub(super) use log_facts::looks_finished;
pub(super) use shelf::ROWS_OF_GRACE;
pub(super) use turn_run::TurnRun;
