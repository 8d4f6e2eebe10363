//! Takes a record's events in order, and holds each against the rules.

use super::cube::Doubling;
use super::game::Act;
use super::{Code, Fault, Finding, Judged, Numbering, Standing, short};
use crate::record::{Action, Event, Flaw, Key, Record, Segment, Span, Turn};
use crate::rules::{Breach, BySide, Dice, Ending, OpeningRule, Position, RuleBook, Side, Situation, Step};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Playing,
    /// The starter has finished, and `last-roll=on` gives the other side one more turn.
    LastRoll,
    /// With the side that finished first, or that did not give up.
    Over(Ending, Side),
    Stopped,
}

pub(super) struct Referee<'a> {
    pub record: &'a Record,
    pub judged: &'a mut Judged,
    pub phase: Phase,
    /// Whose turn is next. Before the first turn, that is a guess unless there was an opening throw.
    pub on_roll: Side,
    pub doubling: Doubling,
    /// The last opening throw, until the first turn.
    opening: Option<(Dice, Span)>,
    /// A roll whose move was never made.
    pub unplayed: Option<Span>,
    numbered: BySide<bool>,
}

impl Judged {
    /// Judges a record by itself, reusing this game's buffers. `book` overrides its `Rules` tag.
    pub fn judge(&mut self, record: &Record, book: Option<RuleBook>) {
        self.judge_in_match(record, book, Standing::of(record));
    }

    pub fn judge_in_match(&mut self, record: &Record, book: Option<RuleBook>, standing: Option<Standing>) {
        self.acts.clear();
        self.findings.clear();
        *self = Judged {
            acts: std::mem::take(&mut self.acts),
            findings: std::mem::take(&mut self.findings),
            standing,
            ..Judged::default()
        };
        let mut referee = Referee {
            record,
            judged: self,
            phase: Phase::Playing,
            on_roll: Side::White,
            doubling: Doubling::START,
            opening: None,
            unplayed: None,
            numbered: BySide([false; 2]),
        };
        referee.read_tags(book);
        let mut events = &record.events[..];
        while let [event, rest @ ..] = referee.routine_turns(events) {
            events = rest;
            let act = match &event.action {
                Action::Turn(turn) => referee.turn(event, turn, event.side.unwrap_or(referee.on_roll)),
                _ => Act { side: referee.event(event), lost_pips: 0 },
            };
            referee.judged.acts.push(act);
        }
        referee.judge_opening(None);
        referee.settle_result();
        referee.set_aside_if_foreign();
        self.findings.sort_by_key(|finding| (finding.code() == Code::Unfinished, finding.span.start));
    }
}

impl Referee<'_> {
    #[cold]
    pub fn report(&mut self, fault: Fault, span: Span, turn: Option<u32>, side: Option<Side>) {
        let severity = fault.code().severity(self.judged.book);
        self.judged.findings.push(Finding { fault, severity, span, turn, side });
    }

    /// Reports a fault after which nothing can be judged.
    #[cold]
    fn stop(&mut self, fault: Fault, span: Span, turn: Option<u32>, side: Option<Side>) {
        if self.phase != Phase::Stopped {
            self.report(fault, span, turn, side);
            (self.phase, self.judged.stopped) = (Phase::Stopped, true);
        }
    }

    fn read_tags(&mut self, book: Option<RuleBook>) {
        let record = self.record;
        let mut refuse =
            |key, fault| self.stop(fault, record.tags.span(key).unwrap_or(record.first_line()), None, None);
        let tagged = || record.tags.get(Key::Rules).map_or(Ok(RuleBook::CLASSIC), str::parse);
        let book = book
            .map_or_else(tagged, Ok)
            .map_err(|error| refuse(Key::Rules, Fault::TagValue(error.0)))
            .unwrap_or_default();
        let start = record.tags.get(Key::Position).map_or(Ok(Position::START), str::parse);
        let start =
            start.map_err(|error| refuse(Key::Position, Fault::TagValue(error.0))).unwrap_or_default();
        let numbering = record.tags.get(Key::Numbering).map(Numbering::named);
        if numbering == Some(None) {
            refuse(Key::Numbering, Fault::Syntax(Flaw::BadNumbering));
        }
        if Standing::has_bad_score(record) {
            refuse(Key::Score, Fault::Syntax(Flaw::BadScore));
        }
        self.numbered = BySide([numbering.is_some() || record.tags.get(Key::Position).is_some(); 2]);
        let judged = &mut *self.judged;
        (judged.book, judged.start, judged.end, judged.numbering) =
            (book, start, start, numbering.flatten().unwrap_or_default());
        if let (Some(winner), Phase::Playing) = (start.finisher(), self.phase) {
            self.phase = Phase::Over(Ending::BearOff, winner);
        }
    }

    /// Judges anything but a turn, and says whose it is.
    #[inline(never)]
    fn event(&mut self, event: &Event) -> Side {
        let side = event.side.unwrap_or(self.on_roll);
        match event.action {
            Action::Opening(dice) => {
                self.opening = Some((dice, event.span));
                self.on_roll = if dice.1 > dice.0 { Side::Black } else { Side::White };
            }
            Action::Unreadable(flaw) => {
                // A line that may have been a turn most likely was.
                self.on_roll = self.on_roll.opponent();
                self.stop(Fault::Syntax(flaw), event.span, None, None);
            }
            Action::Unplayed => self.unplayed = Some(event.span),
            Action::Double(value) => self.double(side, value, event.span),
            Action::Take | Action::Drop => return self.answer(event),
            Action::Concede(end, _) if self.phase == Phase::Playing => {
                self.doubling.withdraw_offer();
                self.phase = Phase::Over(end, side.opponent());
            }
            Action::Concede(..) | Action::Result(_) | Action::Turn(_) => {}
        }
        side
    }

    /// Judges turns for as long as they are routine: in order, with every die played, and legal as written.
    /// All that this loop needs stays in registers. Any other event goes the long way, by the same rules.
    fn routine_turns<'e>(&mut self, mut events: &'e [Event]) -> &'e [Event] {
        let is_under_way =
            self.phase == Phase::Playing && self.numbered.0 == [true; 2] && self.judged.turns > 0;
        if !is_under_way || self.unplayed.is_some() || self.doubling.is_offered() {
            return events;
        }
        let (judged, mut side, count) = (&mut *self.judged, self.on_roll, events.len());
        let (mut mine, mut theirs, book) = (judged.end.of(side), judged.end.of(side.opponent()), judged.book);
        while let [Event { action: Action::Turn(turn), side: written, .. }, rest @ ..] = events {
            let (situation, numbering) =
                (Situation { mine, theirs, dice: turn.dice, book }, judged.numbering[side]);
            let after = match *self.record.segments_of(turn) {
                [first, second] => {
                    situation.play_as_written(&[first, second].map(|segment| numbering.rough_step(segment)))
                }
                [first, second, third, fourth] => situation.play_as_written(
                    &[first, second, third, fourth].map(|segment| numbering.rough_step(segment)),
                ),
                _ => None,
            };
            let Some(after) = after.filter(|after| !after.finished() && *written != Some(side.opponent()))
            else {
                break;
            };
            judged.acts.push(Act { side, lost_pips: 0 });
            (mine, theirs, side, events) = (theirs, after, side.opponent(), rest);
        }
        (judged.end.0[side], judged.end.0[side.opponent()], self.on_roll) = (mine, theirs, side);
        judged.turns += (count - events.len()) as u32;
        events
    }

    #[inline(never)]
    fn turn(&mut self, event: &Event, turn: &Turn, side: Side) -> Act {
        let (segments, number) = (self.record.segments_of(turn), Some(self.judged.turns + 1));
        if !self.numbered[side] && !segments.is_empty() {
            self.judged.numbering[side] = Numbering::of_first_move(segments, turn.dice, self.record);
            self.numbered[side] = true;
        }
        let numbering = self.judged.numbering[side];
        let no_point = segments.iter().find(|&&segment| numbering.step(segment).is_none());
        match (self.phase, self.unplayed, no_point) {
            (Phase::Stopped, ..) => {}
            (Phase::Over(..), ..) => self.stop(Fault::PlayAfterEnd, event.span, number, Some(side)),
            (Phase::LastRoll, ..) if side != self.on_roll => {
                self.stop(Fault::PlayAfterEnd, event.span, number, Some(side))
            }
            (_, Some(span), _) => self.stop(Fault::Syntax(Flaw::UnknownMove), span, None, None),
            (.., Some(segment)) => {
                self.stop(Fault::Syntax(Flaw::BadPoint), segment.span(), number, Some(side))
            }
            _ => {
                self.close_offer();
                if self.judged.turns == 0 {
                    self.judged.first_mover = Some(side);
                    self.judge_opening(Some((side, turn.dice, event.span)));
                } else if side != self.on_roll
                    && self.judged.end.can_force_pass(self.on_roll, self.judged.book)
                {
                    self.report(Fault::MissingRoll, event.span, number, Some(self.on_roll));
                } else if side != self.on_roll {
                    self.stop(Fault::OutOfTurn, event.span, number, Some(side));
                }
            }
        }
        if self.phase == Phase::Stopped {
            self.on_roll = side.opponent();
            return Act { side, lost_pips: 0 };
        }
        self.play(event, turn, side, &numbering.steps(segments).unwrap_or_default())
    }

    fn play(&mut self, event: &Event, turn: &Turn, side: Side, steps: &[Step]) -> Act {
        let verdict = Situation::new(&self.judged.end, side, turn.dice, self.judged.book).judge(steps);
        if let Some(breach) = verdict.breach {
            if event.side.is_none() && side == self.on_roll && self.follows_unwritten_pass(turn, side) {
                return self.turn(event, turn, side.opponent());
            }
            self.report_breach(breach, event, turn, side);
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
        Act { side, lost_pips: verdict.lost_pips }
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
                    && Situation::new(position, other, turn.dice, book).judge(&steps).breach.is_none()
            })
            && position.can_force_pass(side, book)
    }

    #[cold]
    fn report_breach(&mut self, breach: Breach, event: &Event, turn: &Turn, side: Side) {
        let segment = breach.segment().and_then(|index| self.record.segments_of(turn).get(index).copied());
        let written =
            Some(Span { start: turn.move_start, ..event.span }).filter(|span| span.start < span.end);
        let span = segment.map(Segment::span).or(written).unwrap_or(event.span);
        let fault = Fault::Move { breach, position: self.judged.end, turn: *turn };
        self.report(fault, span, Some(self.judged.turns + 1), Some(side));
    }

    fn finish(&mut self, side: Side) {
        self.phase = match self.phase {
            Phase::LastRoll => Phase::Over(Ending::BearOff, side.opponent()),
            _ if self.judged.book.last_roll && self.judged.first_mover == Some(side) => Phase::LastRoll,
            _ => Phase::Over(Ending::BearOff, side),
        };
    }

    /// Whether the order of play is known yet.
    pub fn knows_who_is_on_roll(&self) -> bool {
        self.judged.turns > 0 || self.opening.is_some_and(|(dice, _)| !dice.is_double())
    }

    /// Holds the first turn, if there is one, against the opening throw.
    fn judge_opening(&mut self, first: Option<(Side, Dice, Span)>) {
        let opening = self.opening.take();
        if self.record.tags.get(Key::Position).is_some() || self.phase == Phase::Stopped {
            return;
        }
        let thrown = opening.map(|(dice, _)| dice).filter(|dice| !dice.is_double());
        if let (Some((tie, span)), None) = (opening, thrown) {
            self.report(Fault::OpeningTie(tie), span, None, None);
        }
        let Some((side, rolled, span)) = first else { return };
        if let Some(thrown) = thrown.filter(|_| side != self.on_roll) {
            self.report(Fault::WrongStarter(thrown), span, Some(1), Some(side));
        }
        let differs = rolled.is_double() || thrown.is_some_and(|thrown| thrown.index() != rolled.index());
        if self.judged.book.opening == OpeningRule::Play && differs {
            self.report(Fault::OpeningDice { rolled, thrown }, span, Some(1), Some(side));
        }
    }

    /// A game that is too large, or of another kind, gets that one finding and no other.
    fn set_aside_if_foreign(&mut self) {
        let record = self.record;
        let (fault, span) = if record.too_large {
            (Fault::TooLarge, record.first_line())
        } else if let Some(span) = short::evidence(record, self.judged) {
            (Fault::NotLongNardy, span)
        } else {
            return;
        };
        let judged = &mut *self.judged;
        judged.findings.clear();
        (judged.turns, judged.stopped, judged.result, judged.first_mover, judged.end) =
            (0, true, None, None, judged.start);
        self.report(fault, span, None, None);
    }
}
