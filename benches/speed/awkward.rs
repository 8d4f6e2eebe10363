//! Inputs that are ordinary to their users, and that cost far more for each byte than clean games do.

use std::fs;
use std::path::Path;
use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::start;

const TEXT_BYTES: usize = 24_000_000;
const WORDS_A_LINE: usize = 12;
const WORDS: &str = "the quick brown fox jumps over a lazy dog while players argue about long games and their rules in \
                     one small club, near the river where nobody has won since last winter";
const ROUNDS: usize = 3;
/// `md5sum` takes only a few ticks of the clock that counts processor time.
const MD5_ROUNDS: usize = 20;
const TICKS_A_SECOND: f64 = 100.0;

/// Seconds for one run.
#[derive(Clone, Copy)]
struct Times {
    wall: f64,
    processor: f64,
}

pub fn print_times(folder: &Path) {
    make_data(folder);
    let jobs = [
        ("a comment of 24 MB", "check -j2 comment.txt"),
        ("24 MB of prose", "check -j2 prose.txt"),
        ("a million players in 500,000 games", "stats players.txt"),
        (
            "200,000 games of one faulty turn",
            "check -f short faults.txt",
        ),
        ("a protocol of 100,000 results", "check protocol.txt"),
    ];
    let baseline = std::env::var("NARDY_BASELINE").ok();
    println!(
        "| input | command | seconds | processor time, as a multiple of `md5sum`'s | share of the baseline's seconds |"
    );
    println!("|---|---|--:|--:|--:|");
    for (name, arguments) in jobs {
        let (command, file) = arguments.rsplit_once(' ').unwrap();
        let md5 = mean_times(folder, &format!("md5sum {file}"), MD5_ROUNDS);
        let own = mean_times(folder, &format!("nardy {arguments}"), ROUNDS);
        let share = baseline.as_ref().map_or("not measured".into(), |program| {
            let other = mean_times(folder, &format!("{program} {arguments}"), ROUNDS);
            format!("{:.2}", own.wall / other.wall)
        });
        let multiple = own.processor / md5.processor;
        println!(
            "| {name} | `{command}` | {:.2} | {multiple:.1} | {share} |",
            own.wall
        );
    }
    println!();
}

fn make_data(folder: &Path) {
    let prose = prose();
    let game = |number: usize| {
        format!(
            "[White \"north {number}\"]\n[Black \"south {number}\"]\n1. White 6-5: 24/13\nBlack resigns\n\n"
        )
    };
    let faults = [
        "6-5: 24/18",
        "6-5: 24/20",
        "6-5: pass",
        "3-1: 23/19",
        "6-6: 24/12",
    ];
    let faulty_game = |number: usize| {
        format!(
            "Game {number}\n1. White {}\n",
            faults[number % faults.len()]
        )
    };
    let names = [
        "North", "South", "East", "West", "Upland", "Lowland", "Midland",
    ];
    let result = |number: usize| {
        format!(
            "{} - {} 5:{}\n",
            names[number % 3],
            names[3 + number % 4],
            number % 5
        )
    };
    let files = [
        (
            "comment.txt",
            format!("1. White 6-5: 24/13\n{{ {prose}}}\nBlack resigns\n"),
        ),
        ("prose.txt", prose),
        ("players.txt", (1..=500_000).map(game).collect()),
        ("faults.txt", (1..=200_000).map(faulty_game).collect()),
        ("protocol.txt", (1..=100_000).map(result).collect()),
    ];
    for (name, text) in files {
        fs::write(folder.join(name), text).unwrap();
    }
}

/// Sentences of random words, some of which mean something in a record.
fn prose() -> String {
    let words: Vec<&str> = WORDS.split(' ').collect();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut text = String::new();
    while text.len() < TEXT_BYTES {
        let line = [(); WORDS_A_LINE].map(|()| *words.choose(&mut random).unwrap());
        text += line.join(" ").trim_end_matches(',');
        text += ".\n";
    }
    text
}

fn mean_times(folder: &Path, command: &str, rounds: usize) -> Times {
    let begun = Instant::now();
    let ticks_before = ticks_of_children();
    for _ in 0..rounds {
        let status = start(folder, command).wait().unwrap();
        // A text with no games gives the status 2.
        assert!(matches!(status.code(), Some(0..=2)), "{command} failed");
    }
    Times {
        wall: begun.elapsed().as_secs_f64() / rounds as f64,
        processor: (ticks_of_children() - ticks_before) / TICKS_A_SECOND / rounds as f64,
    }
}

/// The user and system time of all the children that have ended, which are the fields 16 and 17 on Linux.
fn ticks_of_children() -> f64 {
    let status = fs::read_to_string("/proc/self/stat").unwrap_or_default();
    let fields = status.split(' ').skip(15).take(2);
    fields.filter_map(|field| field.parse::<f64>().ok()).sum()
}
