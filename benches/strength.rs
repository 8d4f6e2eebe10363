//! How well the evaluator plays, how true its chances are, and how fast `analyze` runs, with 95% intervals.
//!
//! `cargo bench --bench strength` takes a few minutes. Training uses seeds 0 and 1, and none of those here.

// These modules are private to the library, and only a part of each is used here.
#[allow(dead_code)]
#[path = "../training/arena.rs"]
mod arena;
#[allow(dead_code, unused_imports)]
#[path = "../src/evaluator/mod.rs"]
mod evaluator;
#[allow(dead_code, unused_imports)]
#[path = "../src/rules/mod.rs"]
mod rules;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

use evaluator::{Depth, Evaluator};

/// The mean and the half-width of its interval.
fn estimate(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (
        mean,
        1.96 * (values
            .iter()
            .map(|value| (value - mean).powi(2))
            .sum::<f64>()
            / (count - 1.0)
            / count)
            .sqrt(),
    )
}

/// With Wilson's interval, which still means something at 100%.
fn share(hits: impl Iterator<Item = bool>) -> String {
    let (hits, count) = hits.fold((0.0, 0.0), |(hits, count), hit| {
        (hits + f64::from(hit), count + 1.0)
    });
    let (centre, spread) = (
        hits + 1.92,
        1.96 * (hits * (count - hits) / count + 0.96f64).sqrt(),
    );
    let [low, high] =
        [centre - spread, centre + spread].map(|bound| 100.0 * bound / (count + 3.84));
    format!("{:.1}% ({low:.1} to {high:.1})", 100.0 * hits / count)
}

fn nardy(folder: &Path, arguments: &str) -> Vec<Value> {
    let output = Command::new(env!("CARGO_BIN_EXE_nardy"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{arguments}");
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn contest(name: &str, points: &[i32]) {
    // The two games of a pair share their dice, so the pair is the independent unit.
    let (mean, margin) = estimate(
        &points
            .chunks(2)
            .map(|pair| f64::from(pair[0] + pair[1]) / 2.0)
            .collect::<Vec<_>>(),
    );
    let wins = share(points.iter().map(|&points| points > 0));
    println!(
        "| {name}, {} games | wins {wins}, {mean:+.3} ± {margin:.3} points a game |",
        points.len()
    );
}

/// The chances after each play of self-play games, against how the games ended.
fn calibration(games: u64) {
    let mut bins = [[(0.0, 0.0, 0.0f64); 10]; 2];
    let (mut evaluator, mut other) = (Evaluator::default(), Evaluator::default());
    for seed in 0..games {
        let mut said = Vec::new();
        let mut play = |turn: &rules::Situation| {
            let best = evaluator.best(turn);
            said.push(best.chances);
            best.play
        };
        let points = arena::contest(5000 + seed, 1, &mut play, |turn| other.best(turn).play)[0];
        for chances in said {
            let pairs = [
                (0, chances.win, points > 0),
                (0, 1.0 - chances.win, points < 0),
                (1, chances.win_mars, points == 2),
                (1, chances.lose_mars, points == -2),
            ];
            for (kind, chance, happened) in pairs {
                let bin = &mut bins[kind][((chance * 10.0) as usize).min(9)];
                *bin = (
                    bin.0 + f64::from(chance),
                    bin.1 + f64::from(happened),
                    bin.2 + 1.0,
                );
            }
        }
    }
    for (kind, bins) in ["win", "mars"].into_iter().zip(bins) {
        let gap = bins
            .iter()
            .map(|(said, happened, count)| 100.0 * (said - happened).abs() / count)
            .fold(0.0, f64::max);
        println!(
            "| {kind} chances against outcomes, worst of ten bins, {games} games | {gap:.1} points |"
        );
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    println!("| measure | result |\n|---|---|");

    nardy(
        folder,
        "simulate --games 2000 --seed 1001 --white best -o uneven.txt",
    );
    let wins = share(
        nardy(folder, "check uneven.txt -f jsonl")
            .iter()
            .map(|game| game["result"]["winner"] == "white"),
    );
    println!("| `best` against `random`, 2000 games | wins {wins} |");
    let mut first = Evaluator::default();
    contest(
        "`best` against the rule of thumb",
        &arena::contest(
            1002,
            10_000,
            |turn| first.best(turn).play,
            arena::rule_of_thumb,
        ),
    );
    let deeper = |seed| {
        let (mut first, mut second) = (Evaluator::default(), Evaluator::default());
        arena::contest(
            seed,
            1500,
            |turn| first.rank(turn, Depth::Two, None)[0].play,
            |turn| second.best(turn).play,
        )
    };
    let halves = std::thread::scope(|scope| {
        [1003, 1004]
            .map(|seed| scope.spawn(move || deeper(seed)))
            .map(|half| half.join().unwrap())
    });
    contest("depth 2 against depth 1", &halves.concat());
    calibration(10_000);

    nardy(
        folder,
        "simulate --games 500 --seed 1005 --white best -o uneven.txt",
    );
    let games = nardy(folder, "analyze uneven.txt -f jsonl");
    let rate = |game: &Value, side: &str| number(&game["sides"][side]["error_rate"]);
    println!(
        "| `best` has the lower error rate than `random`, 500 games | {} |",
        share(
            games
                .iter()
                .map(|game| rate(game, "white") < rate(game, "black"))
        )
    );

    nardy(
        folder,
        "simulate --games 300 --seed 1006 --white best --black best -o even.txt",
    );
    let begun = Instant::now();
    let games = nardy(folder, "analyze even.txt -j1 -f jsonl");
    let speed = games.len() as f64 / begun.elapsed().as_secs_f64();
    let luck: Vec<f64> = games
        .iter()
        .flat_map(|game| game["analysis"].as_array().unwrap())
        .map(|turn| number(&turn["luck"]))
        .collect();
    let (mean, margin) = estimate(&luck);
    println!(
        "| mean luck of {} fair rolls | {mean:+.4} ± {margin:.4} |",
        luck.len()
    );
    println!(
        "| `analyze -j1` at depth 1, on games of `best` against itself | {speed:.0} games a second |"
    );
}
