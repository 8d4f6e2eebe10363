//! Trains the evaluator's network by seeded self-play.
//!
//! `cargo run --release --features training --example train -- WEIGHTS [GAMES [SEED]]`

use std::error::Error;
use std::path::Path;

/// These defaults give the weights that come with the program.
const GAMES: u64 = 800_000;
const SEED: u64 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments
        .next()
        .ok_or("usage: train WEIGHTS [GAMES [SEED]]")?;
    let games = match arguments.next() {
        Some(games) => games.parse()?,
        None => GAMES,
    };
    let seed = match arguments.next() {
        Some(seed) => seed.parse()?,
        None => SEED,
    };
    nardy::train(Path::new(&path), games, seed)?;
    Ok(())
}
