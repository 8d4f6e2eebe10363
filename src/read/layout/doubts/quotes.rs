//! Leaves out of the turns what only looks like a step: a move quoted in talk, or a closing score.

use super::MarkedGame;
use crate::read::layout::counting::Fit;
use crate::read::layout::marks::{Hop, Mark, MarkKind, Target, lines};
use crate::read::layout::turns::FoundTurn;
use crate::rules::CHECKERS;

impl<'a> MarkedGame<'a> {
    /// In `6-5 24/13 (13/2 was better)` the last step is talk: the turn has no room for it, and strange words part it
    /// from the roll. So are the steps on a line of talk that happen to fit.
    pub(super) fn leave_out_quoted_steps(&mut self) {
        for index in 0..self.turns.all.len() {
            let turn = self.turns.all[index].clone();
            let is_no_talk =
                |mark: &Mark| mark.is_play() || matches!(mark.kind, MarkKind::Sign(':'));
            if self.marks[turn.marks.clone()].iter().all(is_no_talk) {
                continue;
            }
            let is_on_one_line = !self.marks[turn.marks.clone()]
                .iter()
                .any(|mark| matches!(mark.kind, MarkKind::LineEnd));
            let fits = !matches!(self.turns.fit(&turn, self.layout), Fit::Over | Fit::Wrong);
            if fits && is_on_one_line {
                continue;
            }
            let steps = self.turns.steps_of(&turn);
            let mut places: Vec<usize> = steps.iter().map(|step| step.mark).collect();
            if self.layout.dice_after_move {
                places.reverse();
            }
            places.insert(0, turn.roll);
            let is_parted = |pair: &[usize]| {
                let gap = pair[0].min(pair[1]) + 1..pair[0].max(pair[1]);
                let strange = gap.clone().filter(|&at| self.is_strange_inside(at));
                let has_word = strange.clone().any(|at| self.marks[at].is_word());
                let has_line_end = gap
                    .clone()
                    .any(|at| matches!(self.marks[at].kind, MarkKind::LineEnd));
                let is_own = |at: usize| {
                    !matches!(
                        self.marks[at].kind,
                        MarkKind::Fact { .. } | MarkKind::Event(..)
                    )
                };
                if fits {
                    has_word && has_line_end && pair[0] != turn.roll
                } else {
                    strange.clone().any(is_own)
                }
            };
            let kept_steps = |kept: usize| {
                if self.layout.dice_after_move {
                    turn.steps.end - kept..turn.steps.end
                } else {
                    turn.steps.start..turn.steps.start + kept
                }
            };
            let fit_of = |kept| {
                self.turns.fit(
                    &FoundTurn {
                        steps: kept_steps(kept),
                        ..turn.clone()
                    },
                    self.layout,
                )
            };
            let mut partings = (0..steps.len()).filter(|&kept| is_parted(&places[kept..kept + 2]));
            let whole = partings.clone().find(|&kept| fit_of(kept) == Fit::Whole);
            let Some(kept) = whole
                .or_else(|| partings.find(|&kept| !matches!(fit_of(kept), Fit::Over | Fit::Wrong)))
            else {
                continue;
            };
            let last = places[kept];
            self.turns.all[index] = FoundTurn {
                steps: kept_steps(kept),
                marks: last.min(turn.roll)..last.max(turn.roll) + 1,
                ..turn
            };
        }
    }

    /// Whether a turn stands among talk, and only repeats one that is further above.
    pub(super) fn is_quoted(&self, index: usize) -> bool {
        let (above, [own, ..]) = self.turns.all.split_at(index) else {
            return false;
        };
        let is_same = |other: &FoundTurn| {
            other.dice.index() == own.dice.index()
                && self.turns.hops_of(other).eq(self.turns.hops_of(own))
        };
        let is_strange_word = |at: usize| self.marks[at].is_word() && self.is_strange_inside(at);
        let mut before = above.last().map_or(0, |last| last.marks.end)..own.marks.start;
        let lines = lines(self.marks.get(before.clone()).unwrap_or_default()).count();
        above.iter().any(is_same) && lines > 2 && before.any(is_strange_word)
    }

    /// The `1-0` after the last move is its game's score, and no step.
    pub(super) fn leave_out_score(&mut self) {
        let Some(index) = self
            .turns
            .all
            .iter()
            .rposition(|turn| !turn.steps.is_empty())
        else {
            return;
        };
        let turn = &self.turns.all[index];
        let [.., before, last] = self.turns.steps_of(turn) else {
            return;
        };
        let is_score = matches!(
            last.hop,
            Hop { from: Some(0), .. }
                | Hop {
                    from: Some(1 | 2 | 4),
                    to: Target::Number(0)
                }
        );
        let own_turns = self.turns.all[index % 2..=index].iter().step_by(2);
        let hops = own_turns.flat_map(|turn| self.turns.hops_of(turn));
        let offs = hops
            .filter(|&hop| self.layout.numbering.bears_off(hop))
            .count();
        let has_no_room = offs > CHECKERS.into()
            || matches!(self.turns.fit(turn, self.layout), Fit::Over | Fit::Wrong);
        if is_score && has_no_room && !self.layout.dice_after_move {
            let end = before.mark + 1;
            let turn = &mut self.turns.all[index];
            turn.steps.end -= 1;
            turn.marks.end = end;
        }
    }
}
