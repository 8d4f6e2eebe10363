//! A seeded mutation fuzzer over every reader and writer. The test runs one round; `NARDY_FUZZ_SECONDS=600` runs on.

use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use crate::{finding_examples, fixture, folder, run, run_in};

const FILES_A_ROUND: usize = 400;

/// Larger mutants are left out of the file that joins them.
const MAX_JOINED_BYTES: usize = 3000;
const MAX_BORROWED_BYTES: usize = 200;

/// Pieces of text that mean something to a reader, with `|` between them.
const SPLINTERS: &str = "\n|\r|\r\n| |\t|\u{a0}|\u{feff}|\0|\u{1b}|{|}|[|]|\"|\\|#|;|,|:|.|-|/|→|(|)|(9)|*|?|???|0|1|7|25|99|4294967295|off|bar|pass|\
Ё|выброс|White |Black |1. |65: |Game 2\n|Result: |Opening: |doubles|Takes|Drops|Wins 2 points|resigns mars|draw|1/2-1/2|3 point match\n|\
a : 1  c : 2\n|[Position \"- | 1\"]\n|[Rules \"sport,last-roll=on\"]\n|[Match \"3\"]\n|[Score \"2-0\"]|Crawford: On\n|Dice;Move\n|06.май|6:05|\
01.08.2013|{\"moves\":[|null|{\"action\":\"double\"},|Stake: 9e11\n|Date: 1.1.9999\n";

/// Files in every form and several encodings, from which the mutants are made.
fn seeds() -> Vec<Vec<u8>> {
    let club = fixture("club.txt");
    let exports = ["jsonl", "mat", "csv --per turn", "csv --per turn --excel"]
        .map(|format| run(&format!("export --game 1 -f {format}"), &club).out);
    let sheets = [
        "White;a;;\nХод;Цвет;Зары;Ходы\n1;Белые;06.май;24-13\n2;Чёрные;3:02;\"24-21, 21-19\"\n",
        "1,W,65,24/13\n2,B,3-1,24/20\n",
    ];
    let texts = finding_examples()
        .into_iter()
        .map(|example| example.text)
        .chain(exports)
        .chain(sheets.map(String::from))
        .chain([club.clone(), fixture("russian.txt")]);
    let mut seeds: Vec<Vec<u8>> = texts.map(String::into_bytes).collect();
    seeds.push(encoding_rs::KOI8_R.encode(&fixture("russian.txt")).0.into());
    seeds.extend(
        ["xlsx", "ods"].map(|kind| std::fs::read(format!("fixtures/workbook.{kind}")).unwrap()),
    );
    seeds
}

/// One of the seeds with a few stretches replaced.
fn mutant(seeds: &[Vec<u8>], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = seeds.choose(rng).unwrap().clone();
    for _ in 0..rng.random_range(1..8) {
        let start = rng.random_range(0..=bytes.len());
        let length = [0, 0, 1, 1, 5, 40].choose(rng).unwrap();
        let end = bytes.len().min(start + length);
        bytes.splice(start..end, patch(seeds, rng));
    }
    bytes
}

/// A random byte, nothing, a stretch of some seed, or most often a splinter.
fn patch(seeds: &[Vec<u8>], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let other = seeds.choose(rng).unwrap();
    match rng.random_range(0..8) {
        0 => vec![rng.random()],
        1 => Vec::new(),
        2 => {
            let start = rng.random_range(0..other.len());
            let end = other.len().min(start + MAX_BORROWED_BYTES);
            other[start..end].to_vec()
        }
        _ => {
            let splinters: Vec<&str> = SPLINTERS.split('|').collect();
            splinters.choose(rng).unwrap().as_bytes().to_vec()
        }
    }
}

/// A folder of mutants. Its last file joins the others, so that each is read in the state that the one before left.
fn mutants(seeds: &[Vec<u8>], round: u64) -> TempDir {
    let mut rng = ChaCha8Rng::seed_from_u64(round);
    let files = folder(&[]);
    let write = |index: usize, bytes: &[u8]| {
        std::fs::write(files.path().join(index.to_string()), bytes).unwrap();
    };
    let last = FILES_A_ROUND - 1;
    let mut joined = Vec::new();
    for index in 0..last {
        let bytes = mutant(seeds, &mut rng);
        write(index, &bytes);
        if bytes.len() < MAX_JOINED_BYTES {
            joined.extend(bytes);
        }
    }
    write(last, &joined);
    files
}

#[test]
fn no_mutation_of_any_form_causes_a_panic_or_broken_json() {
    let seconds = match std::env::var("NARDY_FUZZ_SECONDS") {
        Ok(seconds) => seconds.parse().unwrap(),
        Err(_) => 0,
    };
    let seeds = seeds();
    let deadline = Instant::now() + Duration::from_secs(seconds);
    for round in 0.. {
        let files = mutants(&seeds, round);
        println!("round {round}");
        assert!(run_in(files.path(), "export .").lines().len() > FILES_A_ROUND / 2);
        for arguments in [
            "check --lang ru",
            "export -f text",
            "export -f mat",
            "export -f csv --per turn",
            "stats --include-invalid --dedupe",
            "show --since 2026-01-01",
        ] {
            assert!(run_in(files.path(), &format!("{arguments} .")).status <= 2);
        }
        if Instant::now() > deadline {
            break;
        }
    }
}
