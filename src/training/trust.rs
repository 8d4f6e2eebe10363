//! The table of how far the analysis can be trusted.

use std::path::Path;
use std::time::Instant;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::arena::roll;
use super::command::Nardy;
use super::cube_arena::{self, CubePlayer};
use super::estimate::{Estimate, share};
use crate::analysis::grade::MISTAKE;
use crate::analysis::{Performance, PlayerReviews, Review, Scrutiny};
use crate::evaluator::{CubeState, Depth, Evaluator, TO_THE_END, Trial};
use crate::rules::{BySide, Dice, Position, RuleBook, Side, Situation};
use crate::stats::DiceVerdict;
use crate::{Game, judge_move, mend, pipeline, read};

const BOOK: RuleBook = RuleBook::CLASSIC;
/// A sensible player takes the first choice, but for one turn in so many any of the leading plays.
const TURNS_A_LAPSE: u32 = 8;
const PLAYS_IN_A_LAPSE: usize = 6;

/// Prints the table in Markdown. `program` is the `nardy` command, and any failure to run it is a panic.
pub fn measure_trust(program: &Path) {
    let nardy = Nardy::new(program);
    println!("| measure | result |\n|---|---|");
    let games = speed(&nardy);
    rollout_time(&nardy, &games);
    blunders(&games);
    cube();
    fair_luck();
    for count in [100, 400] {
        rigged_luck(&nardy, count);
    }
}

/// Does `job` for each number below `count` on all cores, and gives the results in order.
fn on_all_cores<T: Send>(count: u64, job: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut results = Vec::new();
    let sink = |batch: &mut Vec<T>| {
        results.append(batch);
        Ok(())
    };
    pipeline::generate(
        count,
        threads,
        |number, batch: &mut Vec<T>| batch.push(job(number)),
        sink,
    )
    .unwrap();
    results
}

/// The transcript of a game of two sensible players. If it is rigged, White gets the better of two rolls with equal pips.
fn sensible_game(seed: u64, number: u64, is_rigged: bool) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(number);
    let mut evaluator = Evaluator::default();
    let mut game = Game::new(Side::White, BOOK);
    while let Some(side) = game.turn() {
        let situation = |dice| Situation::new(&game.position(), side, dice, BOOK);
        let mut dice = roll(&mut random);
        if is_rigged && side == Side::White {
            let is_alike =
                |other: &Dice| other.pips() == dice.pips() && other.is_double() == dice.is_double();
            let other = std::iter::repeat_with(|| roll(&mut random))
                .find(is_alike)
                .unwrap();
            let [first, second] =
                [dice, other].map(|dice| evaluator.best(&situation(dice)).chances.equity());
            dice = if second > first { other } else { dice };
        }
        let mut ranked = evaluator.rank(&situation(dice), Depth::One, None, CubeState::PLAIN);
        ranked.truncate(if random.random_ratio(1, TURNS_A_LAPSE) {
            PLAYS_IN_A_LAPSE
        } else {
            1
        });
        game.play_steps(
            dice,
            ranked.choose(&mut random).unwrap().play.steps.to_vec(),
        )
        .unwrap();
    }
    game.transcript()
}

/// Gives the analysed games.
fn speed(nardy: &Nardy) -> Vec<Value> {
    let games = on_all_cores(200, |number| sensible_game(2001, number, false));
    std::fs::write(nardy.folder.path().join("sensible"), games.concat()).unwrap();
    let begun = Instant::now();
    let games = nardy.run("analyze sensible -j1 -f jsonl");
    let speed = games.len() as f64 / begun.elapsed().as_secs_f64();
    println!("| default `analyze -j1`, on 200 sensible games | {speed:.1} games a second |");
    games
}

fn rollout_time(nardy: &Nardy, games: &[Value]) {
    const TURN: usize = 35;
    const GAMES: f64 = 200.0;
    const WANTED_ERROR: f64 = 0.02;
    let mut times = Vec::new();
    for game in games.iter().take(9) {
        let turn = &game["analysis"][TURN - 1];
        let position = turn["position"].as_str().unwrap().replace(' ', "_");
        let dice = format!("{}{}", turn["dice"][0], turn["dice"][1]);
        let side = turn["side"].as_str().unwrap();
        let begun = Instant::now();
        let answer = nardy.run(&format!(
            "moves --rank --rollout {GAMES} -j2 -f json --position {position} --side {side} --dice {dice}"
        ));
        let errors = answer[0]["plays"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|play| play["rollout"]["error"].as_f64());
        // The error falls as the root of the number of games.
        times.push(
            begun.elapsed().as_secs_f64() * (errors.fold(0.0, f64::max) / WANTED_ERROR).powi(2),
        );
    }
    times.sort_by(f64::total_cmp);
    let [least, median, most] = [0, times.len() / 2, times.len() - 1].map(|place| times[place]);
    println!(
        "| rollout of three candidates to ± 0.02 each on two cores, at turn {TURN} of nine games | median {median:.0} s, from {least:.0} to {most:.0} |"
    );
}

fn blunders(games: &[Value]) {
    const BLUNDERS: usize = 200;
    let turns = games
        .iter()
        .flat_map(|game| game["analysis"].as_array().unwrap());
    let blunders: Vec<&Value> = turns
        .filter(|turn| turn["grade"] == "blunder")
        .take(BLUNDERS)
        .collect();
    let losses = on_all_cores(blunders.len() as u64, |number| {
        rolled_out_loss(blunders[number as usize])
    });
    let confirmed = share(&losses, |&loss| loss >= MISTAKE.into());
    println!(
        "| of {} blunders, those that a rollout finds to be at least mistakes | {confirmed} |",
        losses.len()
    );
}

/// Games are added until it is clear whether the play is a mistake, or there are many.
fn rolled_out_loss(turn: &Value) -> f64 {
    let position: Position = turn["position"].as_str().unwrap().parse().unwrap();
    let side = if turn["side"] == "white" {
        Side::White
    } else {
        Side::Black
    };
    let dice: Dice = format!("{}{}", turn["dice"][0], turn["dice"][1])
        .parse()
        .unwrap();
    let situation = Situation::new(&position, side, dice, BOOK);
    let [best, made] = ["best", "move"].map(|key| {
        let verdict = judge_move(&position, side, dice, BOOK, turn[key].as_str().unwrap()).unwrap();
        verdict.position().unwrap().of(side)
    });
    let mut evaluator = Evaluator::default();
    let mut losses = Vec::new();
    for games in [32, 96, 288, 864] {
        for number in losses.len() as u64..games {
            let trial = Trial {
                seed: 2002,
                number,
                turns: TO_THE_END,
                prices: CubeState::PLAIN.mars_prices(),
            };
            let [best, made] =
                [best, made].map(|after| evaluator.play_out(&situation, after, trial).equity());
            losses.push(f64::from(best - made));
        }
        let Estimate { mean, margin } = Estimate::of(&losses);
        if (mean - f64::from(MISTAKE)).abs() > margin {
            break;
        }
    }
    Estimate::of(&losses).mean
}

fn cube() {
    const GAMES: u64 = 6000;
    let opponents = [
        (CubePlayer::NeverDoubles, "never doubles and always takes"),
        (
            CubePlayer::RuleOfThumb,
            "doubles at 70% and drops under 25%",
        ),
    ];
    let results = on_all_cores(GAMES, |number| {
        let mut evaluator = Evaluator::default();
        let states = cube_arena::game(2003, number, &mut evaluator);
        opponents.map(|(opponent, _)| cube_arena::models_points(&states, opponent, &mut evaluator))
    });
    for (index, (_, name)) in opponents.iter().enumerate() {
        let points: Vec<f64> = results.iter().map(|points| points[index]).collect();
        let Estimate { mean, margin } = Estimate::of(&points);
        println!(
            "| the cube against a player that {name}, {GAMES} games in both seats | {mean:+.3} ± {margin:.3} points a game |"
        );
    }
}

/// Each report is of games that are drawn from one pool, as analysing new ones for each would take hours.
fn fair_luck() {
    const PLAYERS: usize = 6;
    const GAMES_A_REPORT: usize = 30;
    let pool: Vec<BySide<Performance>> = on_all_cores(2000, |number| {
        let mut sides = BySide::default();
        let mut records = read::records(&sensible_game(2004, number, false), None);
        mend::each_game(&mut records, "", None, |game| {
            sides = Review::of(game, Scrutiny::Every(Depth::One)).sides
        });
        sides
    });
    let mut random = ChaCha8Rng::seed_from_u64(2005);
    let mut reports = Vec::new();
    for _ in 0..2000 {
        let mut standings = PlayerReviews::default();
        for (index, game) in pool.sample(&mut random, GAMES_A_REPORT).enumerate() {
            for side in Side::BOTH {
                let name = ((index + side as usize) % PLAYERS).to_string();
                standings.add(name.clone(), name, &game[side]);
            }
        }
        reports.push(standings.ranked(false));
    }
    let accusing = share(&reports, |players| {
        players
            .iter()
            .any(|player| player.luck_verdict == DiceVerdict::Suspicious)
    });
    println!(
        "| reports on {PLAYERS} players and {GAMES_A_REPORT} fair games that call some luck suspicious | {accusing} |"
    );
}

fn rigged_luck(nardy: &Nardy, count: u64) {
    let games = on_all_cores(count, |number| sensible_game(2006, number, true));
    std::fs::write(nardy.folder.path().join("rigged"), games.concat()).unwrap();
    let report = &nardy.run("analyze rigged --summary --depth 1 -f json")[0];
    let white = report["players"]
        .as_array()
        .unwrap()
        .iter()
        .find(|player| player["name"] == "White")
        .unwrap();
    let score = white["luck_z"].as_f64().unwrap();
    let verdict = white["luck_verdict"].as_str().unwrap();
    println!(
        "| a player given the better of two rolls with equal pips, {count} games | {verdict}, at {score:+.1} standard errors |"
    );
}
