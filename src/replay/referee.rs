//! The referee of one game, and how it notes findings. Each kind of event is judged in a file of its own.

use super::code::Severity;
use super::finding::{Finding, FindingKind};
use super::judged::Judged;
use crate::record::{Event, Record, Span};
use crate::rules::{BySide, Dice, GameState, Side, Step};

pub(super) struct Referee<'a> {
    pub record: &'a Record,
    pub judged: &'a mut Judged,
    /// The game so far. Before the first turn, `on_roll` is only a guess, unless an opening throw or a tag has said who
    /// starts.
    pub state: GameState,
    /// A double that has not been answered.
    pub offer: Option<Offer>,
    /// After a misuse nobody can say what the cube's value should be, so later values and points are not judged.
    pub is_cube_misused: bool,
    /// The side whose double has just been beavered. Programs write its answer too.
    pub beavered: Option<Side>,
    /// The last opening throw, until the first turn.
    pub opening: Option<(Dice, Span)>,
    /// A roll whose move was never made.
    pub unplayed: Option<Span>,
    /// The results, resignations and scores so far. They are settled after the last event.
    pub statements: Vec<&'a Event>,
    pub knows_numbering: BySide<bool>,
    /// A buffer for the steps of the turn that is being judged. It is reused, to spare an allocation for each turn.
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub by: Side,
    pub span: Span,
    /// The double has been reported as a misuse, so the answer to it is not reported too.
    pub is_reported: bool,
}

impl Referee<'_> {
    /// Notes a finding about the game as a whole.
    #[cold]
    pub fn report(&mut self, kind: FindingKind, span: Span) {
        self.note(kind, span, None, None);
    }

    /// Notes a finding about a side in the turn that is being judged.
    #[cold]
    pub fn report_turn(&mut self, kind: FindingKind, span: Span, side: Side) {
        self.note(kind, span, Some(self.judged.turns + 1), Some(side));
    }

    pub fn note(&mut self, kind: FindingKind, span: Span, turn: Option<u32>, side: Option<Side>) {
        if !self.judged.stopped {
            let severity = kind.code().severity(self.judged.book);
            self.judged.findings.push(Finding {
                kind,
                severity,
                span,
                turn,
                side,
                slip: None,
            });
        }
    }

    /// Makes the finding that was just noted a warning.
    pub fn only_warn(&mut self) {
        if let Some(finding) = self.judged.findings.last_mut()
            && !self.judged.stopped
        {
            finding.severity = Severity::Warning;
        }
    }

    /// Nothing more is reported after this, though events still get their sides.
    pub fn stop(&mut self) {
        if !self.judged.stopped {
            let last_error = self.judged.errors().next_back();
            self.judged.stopped_at = last_error.map(|error| error.span);
        }
        self.judged.stopped = true;
    }
}
