//! What the replay made of a record, and the view of the two together that every later stage gets.

use super::code::Code;
use super::finding::{Finding, FindingKind, Mending};
use super::match_score::MatchScore;
use crate::record::{Claim, Numbering, Record, Span, Turn};
use crate::rules::{BySide, Outcome, Position, RuleBook, Side, Step};

/// A report lists at most this many findings of one game, because each may come with two thousand legal plays.
const MAX_FINDINGS_LISTED: usize = 100;

/// What the replay made of one of the record's events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Act {
    /// As written, or else as the order of play has it.
    pub side: Side,
    /// The pips of the dice that a legal move could not play.
    pub lost_pips: u8,
}

impl Act {
    pub(super) fn by(side: Side) -> Act {
        Act { side, lost_pips: 0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Judged {
    pub book: RuleBook,
    pub start: Position,
    /// The last position that the replay reached.
    pub end: Position,
    pub numbering: BySide<Numbering>,
    /// One for each event of the record.
    pub acts: Vec<Act>,
    /// How many turns were judged.
    pub turns: u32,
    /// Judging stopped at a fault, so there is no result.
    pub stopped: bool,
    /// The span of the last error before the stop.
    pub stopped_at: Option<Span>,
    pub first_mover: Option<Side>,
    pub findings: Vec<Finding>,
    pub result: Option<Outcome>,
    /// The score of a whole match, for a record that has only that.
    pub match_result: Option<BySide<u32>>,
    /// The record stands for a whole match, by its score, its winner or a walkover.
    pub is_whole_match: bool,
    /// All that the record's `Result` lines state.
    pub claim: Option<Claim>,
    pub match_score: Option<MatchScore>,
    pub mending: Mending,
    /// The findings of the replay itself, before the search for slips changed them. One slip can make many later turns
    /// illegal, and those are still listed here. Empty if nothing was changed.
    pub as_written: Vec<Finding>,
}

impl Judged {
    pub fn errors(&self) -> impl DoubleEndedIterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_error())
    }

    pub fn is_valid(&self) -> bool {
        !self.findings.iter().any(Finding::is_error)
    }

    /// Whether its only error, if any, is that another record of its match has another score.
    pub fn is_valid_by_itself(&self) -> bool {
        self.errors()
            .all(|error| matches!(error.kind, FindingKind::OtherScore { .. }))
    }

    pub fn has(&self, code: Code) -> bool {
        self.findings.iter().any(|finding| finding.code() == code)
    }

    /// Whether it was set aside, as too large or as another game than long nardy.
    pub fn is_foreign(&self) -> bool {
        self.has(Code::NotLongNardy) || self.has(Code::TooLarge)
    }

    /// The score of the match that this record lists or that this game ends, if there is no doubt of it.
    pub fn final_score(&self) -> Option<BySide<u32>> {
        if self.is_whole_match {
            let is_sound = self.is_valid() && !self.has(Code::Unfinished);
            return self.match_result.filter(|_| is_sound);
        }
        self.match_score?
            .won_by(self.result?)
            .filter(|_| self.is_valid())
    }

    /// The findings that a report lists, in order. Where there are too many, errors go before warnings.
    pub fn listed_findings(&self) -> impl Iterator<Item = &Finding> {
        let mut errors_left = self.errors().count().min(MAX_FINDINGS_LISTED);
        let mut warnings_left = MAX_FINDINGS_LISTED - errors_left;
        self.findings.iter().filter(move |finding| {
            let left = if finding.is_error() {
                &mut errors_left
            } else {
                &mut warnings_left
            };
            let has_room = *left > 0;
            *left = left.saturating_sub(1);
            has_room
        })
    }

    pub fn unlisted_findings(&self) -> usize {
        self.findings.len().saturating_sub(MAX_FINDINGS_LISTED)
    }

    /// The findings of the replay itself, with those of the turns that a slip spoils.
    pub fn findings_as_written(&self) -> &[Finding] {
        if self.as_written.is_empty() {
            &self.findings
        } else {
            &self.as_written
        }
    }

    /// Whether it has errors, and proved mends would clear them all.
    pub fn can_be_mended(&self) -> bool {
        let is_proved = |error: &Finding| error.slip.as_ref().is_some_and(|slip| slip.is_proved());
        !self.is_valid() && self.errors().all(is_proved)
    }

    /// Forgets the last game, and keeps its buffers.
    pub(super) fn clear(&mut self) {
        self.acts.clear();
        self.findings.clear();
        *self = Judged {
            acts: std::mem::take(&mut self.acts),
            findings: std::mem::take(&mut self.findings),
            ..Judged::default()
        };
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Game<'a> {
    pub file: &'a str,
    pub sheet: Option<&'a str>,
    /// Its place in the file, from 1.
    pub number: u64,
    pub record: &'a Record,
    pub judged: &'a Judged,
}

impl Game<'_> {
    pub fn steps(&self, turn: &Turn, side: Side) -> Vec<Step> {
        self.judged.numbering[side]
            .steps(self.record.segments_of(turn))
            .unwrap_or_default()
    }
}
