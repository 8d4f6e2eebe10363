//! Mends in a table that has a row for each checker. No row is ever added, as its time and its id would be made up.

use std::ops::Range;

use super::cells::{cell_ranges, cells, delimiter, value};
use super::edits::{Edit, Editor};
use super::turn_text::line_around;
use crate::record::{Action, Form, MeantTurn, Mend, Numbering, Segment, SlipKind};
use crate::rules::{Point, Step};

/// One line of the table.
#[derive(Clone)]
struct StepRow {
    line: Range<usize>,
    cells: Vec<String>,
}

impl StepRow {
    /// Keeps the quotes and the spaces around the cell's value.
    fn set(&mut self, column: usize, new: &str) {
        if self.cells.len() <= column {
            self.cells.resize(column + 1, String::new());
        }
        let cell = &mut self.cells[column];
        *cell = match value(cell) {
            "" => new.into(),
            old => cell.replacen(old, new, 1),
        };
    }
}

/// Where a row has its step.
#[derive(Clone, Copy)]
enum StepColumns {
    /// As in `24/18`.
    One(usize),
    Two {
        from: usize,
        to: usize,
    },
}

impl Editor<'_> {
    /// Whether some turn goes on in a second row. A cell in quotes may have several lines too, but is one row.
    pub(super) fn has_step_rows(&self) -> bool {
        let has_rows = |lines: &str| {
            let is_whole_row = |line: &str| line.matches('"').count().is_multiple_of(2);
            lines.contains('\n') && lines.lines().all(is_whole_row)
        };
        self.record.form == Form::Table
            && self
                .texts
                .iter()
                .any(|text| has_rows(self.part(text.line.clone())))
    }

    /// `None` if the mend needs a new row.
    pub(super) fn edit_step_rows(&self, mend: &Mend) -> Option<Vec<Edit>> {
        let index = mend.turn;
        let delimiter = delimiter(self.line(index))?;
        let rows_of = |turn| self.rows(turn, delimiter);
        let old: Vec<StepRow> = (index..index + mend.replaced).flat_map(rows_of).collect();
        let new = match mend.kind {
            SlipKind::Skip => return None,
            SlipKind::Twice => {
                return Some(
                    old.into_iter()
                        .map(|row| self.remove_lines(row.line))
                        .collect(),
                );
            }
            SlipKind::Side => self.rows_in_place_of(index, index, mend, delimiter),
            SlipKind::Swap => [
                self.rows_in_place_of(index + 1, index, mend, delimiter),
                self.rows_in_place_of(index, index + 1, mend, delimiter),
            ]
            .concat(),
            _ => {
                let mut rows = old.clone();
                self.set_roll(&mut rows, index, &mend.meant[0], delimiter)?;
                self.set_steps(&mut rows, index, &mend.meant[0], delimiter)?;
                rows
            }
        };
        let changed = old
            .into_iter()
            .zip(new)
            .filter(|(old, new)| old.cells != new.cells);
        let edit = |(old, new): (StepRow, StepRow)| Edit {
            range: old.line,
            text: new.cells.join(&delimiter.to_string()),
        };
        Some(changed.map(edit).collect())
    }

    fn rows(&self, turn: usize, delimiter: char) -> Vec<StepRow> {
        let lines = self.texts[turn].line.clone();
        let mut rows = Vec::new();
        let mut start = lines.start;
        for text in self.part(lines).split_inclusive('\n') {
            let line = line_around(&self.record.text, start);
            rows.push(StepRow {
                cells: cells(self.part(line.clone()), delimiter),
                line,
            });
            start += text.len();
        }
        rows
    }

    /// The rows of a turn, with the number of the turn whose place it takes, and with the side that is meant there.
    fn rows_in_place_of(
        &self,
        turn: usize,
        place: usize,
        mend: &Mend,
        delimiter: char,
    ) -> Vec<StepRow> {
        let number_of = |turn: usize| match self.record.events[self.turns[turn].event].action {
            Action::Turn(turn) => turn.row.to_string(),
            _ => String::new(),
        };
        let has_number = |turn: usize, column: usize| {
            let rows = self.rows(turn, delimiter);
            let cell = rows.first().and_then(|row| row.cells.get(column));
            cell.is_some_and(|cell| value(cell) == number_of(turn))
        };
        let sides = self.side_cells(mend.meant[place - mend.turn].side, mend, delimiter);
        let mut rows = self.rows(turn, delimiter);
        let columns = rows.first().map_or(0, |row| row.cells.len());
        let number_column =
            (0..columns).find(|&column| (0..self.turns.len()).all(|turn| has_number(turn, column)));
        for row in &mut rows {
            if let Some(column) = number_column {
                row.set(column, &number_of(place));
            }
            for (column, cell) in &sides {
                row.set(*column, value(cell));
            }
        }
        rows
    }

    /// Every row that repeats the roll gets the new one.
    fn set_roll(
        &self,
        rows: &mut [StepRow],
        turn: usize,
        meant: &MeantTurn,
        delimiter: char,
    ) -> Option<()> {
        if meant.dice.faces() == self.turns[turn].faces {
            return Some(());
        }
        let text = &self.texts[turn];
        let line = line_around(&self.record.text, text.roll.start);
        let new_line = [
            self.record.text.get(line.start..text.roll.start)?,
            &self.roll(meant.dice, text),
            self.record.text.get(text.roll.end..line.end)?,
        ];
        let old_cells = cells(self.part(line), delimiter);
        let new_cells = cells(&new_line.concat(), delimiter);
        for row in rows {
            for ((cell, old), new) in row.cells.iter_mut().zip(&old_cells).zip(&new_cells) {
                if cell == old {
                    cell.clone_from(new);
                }
            }
        }
        Some(())
    }

    fn set_steps(
        &self,
        rows: &mut [StepRow],
        turn: usize,
        meant: &MeantTurn,
        delimiter: char,
    ) -> Option<()> {
        let numbering = self.game.judged.numbering[meant.side];
        match (self.turns[turn].segments, &meant.steps[..]) {
            // The row of a pass has room for one step, in the columns where other rows have theirs.
            ([], &[step]) => {
                let columns = self.step_columns(*self.record.segments.first()?, delimiter)?;
                self.set_step(rows.last_mut()?, columns, step, numbering, delimiter);
            }
            (segments, steps) if segments.len() == steps.len() => {
                for (&segment, &step) in segments.iter().zip(steps) {
                    if numbering.step(segment) != Some(step) {
                        let start = segment.start as usize;
                        let row = rows.iter_mut().find(|row| row.line.contains(&start))?;
                        let columns = self.step_columns(segment, delimiter)?;
                        self.set_step(row, columns, step, numbering, delimiter);
                    }
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn set_step(
        &self,
        row: &mut StepRow,
        columns: StepColumns,
        step: Step,
        numbering: Numbering,
        delimiter: char,
    ) {
        match columns {
            StepColumns::One(column) => {
                row.set(column, &self.spelling.whole_move(&[step], numbering))
            }
            StepColumns::Two { from, to } => {
                let end = match step.to {
                    Point::OFF => self.word_for_off(numbering, delimiter),
                    point => numbering.number(point).to_string(),
                };
                row.set(from, &numbering.number(step.from).to_string());
                row.set(to, &end);
            }
        }
    }

    /// What the table has under `to` where a checker is borne off.
    fn word_for_off(&self, numbering: Numbering, delimiter: char) -> String {
        let written = |&segment: &Segment| match self.step_columns(segment, delimiter)? {
            StepColumns::Two { to, .. } if numbering.point(segment.to) == Some(Point::OFF) => {
                let line = line_around(&self.record.text, segment.start as usize);
                Some(value(&cells(self.part(line), delimiter)[to]).to_owned())
            }
            _ => None,
        };
        self.record
            .segments
            .iter()
            .find_map(written)
            .unwrap_or("off".into())
    }

    /// A segment's span runs from the first of its cells to the last, and `to` may be the first.
    fn step_columns(&self, segment: Segment, delimiter: char) -> Option<StepColumns> {
        let span = segment.span().range();
        let line = line_around(&self.record.text, span.start);
        let text = self.part(line.clone());
        let cells = cell_ranges(text, delimiter);
        let column_at = |offset: usize| {
            cells
                .iter()
                .position(|cell| offset <= line.start + cell.end)
        };
        let (first, last) = (column_at(span.start)?, column_at(span.end)?);
        Some(if first == last {
            StepColumns::One(first)
        } else if value(&text[cells[first].clone()]).parse() == Ok(segment.from) {
            StepColumns::Two {
                from: first,
                to: last,
            }
        } else {
            StepColumns::Two {
                from: last,
                to: first,
            }
        })
    }
}
