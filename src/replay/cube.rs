//! Doubles and their answers. A double and its answer get at most one finding between them.

use super::finding::{CubeMisuse, FindingKind};
use super::referee::{Offer, Referee};
use crate::record::{Action, Event, Key, Span};
use crate::rules::{Cube, Ending, OpeningRule, ResultKind, Side};

impl Referee<'_> {
    fn report_misuse(&mut self, misuse: CubeMisuse, span: Span, side: Side) {
        self.is_cube_misused = true;
        self.report_turn(FindingKind::Cube(misuse), span, side);
    }

    /// `value` is the cube's new value, if that is written.
    pub fn double(&mut self, side: Side, value: Option<u32>, span: Span) {
        self.close_offer();
        let misuse = self.misuse_in_doubling(side, value);
        if let Some(misuse) = misuse {
            self.report_misuse(misuse, span, side);
        } else if self.is_crawford_game() && self.is_crawford_likely() {
            self.report_turn(FindingKind::Cube(CubeMisuse::UnstatedCrawford), span, side);
            self.only_warn();
        }
        self.state.double(side);
        self.offer = Some(Offer {
            by: side,
            span,
            is_reported: misuse.is_some(),
        });
    }

    fn is_crawford_game(&self) -> bool {
        self.judged
            .match_score
            .is_some_and(|score| score.crawford_game)
    }

    /// Programs that write `.mat`, and federation play, have the rule unless they say otherwise.
    fn is_crawford_likely(&self) -> bool {
        let is_sport = self.state.book.opening == OpeningRule::Play && self.state.book.larger_die;
        self.record.tags.get(Key::Crawford).is_none() && (self.record.mat || is_sport)
    }

    fn misuse_in_doubling(&self, side: Side, value: Option<u32>) -> Option<CubeMisuse> {
        let state = &self.state;
        if !state.is_open() {
            return Some(CubeMisuse::AfterEnd);
        }
        if self.is_crawford_game() && self.record.setup.crawford == Some(true) {
            return Some(CubeMisuse::Crawford);
        }
        let is_at_start = self.judged.turns == 0 && self.record.setup.position.is_none();
        // A record with no moves at all may only have left them out.
        let shows_start = self.opening.is_some() || self.record.turns().next().is_some();
        if is_at_start && shows_start && state.book.opening == OpeningRule::Play {
            return Some(CubeMisuse::BeforeOpening);
        }
        if !state.cube.open_to(side) {
            return Some(CubeMisuse::NotOwner);
        }
        // The other side's pass may have been left out.
        if side != state.on_roll
            && self.knows_who_is_on_roll()
            && !state.position.can_force_pass(state.on_roll, state.book)
        {
            return Some(CubeMisuse::NotOnRoll);
        }
        self.wrong_value(value, state.cube.taken_by(side).value)
    }

    /// Judges a take, a beaver or a drop, and says whose it is.
    pub fn answer(&mut self, event: &Event) -> Side {
        let Some(offer) = self.offer.take() else {
            return self.answer_without_offer(event);
        };
        let side = event.side.unwrap_or(offer.by.opponent());
        match event.action {
            Action::Take => self.state.take(),
            Action::Beaver(_) => {
                self.state.beaver();
                self.beavered = Some(offer.by);
            }
            _ => self.state.drop(),
        }
        if self.state.cube.value > Cube::MAX_VALUE {
            self.report(FindingKind::Cube(CubeMisuse::TooHigh), offer.span);
            self.stop();
        }
        let misuse = if side == offer.by {
            Some(CubeMisuse::OwnOffer)
        } else {
            self.misuse_in_beaver(event)
        };
        if let Some(misuse) = misuse
            && !offer.is_reported
        {
            self.report_misuse(misuse, event.span, side);
        }
        side
    }

    fn misuse_in_beaver(&self, event: &Event) -> Option<CubeMisuse> {
        let Action::Beaver(value) = event.action else {
            return None;
        };
        if self.match_length().is_some() {
            return Some(CubeMisuse::BeaverInMatch);
        }
        self.wrong_value(value, self.state.cube.value)
    }

    fn wrong_value(&self, written: Option<u32>, due: u32) -> Option<CubeMisuse> {
        match written {
            Some(written) if written != due && !self.is_cube_misused => {
                Some(CubeMisuse::Value { written, due })
            }
            _ => None,
        }
    }

    fn answer_without_offer(&mut self, event: &Event) -> Side {
        let beavered = self.beavered.take();
        let side = event
            .side
            .or(beavered)
            .unwrap_or(self.state.on_roll.opponent());
        // Some programs write `Drops` in `.mat` for a game that is given up.
        if self.record.mat && event.action == Action::Drop && beavered.is_none() {
            self.concede(side, Ending::Resignation);
            return side;
        }
        if beavered != Some(side) || matches!(event.action, Action::Beaver(_)) {
            self.report_misuse(CubeMisuse::NoOffer, event.span, side);
        } else if event.action == Action::Drop {
            // A refused beaver costs the value of the double that it answered.
            self.state.cube.value /= 2;
        }
        if event.action == Action::Drop {
            self.state.resign(side, ResultKind::Oin, Ending::Drop);
        }
        side
    }

    /// Comes before anything that shows a double to have gone unanswered.
    pub fn close_offer(&mut self) {
        self.state.withdraw_double();
        self.beavered = None;
        if let Some(offer) = self.offer.take()
            && !offer.is_reported
        {
            self.report_misuse(CubeMisuse::Unanswered, offer.span, offer.by);
        }
    }
}
