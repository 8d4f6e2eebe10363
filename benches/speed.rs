//! Speed as a multiple of the time that `md5sum` takes on the same games, and peak memory.
//!
//! `cargo bench --bench speed` makes its own data, needs `md5sum` and 2 GB of disk, and wants an idle machine.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// About 100 MB as a plain transcript.
const GAMES: u32 = 36_600;
const SMALL_FILES: usize = 20_000;
const ROUNDS: usize = 10;

fn start(folder: &Path, line: &str) -> Child {
    let mut words = line.split(' ');
    let program = words
        .next()
        .filter(|&program| program != "nardy")
        .unwrap_or(env!("CARGO_BIN_EXE_nardy"));
    let mut command = Command::new(program);
    command
        .args(words)
        .current_dir(folder)
        .env("LANGUAGE", "en")
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
        .spawn()
        .unwrap_or_else(|error| panic!("{line}: {error}"))
}

/// The seconds that some commands take when run at once.
fn time(folder: &Path, lines: &[&str]) -> f64 {
    let begun = Instant::now();
    let children: Vec<Child> = lines.iter().map(|line| start(folder, line)).collect();
    for (mut child, line) in children.into_iter().zip(lines) {
        assert!(
            matches!(child.wait().unwrap().code(), Some(0 | 1)),
            "{line} failed"
        );
    }
    begun.elapsed().as_secs_f64()
}

/// Linux keeps a process's peak, and it is read until the process ends.
fn peak_megabytes(folder: &Path, line: &str) -> String {
    let (mut child, mut peak) = (start(folder, line), None);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peak = status
            .lines()
            .find_map(|line| {
                line.strip_prefix("VmHWM:")?
                    .trim_end_matches("kB")
                    .trim()
                    .parse::<f64>()
                    .ok()
            })
            .or(peak);
        std::thread::sleep(Duration::from_millis(2));
    }
    peak.map_or("not measured".into(), |kilobytes| {
        format!("{:.1} MB", kilobytes / 1024.0)
    })
}

fn in_russian(plain: &str) -> Vec<u8> {
    let words = [
        ("White", "Белые"),
        ("Black", "Чёрные"),
        ("Opening", "Розыгрыш"),
        ("Result", "Результат"),
        (" wins oin", ", оин"),
        (" wins mars", ", марс"),
    ];
    let line = |line: &str| match line
        .split_once(": ")
        .filter(|_| line.starts_with(char::is_numeric))
    {
        Some((head, steps)) => format!(
            "{head}: {}\n",
            steps
                .replace(' ', ", ")
                .replace('/', "-")
                .replace("off", "выброс")
                .replace("pass", "пас")
        ),
        None => format!("{line}\n"),
    };
    let text = words.iter().fold(
        plain.lines().map(line).collect::<String>(),
        |text, (english, russian)| text.replace(english, russian),
    );
    encoding_rs::WINDOWS_1251.encode(&text).0.into()
}

fn make_data(folder: &Path) {
    time(
        folder,
        &[&format!("nardy simulate --games {GAMES} -o plain.txt")],
    );
    time(
        folder,
        &[
            "nardy export plain.txt -f mat -o games.mat",
            "nardy export plain.txt -f jsonl -o games.jsonl",
        ],
    );
    let plain = fs::read_to_string(folder.join("plain.txt")).unwrap();
    fs::write(folder.join("russian.txt"), in_russian(&plain)).unwrap();
    // With other dice written, one turn in 36 is an illegal move that stands.
    fs::write(folder.join("faulty.txt"), plain.replace(" 2-1: ", " 3-1: ")).unwrap();
    fs::create_dir(folder.join("small")).unwrap();
    for (index, game) in plain.split("[Event").skip(1).take(SMALL_FILES).enumerate() {
        fs::write(
            folder.join(format!("small/{index}.txt")),
            format!("[Event{game}"),
        )
        .unwrap();
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    make_data(folder);
    let simulate = format!("nardy simulate -j1 --games {GAMES}");
    let timed: [(&str, &[&str]); 14] = [
        ("`md5sum`", &["md5sum plain.txt"]),
        ("two `md5sum`s at once", &["md5sum plain.txt"; 2]),
        ("`check -j1`", &["nardy check -j1 plain.txt"]),
        ("`check -j2`", &["nardy check -j2 plain.txt"]),
        (
            "`check -j1` on 20,000 files of one game",
            &["nardy check -j1 small"],
        ),
        ("`check -j2` on those", &["nardy check -j2 small"]),
        ("`stats -j1`", &["nardy stats -j1 plain.txt"]),
        (
            "`stats -j1` with one turn in 36 illegal",
            &["nardy stats -j1 faulty.txt"],
        ),
        (
            "`export -j1 --format jsonl`",
            &["nardy export -j1 plain.txt"],
        ),
        (
            "`check -j1` on Russian in Windows-1251",
            &["nardy check -j1 russian.txt"],
        ),
        ("`check -j1` on `.mat`", &["nardy check -j1 games.mat"]),
        (
            "`check -j1` on JSON Lines",
            &["nardy check -j1 games.jsonl"],
        ),
        ("`simulate -j1`", &[&simulate]),
        ("two `check -j1` at once", &["nardy check -j1 plain.txt"; 2]),
    ];
    let mut best = [f64::MAX; 14];
    for _ in 0..ROUNDS {
        best.iter_mut()
            .zip(&timed)
            .for_each(|(best, (_, lines))| *best = best.min(time(folder, lines)));
    }
    println!("| job | seconds | multiple of `md5sum` |\n|---|--:|--:|");
    timed.iter().zip(best).for_each(|((job, _), seconds)| {
        println!("| {job} | {seconds:.3} | {:.2} |", seconds / best[0])
    });
    let [one_sum, two_sums, one_thread, two_threads, ..] = best;
    println!(
        "\n`check -j2` gains {:.0}% of what two `md5sum`s gain.\n",
        100.0 * (one_thread / two_threads) / (2.0 * one_sum / two_sums)
    );

    println!("| peak memory, `-j2` | 100 MB | 1 GB |\n|---|--:|--:|");
    let sizes = [(GAMES, "plain.txt"), (10 * GAMES, "large.txt")];
    let [small, large] = sizes.map(|(games, file)| {
        peak_megabytes(
            folder,
            &format!("nardy simulate -j2 --games {games} -o {file}"),
        )
    });
    println!("| `simulate` | {small} | {large} |");
    for command in ["check", "stats", "export"] {
        let [small, large] =
            sizes.map(|(_, file)| peak_megabytes(folder, &format!("nardy {command} -j2 {file}")));
        println!("| `{command}` | {small} | {large} |");
    }
}
