//! Plays a position out many times with the evaluator's first choices, and takes the luck out of each game.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::chances::{Chances, MarsPrices};
use super::search::Evaluator;
use crate::rules::{Checkers, Dice, Situation};
use crate::shares::Z_95;

/// No real game is so long. It ends one in which two walls hold each other for good.
pub(crate) const TO_THE_END: u32 = 2000;

/// The dice of one game of a rollout. Every candidate gets the same, so that their difference is surer than each.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub seed: u64,
    pub number: u64,
    /// After so many turns the evaluator's estimate stands for the rest of the game.
    pub turns: u32,
    /// The first mover's. Both sides choose their plays by them.
    pub prices: MarsPrices,
}

impl Evaluator<'_> {
    /// What one game says of the mover's chances after a play. A figure may lie outside 0 to 1, as only the mean counts.
    ///
    /// Each roll's luck is estimated and taken off the result. The estimate is rough, but its mean over all rolls is zero,
    /// so it adds no bias.
    pub fn play_out(&mut self, situation: &Situation, after: Checkers, trial: Trial) -> Chances {
        let mut random = ChaCha8Rng::seed_from_u64(trial.seed);
        random.set_stream(trial.number);
        let mut waiting = after;
        let mut on_roll = situation.theirs;
        let mut luck = Chances::default();
        let mut is_own_roll = false;
        for _ in 0..trial.turns {
            // The tables know the rest.
            if waiting.finished() || (waiting.all_home() && on_roll.all_home()) {
                break;
            }
            let throw = random.random_range(0..Dice::THROWS);
            let dice = Dice::new(throw / 6 + 1, throw % 6 + 1).expect("both faces are 1 to 6");
            let mut by_roll = self.roughly_after_each_roll(on_roll, waiting, situation.book);
            if !is_own_roll {
                by_roll = by_roll.map(Chances::flipped);
            }
            luck = luck + by_roll[dice.index()] - Chances::over_rolls(by_roll);
            let next = Situation {
                mine: on_roll,
                theirs: waiting,
                dice,
                book: situation.book,
            };
            on_roll = waiting;
            let prices = if is_own_roll {
                trial.prices
            } else {
                trial.prices.flipped()
            };
            waiting = self.best_at(&next, prices).play.after;
            is_own_roll = !is_own_roll;
        }
        let end = self.chances(waiting, on_roll);
        if is_own_roll {
            end.flipped() - luck
        } else {
            end - luck
        }
    }
}

/// The games of one candidate, in the order of their trials.
#[derive(Clone, Default)]
pub(crate) struct Rollout(pub Vec<Chances>);

impl Rollout {
    pub fn chances(&self) -> Chances {
        Chances::mean(self.0.iter().map(|&game| (game, 1.0))).clamped()
    }

    /// Half the width of the 95% interval of its equity at these prices.
    pub fn error(&self, prices: MarsPrices) -> f64 {
        margin(self.0.iter().map(|&game| prices.equity(game)))
    }

    /// The same for how far its equity is from another candidate's.
    pub fn error_against(&self, other: &Rollout, prices: MarsPrices) -> f64 {
        margin(
            self.0
                .iter()
                .zip(&other.0)
                .map(|(&own, &other)| prices.equity(own) - prices.equity(other)),
        )
    }
}

fn margin(values: impl ExactSizeIterator<Item = f32> + Clone) -> f64 {
    let count = values.len() as f64;
    let mean = values.clone().map(f64::from).sum::<f64>() / count;
    let squares: f64 = values.map(|value| (f64::from(value) - mean).powi(2)).sum();
    Z_95 * (squares / (count - 1.0) / count).sqrt()
}
