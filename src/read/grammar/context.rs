//! Where an item stands on its line.

use super::Input;
use crate::read::item::TurnNumber;
use crate::rules::Side;

#[derive(Clone, Copy)]
pub struct ItemContext<'a> {
    /// The input from the start of the line.
    pub line: Input<'a>,
    /// If this item opens a new game, that game's text begins here.
    pub start: Input<'a>,
    pub previous: Previous,
    /// The input from the end of the last move on this line.
    pub after_move: Input<'a>,
    /// The turn number in front of it.
    pub number: Option<TurnNumber>,
    pub surround: Surround,
}

/// The item before this one on the line.
#[derive(Clone, Copy, PartialEq)]
pub enum Previous {
    Nothing,
    Heading,
    Event,
    Turn,
}

/// What the item stands in.
#[derive(Clone, Copy, PartialEq)]
pub enum Surround {
    /// A line of text, which may yet turn out to be the first row of a table.
    LineOrRow,
    Line,
    /// A table's cell, with the side of its row or column.
    Cell(Option<Side>),
}

impl<'a> ItemContext<'a> {
    pub fn first(line: Input<'a>, surround: Surround) -> Self {
        ItemContext {
            line,
            start: line,
            previous: Previous::Nothing,
            after_move: &[],
            number: None,
            surround,
        }
    }

    /// For the first item of a cell, with the side of its row or column.
    pub fn in_cell(start: Input<'a>, side: Option<Side>) -> Self {
        ItemContext::first(start, Surround::Cell(side))
    }

    pub fn is_in_cell(&self) -> bool {
        matches!(self.surround, Surround::Cell(_))
    }

    pub fn begins_line(&self) -> bool {
        self.previous == Previous::Nothing && !self.is_in_cell()
    }

    pub fn may_be_row(&self) -> bool {
        self.previous == Previous::Nothing && self.surround == Surround::LineOrRow
    }
}
