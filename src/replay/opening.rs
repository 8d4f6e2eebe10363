//! The opening throw, and the first turn that has to follow from it.

use super::finding::FindingKind;
use super::referee::Referee;
use crate::record::Span;
use crate::rules::{Dice, OpeningRule, Side};

impl Referee<'_> {
    /// `dice` has White's die first.
    pub fn throw_for_start(&mut self, dice: Dice, span: Span) {
        self.opening = Some((dice, span));
        self.state.on_roll = dice.starter();
    }

    /// Whether the order of play is known yet.
    pub fn knows_who_is_on_roll(&self) -> bool {
        self.judged.turns > 0
            || self.record.setup.starter.is_some()
            || self.opening.is_some_and(|(dice, _)| !dice.is_double())
    }

    /// Takes the last opening throw if it decides who starts, and reports it if it is a tie. A game from a given
    /// position has no opening.
    pub fn settle_opening(&mut self) -> Option<Dice> {
        let (dice, span) = self.opening.take()?;
        if self.record.setup.position.is_some() {
            return None;
        }
        if dice.is_double() {
            self.report(FindingKind::OpeningTie(dice), span);
            return None;
        }
        Some(dice)
    }

    /// Holds the first turn against the opening throw.
    pub fn judge_first_turn(&mut self, side: Side, rolled: Dice, span: Span) {
        let thrown = self.settle_opening();
        if self.record.setup.position.is_some() {
            return;
        }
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
