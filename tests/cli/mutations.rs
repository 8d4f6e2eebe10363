//! A seeded mutation fuzzer over every reader and writer. The test runs one round; `NARDY_FUZZ_SECONDS=600` runs on.

use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{finding_examples, fixture, folder, run, run_in};

const FILES_A_ROUND: usize = 400;

const SPLINTERS: &str = "\n|\r|\r\n| |\t|\u{a0}|\u{feff}|\0|\u{1b}|{|}|[|]|\"|\\|#|;|,|:|.|-|/|→|(|)|(9)|*|?|???|0|1|7|25|99|4294967295|off|bar|pass|\
Ё|выброс|White |Black |1. |65: |Game 2\n|Result: |Opening: |doubles|Takes|Drops|Wins 2 points|resigns mars|draw|1/2-1/2|3 point match\n|\
a : 1  c : 2\n|[Position \"- | 1\"]\n|[Rules \"sport,last-roll=on\"]\n|[Match \"3\"]\n|[Score \"2-0\"]|Crawford: On\n|Dice;Move\n|06.май|6:05|\
01.08.2013|{\"moves\":[|null|{\"action\":\"double\"},|Stake: 9e11\n|Date: 1.1.9999\n";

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
        .map(|(_, text)| text)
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

fn mutant(seeds: &[Vec<u8>], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let (mut bytes, splinters) = (
        seeds.choose(rng).unwrap().clone(),
        Vec::from_iter(SPLINTERS.split('|')),
    );
    for _ in 0..rng.random_range(1..8) {
        let start = rng.random_range(0..=bytes.len());
        let end = bytes
            .len()
            .min(start + [0, 0, 1, 1, 5, 40].choose(rng).unwrap());
        let other = seeds.choose(rng).unwrap();
        let patch = match rng.random_range(0..8) {
            0 => vec![rng.random()],
            1 => Vec::new(),
            2 => other[rng.random_range(0..other.len())..]
                .iter()
                .take(200)
                .copied()
                .collect(),
            _ => splinters.choose(rng).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(start..end, patch);
    }
    bytes
}

#[test]
fn no_mutation_of_any_form_causes_a_panic_or_broken_json() {
    let seconds = std::env::var("NARDY_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (seeds, deadline) = (seeds(), Instant::now() + Duration::from_secs(seconds));
    let names: Vec<String> = (0..FILES_A_ROUND).map(|index| index.to_string()).collect();
    for round in 0.. {
        let mut rng = ChaCha8Rng::seed_from_u64(round);
        let mut mutants: Vec<Vec<u8>> = (1..FILES_A_ROUND)
            .map(|_| mutant(&seeds, &mut rng))
            .collect();
        // Joined, each is read in the state that the one before left.
        mutants.push(
            mutants
                .iter()
                .filter(|bytes| bytes.len() < 3000)
                .flatten()
                .copied()
                .collect(),
        );
        let files = folder(
            &names
                .iter()
                .map(String::as_str)
                .zip(mutants.iter().map(Vec::as_slice))
                .collect::<Vec<_>>(),
        );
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
