//! A table: its delimiter, what kind of rows it has, and what each column holds.

use std::sync::Arc;

use crate::read::forms::row::{Cell, Field, Quoting, RoutineColumn, Row, RowOrigin, is_dice};
use crate::read::grammar::Input;
use crate::read::grammar::diagnose::turn_marks;
use crate::read::grammar::tokens::starts_with_digit;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TableKind {
    /// No header names its columns.
    Headless,
    /// A row is a turn, a checker or an event.
    Play,
    /// The table has a column for each side. A row is either a whole game, with the players' names in those columns, or
    /// a pair of turns.
    Games,
    /// A cross-table or standings, which only sum up games.
    Summary,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::read) struct Table {
    pub(super) delimiter: u8,
    pub(super) kind: TableKind,
    pub(super) columns: Vec<Field>,
    /// The header's cells as written. They are shared, because the table is cloned for each block of the file.
    pub(super) headings: Arc<[String]>,
    /// No row has followed the header yet, so the next may be its second line.
    pub(super) is_fresh: bool,
    /// How many columns hold moves. This and `two_rolls` are worked out once, and not for each row, because a header
    /// may have far more cells than its rows do.
    move_columns: usize,
    /// The columns of dice, where there are just two and they name no side.
    pub(super) two_rolls: Option<[usize; 2]>,
    /// What each column is to the fast path in `routine`, or `None` if this table cannot use that path.
    pub(super) roles: Option<Vec<RoutineColumn>>,
}

fn holds_moves(column: &Field) -> bool {
    matches!(column, Field::Move | Field::MoveOf(_) | Field::From)
}

impl Table {
    pub(super) fn without_columns(delimiter: u8, kind: TableKind) -> Table {
        Table {
            delimiter,
            kind,
            columns: Vec::new(),
            headings: Arc::default(),
            is_fresh: false,
            move_columns: 0,
            two_rolls: None,
            roles: None,
        }
    }

    pub(super) fn under_header(
        delimiter: u8,
        kind: TableKind,
        columns: Vec<Field>,
        headings: Vec<String>,
    ) -> Table {
        let rolls: Vec<usize> = (0..columns.len())
            .filter(|&index| columns[index] == Field::Dice(None))
            .collect();
        Table {
            delimiter,
            kind,
            move_columns: columns.iter().filter(|column| holds_moves(column)).count(),
            two_rolls: rolls.try_into().ok(),
            roles: None,
            columns,
            headings: headings.into(),
            is_fresh: true,
        }
    }

    /// The cells that are not empty, each under its column. Cells past a last column of moves are more of the move.
    pub(super) fn row<'a>(&self, cells: &[Input<'a>]) -> Vec<Cell<'a>> {
        let overflow = match self.columns.last() {
            Some(&last @ (Field::Move | Field::MoveOf(_))) => last,
            _ => Field::Unknown,
        };
        let mut row = Vec::with_capacity(cells.len());
        for (index, &written) in cells.iter().enumerate() {
            // These are how databases write an empty cell.
            if !matches!(written, b"" | b"NULL" | b"null" | b"\\N") {
                let field = self.columns.get(index).copied().unwrap_or(overflow);
                row.push(Cell {
                    field,
                    written,
                    quoting: Quoting::Csv,
                    column: index as u16,
                });
            }
        }
        row
    }

    /// Describes the table to the reader of one row. Call it after `settle_meanings`: a column such as `Ход` does not
    /// count as one of moves if this row has a turn number in it.
    pub(super) fn origin(&self, row: &Row) -> RowOrigin<'_> {
        let holds_number = |cell: &&Cell| {
            let column = self.columns.get(usize::from(cell.column));
            column.is_some_and(|column| holds_moves(column) && cell.field != *column)
        };
        RowOrigin::Table {
            headings: &self.headings,
            has_move_column: self.move_columns > row.iter().filter(holds_number).count(),
        }
    }
}

/// In a row with dice, takes the first cell of unknown meaning that looks like a move for the move. It is for tables
/// whose `Ход` column holds turn numbers, and whose moves are under a heading that is not known.
pub(super) fn find_move_under_unknown_heading(row: &mut Row) {
    let looks_like_move =
        |cell: &Cell| starts_with_digit(cell.written) && turn_marks(cell.written) > 0;
    let has_dice = row.iter().any(is_dice);
    if has_dice
        && let Some(cell) = row
            .iter_mut()
            .find(|cell| cell.field == Field::Unknown && looks_like_move(cell))
    {
        cell.field = Field::Move;
    }
}
