//! What `check` prints for people: findings in full, or one to a line.

use std::io::Write as _;

use super::diagnostic;
use super::labels::{file_name, game_place};
use super::style::OutputStyle;
use super::summary::Summary;
use crate::record::{Locator, Place};
use crate::replay::{Game, HouseRules};
use crate::words::finding::wording;
use crate::words::{Language, say};

/// Writes a game's findings in full, and notes in the summary which books would clear them.
pub(crate) fn text(game: &Game, style: OutputStyle, summary: &mut Summary, out: &mut Vec<u8>) {
    let house_rules = HouseRules::of(game);
    if !game.judged.is_valid() {
        summary.narrow(house_rules.clearing_all(game));
    }
    let mut locator = Locator::new(game.record);
    for finding in game.judged.listed_findings() {
        let place = locator.place(finding.span);
        let books = house_rules.clearing(finding);
        let text = diagnostic::render(finding, game, place, &books, style);
        let _ = writeln!(out, "{text}\n");
    }
    if let Some(note) = unlisted_note(game, style.language) {
        let _ = writeln!(out, "{note}\n");
    }
}

/// Writes each finding on one line, in the form that editors can jump to.
pub(crate) fn short(game: &Game, language: Language, out: &mut Vec<u8>) {
    let mut locator = Locator::new(game.record);
    for finding in game.judged.listed_findings() {
        let file = file_name(game.file, game.sheet);
        let Place { line, column } = locator.place(finding.span);
        let severity = finding.severity.key();
        let code = finding.code().name();
        let words = wording(finding, game, language, game.judged.numbering);
        let message = match words.help {
            Some(help) if finding.slip.is_some() => format!("{} ({help})", words.message),
            _ => words.message,
        };
        let _ = writeln!(out, "{file}:{line}:{column}: {severity}[{code}]: {message}");
    }
    if let Some(note) = unlisted_note(game, language) {
        let _ = writeln!(out, "{note}");
    }
}

fn unlisted_note(game: &Game, language: Language) -> Option<String> {
    match game.judged.unlisted_findings() {
        0 => None,
        count => Some(format!(
            "{}: {}",
            game_place(game),
            say!(language, "more-findings", count = count)
        )),
    }
}
