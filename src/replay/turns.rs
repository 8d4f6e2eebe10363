//! A game's turns: whose each is, whether it may be played at all, and the verdict on its move.

use super::game::Act;
use super::referee::{Phase, Referee};
use super::{FindingKind, Numbering};
use crate::record::{Action, Event, Segment, Span, SyntaxError, Turn};
use crate::rules::{Checkers, Ending, IllegalMove, Side, Situation, Step};

impl Referee<'_> {
    /// Judges turns for as long as they are routine: in order, with every die played, and legal as written.
    /// Any other event goes the long way, by the same rules.
    pub fn routine_turns<'e>(&mut self, mut events: &'e [Event]) -> &'e [Event] {
        let is_under_way =
            self.phase == Phase::Playing && self.numbered.0 == [true; 2] && self.judged.turns > 0;
        if !is_under_way || self.unplayed.is_some() || self.doubling.is_offered() {
            return events;
        }
        let (judged, mut side, count) = (&mut *self.judged, self.on_roll, events.len());
        let (mut mine, mut theirs, book) = (
            judged.end.of(side),
            judged.end.of(side.opponent()),
            judged.book,
        );
        while let [
            Event {
                action: Action::Turn(turn),
                side: written,
                ..
            },
            rest @ ..,
        ] = events
        {
            let (situation, numbering) = (
                Situation {
                    mine,
                    theirs,
                    dice: turn.dice,
                    book,
                },
                judged.numbering[side],
            );
            let after = match *self.record.segments_of(turn) {
                [first, second] => situation
                    .play_as_written(&[first, second].map(|segment| numbering.rough_step(segment))),
                [first, second, third, fourth] => situation.play_as_written(
                    &[first, second, third, fourth].map(|segment| numbering.rough_step(segment)),
                ),
                _ => None,
            };
            let Some(after) =
                after.filter(|after| !after.finished() && *written != Some(side.opponent()))
            else {
                break;
            };
            judged.acts.push(Act { side, lost_pips: 0 });
            (mine, theirs, side, events) = (theirs, after, side.opponent(), rest);
        }
        (
            judged.end.0[side],
            judged.end.0[side.opponent()],
            self.on_roll,
        ) = (mine, theirs, side);
        judged.turns += (count - events.len()) as u32;
        events
    }

    #[inline(never)]
    pub fn turn(&mut self, event: &Event, turn: &Turn, side: Side) -> Act {
        let (segments, number) = (self.record.segments_of(turn), Some(self.judged.turns + 1));
        if !self.numbered[side] && !segments.is_empty() {
            self.judged.numbering[side] =
                Numbering::of_first_move(segments, turn.dice, self.record);
            self.numbered[side] = true;
        }
        let numbering = self.judged.numbering[side];
        let no_point = segments
            .iter()
            .find(|&&segment| numbering.step(segment).is_none());
        match (self.phase, self.unplayed, no_point) {
            (Phase::Stopped, ..) => {}
            (Phase::Over(..), ..) => {
                self.stop(FindingKind::PlayAfterEnd, event.span, number, Some(side))
            }
            (Phase::LastRoll, ..) if side != self.on_roll => {
                self.stop(FindingKind::PlayAfterEnd, event.span, number, Some(side))
            }
            (_, Some(span), _) => self.stop(
                FindingKind::Syntax(SyntaxError::UnknownMove),
                span,
                None,
                None,
            ),
            (.., Some(segment)) => self.stop(
                FindingKind::Syntax(SyntaxError::BadPoint),
                segment.span(),
                number,
                Some(side),
            ),
            _ => {
                self.close_offer();
                if self.judged.turns == 0 {
                    self.judged.first_mover = Some(side);
                    self.judge_opening(Some((side, turn.dice, event.span)));
                } else if side != self.on_roll
                    && self
                        .judged
                        .end
                        .can_force_pass(self.on_roll, self.judged.book)
                {
                    self.report(
                        FindingKind::MissingRoll,
                        event.span,
                        number,
                        Some(self.on_roll),
                    );
                } else if side != self.on_roll {
                    self.stop(FindingKind::OutOfTurn, event.span, number, Some(side));
                }
            }
        }
        if self.phase == Phase::Stopped {
            self.on_roll = side.opponent();
            return Act { side, lost_pips: 0 };
        }
        self.play(
            event,
            turn,
            side,
            &numbering.steps(segments).unwrap_or_default(),
        )
    }

    fn play(&mut self, event: &Event, turn: &Turn, side: Side, steps: &[Step]) -> Act {
        let verdict =
            Situation::new(&self.judged.end, side, turn.dice, self.judged.book).judge(steps);
        if let Some(illegal) = verdict.illegal {
            if event.side.is_none()
                && side == self.on_roll
                && self.follows_unwritten_pass(turn, side)
            {
                return self.turn(event, turn, side.opponent());
            }
            if let Some(span) = self.trailing_score(turn, side, steps) {
                self.stop(
                    FindingKind::Syntax(SyntaxError::BadResult),
                    span,
                    None,
                    None,
                );
                return Act { side, lost_pips: 0 };
            }
            self.report_illegal_move(illegal, event, turn, side);
        }
        self.judged.turns += 1;
        self.on_roll = side.opponent();
        match verdict.after {
            Some(after) => {
                self.judged.end.0[side] = after;
                if after.finished() || self.phase == Phase::LastRoll {
                    self.finish(side);
                }
            }
            None => (self.phase, self.judged.stopped) = (Phase::Stopped, true),
        }
        Act {
            side,
            lost_pips: verdict.lost_pips,
        }
    }

    /// Where sides are not written, a pass that was left out would hand every later move to the wrong player.
    #[cold]
    fn follows_unwritten_pass(&self, turn: &Turn, side: Side) -> bool {
        let (position, book, other) = (&self.judged.end, self.judged.book, side.opponent());
        let steps = self.judged.numbering[other].steps(self.record.segments_of(turn));
        self.judged.turns > 0
            && self.phase == Phase::Playing
            && steps.is_some_and(|steps| {
                !steps.is_empty()
                    && Situation::new(position, other, turn.dice, book)
                        .judge(&steps)
                        .illegal
                        .is_none()
            })
            && position.can_force_pass(side, book)
    }

    /// In `2/off 1-0` the last part reads as a segment. After a winning move in another spelling, it is the score.
    #[cold]
    fn trailing_score(&self, turn: &Turn, side: Side, steps: &[Step]) -> Option<Span> {
        let ([first, .., last], [played @ .., _]) = (self.record.segments_of(turn), steps) else {
            return None;
        };
        let is_score = matches!(self.record.source(last.span()), "1-0" | "2-0")
            && self.record.source(first.span()).contains('/');
        (is_score
            && self
                .judged
                .end
                .of(side)
                .after_segments(played)
                .is_ok_and(Checkers::finished))
        .then_some(last.span())
    }

    #[cold]
    fn report_illegal_move(
        &mut self,
        illegal: IllegalMove,
        event: &Event,
        turn: &Turn,
        side: Side,
    ) {
        let segment = illegal
            .segment()
            .and_then(|index| self.record.segments_of(turn).get(index).copied());
        let written = Some(Span {
            start: turn.move_start,
            ..event.span
        })
        .filter(|span| span.start < span.end);
        let span = segment.map(Segment::span).or(written).unwrap_or(event.span);
        let fault = FindingKind::Move {
            illegal,
            position: self.judged.end,
            turn: *turn,
        };
        self.report(fault, span, Some(self.judged.turns + 1), Some(side));
    }

    fn finish(&mut self, side: Side) {
        self.phase = match self.phase {
            Phase::LastRoll => Phase::Over(Ending::BearOff, side.opponent()),
            _ if self.judged.book.last_roll && self.judged.first_mover == Some(side) => {
                Phase::LastRoll
            }
            _ => Phase::Over(Ending::BearOff, side),
        };
    }
}
