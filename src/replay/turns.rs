//! A game's turns: whose each is, whether it may be played at all, and the verdict on its move.

use super::finding::FindingKind;
use super::judged::Act;
use super::numbering::of_first_move;
use super::referee::Referee;
use crate::record::{
    Action, Event, Form, Numbering, Segment, SegmentForm, Span, SyntaxError, Turn,
};
use crate::rules::{Checkers, IllegalMove, Phase, Side, Situation, Step};

/// The mover's checkers after a move that has one legal step for each die, in an order that works.
#[inline(always)]
fn routine_move(
    situation: &Situation,
    segments: &[Segment],
    numbering: Numbering,
) -> Option<Checkers> {
    let step = |segment| numbering.rough_step(segment);
    match *segments {
        [first, second] => situation.play_as_written(&[first, second].map(step)),
        [first, second, third, fourth] => {
            situation.play_as_written(&[first, second, third, fourth].map(step))
        }
        _ => None,
    }
}

/// Whether all that follows a side's roll is a resignation, a loss on time, or the news that the side has lost.
fn ends_without_play(later: &[Event], side: Side) -> bool {
    let ends_game = |event: &Event| match event.action {
        Action::Concede(..) => true,
        Action::Result(claim) | Action::LoggedResult(claim) => {
            claim.winner == Some(side.opponent())
        }
        _ => false,
    };
    later.first().is_some_and(ends_game)
        && !later
            .iter()
            .any(|event| matches!(event.action, Action::Turn(_)))
}

impl Referee<'_> {
    /// Judges turns for as long as they are routine: in order, with every die played, legal as written, and not the
    /// last. Any other event goes the long way, by the same rules.
    #[inline(always)]
    pub fn routine_turns<'e>(&mut self, mut events: &'e [Event]) -> &'e [Event] {
        let is_under_way =
            self.state.phase == Phase::Playing && self.judged.turns > 0 && !self.judged.stopped;
        if !is_under_way
            || self.knows_numbering.0 != [true; 2]
            || self.unplayed.is_some()
            || self.beavered.is_some()
        {
            return events;
        }
        // Such a turn changes only the checkers and the side on roll, so those are kept in registers until the last.
        let book = self.state.book;
        let mut side = self.state.on_roll;
        let mut mine = self.state.position.of(side);
        let mut theirs = self.state.position.of(side.opponent());
        let count = events.len();
        while let [event, rest @ ..] = events
            && let Action::Turn(turn) = &event.action
            && event.side != Some(side.opponent())
        {
            let situation = Situation {
                mine,
                theirs,
                dice: turn.dice,
                book,
            };
            let after = match routine_move(
                &situation,
                self.record.segments_of(turn),
                self.judged.numbering[side],
            ) {
                Some(after) if !after.finished() => after,
                _ => break,
            };
            self.judged.acts.push(Act::by(side));
            mine = theirs;
            theirs = after;
            side = side.opponent();
            events = rest;
        }
        self.state.position.0[side] = mine;
        self.state.position.0[side.opponent()] = theirs;
        self.state.on_roll = side;
        self.judged.turns += (count - events.len()) as u32;
        events
    }

    /// Judges a turn. If its move is incomplete because the game was resigned or lost on time right after the roll, it
    /// is noted as unplayed, and is no foul. `later` are the events after it.
    #[inline(never)]
    pub fn turn_or_last_roll(
        &mut self,
        event: &Event,
        turn: &Turn,
        side: Side,
        later: &[Event],
    ) -> Act {
        let has_no_move = turn.first_segment == turn.end_segment;
        // A server logs a clock that runs out, or a resignation, in the middle of a move too.
        let may_be_cut_short =
            has_no_move || self.record.logs_each_step || self.has_move_apart(event, turn);
        if may_be_cut_short && self.state.is_open() && ends_without_play(later, side) {
            let segments = self.record.segments_of(turn);
            let numbering = match self.knows_numbering[side] {
                true => self.judged.numbering[side],
                false => of_first_move(segments, turn.dice, self.record),
            };
            let situation = Situation::new(&self.state.position, side, turn.dice, self.state.book);
            let illegal = numbering
                .steps(segments)
                .and_then(|steps| situation.judge(&steps).illegal);
            if matches!(illegal, Some(IllegalMove::Incomplete { .. })) {
                self.unplayed = Some(event.span);
                return Act::by(side);
            }
        }
        self.turn(event, turn, side)
    }

    /// Whether a turn's first step is in a later object than its roll.
    fn has_move_apart(&self, event: &Event, turn: &Turn) -> bool {
        let first_step = self.record.segments_of(turn).first();
        let between = first_step.and_then(|step| {
            self.record
                .text
                .get(event.span.start as usize..step.start as usize)
        });
        self.record.form == Form::Json && between.is_some_and(|text| text.contains('}'))
    }

    fn turn(&mut self, event: &Event, turn: &Turn, side: Side) -> Act {
        let segments = self.record.segments_of(turn);
        if !self.knows_numbering[side] && !segments.is_empty() {
            self.judged.numbering[side] = of_first_move(segments, turn.dice, self.record);
            self.knows_numbering[side] = true;
        }
        if !self.judged.stopped {
            self.admit(event, turn, side);
        }
        if self.judged.stopped {
            self.state.on_roll = side.opponent();
            return Act::by(side);
        }
        let numbering = self.judged.numbering[side];
        let mut steps = std::mem::take(&mut self.steps);
        steps.clear();
        steps.extend(
            segments
                .iter()
                .filter_map(|&segment| numbering.step(segment)),
        );
        let act = self.play(event, turn, side, &steps);
        self.steps = steps;
        act
    }

    /// Judges all but the move, and stops the replay if this turn cannot be played.
    fn admit(&mut self, event: &Event, turn: &Turn, side: Side) {
        let on_roll = self.state.on_roll;
        let numbering = self.judged.numbering[side];
        let no_point = self
            .record
            .segments_of(turn)
            .iter()
            .find(|&&segment| numbering.step(segment).is_none());
        let is_last_roll = self.state.phase == Phase::LastRoll && side == on_roll;
        if !self.state.is_open() && !is_last_roll {
            self.report_turn(FindingKind::PlayAfterEnd, event.span, side);
            self.stop();
        } else if let Some(span) = self.unplayed {
            self.report(FindingKind::Syntax(SyntaxError::UnknownMove), span);
            self.stop();
        } else if let Some(segment) = no_point {
            self.report_turn(
                FindingKind::Syntax(SyntaxError::BadPoint),
                segment.span(),
                side,
            );
            self.stop();
        } else {
            self.close_offer();
            self.judge_order(event, turn, side);
        }
    }

    fn judge_order(&mut self, event: &Event, turn: &Turn, side: Side) {
        let on_roll = self.state.on_roll;
        if self.judged.turns == 0 {
            self.judged.first_mover = Some(side);
            self.judge_first_turn(side, turn.dice, event.span);
        } else if side != on_roll && self.state.position.can_force_pass(on_roll, self.state.book) {
            self.report_turn(FindingKind::MissingRoll, event.span, on_roll);
        } else if side != on_roll {
            self.report_turn(FindingKind::OutOfTurn, event.span, side);
            self.stop();
        }
    }

    fn play(&mut self, event: &Event, turn: &Turn, side: Side, steps: &[Step]) -> Act {
        let situation = Situation::new(&self.state.position, side, turn.dice, self.state.book);
        let verdict = situation.judge(steps);
        if let Some(illegal) = verdict.illegal {
            if event.side.is_none()
                && side == self.state.on_roll
                && self.follows_unwritten_pass(turn, side)
            {
                return self.turn(event, turn, side.opponent());
            }
            if let Some((error, span)) = self.doubt_in_spelling(illegal, turn, side, steps) {
                self.report(FindingKind::Syntax(error), span);
                self.stop();
                return Act::by(side);
            }
            self.report_illegal_move(illegal, event, turn, side);
        } else if self.record.logs_each_step && situation.next_steps(steps).is_none() {
            self.report_turn(FindingKind::StepOrder, event.span, side);
        }
        self.judged.turns += 1;
        if let Some(after) = verdict.after {
            self.state.on_roll = side;
            self.state.play(after);
        } else {
            self.state.on_roll = side.opponent();
            self.stop();
        }
        Act {
            side,
            lost_pips: verdict.lost_pips,
        }
    }

    /// Whether a move that is illegal for `side` is the opponent's, after a pass that the record leaves out. It must be
    /// legal for the opponent, and some roll must force `side` to pass. Where sides are not written, such a gap would
    /// otherwise hand every later move to the wrong player.
    #[cold]
    fn follows_unwritten_pass(&self, turn: &Turn, side: Side) -> bool {
        let state = &self.state;
        let other = side.opponent();
        let Some(steps) = self.judged.numbering[other].steps(self.record.segments_of(turn)) else {
            return false;
        };
        let as_others = Situation::new(&state.position, other, turn.dice, state.book);
        self.judged.turns > 0
            && state.phase == Phase::Playing
            && !steps.is_empty()
            && as_others.judge(&steps).illegal.is_none()
            && state.position.can_force_pass(side, state.book)
    }

    /// The syntax error to report in the place of an illegal move, if the move may have been misread: a remark in
    /// brackets may hold the rest of it, an unknown event of a log may have changed it, or its last segment may be the
    /// score.
    #[cold]
    fn doubt_in_spelling(
        &self,
        illegal: IllegalMove,
        turn: &Turn,
        side: Side,
        steps: &[Step],
    ) -> Option<(SyntaxError, Span)> {
        let segments = self.record.segments_of(turn);
        let remarked = segments
            .iter()
            .find(|segment| segment.form == SegmentForm::Remarked);
        if let (Some(segment), IllegalMove::Incomplete { .. }) = (remarked, illegal) {
            return Some((SyntaxError::BadMove, segment.span()));
        }
        let is_incomplete = matches!(illegal, IllegalMove::Incomplete { .. });
        let passed_over = self
            .record
            .passed_over
            .iter()
            .find(|(first_segment, event)| {
                *first_segment == turn.first_segment && (event.has_figures || !is_incomplete)
            });
        if let Some((_, event)) = passed_over {
            return Some((SyntaxError::PassedOver, event.span));
        }
        // The `1-0` of `2/off 1-0` is the game's score if the move before it wins.
        let last = segments.last()?;
        let (_, played) = steps.split_last()?;
        let wins = self
            .state
            .position
            .of(side)
            .after_segments(played)
            .is_ok_and(Checkers::finished);
        if last.form == SegmentForm::LikeScore && wins {
            Some((SyntaxError::BadResult, last.span()))
        } else {
            None
        }
    }

    /// Underlines the segment at fault, or else the move, or else the whole turn.
    #[cold]
    fn report_illegal_move(
        &mut self,
        illegal: IllegalMove,
        event: &Event,
        turn: &Turn,
        side: Side,
    ) {
        let segments = self.record.segments_of(turn);
        let span = match illegal.segment().and_then(|index| segments.get(index)) {
            Some(segment) => segment.span(),
            None if turn.move_start < event.span.end => Span {
                start: turn.move_start,
                ..event.span
            },
            None => event.span,
        };
        let kind = FindingKind::Move {
            illegal,
            position: self.state.position,
            turn: *turn,
        };
        self.report_turn(kind, span, side);
    }
}
