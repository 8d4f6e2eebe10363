//! Doubles and their answers. A double and its answer get at most one finding between them.

use super::finding::{CubeMisuse, FindingKind};
use super::referee::{Offer, Referee};
use crate::record::{Action, Event, Span};
use crate::rules::{Ending, ResultKind, Side};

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
        }
        self.state.double(side);
        self.offer = Some(Offer {
            by: side,
            span,
            is_reported: misuse.is_some(),
        });
    }

    fn misuse_in_doubling(&self, side: Side, value: Option<u32>) -> Option<CubeMisuse> {
        let state = &self.state;
        if !state.is_open() {
            return Some(CubeMisuse::AfterEnd);
        }
        if self
            .judged
            .match_score
            .is_some_and(|score| score.crawford_game)
        {
            return Some(CubeMisuse::Crawford);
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
        let due = state.cube.taken_by(side).value;
        match value {
            Some(written) if written != due && !self.is_cube_misused => {
                Some(CubeMisuse::Value { written, due })
            }
            _ => None,
        }
    }

    /// Judges a take or a drop, and says whose it is.
    pub fn answer(&mut self, event: &Event) -> Side {
        let Some(offer) = self.offer.take() else {
            let side = event.side.unwrap_or(self.state.on_roll.opponent());
            self.report_misuse(CubeMisuse::NoOffer, event.span, side);
            if event.action == Action::Drop {
                self.state.resign(side, ResultKind::Oin, Ending::Drop);
            }
            return side;
        };
        let side = event.side.unwrap_or(offer.by.opponent());
        if side == offer.by && !offer.is_reported {
            self.report_misuse(CubeMisuse::OwnOffer, event.span, side);
        }
        if event.action == Action::Take {
            self.state.take();
        } else {
            self.state.drop();
        }
        side
    }

    /// Comes before anything that shows a double to have gone unanswered.
    pub fn close_offer(&mut self) {
        self.state.withdraw_double();
        if let Some(offer) = self.offer.take()
            && !offer.is_reported
        {
            self.report_misuse(CubeMisuse::Unanswered, offer.span, offer.by);
        }
    }
}
