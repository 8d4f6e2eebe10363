//! Keeps a layout honest. Text that was passed over may be talk, or a part of the game that was not understood.
//! Where the game is whole without it, it was talk. Where it is not, that text is blamed before any player is.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::counting::{Fit, numbers_of};
use super::cuts::can_be_first;
use super::description::{Layout, Structure};
use super::fields::integer;
use super::labels::Mover;
use super::marks::{Fingerprint, Hop, Kind, Mark, Target, lines, span_of};
use super::pattern::HIGHEST_POINT;
use super::turns::{FoundTurn, Turns};
use super::walker::FieldId;
use crate::read::grammar::moves::pass;
use crate::record::{Numbering, Segment, Span, SyntaxError};
use crate::rules::{CHECKERS, Checkers, IllegalMove, Point, RuleBook, Situation, Step};

/// What so many whole turns have in them is the author's habit, and no part of a move.
const TURNS_THAT_MAKE_A_HABIT: usize = 2;

/// So many moves that leave dice unplayed show a way of writing that was not understood, rather than a careless player.
const SHORT_MOVES_OF_A_HABIT: usize = 4;

/// What a mark is, apart from its value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sort {
    Word(Fingerprint),
    Sign(char),
    /// With what stands before it, and whether a dash or a slash is joined to its end.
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

/// One game's marks, with the turns that were found in them.
pub(super) struct MarkedGame<'a> {
    pub text: &'a str,
    pub marks: &'a [Mark],
    pub layout: &'a Layout,
    pub turns: Turns,
    habits: OnceCell<Habits>,
}

/// What is to be made of a found turn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Played,
    /// Figures in talk that only look like a roll.
    Talk,
    /// The record stops before its move.
    Unplayed,
    Unread(SyntaxError, Span),
}

pub(super) struct Weighed {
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

    fn sort(&self, at: usize) -> Option<Sort> {
        match self.marks[at].kind {
            Kind::Word(word) => Some(Sort::Word(word)),
            Kind::Sign(sign) => Some(Sort::Sign(sign)),
            Kind::LineEnd => Some(Sort::LineEnd),
            Kind::Fact { field, .. } => Some(Sort::Field(field)),
            Kind::Event(name, None) => Some(Sort::Event(name)),
            Kind::Number(_) => Some(Sort::NumberAfter(
                match self.marks[at.saturating_sub(1)].kind {
                    Kind::Sign(sign) => sign.into(),
                    Kind::Word(word) => word.as_number(),
                    Kind::Step(_) | Kind::Roll(_) => 1,
                    Kind::Break => 2,
                    _ => 0,
                },
                self.marks.get(at + 1).is_some_and(|next| {
                    matches!(next.kind, Kind::Sign('-' | '/')) && self.marks[at].touches(next)
                }),
            )),
            _ => None,
        }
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

    fn habits(&self) -> &Habits {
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

    fn is_strange_inside(&self, at: usize) -> bool {
        let count = |sort| self.habits().inside.get(&sort).copied().unwrap_or(0);
        let needed = TURNS_THAT_MAKE_A_HABIT.min(self.turns.all.len());
        self.sort(at).is_some_and(|sort| count(sort) < needed)
    }

    /// Whether no whole turn has such a mark in it or after it.
    fn is_strange(&self, at: usize) -> bool {
        self.sort(at)
            .is_some_and(|sort| !self.habits().anywhere.contains_key(&sort))
    }

    /// In `6-5 24/13 (13/2 was better)` the last step is talk: the turn has no room for it, and strange words part it
    /// from the roll. So are the steps on a line of talk that happen to fit.
    fn leave_out_quoted_steps(&mut self) {
        for index in 0..self.turns.all.len() {
            let turn = self.turns.all[index].clone();
            let is_on_one_line = !self.marks[turn.marks.clone()]
                .iter()
                .any(|mark| mark.kind == Kind::LineEnd);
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
                let has_word = strange
                    .clone()
                    .any(|at| matches!(self.marks[at].kind, Kind::Word(_)));
                let has_line_end = gap.clone().any(|at| self.marks[at].kind == Kind::LineEnd);
                let is_own =
                    |at: usize| !matches!(self.marks[at].kind, Kind::Fact { .. } | Kind::Event(..));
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

    /// The `1-0` after the last move is its game's score, and no step.
    fn leave_out_score(&mut self) {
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

    /// The numbering in which a side's first move leaves its head.
    fn numbering(&self, turn: &FoundTurn) -> Option<Numbering> {
        self.layout
            .numbering
            .numberings()
            .into_iter()
            .find(|&numbering| {
                self.steps(turn, numbering).is_some_and(|steps| {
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

    fn steps(&self, turn: &FoundTurn, numbering: Numbering) -> Option<Vec<Step>> {
        let step = |hop| {
            let [from, to] = numbers_of(hop, numbering);
            numbering.step(Segment::new(from, to, Span::default()))
        };
        self.turns.hops_of(turn).map(step).collect()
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
        let mut is_sound = true;
        let mut incomplete = Vec::new();
        let mut on_roll = labels.first().copied().flatten().unwrap_or(Mover::First);
        for (index, turn) in all.iter().enumerate() {
            let mut mover = labels[index].unwrap_or(on_roll);
            if !turn.steps.is_empty() && !std::mem::replace(&mut has_moved[mover as usize], true) {
                let numbering = self.numbering(turn);
                weighed.are_numberings_sure &= numbering.is_some();
                weighed.numberings[mover as usize] = numbering.unwrap_or(own_numbering);
            }
            let numberings = weighed.numberings;
            let verdict_for = |mover: Mover| {
                let board = board?;
                let situation = Situation {
                    mine: board[mover as usize],
                    theirs: board[mover.other() as usize],
                    dice: turn.dice,
                    book: RuleBook::default(),
                };
                let mut verdict = situation.judge(&self.steps(turn, numberings[mover as usize])?);
                verdict
                    .illegal
                    .take_if(|illegal| *illegal == IllegalMove::SmallerDie);
                Some(verdict)
            };
            let mut verdict = verdict_for(mover);
            let is_legal =
                |mover| verdict_for(mover).is_some_and(|verdict| verdict.illegal.is_none());
            // A pass may have been left out.
            if labels[index].is_none()
                && !turn.steps.is_empty()
                && !is_legal(mover)
                && is_legal(mover.other())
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
            let other_board = self.marks[self.zone(index)]
                .iter()
                .find(|mark| mark.kind == Kind::OtherBoard);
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
        if incomplete.len() >= SHORT_MOVES_OF_A_HABIT && self.layout.form == Structure::Text {
            let first = &mut weighed.turns[incomplete[0]].1;
            if *first == Standing::Played {
                let span = span_of(&self.marks[all[incomplete[0]].marks.clone()]);
                *first = Standing::Unread(SyntaxError::BadMove, span);
            }
        }
        if starts_from_head && self.begins_midway() {
            weighed.unread.insert(
                0,
                (
                    0,
                    SyntaxError::NoStart,
                    span_of(&self.marks[all[0].marks.clone()]),
                ),
            );
        }
        weighed
    }

    /// One first move that is not from the head may be a foul. Two show that the start of the game is lost.
    fn begins_midway(&self) -> bool {
        let is_first =
            |turn: &FoundTurn| can_be_first([self.turns.hops_of(turn)].into_iter(), self.layout);
        let first_turns = self.turns.all.iter().take(6);
        let from_start = |count| {
            can_be_first(
                first_turns
                    .clone()
                    .take(count)
                    .map(|turn| self.turns.hops_of(turn)),
                self.layout,
            )
        };
        let mut landings = super::cuts::Landings::new(self.layout);
        let misfits = first_turns
            .clone()
            .filter(|turn| !landings.play(self.turns.hops_of(turn), self.layout));
        !from_start(2) && (misfits.count() > 2 || !first_turns.clone().take(2).any(is_first))
    }

    /// A roll with no steps that is no legal pass, or that cannot be checked.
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
        let says_pass = line.clone().any(|at| {
            matches!(self.marks[at].kind, Kind::Word(_))
                && pass(&self.text.as_bytes()[self.marks[at].span.start as usize..]).is_ok()
        });
        let is_talk = !says_pass
            && line
                .clone()
                .any(|at| self.is_strange(at) && !matches!(self.marks[at].kind, Kind::Sign(_)));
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

    fn line_around(&self, at: usize) -> Range<usize> {
        let is_bound = |mark: &Mark| mark.ends_line() || mark.is_play();
        let start = self.marks[..at]
            .iter()
            .rposition(is_bound)
            .map_or(0, |end| end + 1);
        let length = self.marks[at + 1..].iter().position(is_bound);
        start..length.map_or(self.marks.len(), |length| at + 1 + length)
    }

    /// Whether a mark is a number that could be a point, or a field or a blot that may hold one.
    fn may_be_point(&self, at: usize) -> bool {
        let mark = &self.marks[at];
        let is_small = |number: i64| (0..=HIGHEST_POINT.into()).contains(&number);
        match mark.kind {
            Kind::Number(number) => is_small(number.into()),
            Kind::Fact { .. } => {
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
    fn unread_in_turn(&self, index: usize, illegal: IllegalMove) -> Option<Span> {
        let turn = &self.turns.all[index];
        let is_word = |at: usize| matches!(self.marks[at].kind, Kind::Word(_));
        let is_unknown_event = |at: usize| matches!(self.marks[at].kind, Kind::Event(..));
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
            .find(|&at| !matches!(self.marks[at].kind, Kind::Sign(',' | ';')));
        let says_pass = first.is_some_and(|at| {
            pass(&self.text.as_bytes()[self.marks[at].span.start as usize..]).is_ok()
        });
        let goes_on_in_words = first.filter(|&at| {
            is_word(at) && self.is_strange(at) && !says_pass && !self.has_remarks_after_moves()
        });
        let is_blot = |at: usize| self.marks[at].kind == Kind::Sign('?') && turn.steps.is_empty();
        let beside =
            beside.find(|&at| (self.is_strange(at) && self.may_be_point(at)) || is_blot(at));
        let below = (turn.marks.end..self.zone(index).end).find(|&at| {
            let is_field = matches!(self.marks[at].kind, Kind::Fact { .. });
            let follows_word = self
                .line_around(at)
                .any(|other| other < at && is_word(other) && self.is_strange(other));
            is_incomplete
                && (matches!(self.marks[at].kind, Kind::Step(_))
                    || (self.is_strange(at)
                        && self.may_be_point(at)
                        && (is_field
                            || !follows_word
                            || self.habits().inside.contains_key(&Sort::LineEnd))))
        });
        let at = inside.or(beside).or(goes_on_in_words).or(below)?;
        Some(self.unspaced_around(at))
    }

    /// Whether the author is seen to put words of his own after moves that are whole, with no sign between.
    fn has_remarks_after_moves(&self) -> bool {
        let has_remark = |turn: &&FoundTurn| {
            let mut after = self.marks[turn.marks.end..].iter();
            let next = after.find(|mark| !matches!(mark.kind, Kind::Sign(',' | ';')));
            next.is_some_and(|mark| matches!(mark.kind, Kind::Word(_)))
                && self.turns.fit(turn, self.layout) == Fit::Whole
        };
        self.turns.all.iter().filter(has_remark).count() >= TURNS_THAT_MAKE_A_HABIT
    }

    /// The text around a mark as far as the nearest spaces.
    fn unspaced_around(&self, at: usize) -> Span {
        let is_text =
            |mark: &Mark| matches!(mark.kind, Kind::Word(_) | Kind::Number(_) | Kind::Sign(_));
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
    fn suspect_above(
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
                let has_step = line.iter().any(|mark| matches!(mark.kind, Kind::Step(_)));
                if has_step || points.count() > 2 {
                    return Some((before + 1, SyntaxError::PassedOver, span_of(line)));
                }
            }
        }
        None
    }
}
