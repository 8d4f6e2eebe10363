//! The totals with which `check` ends.

use schemars::JsonSchema;
use serde::Serialize;

use super::labels::rules_flag;
use super::style::TEXT_WIDTH;
use super::unread::UnreadFiles;
use super::wrap::wrapped;
use crate::replay::Judged;
use crate::rules::RuleBook;
use crate::words::{Language, say};

#[derive(Clone, Default, Serialize, JsonSchema)]
pub(crate) struct Summary {
    pub games: u64,
    pub turns: u64,
    pub valid: u64,
    pub invalid: u64,
    pub errors: u64,
    pub warnings: u64,
    /// The invalid games whose errors are all proved slips.
    pub mendable: u64,
    #[serde(flatten)]
    pub unread: UnreadFiles,
    /// The books that clear every error seen so far. `None` until an error has been looked into.
    #[serde(skip)]
    clearing: Option<Vec<RuleBook>>,
}

impl Summary {
    pub fn count(&mut self, judged: &Judged) {
        self.games += 1;
        self.turns += u64::from(judged.turns);
        if judged.is_valid() {
            self.valid += 1;
        } else {
            self.invalid += 1;
            self.mendable += u64::from(judged.can_be_mended());
        }
        for finding in &judged.findings {
            if finding.is_error() {
                self.errors += 1;
            } else {
                self.warnings += 1;
            }
        }
    }

    /// Adds the totals of other games.
    pub fn absorb(&mut self, other: Summary) {
        self.games += other.games;
        self.turns += other.turns;
        self.valid += other.valid;
        self.invalid += other.invalid;
        self.errors += other.errors;
        self.warnings += other.warnings;
        self.mendable += other.mendable;
        if let Some(books) = other.clearing {
            self.narrow(books);
        }
    }

    /// Of the books that clear every error so far, keeps those that are among `books` too.
    pub(super) fn narrow(&mut self, books: Vec<RuleBook>) {
        match &mut self.clearing {
            Some(clearing) => clearing.retain(|book| books.contains(book)),
            None => self.clearing = Some(books),
        }
    }

    pub fn text(&self, language: Language) -> String {
        let mut text = say!(
            language,
            "summary",
            games = self.games,
            turns = self.turns,
            valid = self.valid,
            invalid = self.invalid,
            warnings = self.warnings
        );
        text.push('\n');
        if self.mendable > 0 {
            text.push_str(&say!(language, "summary-mendable", count = self.mendable));
            text.push('\n');
        }
        if self.unread.count > 0 {
            text.push_str(&say!(language, "files-unread", files = self.unread.count));
            text.push('\n');
        }
        if let Some([book, ..]) = self.clearing.as_deref() {
            let hint = say!(language, "summary-house-rule", flag = rules_flag(*book));
            text.push_str(&wrapped(&hint, TEXT_WIDTH));
            text.push('\n');
        }
        text
    }
}
