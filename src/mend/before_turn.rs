//! The ways on from the place between two written turns, where turns may be missing.

use super::at_turn::possible_turns;
use super::graph::Choice;
use super::outlook::ScriptPlace;
use super::search::{Reached, Search, played};
use crate::record::{Mend, SlipKind};
use crate::rules::{Checkers, Dice, GameState};

/// In a shorter game, turns that nothing shows to be missing would explain nearly anything.
const MIN_TURNS_TO_INVENT: usize = 20;

impl Search<'_> {
    /// No turn is missing here, or one is, or one of each side's.
    pub fn before_turn(&mut self, index: usize, from: Reached) {
        let turn = &self.script.turns[index];
        let missing = turn.missing_before;
        let state = from.state;
        let next = ScriptPlace::At(index);
        let gap = if missing > 0 {
            Some(Choice::Gap(index))
        } else {
            None
        };
        self.go(from, next, state, missing, gap);
        if state.outcome().is_some() {
            return;
        }
        let mover = state.on_roll;
        let may_invent = self.script.turns.len() >= MIN_TURNS_TO_INVENT;
        let is_skip_shown = missing > 0 || turn.side == Some(mover.opponent());
        let is_skip_possible = is_skip_shown || (may_invent && turn.side.is_none());
        if is_skip_possible && self.has_hope(from, next, mover.opponent(), missing.max(1)) {
            // The side may have passed, or its opponent may really have moved twice.
            if is_skip_shown || state.position.can_force_pass(mover, state.book) {
                let skipped = GameState {
                    on_roll: mover.opponent(),
                    ..state
                };
                let stood = Some(Choice::Stood(index));
                self.go(from, next, skipped, missing.max(1), stood);
            }
            self.insert_turn(index, from);
        }
        let is_last_slip =
            from.cost + 2 == self.limit && self.outlooks.fewest_slips(next, &state) > 0;
        if (missing == 2 || (may_invent && is_last_slip)) && self.has_hope(from, next, mover, 2) {
            self.insert_both_turns(index, from);
        }
    }

    fn insert_turn(&mut self, index: usize, from: Reached) {
        let state = from.state;
        let next = ScriptPlace::At(index);
        let spent = from.cost + self.script.turns[index].missing_before.max(1);
        let is_wanted = |after| {
            after != state.position.of(state.on_roll)
                && spent + self.outlooks.fewest_slips(next, &played(state, after)) <= self.limit
        };
        for missing in possible_turns(&state, &Dice::ROLLS, self.budget, is_wanted) {
            let mend = Mend::new(SlipKind::Skip, index, 0, vec![missing.turn]);
            self.mend(from, played(state, missing.after), mend);
        }
    }

    /// There are too many pairs of turns to try them all, so each must leave the checkers that later moves need.
    fn insert_both_turns(&mut self, index: usize, from: Reached) {
        let mover = from.state.on_roll;
        let outlook = self.outlooks.get(ScriptPlace::At(index), mover);
        let first_is_wanted = |after: Checkers| outlook.allows(mover, after) && !after.finished();
        let second_is_wanted = |after| outlook.allows(mover.opponent(), after);
        for first in possible_turns(&from.state, &Dice::ROLLS, self.budget, first_is_wanted) {
            if self.budget.is_spent() {
                return;
            }
            let between = played(from.state, first.after);
            for second in possible_turns(&between, &Dice::ROLLS, self.budget, second_is_wanted) {
                if first.turn.steps.is_empty() && second.turn.steps.is_empty() {
                    continue;
                }
                let meant = vec![first.turn.clone(), second.turn];
                let mend = Mend::new(SlipKind::Skip, index, 0, meant);
                self.mend(from, played(between, second.after), mend);
            }
        }
    }
}
