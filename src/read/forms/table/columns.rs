//! What each column of a table holds: as its header row says, or else as its cells show.

use crate::read::builder::Hints;
use crate::read::forms::row::{Cell, Field, Quoting, Row, field};
use crate::read::grammar::diagnose::turn_marks;
use crate::read::grammar::event::event;
use crate::read::grammar::names::Names;
use crate::read::grammar::roll::Roll;
use crate::read::grammar::tokens::{starts_with_digit, text};
use crate::read::grammar::{Input, cells};
use crate::record::Key;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::read) struct Table {
    pub(super) delimiter: u8,
    /// Empty until a header row names them.
    columns: Vec<Field>,
}

impl Table {
    pub(super) fn without_header(delimiter: u8) -> Table {
        Table {
            delimiter,
            columns: Vec::new(),
        }
    }

    /// The table that a row heads, if it is a header.
    pub(super) fn with_header(cells: &[Input], delimiter: u8) -> Option<Table> {
        if cells.iter().any(|cell| starts_with_digit(cell)) {
            return None;
        }
        let mut columns: Vec<Field> = cells.iter().map(|cell| field(text(cell))).collect();
        let known = columns
            .iter()
            .filter(|&&column| column != Field::Unknown)
            .count();
        let has_dice = columns
            .iter()
            .any(|column| matches!(column, Field::Dice(_)));
        let sides = columns
            .iter()
            .filter(|column| matches!(column, Field::Turns(_)))
            .count();
        if has_dice {
            // Beside a column of dice, White and Black give the players' names.
            for column in &mut columns {
                if let Field::Turns(side) = *column {
                    *column = Field::Tag(Key::player(side));
                }
            }
        }
        let is_header = (has_dice && known > 1) || (sides == 2 && known > 2);
        if is_header {
            Some(Table { delimiter, columns })
        } else {
            None
        }
    }

    /// The cells that are not empty, each under its column. Cells past a last column of moves are more of the move.
    pub(super) fn row<'a>(&self, cells: &[Input<'a>]) -> Vec<Cell<'a>> {
        let overflow = if self.columns.last() == Some(&Field::Move) {
            Field::Move
        } else {
            Field::Unknown
        };
        let mut row = Vec::with_capacity(cells.len());
        for (index, &written) in cells.iter().enumerate() {
            if !written.is_empty() {
                let field = self.columns.get(index).copied().unwrap_or(overflow);
                row.push(Cell {
                    field,
                    written,
                    quoting: Quoting::Csv,
                });
            }
        }
        row
    }

    /// Names the cells that the header does not.
    pub(super) fn complete(&self, row: &mut Row, hints: Hints) {
        if self.columns.is_empty() {
            name_by_order(row, hints);
        } else if self
            .columns
            .iter()
            .filter(|column| matches!(column, Field::Move | Field::Number))
            .count()
            < 2
        {
            find_move_under_unknown_heading(row);
        }
    }
}

/// Under `Ход;Зары;Запись` the known heading has numbers, so the move is the first other cell that looks like one.
fn find_move_under_unknown_heading(row: &mut Row) {
    if row
        .iter()
        .any(|cell| cell.field == Field::Move && cells::integer(cell.written).is_none())
    {
        return;
    }
    let looks_like_move =
        |cell: &Cell| starts_with_digit(cell.written) && turn_marks(cell.written) > 0;
    if let Some(cell) = row
        .iter_mut()
        .find(|cell| cell.field == Field::Unknown && looks_like_move(cell))
    {
        cell.field = Field::Move;
    }
}

/// With no header, the cells come in a transcript's order: number, side, dice, move.
fn name_by_order(row: &mut Row, hints: Hints) {
    let names = Names::of(hints);
    let mut last_dice = None;
    for index in 0..row.len() {
        let cell = row[index].written;
        let roll = cells::dice(cell);
        let side_follows = row
            .get(index + 1)
            .is_some_and(|next| names.whole_side(next.written).is_some());
        // `12` may be a number or dice.
        let is_number = cells::integer(cell).is_some_and(|number| {
            number.abs_diff(hints.last_number().value) <= 1
                || side_follows
                || roll.and_then(Roll::dice).is_none()
        });
        row[index].field = match last_dice {
            None if is_number => Field::Number,
            _ if names.whole_side(cell).is_some() => Field::Side,
            None if roll.is_some() => Field::Dice(None),
            Some(_) if roll.is_some() && cell.contains(&b':') => Field::Dice(None),
            Some(dice) if index == dice + 1 => Field::Move,
            _ if turn_marks(cell) > 0 || event(cell, &names).is_ok() => Field::Move,
            _ => Field::Unknown,
        };
        if matches!(row[index].field, Field::Dice(_)) {
            last_dice = Some(index);
        }
    }
}
