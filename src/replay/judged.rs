//! What the replay made of a record.

use super::finding::Finding;
use super::match_score::MatchScore;
use crate::record::{Claim, Numbering};
use crate::rules::{BySide, Outcome, Position, RuleBook, Side};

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
    pub first_mover: Option<Side>,
    pub findings: Vec<Finding>,
    pub result: Option<Outcome>,
    /// The score of a whole match, for a record that has only that.
    pub match_result: Option<BySide<u32>>,
    /// All that the record's `Result` lines state.
    pub claim: Option<Claim>,
    pub match_score: Option<MatchScore>,
}

impl Judged {
    pub fn is_valid(&self) -> bool {
        !self.findings.iter().any(Finding::is_error)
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
