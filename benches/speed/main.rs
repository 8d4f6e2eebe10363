//! Speed as a multiple of the time that `md5sum` takes on the same games, and peak memory.
//!
//! `cargo bench --bench speed` makes its own data, needs `md5sum` and 2 GB of disk, and wants an idle machine.
//! `NARDY_BASELINE` may name another build of nardy, which is then timed beside this one.

mod awkward;

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// About 100 MB as a plain transcript.
const GAMES: u32 = 36_600;
const SMALL_FILES: usize = 20_000;
const STRANGE_LOG_BYTES: usize = 100_000_000;
const ROUNDS: usize = 10;

/// The words of a transcript outside its moves, in English and in Russian.
const TRANSLATIONS: [(&str, &str); 6] = [
    ("White", "Белые"),
    ("Black", "Чёрные"),
    ("Opening", "Розыгрыш"),
    ("Result", "Результат"),
    (" wins oin", ", оин"),
    (" wins mars", ", марс"),
];

/// A row of the table of times.
struct Job {
    name: &'static str,
    command: String,
    /// How many copies of the command run at once.
    copies: usize,
    best_seconds: f64,
    best_of_baseline: Option<f64>,
}

impl Job {
    fn once(name: &'static str, command: &str) -> Job {
        Job {
            name,
            command: command.into(),
            copies: 1,
            best_seconds: f64::MAX,
            best_of_baseline: None,
        }
    }

    fn twice(name: &'static str, command: &str) -> Job {
        Job {
            copies: 2,
            ..Job::once(name, command)
        }
    }

    /// Runs the job once more, and then the baseline's version of it.
    fn time(&mut self, folder: &Path, baseline: Option<&str>) {
        let seconds = |command: &str| {
            let begun = Instant::now();
            run(folder, command, self.copies);
            begun.elapsed().as_secs_f64()
        };
        self.best_seconds = self.best_seconds.min(seconds(&self.command));
        // An older build may not read the files that need a layout.
        if let Some(program) = baseline
            && let Some(arguments) = self.command.strip_prefix("nardy ")
            && !arguments.contains("strange")
        {
            let taken = seconds(&format!("{program} {arguments}"));
            self.best_of_baseline =
                Some(self.best_of_baseline.map_or(taken, |best| best.min(taken)));
        }
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    make_data(folder.path());
    print_times(folder.path());
    awkward::print_times(folder.path());
    print_memory(folder.path());
}

fn make_data(folder: &Path) {
    run(
        folder,
        &format!("nardy simulate --games {GAMES} -o plain.txt"),
        1,
    );
    run(folder, "nardy export plain.txt -f mat -o games.mat", 1);
    run(folder, "nardy export plain.txt -f jsonl -o games.jsonl", 1);
    let games = fs::read_to_string(folder.join("games.jsonl")).unwrap();
    fs::write(folder.join("log.csv"), row_for_each_checker(&games)).unwrap();
    let plain = fs::read_to_string(folder.join("plain.txt")).unwrap();
    fs::write(folder.join("russian.txt"), in_russian(&plain)).unwrap();
    fs::write(folder.join("strange.txt"), in_strange_habit(&plain)).unwrap();
    fs::write(folder.join("strange.jsonl"), under_strange_names(&games)).unwrap();
    let mut inspect = Command::new(env!("CARGO_BIN_EXE_nardy"));
    inspect.args(["inspect", "strange.jsonl", "--format", "layout"]);
    let layout = inspect.current_dir(folder).output().unwrap().stdout;
    fs::write(folder.join("layout.toml"), layout).unwrap();
    // With other dice written, one turn in 36 is an illegal move that stands.
    fs::write(folder.join("faulty.txt"), plain.replace(" 2-1: ", " 3-1: ")).unwrap();
    fs::create_dir(folder.join("small")).unwrap();
    for (index, game) in plain.split("[Event").skip(1).take(SMALL_FILES).enumerate() {
        let path = folder.join(format!("small/{index}.txt"));
        fs::write(path, format!("[Event{game}")).unwrap();
    }
}

/// JSON Lines as a server would log the same games. A pass is a row with no points.
fn row_for_each_checker(games: &str) -> String {
    let mut log = String::from("game_id,ply,color,die1,die2,from,to\n");
    for (id, line) in (1..).zip(games.lines()) {
        let game: Value = serde_json::from_str(line).unwrap();
        for (ply, turn) in (1..).zip(game["moves"].as_array().unwrap()) {
            let side = turn["side"].as_str().unwrap();
            let roll = format!("{id},{ply},{side},{},{}", turn["dice"][0], turn["dice"][1]);
            let steps = turn["steps"].as_array().unwrap();
            if steps.is_empty() {
                log += &format!("{roll},,\n");
            }
            for step in steps {
                log += &format!("{roll},{},{}\n", step[0], step[1]);
            }
        }
    }
    log
}

/// The same games with signs and words that only a found layout reads.
fn in_strange_habit(plain: &str) -> String {
    plain
        .replace("/off", " gone")
        .replace('/', " onto ")
        .replace("pass", "stuck")
}

/// About 100 MB of a log with a row for each turn, under names that nardy does not know.
fn under_strange_names(games: &str) -> String {
    let mut log = String::new();
    for (id, line) in (1000..).zip(games.lines()) {
        let game: Value = serde_json::from_str(line).unwrap();
        for turn in game["moves"].as_array().unwrap() {
            let row = json!({"tbl": id, "hand": turn["side"], "bones": turn["dice"], "hops": turn["steps"]});
            log += &format!("{row}\n");
        }
        if log.len() > STRANGE_LOG_BYTES {
            break;
        }
    }
    log
}

/// A plain transcript as a Russian club would write it, in Windows-1251.
fn in_russian(plain: &str) -> Vec<u8> {
    let mut text = String::new();
    for line in plain.lines() {
        if line.starts_with(char::is_numeric)
            && let Some((roll, steps)) = line.split_once(": ")
        {
            let steps = steps
                .replace(' ', ", ")
                .replace('/', "-")
                .replace("off", "выброс")
                .replace("pass", "пас");
            text += &format!("{roll}: {steps}");
        } else {
            text += line;
        }
        text.push('\n');
    }
    for (english, russian) in TRANSLATIONS {
        text = text.replace(english, russian);
    }
    encoding_rs::WINDOWS_1251.encode(&text).0.into()
}

fn print_times(folder: &Path) {
    let mut jobs = [
        Job::once("`md5sum`", "md5sum plain.txt"),
        Job::twice("two `md5sum`s at once", "md5sum plain.txt"),
        Job::once("`check -j1`", "nardy check -j1 plain.txt"),
        Job::once("`check -j2`", "nardy check -j2 plain.txt"),
        Job::once(
            "`check -j1` on 20,000 files of one game",
            "nardy check -j1 small",
        ),
        Job::once("`check -j2` on those", "nardy check -j2 small"),
        Job::once("`stats -j1`", "nardy stats -j1 plain.txt"),
        Job::once(
            "`stats -j1` with one turn in 36 illegal",
            "nardy stats -j1 faulty.txt",
        ),
        Job::once("`export -j1 --format jsonl`", "nardy export -j1 plain.txt"),
        Job::once(
            "`check -j1` on Russian in Windows-1251",
            "nardy check -j1 russian.txt",
        ),
        Job::once("`check -j1` on `.mat`", "nardy check -j1 games.mat"),
        Job::once("`check -j1` on JSON Lines", "nardy check -j1 games.jsonl"),
        Job::once(
            "`simulate -j1`",
            &format!("nardy simulate -j1 --games {GAMES}"),
        ),
        Job::twice("two `check -j1` at once", "nardy check -j1 plain.txt"),
        Job::once("`md5sum` on a CSV log, a row a checker", "md5sum log.csv"),
        Job::once("`check -j1` on that log", "nardy check -j1 log.csv"),
        Job::once("`md5sum` on text in a strange habit", "md5sum strange.txt"),
        Job::once("`check -j1` on that text", "nardy check -j1 strange.txt"),
        Job::once(
            "`md5sum` on JSON Lines with strange names",
            "md5sum strange.jsonl",
        ),
        Job::once(
            "`check -j1 --layout` on those lines",
            "nardy check -j1 --layout layout.toml strange.jsonl",
        ),
    ];
    let baseline = std::env::var("NARDY_BASELINE").ok();
    // The jobs take turns, so that a slow spell of the machine does not fall on only one of them.
    for _ in 0..ROUNDS {
        for job in &mut jobs {
            job.time(folder, baseline.as_deref());
        }
    }
    let [one_sum, two_sums, one_thread, two_threads, ..] = &jobs;
    println!(
        "| job | seconds | multiple of `md5sum` | share of the baseline's seconds |\n|---|--:|--:|--:|"
    );
    for job in &jobs {
        let multiple = job.best_seconds / one_sum.best_seconds;
        let share = job.best_of_baseline.map_or(String::new(), |seconds| {
            format!("{:.2}", job.best_seconds / seconds)
        });
        println!(
            "| {} | {:.3} | {multiple:.2} | {share} |",
            job.name, job.best_seconds
        );
    }
    let gain = one_thread.best_seconds / two_threads.best_seconds;
    let possible_gain = 2.0 * one_sum.best_seconds / two_sums.best_seconds;
    let percent = 100.0 * gain / possible_gain;
    println!("\n`check -j2` gains {gain:.2} times, or {percent:.0}% of what two `md5sum`s gain.");
    for pair in jobs[jobs.len() - 6..].chunks(2) {
        let multiple = pair[1].best_seconds / pair[0].best_seconds;
        println!(
            "{} takes {multiple:.1} times its own `md5sum`.",
            pair[1].name
        );
    }
    println!();
}

fn print_memory(folder: &Path) {
    println!("| peak memory, `-j2` | 100 MB | 1 GB |\n|---|--:|--:|");
    let simulate = "nardy simulate -j2 --games";
    let small = peak_memory(folder, &format!("{simulate} {GAMES} -o plain.txt"));
    let large = peak_memory(folder, &format!("{simulate} {} -o large.txt", 10 * GAMES));
    println!("| `simulate` | {small} | {large} |");
    for command in ["check", "stats", "export"] {
        let small = peak_memory(folder, &format!("nardy {command} -j2 plain.txt"));
        let large = peak_memory(folder, &format!("nardy {command} -j2 large.txt"));
        println!("| `{command}` | {small} | {large} |");
    }
    let [small, large] = ["plain.txt", "large.txt"].map(|file| {
        add_slips(&folder.join(file));
        peak_memory(folder, &format!("nardy fix -j2 {file} --in-place"))
    });
    println!("| `fix --in-place`, with slips | {small} | {large} |");
}

/// Mistypes one point wherever a game has a certain move.
fn add_slips(file: &Path) {
    let text = fs::read_to_string(file).unwrap();
    fs::write(file, text.replace("6-5: 24/18 18/13", "6-5: 24/18 18/14")).unwrap();
}

/// Linux keeps a process's peak only while it lives, so it is read again and again until the process ends.
fn peak_memory(folder: &Path, command: &str) -> String {
    let mut child = start(folder, command);
    let mut peak = String::from("not measured");
    while child.try_wait().unwrap().is_none() {
        if let Some(kilobytes) = peak_kilobytes(&child) {
            peak = format!("{:.1} MB", kilobytes / 1024.0);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    peak
}

fn peak_kilobytes(child: &Child) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    peak.trim_end_matches("kB").trim().parse().ok()
}

/// Runs so many copies of a command at once, and waits for them all.
fn run(folder: &Path, command: &str, copies: usize) {
    let children: Vec<Child> = (0..copies).map(|_| start(folder, command)).collect();
    for mut child in children {
        // The status is 1 if a game is invalid, as some are meant to be.
        let status = child.wait().unwrap().code();
        assert!(matches!(status, Some(0 | 1)), "{command} failed");
    }
}

fn start(folder: &Path, command: &str) -> Child {
    let mut words = command.split(' ');
    let program = match words.next() {
        Some("nardy") | None => env!("CARGO_BIN_EXE_nardy"),
        Some(other) => other,
    };
    Command::new(program)
        .args(words)
        .current_dir(folder)
        .env("LANGUAGE", "en")
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap_or_else(|error| panic!("{command}: {error}"))
}
