//! Finds the unread text that would explain an illegal turn.

use super::{MarkedGame, Sort};
use crate::read::layout::fields::integer;
use crate::read::layout::marks::{Mark, MarkKind, lines, span_of};
use crate::read::layout::pattern::HIGHEST_POINT;
use crate::record::{Span, SyntaxError};
use crate::rules::IllegalMove;

impl<'a> MarkedGame<'a> {
    /// Whether a mark is a number that could be a point, or a field or a blot that may hold one.
    fn may_be_point(&self, at: usize) -> bool {
        let mark = &self.marks[at];
        let is_small = |number: i64| (0..=HIGHEST_POINT.into()).contains(&number);
        match mark.kind {
            MarkKind::Number(number) => is_small(number.into()),
            MarkKind::Fact { .. } => {
                let value = mark.text(self.text);
                integer(value).map_or(
                    value.starts_with(['[', '(']) || value.contains('/'),
                    is_small,
                )
            }
            _ => false,
        }
    }

    /// What is unread in an illegal turn, or stands where the rest of it might be.
    pub(super) fn unread_in_turn(&self, index: usize, illegal: IllegalMove) -> Option<Span> {
        let turn = &self.turns.all[index];
        let is_word = |at: usize| self.marks[at].is_word();
        let is_unknown_event = |at: usize| matches!(self.marks[at].kind, MarkKind::Event(..));
        let is_incomplete = matches!(illegal, IllegalMove::Incomplete { .. });
        let inside = turn.marks.clone().find(|&at| {
            self.is_strange(at)
                && (self.may_be_point(at)
                    || is_word(at)
                    || (is_unknown_event(at) && !is_incomplete))
        });
        let mut beside = if self.layout.dice_after_move {
            self.line_around(turn.marks.start).start..turn.marks.start
        } else {
            turn.marks.end..self.line_around(turn.marks.end - 1).end
        };
        // A sign sets a remark off from the move. Its numbers may still be steps.
        let first = beside
            .clone()
            .find(|&at| !matches!(self.marks[at].kind, MarkKind::Sign(',' | ';')));
        let says_pass = first.is_some_and(|at| self.says_pass(at));
        let goes_on_in_words = first.filter(|&at| {
            is_word(at) && self.is_strange(at) && !says_pass && !self.has_remarks_after_moves()
        });
        let is_blot =
            |at: usize| self.marks[at].kind == MarkKind::Sign('?') && turn.steps.is_empty();
        let beside =
            beside.find(|&at| (self.is_strange(at) && self.may_be_point(at)) || is_blot(at));
        let below = (turn.marks.end..self.zone(index).end).find(|&at| {
            let is_field = matches!(self.marks[at].kind, MarkKind::Fact { .. });
            let follows_word = self
                .line_around(at)
                .any(|other| other < at && is_word(other) && self.is_strange(other));
            let may_be_step = self.is_strange(at)
                && self.may_be_point(at)
                && (is_field || !follows_word || self.habits().inside.contains_key(&Sort::LineEnd));
            // Steps that were taken for talk may be the move that was played in the end.
            self.marks[at].is_step() || (is_incomplete && may_be_step)
        });
        let at = inside.or(beside).or(goes_on_in_words).or(below)?;
        Some(self.unspaced_around(at))
    }

    /// The text around a mark as far as the nearest spaces.
    fn unspaced_around(&self, at: usize) -> Span {
        let is_text = |mark: &Mark| {
            matches!(
                mark.kind,
                MarkKind::Word(_) | MarkKind::Number(_) | MarkKind::Sign(_)
            )
        };
        let joins = |left: usize| matches!(self.marks.get(left..left + 2), Some([left, right]) if left.touches(right) && is_text(left) && is_text(right));
        let first = (0..at)
            .rev()
            .take_while(|&left| joins(left))
            .last()
            .unwrap_or(at);
        let last = (at..)
            .take_while(|&left| joins(left))
            .last()
            .map_or(at, |left| left + 1);
        span_of(&self.marks[first..=last])
    }

    /// A line above the game's first fault that may have been a turn, if the fault is one that a lost turn would cause.
    pub(super) fn suspect_above(
        &self,
        index: usize,
        illegal: Option<IllegalMove>,
        is_out_of_turn: bool,
    ) -> Option<(usize, SyntaxError, Span)> {
        let may_come_late = illegal.is_some_and(|illegal| {
            !matches!(
                illegal,
                IllegalMove::Incomplete { .. } | IllegalMove::WrongDistance { .. }
            )
        });
        if !may_come_late && !is_out_of_turn {
            return None;
        }
        let earliest = if may_come_late {
            0
        } else {
            index.checked_sub(1)?
        };
        for before in (earliest..index).rev() {
            let mut start = self.turns.all[before].marks.end;
            for line in lines(&self.marks[start..self.zone(before).end]) {
                let places = start..start + line.len();
                start = places.end;
                let points = places
                    .clone()
                    .filter(|&at| self.is_strange(at) && self.may_be_point(at));
                let has_step = line.iter().any(Mark::is_step);
                if has_step || points.count() > 2 {
                    return Some((before + 1, SyntaxError::PassedOver, span_of(line)));
                }
            }
        }
        None
    }
}
