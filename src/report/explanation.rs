//! What `explain` prints.

use std::io::Write as _;

use super::check;
use super::diagnostic::rule;
use super::labels::capital;
use super::style::{OutputStyle, TEXT_WIDTH, wrapped};
use super::summary::Summary;
use crate::mend::each_game;
use crate::read::known_records;
use crate::replay::Code;
use crate::rules::RuleBook;
use crate::words::say;

/// Writes a code's name, and its rule as this book has it.
pub(crate) fn write_rule(code: Code, book: RuleBook, style: OutputStyle, out: &mut Vec<u8>) {
    let rule = capital(&rule(code, book, style.language));
    let _ = writeln!(out, "{}\n\n{}.", code.name(), wrapped(&rule, TEXT_WIDTH));
}

/// Writes a record without its comment lines, and then what `check` says of it.
pub(crate) fn write_example(example: &str, style: OutputStyle, out: &mut Vec<u8>) {
    let lines: Vec<&str> = example
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect();
    let _ = writeln!(out, "\n{}\n", say!(style.language, "explain-example"));
    for line in &lines {
        let indented = format!("    {line}");
        let _ = writeln!(out, "{}", indented.trim_end());
    }
    let _ = writeln!(out, "\n{}\n", say!(style.language, "explain-finding"));
    each_game(
        &mut known_records(&lines.join("\n")),
        "example.txt",
        None,
        |game| {
            check::text(game, style, &mut Summary::default(), out);
        },
    );
    // A blank line follows every finding, and the last one needs none.
    out.pop();
}
