//! Doubles and their answers. A double and its answer get at most one finding between them.

use super::referee::{Phase, Referee};
use super::{CubeMisuse, FindingKind};
use crate::record::{Action, Event, Span};
use crate::rules::{Cube, Ending, Side};

#[derive(Clone, Copy)]
struct Offer {
    by: Side,
    span: Span,
    reported: bool,
}

pub(super) struct Doubling {
    pub cube: Cube,
    offer: Option<Offer>,
    /// After a misuse nobody can say what the cube's value should be, so later values and points are not judged.
    pub misused: bool,
}

impl Doubling {
    pub const START: Doubling = Doubling {
        cube: Cube::CENTRED,
        offer: None,
        misused: false,
    };

    #[inline]
    pub fn is_offered(&self) -> bool {
        self.offer.is_some()
    }

    /// A resignation is answer enough.
    pub fn withdraw_offer(&mut self) {
        self.offer = None;
    }
}

impl Referee<'_> {
    fn misuse(&mut self, fault: CubeMisuse, span: Span, side: Side) {
        if self.phase != Phase::Stopped {
            self.doubling.misused = true;
            self.report(
                FindingKind::Cube(fault),
                span,
                Some(self.judged.turns + 1),
                Some(side),
            );
        }
    }

    pub fn double(&mut self, side: Side, value: Option<u32>, span: Span) {
        self.close_offer();
        let (cube, judged) = (self.doubling.cube, &self.judged);
        let due = cube.taken_by(side).value;
        let fault = match value {
            _ if self.phase != Phase::Playing => Some(CubeMisuse::AfterEnd),
            _ if judged
                .match_score
                .is_some_and(|match_score| match_score.crawford_game) =>
            {
                Some(CubeMisuse::Crawford)
            }
            _ if !cube.open_to(side) => Some(CubeMisuse::NotOwner),
            // The other side's pass may have been left out.
            _ if side != self.on_roll
                && self.knows_who_is_on_roll()
                && !judged.end.can_force_pass(self.on_roll, judged.book) =>
            {
                Some(CubeMisuse::NotOnRoll)
            }
            Some(written) if written != due && !self.doubling.misused => {
                Some(CubeMisuse::Value { written, due })
            }
            _ => None,
        };
        fault
            .into_iter()
            .for_each(|fault| self.misuse(fault, span, side));
        self.doubling.offer = Some(Offer {
            by: side,
            span,
            reported: fault.is_some(),
        });
    }

    /// Judges a take or a drop, and says whose it is.
    pub fn answer(&mut self, event: &Event) -> Side {
        let Some(offer) = self.doubling.offer.take() else {
            let side = event.side.unwrap_or(self.on_roll.opponent());
            self.misuse(CubeMisuse::NoOffer, event.span, side);
            if event.action == Action::Drop && self.phase == Phase::Playing {
                self.phase = Phase::Over(Ending::Drop, side.opponent());
            }
            return side;
        };
        let side = event.side.unwrap_or(offer.by.opponent());
        if side == offer.by && !offer.reported {
            self.misuse(CubeMisuse::OwnOffer, event.span, side);
        }
        match (self.phase, event.action) {
            (Phase::Playing, Action::Take) => {
                self.doubling.cube = self.doubling.cube.taken_by(offer.by.opponent())
            }
            (Phase::Playing, _) => self.phase = Phase::Over(Ending::Drop, offer.by),
            _ => {}
        }
        side
    }

    /// Comes before anything that shows a double to have gone unanswered.
    pub fn close_offer(&mut self) {
        if let Some(offer) = self.doubling.offer.take().filter(|offer| !offer.reported) {
            self.misuse(CubeMisuse::Unanswered, offer.span, offer.by);
        }
    }
}
