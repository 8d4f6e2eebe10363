//! What `check` prints for people: findings in full or one to a line, and the summary.

use std::io::Write as _;

use schemars::JsonSchema;
use serde::Serialize;

use super::diagnostic;
use super::finding::wording;
use super::labels::{capital, file_name};
use super::plain::wrapped;
use super::words::{Language, say};
use crate::read::records;
use crate::record::Locator;
use crate::replay::{Code, Game, HouseRules, Judged, each_game};
use crate::rules::RuleBook;

/// How output for people looks.
#[derive(Clone, Copy)]
pub(crate) struct OutputStyle {
    pub language: Language,
    pub colour: bool,
}

#[derive(Clone, Default, Serialize, JsonSchema)]
pub(crate) struct Summary {
    pub games: u64,
    pub turns: u64,
    pub valid: u64,
    pub invalid: u64,
    pub errors: u64,
    pub warnings: u64,
    /// The books that clear every error seen so far. `None` until an error has been looked into.
    #[serde(skip)]
    clearing: Option<Vec<RuleBook>>,
}

impl Summary {
    pub fn count(&mut self, judged: &Judged) {
        let errors = judged
            .findings
            .iter()
            .filter(|finding| finding.is_error())
            .count() as u64;
        self.games += 1;
        self.turns += u64::from(judged.turns);
        *if errors == 0 {
            &mut self.valid
        } else {
            &mut self.invalid
        } += 1;
        self.errors += errors;
        self.warnings += judged.findings.len() as u64 - errors;
    }

    pub fn absorb(&mut self, other: Summary) {
        self.games += other.games;
        self.turns += other.turns;
        self.valid += other.valid;
        self.invalid += other.invalid;
        self.errors += other.errors;
        self.warnings += other.warnings;
        other
            .clearing
            .into_iter()
            .for_each(|books| self.narrow(books));
    }

    fn narrow(&mut self, books: Vec<RuleBook>) {
        match &mut self.clearing {
            Some(clearing) => clearing.retain(|book| books.contains(book)),
            None => self.clearing = Some(books),
        }
    }

    pub fn text(&self, language: Language) -> String {
        let Summary {
            games,
            turns,
            valid,
            invalid,
            warnings,
            ..
        } = *self;
        let mut text = say!(
            language,
            "summary",
            games = games,
            turns = turns,
            valid = valid,
            invalid = invalid,
            warnings = warnings
        ) + "\n";
        if let Some(book) = self.clearing.iter().flatten().next() {
            text += &(wrapped(
                &say!(
                    language,
                    "summary-house-rule",
                    flag = format!("--rules\u{a0}{book}")
                ),
                80,
            ) + "\n");
        }
        text
    }
}

/// Writes a game's findings in full, and notes in the summary which books would clear them.
pub(crate) fn text(game: &Game, look: OutputStyle, summary: &mut Summary, out: &mut Vec<u8>) {
    let (house_rules, mut locator) = (HouseRules::of(game), Locator::new(game.record));
    if !game.judged.is_valid() {
        summary.narrow(house_rules.clearing_all(game));
    }
    for finding in &game.judged.findings {
        let _ = writeln!(
            out,
            "{}\n",
            diagnostic::render(
                finding,
                game,
                locator.place(finding.span),
                &house_rules.clearing(finding),
                look
            )
        );
    }
}

pub(crate) fn short(game: &Game, language: Language, out: &mut Vec<u8>) {
    let mut locator = Locator::new(game.record);
    for finding in &game.judged.findings {
        let (place, message) = (
            locator.place(finding.span),
            wording(finding, game, language, game.judged.numbering).message,
        );
        let (file, severity, code) = (
            file_name(game.file, game.sheet),
            finding.severity.key(),
            finding.code().name(),
        );
        let _ = writeln!(
            out,
            "{file}:{}:{}: {severity}[{code}]: {message}",
            place.line, place.column
        );
    }
}

/// A code's rule, and what `check` says of an example.
pub(crate) fn explanation(
    code: Code,
    example: Option<&str>,
    book: RuleBook,
    look: OutputStyle,
) -> Vec<u8> {
    let mut out = format!(
        "{}\n\n{}.\n",
        code.name(),
        wrapped(&capital(&diagnostic::rule(code, book, look)), 80)
    )
    .into_bytes();
    let Some(example) = example else { return out };
    let lines: Vec<&str> = example
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect();
    let _ = writeln!(out, "\n{}\n", say!(look.language, "explain-example"));
    out.extend(
        lines
            .iter()
            .flat_map(|line| format!("{}\n", format!("    {line}").trim_end()).into_bytes()),
    );
    let _ = writeln!(out, "\n{}\n", say!(look.language, "explain-finding"));
    each_game(&records(&lines.join("\n")), "example.txt", None, |game| {
        text(game, look, &mut Summary::default(), &mut out)
    });
    out.pop();
    out
}
