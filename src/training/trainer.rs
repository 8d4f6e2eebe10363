//! The training run: rounds of self-play, each followed by learning from its games.

use std::io;
use std::path::Path;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::learner::Learner;
use super::{arena, self_play};
use crate::evaluator::Evaluator;

const GAMES_A_ROUND: u64 = 250;
const SAMPLES_A_BATCH: usize = 256;

/// The learning rate starts this far above its last value.
const RATE_FALL: f32 = 1e-3;
const LAST_RATE: f32 = 1e-5;
/// Lambda starts this far above its last value. Outcomes teach most while the estimates are poor, and the less noisy
/// estimates teach more later.
const LAMBDA_FALL: f32 = 0.5;
const LAST_LAMBDA: f32 = 0.3;

/// How many times in a run the weights are saved and tried against the rule of thumb.
const REPORTS: u64 = 20;
const REPORT_GAMES: u64 = 4000;
const REPORT_SEED: u64 = 0;

/// Trains a new network on so many games, writes its weights to `path`, and prints its progress.
///
/// It runs on one thread, so that the same arguments give the same bytes.
pub fn train(path: &Path, games: u64, seed: u64) -> io::Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut learner = Learner::new(&mut rng);
    let rounds = games.div_ceil(GAMES_A_ROUND);
    for round in 1..=rounds {
        let share_left = 1.0 - round as f32 / rounds as f32;
        play_and_learn(&mut learner, share_left, &mut rng);
        if round % rounds.div_ceil(REPORTS) == 0 || round == rounds {
            std::fs::write(path, learner.to_bytes())?;
            report(&learner, round * GAMES_A_ROUND);
        }
    }
    Ok(())
}

/// One round. `left` is the share of the run that is still to come, from 1 down to 0.
fn play_and_learn(learner: &mut Learner, left: f32, rng: &mut ChaCha8Rng) {
    let lambda = LAST_LAMBDA + LAMBDA_FALL * left * left;
    let rate = LAST_RATE + RATE_FALL * left * left * left;
    let mut samples = Vec::new();
    let mut evaluator = Evaluator::new(&learner.network);
    for _ in 0..GAMES_A_ROUND {
        self_play::game(&mut evaluator, lambda, rng, &mut samples);
    }
    samples.shuffle(rng);
    for batch in samples.chunks(SAMPLES_A_BATCH) {
        learner.learn(batch, rate);
    }
}

fn report(learner: &Learner, games_played: u64) {
    let evaluator = Evaluator::new(&learner.network);
    let points = arena::against_rule_of_thumb(REPORT_SEED, REPORT_GAMES, evaluator);
    let wins = points.iter().filter(|&&points| points > 0).count();
    let percent = 100.0 * (wins as f32 / points.len() as f32);
    let mean = points.iter().sum::<i32>() as f32 / points.len() as f32;
    println!(
        "{games_played} games: wins {percent:.1}% against the rule of thumb, {mean:+.3} points a game"
    );
}
