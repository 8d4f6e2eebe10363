//! The JSON that the commands write. The schemas are made from these types, and their doc comments are its descriptions.

mod check;
mod finding;
mod fix;
mod game;
mod moves;
mod values;
mod write;

pub(crate) use check::{CheckDocument, CheckWriter};
pub(crate) use finding::MoveFinding;
pub(crate) use game::{GameLine, GameResult, Id};
pub(crate) use moves::{
    ChancesJson, CubeAnswer, CubeJson, MoveVerdict, MovesAnswer, TurnAnswer, TurnPlace,
};
pub(crate) use values::SideName;
pub(crate) use write::{SCHEMA, rounded, stream_line, write, write_line};
