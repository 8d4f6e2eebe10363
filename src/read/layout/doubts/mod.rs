//! Decides whether text that a layout has passed over matters. It may be talk, or a part of the game that was not
//! understood. If the game replays without it, it is taken for talk. If a move is illegal and the text could explain
//! that, the text is reported as unreadable, and the player is not accused.

mod habits;
mod quotes;
mod suspects;

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::counting::numbers_of;
use super::cuts::{Landings, can_be_first};
use super::description::{Layout, Role, Structure};
use super::labels::Mover;
use super::marks::{FieldId, Fingerprint, Mark, MarkKind, span_of};
use super::turns::{FoundTurn, Turns};
use crate::read::grammar::moves::pass;
use crate::record::{Numbering, Segment, Span, SyntaxError};
use crate::rules::{Checkers, IllegalMove, Point, RuleBook, Situation, Step};

/// So many moves that leave dice unplayed show a way of writing that was not understood, rather than a careless player.
const SHORT_MOVES_OF_A_HABIT: usize = 4;
/// After one foul, a few forced moves look short too. A habit shows in more turns than one in so many.
const TURNS_A_SHORT_MOVE: usize = 12;

/// One game's marks, with the turns that were found in them.
pub(in crate::read::layout) struct MarkedGame<'a> {
    pub text: &'a str,
    pub marks: &'a [Mark],
    pub layout: &'a Layout,
    pub turns: Turns,
    habits: OnceCell<Habits>,
}

/// What a mark is, apart from its value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sort {
    Word(Fingerprint),
    Sign(char),
    /// A number, known by a code for the mark before it and by whether a dash or a slash is joined to its end.
    NumberAfter(u32, bool),
    LineEnd,
    Field(FieldId),
    Event(Fingerprint),
}

/// What the whole turns of a game have in them and around them.
#[derive(Default)]
struct Habits {
    /// Between a turn's first roll or step and its last.
    inside: FxHashMap<Sort, usize>,
    anywhere: FxHashMap<Sort, usize>,
}

/// What is to be made of a found turn.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read::layout) enum Standing {
    Played,
    /// Figures in talk that only look like a roll.
    Talk,
    /// The record stops before its move.
    Unplayed,
    Unread(SyntaxError, Span),
}

pub(in crate::read::layout) struct Weighed {
    /// For each found turn: who made it, and how it stands.
    pub turns: Vec<(Mover, Standing)>,
    /// Text between turns that is to be reported, each with the turn that follows it.
    pub unread: Vec<(usize, SyntaxError, Span)>,
    pub numberings: [Numbering; 2],
    /// Whether both sides' first moves leave their heads in those numberings.
    pub are_numberings_sure: bool,
    pub is_played_out: bool,
}

impl<'a> MarkedGame<'a> {
    pub fn new(text: &'a str, marks: &'a [Mark], layout: &'a Layout) -> MarkedGame<'a> {
        let mut game = MarkedGame {
            text,
            marks,
            layout,
            turns: Turns::of(marks, layout),
            habits: OnceCell::new(),
        };
        // Figures above the first move are an opening throw, a date or a score.
        let first_move = game
            .turns
            .all
            .iter()
            .position(|turn| !turn.steps.is_empty());
        game.turns
            .all
            .drain(..first_move.unwrap_or(game.turns.all.len()));
        game.leave_out_quoted_steps();
        game.leave_out_score();
        game
    }

    /// From a turn's first mark up to the next turn's.
    fn zone(&self, turn: usize) -> Range<usize> {
        let own = &self.turns.all[turn].marks;
        let next = self.turns.all.get(turn + 1);
        own.start
            ..next
                .map_or(self.marks.len(), |next| next.marks.start)
                .max(own.end)
    }

    /// The numbering in which a side's first move leaves its head.
    fn numbering(&self, turn: &FoundTurn) -> Option<Numbering> {
        self.layout
            .numbering
            .numberings()
            .into_iter()
            .find(|&numbering| {
                self.steps(turn, numbering, &mut Vec::new())
                    .is_some_and(|steps| {
                        let is_rolled = |step: &Step| {
                            step.to < step.from
                                && turn.dice.can_move(step.from.number() - step.to.number())
                        };
                        steps
                            .iter()
                            .any(|step| step.from == Point::HEAD && is_rolled(step))
                    })
            })
    }

    /// The turn's steps, in the list that is given for them. `None` if one is off the board.
    fn steps<'s>(
        &self,
        turn: &FoundTurn,
        numbering: Numbering,
        steps: &'s mut Vec<Step>,
    ) -> Option<&'s [Step]> {
        steps.clear();
        for hop in self.turns.hops_of(turn) {
            let [from, to] = numbers_of(hop, numbering);
            steps.push(numbering.step(Segment::new(from, to, Span::default()))?);
        }
        Some(steps)
    }

    /// Follows the game on the board, to tell passes from talk and to see which unread text matters.
    /// `labels` says whose each turn is, as far as that is written.
    pub fn weigh(&self, labels: &[Option<Mover>], starts_from_head: bool) -> Weighed {
        let all = &self.turns.all;
        let own_numbering = self.layout.numbering.numberings()[0];
        let mut weighed = Weighed {
            turns: Vec::with_capacity(all.len()),
            unread: Vec::new(),
            numberings: [own_numbering; 2],
            are_numberings_sure: starts_from_head,
            is_played_out: false,
        };
        let mut has_moved = [false; 2];
        let mut board = Some([Checkers::START; 2]).filter(|_| starts_from_head);
        let has_boards = self.layout.has_field(Role::Board);
        let mut is_sound = true;
        let mut incomplete = Vec::new();
        let mut steps = Vec::new();
        let mut on_roll = labels.first().copied().flatten().unwrap_or(Mover::First);
        for (index, turn) in all.iter().enumerate() {
            let mut mover = labels[index].unwrap_or(on_roll);
            if !turn.steps.is_empty() && !std::mem::replace(&mut has_moved[mover as usize], true) {
                let numbering = self.numbering(turn);
                weighed.are_numberings_sure &= numbering.is_some();
                weighed.numberings[mover as usize] = numbering.unwrap_or(own_numbering);
            }
            let numberings = weighed.numberings;
            let mut verdict_for = |mover: Mover| {
                let board = board?;
                let situation = Situation {
                    mine: board[mover as usize],
                    theirs: board[mover.other() as usize],
                    dice: turn.dice,
                    book: RuleBook::default(),
                };
                let mut verdict =
                    situation.judge(self.steps(turn, numberings[mover as usize], &mut steps)?);
                verdict
                    .illegal
                    .take_if(|illegal| *illegal == IllegalMove::SmallerDie);
                Some(verdict)
            };
            let mut verdict = verdict_for(mover);
            let is_legal = verdict.is_some_and(|verdict| verdict.illegal.is_none());
            // A pass may have been left out.
            if labels[index].is_none()
                && !turn.steps.is_empty()
                && !is_legal
                && verdict_for(mover.other()).is_some_and(|verdict| verdict.illegal.is_none())
                && index > 1
            {
                mover = mover.other();
                verdict = verdict_for(mover);
            }
            let illegal = verdict.and_then(|verdict| verdict.illegal);
            let mut standing = Standing::Played;
            if turn.steps.is_empty()
                && (illegal.is_some()
                    || verdict.is_none()
                    || mover != on_roll
                    || weighed.is_played_out)
            {
                standing = self.weigh_bare_roll(
                    index,
                    mover,
                    on_roll,
                    labels,
                    &weighed,
                    verdict.is_some(),
                );
            }
            if weighed.is_played_out && self.is_quoted(index) {
                standing = Standing::Talk;
            }
            if standing == Standing::Played {
                if let Some(span) = illegal.and_then(|illegal| self.unread_in_turn(index, illegal))
                {
                    standing = Standing::Unread(SyntaxError::BadMove, span);
                } else if is_sound
                    && let Some(suspect) = self.suspect_above(index, illegal, mover != on_roll)
                {
                    weighed.unread.push(suspect);
                }
                if matches!(illegal, Some(IllegalMove::Incomplete { .. })) {
                    incomplete.push(index);
                }
                is_sound &= illegal.is_none();
                on_roll = mover.other();
                board = board.zip(verdict.and_then(|verdict| verdict.after)).map(
                    |(mut board, after)| {
                        board[mover as usize] = after;
                        weighed.is_played_out |= after.finished();
                        board
                    },
                );
            }
            let other_board = self.marks[if has_boards { self.zone(index) } else { 0..0 }]
                .iter()
                .find(|mark| matches!(mark.kind, MarkKind::OtherBoard));
            match other_board {
                Some(mark) if turn.steps.is_empty() && standing != Standing::Unplayed => {
                    standing = Standing::Unread(SyntaxError::OtherBoard, mark.span)
                }
                Some(mark) if is_sound && !turn.steps.is_empty() => {
                    weighed
                        .unread
                        .push((index + 1, SyntaxError::OtherBoard, mark.span))
                }
                _ => {}
            }
            weighed.turns.push((mover, standing));
        }
        if incomplete.len() >= SHORT_MOVES_OF_A_HABIT.max(all.len() / TURNS_A_SHORT_MOVE)
            && self.layout.form == Structure::Text
        {
            let first = &mut weighed.turns[incomplete[0]].1;
            if *first == Standing::Played {
                let span = span_of(&self.marks[all[incomplete[0]].marks.clone()]);
                *first = Standing::Unread(SyntaxError::BadMove, span);
            }
        }
        if starts_from_head && self.begins_midway() {
            let span = span_of(&self.marks[all[0].marks.clone()]);
            weighed.unread.insert(0, (0, SyntaxError::NoStart, span));
        }
        weighed
    }

    /// One first move that is not from the head may be a foul. Two show that the start of the game is lost, and
    /// so does the end of a move above them.
    fn begins_midway(&self) -> bool {
        let all = &self.turns.all;
        let first_turns = all.iter().take(6).map(|turn| self.turns.hops_of(turn));
        let first_two = first_turns.clone().take(2);
        let is_first = |hops| can_be_first([hops].into_iter(), self.layout);
        let mut landings = Landings::new(self.layout);
        let misfits = first_turns.filter(|hops| !landings.play(hops.clone(), self.layout));
        let above = &self.marks[..all.first().map_or(0, |first| first.marks.start)];
        let has_step_above = above.iter().any(Mark::is_step);
        !can_be_first(first_two.clone(), self.layout)
            && (has_step_above || misfits.count() > 2 || !first_two.clone().any(is_first))
    }

    /// Decides what a roll with no steps is, where it is not plainly a legal pass: figures in talk, a last roll that
    /// was never played, or a pass for the replay to judge. `is_checked` says that the board is known at this turn.
    fn weigh_bare_roll(
        &self,
        index: usize,
        mover: Mover,
        on_roll: Mover,
        labels: &[Option<Mover>],
        so_far: &Weighed,
        is_checked: bool,
    ) -> Standing {
        let all = &self.turns.all;
        let turn = &all[index];
        let is_last = all[index..].iter().all(|turn| turn.steps.is_empty());
        let line = self.line_around(turn.roll);
        let says_pass = line
            .clone()
            .any(|at| self.marks[at].is_word() && self.says_pass(at));
        let is_talk = !says_pass
            && line
                .clone()
                .any(|at| self.is_strange(at) && !matches!(self.marks[at].kind, MarkKind::Sign(_)));
        let next_label = labels.get(index + 1).copied().flatten();
        let is_said_again = all.get(index + 1).is_some_and(|next| {
            next.dice.index() == turn.dice.index() && next_label != Some(mover.other())
        });
        let keeps_order = next_label == Some(on_roll) || mover != on_roll;
        if so_far.is_played_out || (is_last && (is_talk || mover != on_roll || !is_checked)) {
            Standing::Talk
        } else if is_last && !says_pass {
            Standing::Unplayed
        } else if !says_pass
            && (keeps_order || (is_checked && (is_said_again || (is_talk && next_label.is_none()))))
        {
            Standing::Talk
        } else {
            Standing::Played
        }
    }

    /// Whether the words for a pass begin at this mark.
    fn says_pass(&self, at: usize) -> bool {
        pass(&self.text.as_bytes()[self.marks[at].span.start as usize..]).is_ok()
    }

    fn line_around(&self, at: usize) -> Range<usize> {
        let is_bound = |mark: &Mark| mark.ends_line() || mark.is_play();
        let start = self.marks[..at]
            .iter()
            .rposition(is_bound)
            .map_or(0, |end| end + 1);
        let length = self.marks[at + 1..].iter().position(is_bound);
        start..length.map_or(self.marks.len(), |length| at + 1 + length)
    }
}
