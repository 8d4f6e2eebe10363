//! The ways on from a written turn: as it is, with another move, in another order, or after a turn that is missing.

use super::graph::Choice;
use super::outlook::ScriptPlace;
use super::search::{Budget, Reached, Search, Work, played};
use super::variants::Move;
use crate::record::{MeantTurn, Mend, SlipKind};
use crate::replay::{Code, Severity};
use crate::rules::{Checkers, Dice, GameState, Play, Side};

fn meant(side: Side, written: &Move) -> MeantTurn {
    MeantTurn {
        side,
        dice: written.dice,
        steps: written.steps.clone(),
        other_rolls: Vec::new(),
    }
}

/// What the rules make of a written move.
enum Played {
    Legal(Checkers),
    Foul(Checkers),
    /// It leaves checkers of both sides on one point.
    SharesPoint(Checkers),
    Impossible,
}

impl Search<'_> {
    pub fn at_turn(&mut self, index: usize, from: Reached) {
        let turn = &self.script.turns[index];
        let state = from.state;
        let mover = state.on_roll;
        let next = ScriptPlace::Before(index + 1);
        let stood = Some(Choice::Stood(index));
        if turn.may_be_by(mover) && state.outcome().is_none() {
            let mut legal = None;
            match turn
                .as_written(mover)
                .map(|written| self.judge(&state, written))
            {
                Some(Played::Legal(after)) => {
                    legal = Some(after);
                    self.go(from, next, played(state, after), 0, None);
                }
                Some(Played::Foul(after)) => self.go(from, next, played(state, after), 1, stood),
                // No board can look so. But if the game goes on from it all the same, several mends are no better a story.
                Some(Played::SharesPoint(after)) => {
                    self.go(from, next, played(state, after), 2, stood)
                }
                Some(Played::Impossible) | None => {}
            }
            if self.has_hope(from, next, mover.opponent(), 1) {
                self.change_move(index, from, legal);
            }
        } else if turn.may_be_by(mover) && index + 1 == self.script.turns.len() {
            // By a house rule the loser may have had one more turn.
            self.go(from, next, state, 1, stood);
        }
        if from.cost < self.limit {
            self.change_order(index, from);
        }
    }

    /// `legal` has the checkers after the written move, if that is legal.
    fn change_move(&mut self, index: usize, from: Reached, legal: Option<Checkers>) {
        let state = from.state;
        let mover = state.on_roll;
        let turn = &self.script.turns[index];
        let next = ScriptPlace::Before(index + 1);
        let mut found: Vec<(SlipKind, PossibleTurn)> = Vec::new();
        for variant in turn.variants(mover) {
            self.budget.spend(Work::Candidate);
            let Some(after) = variant.meant.applied_to(state.position.of(mover)) else {
                continue;
            };
            if Some(after) == legal
                || !self.can_afford(from, next, &played(state, after), 1)
                || self.after_legal(state, &variant.meant).is_none()
            {
                continue;
            }
            // Edits that leave the same board are one mend.
            match found.iter_mut().find(|(_, known)| known.after == after) {
                Some((_, known)) => known.turn.allow_roll(variant.meant.dice),
                None => {
                    let turn = meant(mover, &variant.meant);
                    found.push((variant.kind, PossibleTurn { turn, after }));
                }
            }
        }
        if let Some(written) = turn.as_written(mover)
            && written.steps.is_empty()
            && legal.is_none()
        {
            let is_new = |after| found.iter().all(|(_, known)| known.after != after);
            for whole_move in possible_turns(&state, &[written.dice], self.budget, is_new) {
                found.push((SlipKind::Part, whole_move));
            }
        }
        for (kind, PossibleTurn { turn, after }) in found {
            let mend = Mend::new(kind, index, 1, vec![turn]);
            self.mend(from, played(state, after), mend);
        }
    }

    fn change_order(&mut self, index: usize, from: Reached) {
        let turns = &self.script.turns;
        let state = from.state;
        let mover = state.on_roll;
        for count in [1, 2] {
            if self.script.repeats(index, count) {
                let mend = Mend::new(SlipKind::Twice, index, count, Vec::new());
                self.mend(from, state, mend);
            }
        }
        let turn = &turns[index];
        if !turn.may_be_by(mover)
            && let Some(written) = turn.as_written(mover)
            && let Some(after) = self.after_legal(state, written)
        {
            let mend = Mend::new(SlipKind::Side, index, 1, vec![meant(mover, written)]);
            self.mend(from, after, mend);
        }
        if let Some([first, second]) = self.script.swapped(index, mover)
            && self.has_hope(from, ScriptPlace::Before(index + 2), mover, 1)
            && let Some(between) = self.after_legal(state, first)
            && let Some(after) = self.after_legal(between, second)
        {
            let swapped = vec![meant(mover, first), meant(mover.opponent(), second)];
            self.mend(from, after, Mend::new(SlipKind::Swap, index, 2, swapped));
        }
    }

    fn judge(&mut self, state: &GameState, written: &Move) -> Played {
        let situation = state.situation(written.dice);
        if let Some(after) = situation.play_as_written(&written.steps) {
            return Played::Legal(after);
        }
        self.budget.spend(Work::Verdict);
        let verdict = situation.judge(&written.steps);
        let is_error = |illegal| Code::of(illegal).severity(state.book) == Severity::Error;
        match verdict.after {
            Some(after) if verdict.illegal.is_some_and(is_error) => Played::Foul(after),
            Some(after) => Played::Legal(after),
            None => written
                .applied_to(situation.mine)
                .map_or(Played::Impossible, Played::SharesPoint),
        }
    }

    /// The state after a written move, if it is legal.
    fn after_legal(&mut self, state: GameState, written: &Move) -> Option<GameState> {
        match self.judge(&state, written) {
            Played::Legal(after) if state.outcome().is_none() => Some(played(state, after)),
            _ => None,
        }
    }
}

/// A turn, and the mover's checkers after it.
pub(super) struct PossibleTurn {
    pub turn: MeantTurn,
    pub after: Checkers,
}

/// One turn for each position that the side on roll can reach with one of these rolls, and that `is_wanted`.
pub(super) fn possible_turns(
    state: &GameState,
    rolls: &[Dice],
    budget: &mut Budget,
    is_wanted: impl Fn(Checkers) -> bool,
) -> Vec<PossibleTurn> {
    let mut plays: Vec<(Dice, Play)> = Vec::new();
    for &dice in rolls {
        state.situation(dice).each_play(|play| {
            budget.spend(Work::Candidate);
            if is_wanted(play.after) {
                plays.push((dice, play));
            }
        });
    }
    // Of the rolls that make one move, the first is the one that gets written, and a double is the rarer.
    plays.sort_by_key(|(dice, play)| (play.after, dice.is_double(), play.steps.len()));
    let mut candidates = Vec::new();
    for alike in plays.chunk_by(|(_, left), (_, right)| left.after == right.after) {
        budget.spend(Work::Position);
        let (dice, play) = alike[0];
        let other_rolls = alike[1..].iter().map(|&(dice, _)| dice).collect();
        let turn = MeantTurn {
            side: state.on_roll,
            dice,
            steps: play.steps.to_vec(),
            other_rolls,
        };
        candidates.push(PossibleTurn {
            turn,
            after: play.after,
        });
    }
    candidates
}
