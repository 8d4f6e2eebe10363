//! The real binary, one file for each command.

mod analyze;
mod check;
mod docs;
mod export;
mod files;
mod help;
mod moves;
mod mutations;
mod schema;
mod show;
mod simulate;
mod stats;
mod threads;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

struct Run {
    status: i32,
    out: String,
    err: String,
}

/// The binary with a line of arguments, in English and without colour whatever the tester's settings.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(assert_cmd::cargo::cargo_bin!("nardy"));
    command
        .args(arguments.split_whitespace())
        .env("LANGUAGE", "en")
        .env_remove("CLICOLOR_FORCE");
    if cfg!(not(target_os = "linux")) && !arguments.contains("--lang") && !arguments.is_empty() {
        command.args(["--lang", "en"]);
    }
    command
}

fn finish(command: Command, input: impl AsRef<[u8]>) -> Run {
    let output = assert_cmd::Command::from_std(command)
        .write_stdin(input.as_ref())
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{err}");
    Run {
        status: output.status.code().unwrap(),
        out,
        err,
    }
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(command(arguments), input)
}

fn run_in(folder: &Path, arguments: &str) -> Run {
    let mut command = command(arguments);
    command.current_dir(folder);
    finish(command, "")
}

impl Run {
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

/// The code and the text of each example of a finding, in name order.
fn finding_examples() -> Vec<(String, String)> {
    let names = std::fs::read_dir("fixtures/findings")
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut examples: Vec<_> = names
        .map(|name| {
            (
                name.replace(".txt", ""),
                fixture(&format!("findings/{name}")),
            )
        })
        .collect();
    examples.sort();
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
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    let mut child = command(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, output) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()),
    );
    let (sender, answers) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        output
            .lines()
            .try_for_each(|line| sender.send(line.unwrap()))
    });
    let ask = |question: &&str| {
        writeln!(input, "{question}").unwrap();
        // Only a guard against hanging: the input is still open, so any answer at all is an early one.
        serde_json::from_str(
            &answers
                .recv_timeout(std::time::Duration::from_secs(60))
                .unwrap(),
        )
        .unwrap()
    };
    let answers = questions.iter().map(ask).collect();
    drop(input);
    child.wait().unwrap();
    answers
}

/// Names that mean something to a terminal, a spreadsheet, Markdown or a browser.
const HOSTILE: &str = "[White \"<script>a|b\"]\n[Black \"=1+1\u{1b}[31m\u{9b}\"]\n1. White 6-5: 24/13\nBlack resigns mars\n";
