//! Takes a record's events in order, and holds each against the rules.

use super::cube::Doubling;
use super::game::Act;
use super::{Code, Finding, FindingKind, Judged, MatchScore, Numbering, backgammon};
use crate::record::{Action, Event, Key, Record, Span, SyntaxError};
use crate::rules::{BySide, Dice, Ending, OpeningRule, Position, RuleBook, Side};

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
    /// Whether each side's numbering is known.
    pub numbered: BySide<bool>,
}

impl Judged {
    /// Judges a record by itself, reusing this game's buffers. `book` overrides its `Rules` tag.
    pub fn judge(&mut self, record: &Record, book: Option<RuleBook>) {
        self.judge_in_match(record, book, MatchScore::of(record));
    }

    pub fn judge_in_match(
        &mut self,
        record: &Record,
        book: Option<RuleBook>,
        match_score: Option<MatchScore>,
    ) {
        self.acts.clear();
        self.findings.clear();
        *self = Judged {
            acts: std::mem::take(&mut self.acts),
            findings: std::mem::take(&mut self.findings),
            match_score,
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
                Action::Turn(turn) => {
                    referee.turn(event, turn, event.side.unwrap_or(referee.on_roll))
                }
                _ => Act {
                    side: referee.event(event),
                    lost_pips: 0,
                },
            };
            referee.judged.acts.push(act);
        }
        referee.judge_opening(None);
        referee.settle_result();
        referee.set_aside_if_foreign();
        self.findings
            .sort_by_key(|finding| (finding.code() == Code::Unfinished, finding.span.start));
    }
}

impl Referee<'_> {
    #[cold]
    pub fn report(
        &mut self,
        fault: FindingKind,
        span: Span,
        turn: Option<u32>,
        side: Option<Side>,
    ) {
        let severity = fault.code().severity(self.judged.book);
        self.judged.findings.push(Finding {
            kind: fault,
            severity,
            span,
            turn,
            side,
        });
    }

    /// Reports a fault after which nothing can be judged.
    #[cold]
    pub fn stop(&mut self, fault: FindingKind, span: Span, turn: Option<u32>, side: Option<Side>) {
        if self.phase != Phase::Stopped {
            self.report(fault, span, turn, side);
            (self.phase, self.judged.stopped) = (Phase::Stopped, true);
        }
    }

    fn read_tags(&mut self, book: Option<RuleBook>) {
        let record = self.record;
        let mut refuse = |key, fault| {
            self.stop(
                fault,
                record.tags.span(key).unwrap_or(record.first_line()),
                None,
                None,
            )
        };
        let tagged = || {
            record
                .tags
                .get(Key::Rules)
                .map_or(Ok(RuleBook::CLASSIC), str::parse)
        };
        let book = book
            .map_or_else(tagged, Ok)
            .map_err(|error| refuse(Key::Rules, FindingKind::TagValue(error.0)))
            .unwrap_or_default();
        let start = record
            .tags
            .get(Key::Position)
            .map_or(Ok(Position::START), str::parse);
        let start = start
            .map_err(|error| refuse(Key::Position, FindingKind::TagValue(error.0)))
            .unwrap_or_default();
        let numbering = record.tags.get(Key::Numbering).map(Numbering::named);
        if numbering == Some(None) {
            refuse(
                Key::Numbering,
                FindingKind::Syntax(SyntaxError::BadNumbering),
            );
        }
        if MatchScore::has_bad_score(record) {
            refuse(Key::Score, FindingKind::Syntax(SyntaxError::BadScore));
        }
        self.numbered =
            BySide([numbering.is_some() || record.tags.get(Key::Position).is_some(); 2]);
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
                self.on_roll = if dice.1 > dice.0 {
                    Side::Black
                } else {
                    Side::White
                };
            }
            Action::Unreadable(flaw) => {
                // A line that may have been a turn most likely was.
                self.on_roll = self.on_roll.opponent();
                self.stop(FindingKind::Syntax(flaw), event.span, None, None);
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

    /// Whether the order of play is known yet.
    pub fn knows_who_is_on_roll(&self) -> bool {
        self.judged.turns > 0 || self.opening.is_some_and(|(dice, _)| !dice.is_double())
    }

    /// Holds the first turn, if there is one, against the opening throw.
    pub fn judge_opening(&mut self, first: Option<(Side, Dice, Span)>) {
        let opening = self.opening.take();
        if self.record.tags.get(Key::Position).is_some() || self.phase == Phase::Stopped {
            return;
        }
        let thrown = opening
            .map(|(dice, _)| dice)
            .filter(|dice| !dice.is_double());
        if let (Some((tie, span)), None) = (opening, thrown) {
            self.report(FindingKind::OpeningTie(tie), span, None, None);
        }
        let Some((side, rolled, span)) = first else {
            return;
        };
        if let Some(thrown) = thrown.filter(|_| side != self.on_roll) {
            self.report(FindingKind::WrongStarter(thrown), span, Some(1), Some(side));
        }
        let differs =
            rolled.is_double() || thrown.is_some_and(|thrown| thrown.index() != rolled.index());
        if self.judged.book.opening == OpeningRule::Play && differs {
            self.report(
                FindingKind::OpeningDice { rolled, thrown },
                span,
                Some(1),
                Some(side),
            );
        }
    }

    /// A game that is too large, or of another kind, gets that one finding and no other.
    fn set_aside_if_foreign(&mut self) {
        let record = self.record;
        let (fault, span) = if record.too_large {
            (FindingKind::TooLarge, record.first_line())
        } else if let Some(span) = backgammon::evidence(record, self.judged) {
            (FindingKind::NotLongNardy, span)
        } else {
            return;
        };
        let judged = &mut *self.judged;
        judged.findings.clear();
        (
            judged.turns,
            judged.stopped,
            judged.result,
            judged.first_mover,
            judged.end,
        ) = (0, true, None, None, judged.start);
        self.report(fault, span, None, None);
    }
}
