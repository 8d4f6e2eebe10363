//! The totals with which `check` ends, and the files that may hold games but could not be read.

use schemars::JsonSchema;
use serde::Serialize;

use super::labels::rules_flag;
use super::style::{TEXT_WIDTH, wrapped};
use crate::input::UnreadReason;
use crate::pipeline::InputError;
use crate::replay::Judged;
use crate::rules::RuleBook;
use crate::words::{Language, say};

/// Past this many, files are only counted, so that memory does not grow with the input.
const MAX_LISTED: usize = 1000;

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

#[derive(Clone, Default, Serialize, JsonSchema)]
pub(crate) struct UnreadFiles {
    /// How many files that may hold games could not be read to their end.
    #[serde(rename = "unread")]
    pub count: u64,
    /// The first 1,000 of them.
    #[serde(rename = "unread_files")]
    listed: Vec<UnreadFile>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct UnreadFile {
    file: String,
    /// `unsupported-format`, `encrypted`, `damaged`, `inaccessible` or `past-limit`.
    reason: &'static str,
}

impl UnreadFiles {
    /// Adds a file, unless it is known to hold no games.
    pub fn add(&mut self, input_error: InputError) {
        let Some(reason) = input_error.error.unread_reason() else {
            return;
        };
        self.count += 1;
        if self.listed.len() < MAX_LISTED {
            self.listed.push(UnreadFile {
                file: input_error.file,
                reason: key(reason),
            });
        }
    }
}

fn key(reason: UnreadReason) -> &'static str {
    match reason {
        UnreadReason::UnsupportedFormat => "unsupported-format",
        UnreadReason::Encrypted => "encrypted",
        UnreadReason::Damaged => "damaged",
        UnreadReason::Inaccessible => "inaccessible",
        UnreadReason::PastLimit => "past-limit",
    }
}
