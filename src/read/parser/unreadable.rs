//! Text that is no item: skipped as a title or a footer, or else a fault of its game. Nothing that may be a turn is skipped.

use super::draft::{Draft, NextLine};
use super::line::{Previous, Spot};
use crate::read::grammar::Input;
use crate::read::grammar::stray::{content, diagnose, diagnose_after_turn, has_words, turn_marks};
use crate::read::grammar::tokens::split_line;
use crate::read::grammar::turn::segment;
use crate::record::{Action, Event, SyntaxError};

impl<'a> Draft<'a> {
    #[inline(never)]
    pub(super) fn unreadable_turn(
        &mut self,
        flaw: SyntaxError,
        part: Input<'a>,
        item: Input<'a>,
        spot: Spot<'a>,
    ) -> NextLine<'a> {
        if let Some(next) = self.first_row(&spot) {
            return next;
        }
        self.flawed_turn(flaw, part, spot.number);
        Ok(split_line(item).1)
    }

    /// The first row of a sheet is known only by being unreadable as text.
    pub(super) fn first_row(&mut self, spot: &Spot<'a>) -> Option<NextLine<'a>> {
        let may_be_row = spot.after == Previous::Nothing
            && !spot.in_cell
            && self.parser.state.context.sheet.is_none();
        may_be_row.then(|| self.row(spot.line))?
    }

    pub(super) fn unreadable(
        &mut self,
        item: Input<'a>,
        body: Input<'a>,
        spot: &Spot<'a>,
    ) -> NextLine<'a> {
        if let Some(next) = self.first_row(spot) {
            return next;
        }
        let (text, next_line) = (content(body), Ok(split_line(body).1));
        let (flaw, part) = diagnose(body, &self.names());
        let sided = self.names().side(body).is_ok();
        let progress = &self.parser.state.progress;
        let under_way = progress.played && !progress.concluded;
        let numbered_in_order = spot
            .number
            .is_some_and(|number| number.abs_diff(progress.last_number) <= 1);
        if spot.after == Previous::Turn && spot.number.is_none() && !sided {
            self.withdraw_turn();
            let (flaw, part) = diagnose_after_turn(body);
            self.flawed_turn(flaw, part, None);
        } else if turn_marks(content(item)) > 0 || (under_way && (sided || numbered_in_order)) {
            if spot.number.is_none() && segment(body).is_ok() && self.last_turn_may_go_on() {
                self.withdraw_turn();
            }
            self.before_turn(spot.start, spot.number);
            self.flawed_turn(flaw, part, spot.number);
        } else if spot.after == Previous::Event && has_words(text) {
            self.flaw(flaw, part);
        } else if under_way && has_words(text) {
            let span = self.span(part);
            self.progress().stray.get_or_insert((flaw, span));
        }
        next_line
    }

    /// Whether segments on a line of their own may be the rest of the move above.
    fn last_turn_may_go_on(&self) -> bool {
        let record = &self.parser.state.open;
        matches!(record.events.last(), Some(Event { action: Action::Turn(turn), .. }) if record.segments_of(turn).len() < turn.dice.steps())
    }
}
