//! Runs `nardy` for the measures that are of the whole command.

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// The command, with a folder to keep its files in.
pub(super) struct Nardy<'a> {
    program: &'a Path,
    pub folder: TempDir,
}

impl<'a> Nardy<'a> {
    pub fn new(program: &'a Path) -> Self {
        Nardy {
            program,
            folder: tempfile::tempdir().unwrap(),
        }
    }

    /// Runs the command, and gives the JSON lines that it prints. A `_` in an argument stands for a space.
    pub fn run(&self, arguments: &str) -> Vec<Value> {
        let output = Command::new(self.program)
            .args(
                arguments
                    .split(' ')
                    .map(|argument| argument.replace('_', " ")),
            )
            .current_dir(&self.folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "{arguments}");
        serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter()
            .map(Result::unwrap)
            .collect()
    }
}
