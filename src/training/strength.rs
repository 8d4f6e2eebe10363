//! The table of the evaluator's strength. Training uses seeds 0 and 1, and each measure here has others of its own.

use std::path::Path;

use std::time::Instant;

use serde_json::Value;

use super::arena;
use super::calibration::Calibration;
use super::command::Nardy;
use super::estimate::{Estimate, share};
use crate::evaluator::{CubeState, Depth, Evaluator};

/// Prints the table in Markdown. `program` is the `nardy` command, and any failure to run it is a panic.
pub fn measure_strength(program: &Path) {
    let nardy = Nardy::new(program);
    println!("| measure | result |\n|---|---|");
    against_random(&nardy);
    against_the_rule_of_thumb();
    between_depths();
    chances_against_outcomes();
    error_rates(&nardy);
    luck_and_speed(&nardy);
}

fn against_random(nardy: &Nardy) {
    nardy.run("simulate --games 2000 --seed 1001 --white best -o uneven.txt");
    let games = nardy.run("check uneven.txt -f jsonl");
    let wins = share(&games, |game| game["result"]["winner"] == "white");
    println!("| `best` against `random`, 2000 games | wins {wins} |");
}

fn against_the_rule_of_thumb() {
    const SEED: u64 = 1002;
    const GAMES: u64 = 10_000;
    let points = arena::against_rule_of_thumb(SEED, GAMES, Evaluator::default());
    print_contest("`best` against the rule of thumb", &points);
}

/// This is the slowest measure, so its games are shared between two threads.
fn between_depths() {
    const SEEDS: [u64; 2] = [1003, 1004];
    let halves = std::thread::scope(|scope| {
        let threads = SEEDS.map(|seed| scope.spawn(move || deep_against_shallow(seed)));
        threads.map(|thread| thread.join().unwrap())
    });
    print_contest("depth 2 against depth 1", &halves.concat());
}

fn deep_against_shallow(seed: u64) -> Vec<i32> {
    const GAMES: u64 = 1500;
    let mut deep = Evaluator::default();
    let mut shallow = Evaluator::default();
    arena::contest(
        seed,
        GAMES,
        |situation| deep.rank(situation, Depth::Two, None, CubeState::PLAIN)[0].play,
        |situation| shallow.best(situation).play,
    )
}

fn print_contest(name: &str, points: &[i32]) {
    // The two games of a pair share their dice, so the pair is the independent unit.
    let pairs: Vec<f64> = points
        .chunks(2)
        .map(|pair| f64::from(pair[0] + pair[1]) / 2.0)
        .collect();
    let Estimate { mean, margin } = Estimate::of(&pairs);
    let wins = share(points, |&points| points > 0);
    let games = points.len();
    println!("| {name}, {games} games | wins {wins}, {mean:+.3} ± {margin:.3} points a game |");
}

fn chances_against_outcomes() {
    const FIRST_SEED: u64 = 5000;
    const GAMES: u64 = 10_000;
    let calibration = Calibration::measure(FIRST_SEED, GAMES);
    for (kind, forecasts) in [("win", calibration.win), ("mars", calibration.mars)] {
        let gap = forecasts.worst_gap();
        println!(
            "| {kind} chances against outcomes, worst of ten bins, {GAMES} games | {gap:.1} points |"
        );
    }
}

fn error_rates(nardy: &Nardy) {
    nardy.run("simulate --games 500 --seed 1005 --white best -o uneven.txt");
    let games = nardy.run("analyze uneven.txt --depth 1 -f jsonl");
    let rate = |game: &Value, side: &str| game["sides"][side]["error_rate"].as_f64().unwrap();
    let lower = share(&games, |game| rate(game, "white") < rate(game, "black"));
    println!("| `best` has the lower error rate than `random`, 500 games | {lower} |");
}

fn luck_and_speed(nardy: &Nardy) {
    nardy.run("simulate --games 300 --seed 1006 --white best --black best -o even.txt");
    let begun = Instant::now();
    let games = nardy.run("analyze even.txt --depth 1 -j1 -f jsonl");
    let speed = games.len() as f64 / begun.elapsed().as_secs_f64();
    let mut luck = Vec::new();
    for game in &games {
        for turn in game["analysis"].as_array().unwrap() {
            luck.push(turn["luck"].as_f64().unwrap());
        }
    }
    let Estimate { mean, margin } = Estimate::of(&luck);
    let rolls = luck.len();
    println!("| mean luck of {rolls} fair rolls | {mean:+.4} ± {margin:.4} |");
    println!(
        "| `analyze -j1` at depth 1, on games of `best` against itself | {speed:.0} games a second |"
    );
}
