//! How each first play of a game has fared.

use schemars::JsonSchema;
use serde::Serialize;

use super::counts::Results;
use super::tally::{OpeningKey, Tally};
use crate::rules::{Dice, Position, RuleBook, Side, Situation, written};

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Opening {
    pub dice: [u8; 2],
    #[serde(rename = "move")]
    pub play: String,
    pub games: u64,
    /// The starter's.
    pub wins: u64,
    pub mars_wins: u64,
    pub mars_losses: u64,
    pub points_per_game: Option<f64>,
}

impl Opening {
    /// All the openings that were played, in the order of their rolls.
    pub(super) fn all(tally: &Tally) -> Vec<Opening> {
        tally
            .openings
            .iter()
            .filter_map(|(key, results)| Opening::of(key, results))
            .collect()
    }

    fn of(key: &OpeningKey, results: &Results) -> Option<Opening> {
        let dice = Dice::ROLLS[key.roll];
        // All books allow the starter the same plays.
        let plays = Situation::new(&Position::START, Side::White, dice, RuleBook::CLASSIC).plays();
        let play = plays.iter().find(|play| play.after == key.after)?;
        Some(Opening {
            dice: dice.faces(),
            play: written(&play.steps),
            games: results.games,
            wins: results.wins,
            mars_wins: results.mars_wins,
            mars_losses: results.mars_losses,
            points_per_game: results.points_per_game(),
        })
    }
}
