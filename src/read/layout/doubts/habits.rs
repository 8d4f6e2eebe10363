//! Learns the writer's habits from a game's *whole* turns, which are those whose steps use all their dice. A word, sign
//! or field that such turns have in or after them is harmless. Any other is *strange*, and may be a part of a move that
//! was not understood.

use super::{Habits, MarkedGame, Sort};
use crate::read::layout::counting::Fit;
use crate::read::layout::marks::MarkKind;
use crate::read::layout::turns::FoundTurn;

/// What so many whole turns have in them is the author's habit, and no part of a move.
const TURNS_THAT_MAKE_A_HABIT: usize = 2;

impl<'a> MarkedGame<'a> {
    fn sort(&self, at: usize) -> Option<Sort> {
        match self.marks[at].kind {
            MarkKind::Word(word) => Some(Sort::Word(word)),
            MarkKind::Sign(sign) => Some(Sort::Sign(sign)),
            MarkKind::LineEnd => Some(Sort::LineEnd),
            MarkKind::Fact { field, .. } => Some(Sort::Field(field)),
            MarkKind::Event(name, None) => Some(Sort::Event(name)),
            MarkKind::Number(_) => Some(Sort::NumberAfter(
                match self.marks[at.saturating_sub(1)].kind {
                    MarkKind::Sign(sign) => sign.into(),
                    MarkKind::Word(word) => word.as_number(),
                    MarkKind::Step(_) | MarkKind::Roll(_) => 1,
                    MarkKind::Break => 2,
                    _ => 0,
                },
                self.marks.get(at + 1).is_some_and(|next| {
                    matches!(next.kind, MarkKind::Sign('-' | '/')) && self.marks[at].touches(next)
                }),
            )),
            _ => None,
        }
    }

    pub(super) fn habits(&self) -> &Habits {
        self.habits.get_or_init(|| {
            let mut habits = Habits::default();
            for (index, turn) in self.turns.all.iter().enumerate() {
                if self.turns.fit(turn, self.layout) != Fit::Whole {
                    continue;
                }
                let tallies = [
                    (turn.marks.clone(), &mut habits.inside),
                    (self.zone(index), &mut habits.anywhere),
                ];
                for (range, tally) in tallies {
                    let mut seen: Vec<Sort> = Vec::new();
                    for sort in range.filter_map(|at| self.sort(at)).take(400) {
                        if !seen.contains(&sort) {
                            seen.push(sort);
                            *tally.entry(sort).or_default() += 1;
                        }
                    }
                }
            }
            habits
        })
    }

    pub(super) fn is_strange_inside(&self, at: usize) -> bool {
        let count = |sort| self.habits().inside.get(&sort).copied().unwrap_or(0);
        let needed = TURNS_THAT_MAKE_A_HABIT.min(self.turns.all.len());
        self.sort(at).is_some_and(|sort| count(sort) < needed)
    }

    /// Whether no whole turn has such a mark in it or after it.
    pub(super) fn is_strange(&self, at: usize) -> bool {
        self.sort(at)
            .is_some_and(|sort| !self.habits().anywhere.contains_key(&sort))
    }

    /// Whether the author is seen to put words of his own after moves that are whole, with no sign between.
    pub(super) fn has_remarks_after_moves(&self) -> bool {
        let has_remark = |turn: &&FoundTurn| {
            let mut after = self.marks[turn.marks.end..].iter();
            let next = after.find(|mark| !matches!(mark.kind, MarkKind::Sign(',' | ';')));
            next.is_some_and(|mark| mark.is_word())
                && self.turns.fit(turn, self.layout) == Fit::Whole
        };
        self.turns.all.iter().filter(has_remark).count() >= TURNS_THAT_MAKE_A_HABIT
    }
}
