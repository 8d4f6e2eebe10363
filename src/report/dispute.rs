//! The verdict on one move in one position, for people.

use super::board::Board;
use super::diagnostic::{plays_note, rule_note};
use super::document::{ReportBlock, ReportBuilder};
use super::labels::capital;
use crate::replay::{Code, Severity};
use crate::rules::{Checkers, IllegalMove, Position};
use crate::words::finding::{Attempt, Notation};
use crate::words::say;

pub(crate) struct Dispute<'a> {
    attempt: &'a Attempt,
    position: Position,
    notation: Notation,
    /// In some books a fault is only warned of.
    fault: Option<IllegalMove>,
    after: Option<Checkers>,
}

impl<'a> Dispute<'a> {
    pub fn new(attempt: &'a Attempt, position: Position, notation: Notation) -> Self {
        let verdict = attempt.situation.judge(&attempt.steps);
        Dispute {
            attempt,
            position,
            notation,
            fault: verdict.illegal,
            after: verdict.after,
        }
    }

    /// The mover's checkers after the move, if it is legal.
    pub fn legal_end(&self) -> Option<Checkers> {
        let is_error =
            |fault| Code::of(fault).severity(self.attempt.situation.book) == Severity::Error;
        self.after.filter(|_| !self.fault.is_some_and(is_error))
    }

    pub fn blocks(&self) -> Vec<ReportBlock> {
        let Attempt {
            situation,
            side,
            steps,
        } = self.attempt;
        let language = self.notation.language;
        let mut page = ReportBuilder::new(language, None);
        let id = if self.legal_end().is_some() {
            "dispute-legal"
        } else {
            "dispute-illegal"
        };
        page.lead(say!(
            language,
            id,
            side = side.key(),
            dice = situation.dice.to_string(),
            written = self.notation.steps(steps)
        ));
        if let Some(fault) = self.fault {
            let message = self.attempt.wording(fault, self.notation).message;
            page.text(format!(
                "{} ({}).",
                capital(&message),
                Code::of(fault).name()
            ));
        }
        page.text(capital(&say!(language, "note-board", side = side.key())));
        page.push(ReportBlock::Board(Box::new(Board::unnamed(
            self.position,
            *side,
            self.notation,
        ))));
        if let Some(rule) = self
            .fault
            .and_then(|fault| rule_note(Code::of(fault), situation.book, language))
        {
            page.text(capital(&rule));
        }
        page.text(capital(&plays_note(self.attempt, self.notation)));
        page.blocks
    }
}
