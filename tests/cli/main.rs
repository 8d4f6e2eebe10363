//! The real binary, one file for each command.

mod analyze;
mod archives;
mod audit;
mod authors;
mod check;
mod cuts;
mod dispute;
mod docs;
mod export;
mod files;
mod fix;
mod fix_files;
mod games;
mod habits;
mod harm;
mod help;
mod layouts;
mod live;
mod long_lines;
mod matches;
mod misreads;
mod moves;
mod mutations;
mod own_reports;
mod prose;
mod protocols;
mod readers;
mod released;
mod remarks;
mod routine;
mod schema;
mod season;
mod show;
mod simulate;
mod slips;
mod stakes;
mod stats;
mod study;
mod text_counts;
mod threads;
mod unread_files;
mod viewer;
mod workbooks;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

/// What a finished command left behind.
struct Run {
    status: i32,
    out: String,
    err: String,
}

/// The binary with a line of arguments, in English and without colour whatever the tester's settings.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nardy"));
    command
        .args(arguments.split_whitespace())
        .env("LANGUAGE", "en")
        .env_remove("CLICOLOR_FORCE");
    if cfg!(not(target_os = "linux")) && !arguments.contains("--lang") && !arguments.is_empty() {
        command.args(["--lang", "en"]);
    }
    command
}

fn output_of(mut command: Command, input: &[u8]) -> std::process::Output {
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The command may fill its output before it has read all its input, or may never read it.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

/// Gives a command its input and waits for it to end, which must not be in a panic.
fn finish(command: Command, input: impl AsRef<[u8]>) -> Run {
    let output = output_of(command, input.as_ref());
    let out = String::from_utf8(output.stdout).unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    assert!(!err.contains("panicked"), "{err}");
    // This is how a missing message or argument shows.
    assert!(!out.contains("{$") && !err.contains("{$"), "{out}{err}");
    Run {
        status: output.status.code().unwrap(),
        out,
        err,
    }
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(command(arguments), input)
}

/// The output of a command that need not write UTF-8.
fn run_for_bytes(arguments: &str, input: impl AsRef<[u8]>) -> Vec<u8> {
    let output = output_of(command(arguments), input.as_ref());
    assert!(
        matches!(output.status.code(), Some(0 | 1)),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

fn run_in(folder: &Path, arguments: &str) -> Run {
    let mut command = command(arguments);
    command.current_dir(folder);
    finish(command, "")
}

impl Run {
    /// The output as JSON Lines.
    fn lines(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).expect(line))
            .collect()
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).expect(&self.err)
    }
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("fixtures/{name}"))
        .unwrap()
        .replace("\r\n", "\n")
}

/// The lines of a plain transcript that are turns.
fn turn_lines(text: &str) -> Vec<&str> {
    text.lines()
        .filter(|line| line.starts_with(char::is_numeric))
        .collect()
}

/// A game that has one finding and no other.
struct Example {
    code: String,
    text: String,
}

/// The example of each finding, in the order of their codes.
fn finding_examples() -> Vec<Example> {
    let mut examples = Vec::new();
    for entry in std::fs::read_dir("fixtures/findings").unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        examples.push(Example {
            code: name.replace(".txt", ""),
            text: fixture(&format!("findings/{name}")),
        });
    }
    examples.sort_by(|left, right| left.code.cmp(&right.code));
    examples
}

/// A scratch folder with these files.
fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// Starts a command that stays open, writes each question, and gives the line that answers it.
fn converse(arguments: &str, questions: &[&str]) -> Vec<Value> {
    // This only guards against hanging. The input is still open, so any answer at all is an early one.
    const PATIENCE: Duration = Duration::from_secs(60);
    let mut child = command(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        for line in output.lines() {
            if sender.send(line.unwrap()).is_err() {
                break;
            }
        }
    });
    let mut answers = Vec::new();
    for question in questions {
        writeln!(input, "{question}").unwrap();
        let line = lines.recv_timeout(PATIENCE).unwrap();
        answers.push(serde_json::from_str(&line).unwrap());
    }
    drop(input);
    child.wait().unwrap();
    answers
}

/// Names that mean something to a terminal, a spreadsheet, Markdown or a browser.
const HOSTILE: &str = "[White \"<script>a|b\"]\n[Black \"=1+1\u{1b}[31m\u{9b}\"]\n1. White 6-5: 24/13\nBlack resigns mars\n";
