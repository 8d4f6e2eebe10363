//! Puts each step with its roll.

use std::ops::Range;

use super::counting::Fit;
use super::description::Layout;
use super::marks::{Beside, Fingerprint, Hop, Mark, MarkKind, Meaning, Target};
use crate::rules::Dice;

/// More steps than this are no move, however wrong.
const MAX_STEPS_A_TURN: usize = 32;

/// A roll, and the steps that stand beside it. `roll` and `marks` are indexes into the game's marks.
#[derive(Clone, Debug)]
pub(super) struct FoundTurn {
    pub dice: Dice,
    pub roll: usize,
    /// Its part of [`Turns::steps`].
    pub steps: Range<usize>,
    /// From its first roll or step to its last.
    pub marks: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct FoundStep {
    pub hop: Hop,
    pub mark: usize,
}

#[derive(Default)]
pub(super) struct Turns {
    pub all: Vec<FoundTurn>,
    pub steps: Vec<FoundStep>,
}

/// What tells a row's turn from the one above, where each row repeats its roll.
#[derive(Clone, Copy, Default, PartialEq)]
struct Owner {
    label: Option<Fingerprint>,
    number: Option<u32>,
}

impl Turns {
    pub fn of(marks: &[Mark], layout: &Layout) -> Turns {
        let mut turns = Turns::default();
        let mut count_ahead = 1;
        let mut owner_of_row = Owner::default();
        let mut owner_of_turn = Owner::default();
        for (at, mark) in marks.iter().enumerate() {
            match mark.kind {
                MarkKind::Roll(dice) if layout.dice_after_move => turns.close_with_roll(dice, at),
                MarkKind::Roll(dice) => {
                    let is_same_owner = owner_of_row == owner_of_turn;
                    let has_owner = owner_of_row != Owner::default();
                    if !(layout.roll_repeats
                        && is_same_owner
                        && turns.goes_on(dice, has_owner, layout))
                    {
                        turns.open_with_roll(dice, at);
                    }
                    owner_of_turn = owner_of_row;
                }
                MarkKind::Step(hop) => {
                    for _ in 0..std::mem::replace(&mut count_ahead, 1) {
                        turns.add_step(FoundStep { hop, mark: at }, layout);
                    }
                }
                MarkKind::Count(count, Beside::Previous) if follows_step(&marks[..at]) => {
                    turns.repeat_last_chain(count, marks, at, layout)
                }
                MarkKind::Count(count, _) => count_ahead = count,
                MarkKind::Event(_, Some(meaning)) => turns.undo(meaning, at),
                MarkKind::Label(label) => {
                    owner_of_row.label.get_or_insert(label);
                }
                MarkKind::TurnNumber(number) => owner_of_row.number = Some(number),
                MarkKind::LineEnd | MarkKind::RowEnd => {
                    count_ahead = 1;
                    owner_of_row = Owner::default();
                }
                _ => {}
            }
        }
        turns
    }

    pub fn steps_of(&self, turn: &FoundTurn) -> &[FoundStep] {
        &self.steps[turn.steps.clone()]
    }

    pub fn hops_of(&self, turn: &FoundTurn) -> impl Iterator<Item = Hop> + Clone + use<'_> {
        self.steps_of(turn).iter().map(|step| step.hop)
    }

    pub fn fit(&self, turn: &FoundTurn, layout: &Layout) -> Fit {
        layout.numbering.fit(turn.dice, self.hops_of(turn))
    }

    fn open_with_roll(&mut self, dice: Dice, at: usize) {
        self.all.push(FoundTurn {
            dice,
            roll: at,
            steps: self.steps.len()..self.steps.len(),
            marks: at..at + 1,
        });
    }

    fn close_with_roll(&mut self, dice: Dice, at: usize) {
        let first = self.all.last().map_or(0, |last| last.steps.end);
        let first = first.max(self.steps.len().saturating_sub(MAX_STEPS_A_TURN));
        self.all.push(FoundTurn {
            dice,
            roll: at,
            steps: first..self.steps.len(),
            marks: self.steps.get(first).map_or(at, |step| step.mark)..at + 1,
        });
    }

    /// Whether a row that repeats the last roll continues that turn. It does if `has_owner`, which says that both rows
    /// give the same player or turn number. If they give neither, it does only while that turn has dice left to play.
    fn goes_on(&self, dice: Dice, has_owner: bool, layout: &Layout) -> bool {
        self.all.last().is_some_and(|last| {
            last.dice.index() == dice.index() && (has_owner || self.has_room(last, layout))
        })
    }

    fn has_room(&self, turn: &FoundTurn, layout: &Layout) -> bool {
        matches!(self.fit(turn, layout), Fit::NoSteps | Fit::Part)
    }

    fn add_step(&mut self, step: FoundStep, layout: &Layout) {
        if layout.dice_after_move {
            self.steps.push(step);
            return;
        }
        let is_wanted = self.all.last().is_some_and(|turn| {
            turn.steps.len() < MAX_STEPS_A_TURN
                && (step.hop.to != Target::OffIfRoom || self.has_room(turn, layout))
        });
        if is_wanted && let Some(turn) = self.all.last_mut() {
            self.steps.push(step);
            turn.steps.end = self.steps.len();
            turn.marks.end = step.mark + 1;
        }
    }

    /// The stops of a chain share their span, and are repeated together.
    fn repeat_last_chain(&mut self, count: u8, marks: &[Mark], at: usize, layout: &Layout) {
        let Some(last) = self.steps.last() else {
            return;
        };
        let is_in_chain = |step: &&FoundStep| marks[step.mark].span == marks[last.mark].span;
        let stops = self.steps.iter().rev().take(4).take_while(is_in_chain);
        let chain = self.steps[self.steps.len() - stops.count()..].to_vec();
        for _ in 1..count {
            for &step in &chain {
                self.add_step(step, layout);
            }
        }
        if !layout.dice_after_move
            && let Some(turn) = self.all.last_mut()
        {
            turn.marks.end = at + 1;
        }
    }

    fn undo(&mut self, meaning: Meaning, at: usize) {
        let Some(turn) = self.all.last_mut() else {
            return;
        };
        match meaning {
            Meaning::Undo if !turn.steps.is_empty() => turn.steps.end -= 1,
            Meaning::UndoMove => turn.steps.end = turn.steps.start,
            _ => return,
        }
        turn.marks.end = at + 1;
        self.steps.truncate(turn.steps.end);
    }
}

fn follows_step(before: &[Mark]) -> bool {
    let mut marks = before.iter().rev();
    let nearest = marks.find(|mark| !matches!(mark.kind, MarkKind::Sign('(' | '[' | '-')));
    nearest.is_some_and(|mark| mark.is_step())
}
