//! Trains the evaluator's network by seeded self-play.
//!
//! `cargo run --release --example train -- WEIGHTS [GAMES [SEED]]`. It runs on one thread, so that the same
//! arguments give the same bytes.

// The trainer needs the insides of these modules, which the library keeps private. It uses only a part of each.
#[allow(dead_code, unused_imports)]
#[path = "../src/evaluator/mod.rs"]
mod evaluator;
#[allow(dead_code, unused_imports)]
#[path = "../src/rules/mod.rs"]
mod rules;

mod arena;
mod learner;
mod self_play;

use std::error::Error;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use evaluator::Evaluator;
use learner::Learner;

const GAMES: u64 = 800_000;
const GAMES_A_ROUND: u64 = 250;
const REPORTS: u64 = 20;
const BATCH: usize = 256;
const FIRST_RATE: f32 = 1e-3;
const LAST_RATE: f32 = 1e-5;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments
        .next()
        .ok_or("usage: train WEIGHTS [GAMES [SEED]]")?;
    let games = arguments.next().map_or(Ok(GAMES), |games| games.parse())?;
    let mut rng = ChaCha8Rng::seed_from_u64(arguments.next().map_or(Ok(1), |seed| seed.parse())?);
    let mut learner = Learner::new(&mut rng);
    let rounds = games.div_ceil(GAMES_A_ROUND);
    let mut samples = Vec::new();
    for round in 1..=rounds {
        let left = 1.0 - round as f32 / rounds as f32;
        // Outcomes teach most while the estimates are poor, and the less noisy estimates later.
        let lambda = 0.3 + 0.5 * left * left;
        samples.clear();
        let mut evaluator = Evaluator::new(&learner.network);
        (0..GAMES_A_ROUND)
            .for_each(|_| self_play::game(&mut evaluator, lambda, &mut rng, &mut samples));
        samples.shuffle(&mut rng);
        for batch in samples.chunks(BATCH) {
            learner.learn(batch, LAST_RATE + FIRST_RATE * left * left * left);
        }
        if round % rounds.div_ceil(REPORTS) == 0 || round == rounds {
            std::fs::write(&path, learner.to_bytes())?;
            let mut evaluator = Evaluator::new(&learner.network);
            let points = arena::contest(
                0,
                4000,
                |turn| evaluator.best(turn).play,
                arena::rule_of_thumb,
            );
            let wins =
                points.iter().filter(|&&points| points > 0).count() as f32 / points.len() as f32;
            let mean = points.iter().sum::<i32>() as f32 / points.len() as f32;
            println!(
                "{} games: wins {:.1}% against the rule of thumb, {mean:+.3} points a game",
                round * GAMES_A_ROUND,
                100.0 * wins
            );
        }
    }
    Ok(())
}
