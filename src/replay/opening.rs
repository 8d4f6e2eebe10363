//! The opening throw, and the first turn that has to follow from it.

use super::finding::FindingKind;
use super::referee::Referee;
use crate::record::Span;
use crate::rules::{Dice, OpeningRule, Side};

#[derive(Clone, Copy)]
pub(super) struct FirstTurn {
    pub side: Side,
    pub dice: Dice,
    pub span: Span,
}

impl Referee<'_> {
    /// `dice` has White's die first.
    pub fn throw_for_start(&mut self, dice: Dice, span: Span) {
        self.opening = Some((dice, span));
        self.state.on_roll = if dice.1 > dice.0 {
            Side::Black
        } else {
            Side::White
        };
    }

    /// Whether the order of play is known yet.
    pub fn knows_who_is_on_roll(&self) -> bool {
        self.judged.turns > 0
            || self.record.setup.starter.is_some()
            || self.opening.is_some_and(|(dice, _)| !dice.is_double())
    }

    /// Holds the first turn, if there is one, against the opening throw.
    pub fn judge_opening(&mut self, first: Option<FirstTurn>) {
        let opening = self.opening.take();
        if self.record.setup.position.is_some() {
            return;
        }
        let mut thrown = None;
        match opening {
            Some((tie, span)) if tie.is_double() => self.report(FindingKind::OpeningTie(tie), span),
            Some((dice, _)) => thrown = Some(dice),
            None => {}
        }
        let Some(FirstTurn {
            side,
            dice: rolled,
            span,
        }) = first
        else {
            return;
        };
        if let Some(thrown) = thrown
            && side != self.state.on_roll
        {
            self.report_turn(FindingKind::WrongStarter(thrown), span, side);
        }
        let differs =
            rolled.is_double() || thrown.is_some_and(|thrown| thrown.index() != rolled.index());
        if self.judged.book.opening == OpeningRule::Play && differs {
            self.report_turn(FindingKind::OpeningDice { rolled, thrown }, span, side);
        }
    }
}
