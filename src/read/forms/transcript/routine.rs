//! The fast path of a transcript. It joins `grammar::routine`, which reads lines that have only plainly spelt turns, to
//! the builder's [`TurnRun`], which adds those turns to the open game.

use crate::read::builder::TurnRun;
use crate::read::forms::items::Items;
use crate::read::grammar::Input;
use crate::read::grammar::routine::{RoutineListener, routine_line};
use crate::read::item::TurnItem;
use crate::record::Segment;

/// Reads lines for as long as they are routine, and gives the input after them.
#[inline(never)]
pub(in crate::read::forms) fn routine_lines<'a>(
    mut input: Input<'a>,
    items: &mut Items<'a>,
) -> Input<'a> {
    let source = items.source;
    let is_mat = items.hints().is_mat();
    let Some(mut run) = items.builder.run_of_turns() else {
        return input;
    };
    while let Some(rest) = routine_line(input, source, is_mat, &mut run) {
        run.confirm();
        input = rest;
    }
    run.end();
    input
}

impl RoutineListener for TurnRun<'_> {
    #[inline]
    fn number(&mut self, number: u32) -> Option<()> {
        self.add_number(number)
    }

    #[inline]
    fn segment(&mut self, segment: Segment) {
        self.add_segment(segment);
    }

    #[inline]
    fn turn(&mut self, turn: TurnItem) -> Option<()> {
        self.add_turn(turn)
    }
}
