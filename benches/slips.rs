//! The time that the search for slips takes, for each game and as a multiple of the time for a sound game.
//!
//! `cargo bench --bench slips` makes its own data.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

const GAMES: usize = 1400;
const ROUNDS: usize = 5;
const LONGEST_GAME: usize = 10_000;

/// A game's turns, each as `White 6-5: 24/18 18/13`.
type Turns = Vec<String>;

fn main() {
    let games = generated_games();
    let with_slip = |(index, game): (usize, &Turns)| with_slip(game.clone(), index);
    let one_slip: Vec<Turns> = games.iter().enumerate().map(with_slip).collect();
    let nonsense: Vec<Turns> = (0..20).map(|first| spliced(&games, first, 100)).collect();
    let jobs = [
        ("sound", games.clone()),
        ("with one slip", one_slip),
        ("of nonsense", nonsense),
        (
            "of nonsense, with 10,000 turns",
            vec![spliced(&games, 0, LONGEST_GAME)],
        ),
        (
            "of 10,000 turns, with a slip in the last",
            vec![long_game_with_slip()],
        ),
    ];
    let seconds = best_seconds_a_game(&jobs);
    println!("| a game | ms | multiple of a sound one |\n|---|--:|--:|");
    for ((name, _), own) in jobs.iter().zip(&seconds) {
        println!("| {name} | {:.3} | {:.0} |", 1000.0 * own, own / seconds[0]);
    }
}

fn nardy() -> Command {
    Command::new(env!("CARGO_BIN_EXE_nardy"))
}

fn generated_games() -> Vec<Turns> {
    let output = nardy()
        .args(["simulate", "--games", &GAMES.to_string()])
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let turns = |game: &str| {
        let lines = game.lines().filter_map(|line| line.split_once(". "));
        lines.map(|(_, turn)| turn.to_owned()).collect()
    };
    text.split("[Event").skip(1).map(turns).collect()
}

/// The games take the seven kinds of slip in turn, at places all through the game.
fn with_slip(mut turns: Turns, index: usize) -> Turns {
    let has_two_steps =
        |at: &usize| turns[*at].matches('/').count() == 2 && !turns[*at].contains("off");
    let at = (0..=index % 70 + 5).rfind(has_two_steps).unwrap_or(0);
    let (rest, last_step) = turns[at].rsplit_once(' ').unwrap();
    let (from, to) = last_step.split_once('/').unwrap();
    let lower = |point: &str| point.parse::<u8>().unwrap() - 1;
    match index / 70 % 7 {
        0 => turns[at] = format!("{rest} {from}/{}", lower(to)),
        1 => turns[at] = format!("{rest} {}/{}", lower(from), lower(to)),
        2 => turns[at] = rest.to_owned(),
        3 => turns[at] = format!("{rest} {from}/?"),
        4 => drop(turns.remove(at)),
        5 => turns.insert(at, turns[at].clone()),
        _ => turns.swap(at, at + 1),
    }
    turns
}

/// Each turn fits its dice, and comes from another game. That gives the search the least to go on.
fn spliced(games: &[Turns], first: usize, length: usize) -> Turns {
    let turn = |index: usize| {
        let game = &games[(first * 100 + index) % games.len()];
        let (_, without_side) = game[index % 60].split_once(' ').unwrap();
        without_side.to_owned()
    };
    (0..length).map(turn).collect()
}

/// Only passes can make a legal game so long.
fn long_game_with_slip() -> Turns {
    let mut turns = vec!["Position: 18 6 | 24 12".to_owned()];
    turns.resize(LONGEST_GAME - 1, "6-6: pass".into());
    turns.push("2-1: 17/16 6/5".into());
    turns
}

/// The jobs take turns, so that a slow spell of the machine does not fall on only one of them.
fn best_seconds_a_game(jobs: &[(&str, Vec<Turns>)]) -> Vec<f64> {
    let folder = tempfile::tempdir().unwrap();
    let path = |job: usize| folder.path().join(job.to_string());
    for (job, (_, games)) in jobs.iter().enumerate() {
        let texts: Vec<String> = games
            .iter()
            .map(|turns| format!("Game 1\n{}\n", turns.join("\n")))
            .collect();
        fs::write(path(job), texts.concat()).unwrap();
    }
    let mut best = vec![f64::MAX; jobs.len()];
    for _ in 0..ROUNDS {
        for (job, (_, games)) in jobs.iter().enumerate() {
            let begun = Instant::now();
            let status = nardy()
                .args(["check", "-j1", "-f", "short"])
                .arg(path(job))
                .stdout(Stdio::null())
                .status()
                .unwrap();
            assert!(matches!(status.code(), Some(0 | 1)));
            best[job] = best[job].min(begun.elapsed().as_secs_f64() / games.len() as f64);
        }
    }
    best
}
