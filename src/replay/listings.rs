//! Notices a game that one file has twice: in a table of results, and in a table of moves.

use std::collections::HashMap;

use super::code::Severity;
use super::finding::{Finding, FindingKind};
use super::judged::Judged;
use crate::record::{Assumed, Assumption, Record};

/// Only a file's first keys are remembered, so that memory stays flat.
const MAX_KEYS: usize = 10_000;
const MAX_KEY_BYTES: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Listing {
    ResultOnly,
    WithMoves,
}

/// How each game of a file that has a number or an id was first written.
#[derive(Default)]
pub(super) struct Listings(HashMap<String, Listing>);

impl Listings {
    /// Warns of a game whose key the file has had in the other kind of table.
    pub fn note(&mut self, record: &mut Record, judged: &mut Judged) {
        if record.key.is_empty() || record.key.len() > MAX_KEY_BYTES {
            return;
        }
        let listing = if record.turns().next().is_some() {
            Listing::WithMoves
        } else if judged.result.is_some() {
            Listing::ResultOnly
        } else {
            return;
        };
        match self.0.get(&record.key) {
            Some(&first) if first != listing => warn(record, judged),
            None if self.0.len() < MAX_KEYS => {
                self.0.insert(record.key.clone(), listing);
            }
            _ => {}
        }
    }
}

fn warn(record: &mut Record, judged: &mut Judged) {
    let span = record.first_line();
    let kind = FindingKind::Assumed(record.assumptions.len());
    judged
        .findings
        .insert(0, Finding::of_game(kind, Severity::Warning, span));
    record.assumptions.push(Assumption {
        what: Assumed::TwoGames,
        span,
        unread: record.key.replace('\t', " "),
    });
}
