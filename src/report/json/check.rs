//! The one document of `check --format json`.

use schemars::JsonSchema;
use serde::Serialize;

use super::game::GameLine;
use super::write::{SCHEMA, write};

use crate::report::summary::Summary;

/// All of `check --format json`. It is written a game at a time, so this type only gives the schema.
#[derive(JsonSchema)]
#[expect(dead_code)]
pub(crate) struct CheckDocument<'a> {
    schema: u8,
    games: Vec<GameLine<'a>>,
    summary: Summary,
}

/// Gives the text of a [`CheckDocument`] piece by piece, and owns the commas between its games.
///
/// Workers write batches of games without knowing which batch will be the first to hold one. So every game is written
/// with a comma before it, and the very first comma is dropped when the batches are put in order.
#[derive(Default)]
pub(crate) struct CheckWriter {
    has_games: bool,
}

impl CheckWriter {
    /// All that comes before the first game.
    pub fn opening() -> String {
        format!(r#"{{"schema":{SCHEMA},"games":["#)
    }

    /// Adds a game to a worker's batch.
    pub fn add_to_batch(game: &impl Serialize, batch: &mut Vec<u8>) {
        batch.extend_from_slice(b",\n");
        write(game, batch);
    }

    /// The text with which the next batch continues the list of games.
    pub fn next_games<'a>(&mut self, batch: &'a [u8]) -> &'a [u8] {
        match batch.strip_prefix(b",") {
            Some(without_comma) if !self.has_games => {
                self.has_games = true;
                without_comma
            }
            _ => batch,
        }
    }

    /// All that comes after the last game.
    pub fn closing(summary: &Summary) -> Vec<u8> {
        let mut text = b"\n],\"summary\":".to_vec();
        write(summary, &mut text);
        text.extend_from_slice(b"}\n");
        text
    }
}
