//! Mends that add, remove or move whole turns, where a turn's place in its row matters: in tables and in `.mat`.
//!
//! The few rows that a mend touches are laid out again, with the turns that they should have.

use std::ops::Range;

use super::cells::{cell_ranges, cells, delimiter, value};
use super::edits::{Edit, Editor};
use crate::record::{MeantTurn, Mend, SlipKind};
use crate::rules::Side;

#[derive(Clone, Copy)]
enum SlotContent<'a> {
    /// With its place among the written turns.
    Written(usize),
    Missing(&'a MeantTurn),
}

#[derive(Clone, Copy)]
struct GridSlot<'a> {
    side: Side,
    source: SlotContent<'a>,
}

/// The line that a row is laid out on: that of a written turn, or a new one like it.
#[derive(Clone, Copy)]
struct Template {
    turn: usize,
    rows_added_above: Option<u32>,
}

impl Editor<'_> {
    pub(super) fn lay_out_rows(&self, mend: &Mend) -> Option<Edit> {
        let left_side = self.left_side();
        let touched = self.touched_turns(mend, left_side.is_some());
        let slots = self.slots(mend, touched.clone());
        let rows: Vec<&[GridSlot]> = slots
            .chunk_by(|left, right| Some(left.side) == left_side && right.side != left.side)
            .collect();
        let old_lines: Vec<usize> = touched
            .clone()
            .filter(|&turn| self.texts[turn].begins_line)
            .collect();
        let range = self.texts[touched.start].line.start..self.texts[touched.end - 1].line.end;
        // A line between them may hold what must not be lost.
        if self.part(range.clone()).lines().count() != old_lines.len() {
            return None;
        }
        let mut lines = Vec::new();
        let mut added = 0;
        for (index, row) in rows.iter().enumerate() {
            let written = row.iter().find_map(|slot| match slot.source {
                SlotContent::Written(turn) => Some(turn),
                SlotContent::Missing(_) => None,
            });
            let (turn, rows_added_above) = match written {
                _ if rows.len() == old_lines.len() => (old_lines[index], None),
                Some(turn) => (turn, None),
                None => {
                    added += 1;
                    (mend.turn, Some(added - 1))
                }
            };
            let template = Template {
                turn,
                rows_added_above,
            };
            lines.push(if self.record.mat {
                self.mat_row(row, template)?
            } else {
                self.table_row(row, template, mend)?
            });
        }
        if lines.is_empty() {
            return Some(self.remove_lines(range));
        }
        Some(Edit::replace(range, lines.join(self.line_end())))
    }

    /// The side of the left column, if each side has its own.
    fn left_side(&self) -> Option<Side> {
        if self.record.mat {
            return Some(Side::White);
        }
        let left = self.texts.iter().position(|text| !text.ends_line)?;
        Some(self.side(left))
    }

    /// All the turns of the lines that change.
    fn touched_turns(&self, mend: &Mend, has_two_columns: bool) -> Range<usize> {
        let mut start = mend.turn;
        let mut end = mend.turn + mend.replaced.max(1);
        // The row above may have an empty place.
        if has_two_columns && start > 0 && self.texts[start - 1].is_alone_on_line() {
            start -= 1;
        }
        while !self.texts[start].begins_line {
            start -= 1;
        }
        while !self.texts[end - 1].ends_line {
            end += 1;
        }
        start..end
    }

    fn slots<'m>(&self, mend: &'m Mend, touched: Range<usize>) -> Vec<GridSlot<'m>> {
        let kept = |turn| GridSlot {
            side: self.side(turn),
            source: SlotContent::Written(turn),
        };
        let mut slots: Vec<GridSlot> = (touched.start..mend.turn).map(kept).collect();
        for (index, meant) in mend.meant.iter().enumerate() {
            let source = match mend.kind {
                SlipKind::Skip => SlotContent::Missing(meant),
                SlipKind::Swap => SlotContent::Written(mend.turn + 1 - index),
                _ => SlotContent::Written(mend.turn),
            };
            slots.push(GridSlot {
                side: meant.side,
                source,
            });
        }
        slots.extend((mend.turn + mend.replaced..touched.end).map(kept));
        slots
    }

    /// `None` if the line has more than turns, such as a double.
    fn mat_row(&self, row: &[GridSlot], template: Template) -> Option<String> {
        let first_on_line = (0..=template.turn).rfind(|&turn| self.texts[turn].begins_line)?;
        let last_on_line =
            (template.turn..self.texts.len()).find(|&turn| self.texts[turn].ends_line)?;
        let start = self.new_line_start(first_on_line, template.rows_added_above);
        let tail = self.part(self.texts[last_on_line].body.end..self.texts[last_on_line].line.end);
        if !tail.trim().is_empty() || start.contains(char::is_alphabetic) {
            return None;
        }
        let model = &self.texts[self.model(Side::Black, template.turn)?];
        let right_column = self
            .part(model.line.start..model.body.start)
            .chars()
            .count();
        let mut line = start.trim_end().to_owned();
        for slot in row {
            let column = if slot.side == Side::Black {
                right_column
            } else {
                0
            };
            let body = match slot.source {
                SlotContent::Written(turn) => self.body(turn).into(),
                SlotContent::Missing(meant) => self.new_body(meant, template.turn)?,
            };
            line = format!("{:column$}{body}", line + " ");
        }
        Some(line)
    }

    /// The first line of a turn.
    pub(super) fn line(&self, turn: usize) -> &str {
        let lines = self.part(self.texts[turn].line.clone());
        lines.lines().next().unwrap_or_default()
    }

    fn table_row(&self, row: &[GridSlot], template: Template, mend: &Mend) -> Option<String> {
        let delimiter = delimiter(self.line(template.turn))?;
        let mut new_cells = cells(self.line(template.turn), delimiter);
        if let Some(rows_above) = template.rows_added_above {
            self.clear_own_cells(&mut new_cells, template.turn, rows_above, delimiter);
        }
        let mut set = |column: usize, value: &str| {
            if new_cells.len() <= column && !value.is_empty() {
                new_cells.resize(column + 1, String::new());
            }
            if let Some(cell) = new_cells.get_mut(column) {
                *cell = value.into();
            }
        };
        for side in Side::BOTH {
            for column in self.play_columns(side, template.turn, delimiter)? {
                set(column, "");
            }
        }
        for slot in row {
            let (source_cells, source_side) = match slot.source {
                SlotContent::Written(turn) => (cells(self.line(turn), delimiter), self.side(turn)),
                SlotContent::Missing(meant) => (
                    self.cells_of_missing(meant, template.turn, delimiter)?,
                    meant.side,
                ),
            };
            let sources = self.play_columns(source_side, template.turn, delimiter)?;
            for (column, source) in self
                .play_columns(slot.side, template.turn, delimiter)?
                .into_iter()
                .zip(sources)
            {
                set(column, source_cells.get(source).map_or("", String::as_str));
            }
            for (column, value) in self.side_cells(slot.side, mend, delimiter) {
                set(column, &value);
            }
        }
        Some(new_cells.join(&delimiter.to_string()))
    }

    /// A new row keeps what its neighbours share, such as the game's id, and has a number. The rest is left empty.
    fn clear_own_cells(&self, row: &mut [String], next: usize, rows_above: u32, delimiter: char) {
        let is_on_other_line = |&turn: &usize| self.texts[turn].line != self.texts[next].line;
        let neighbour = (0..self.texts.len())
            .filter(is_on_other_line)
            .min_by_key(|turn| turn.abs_diff(next));
        let others = neighbour.map_or(Vec::new(), |turn| cells(self.line(turn), delimiter));
        let gap = self.gap_before(next, rows_above);
        for (cell, other) in row.iter_mut().zip(others) {
            match (value(cell).parse::<u32>(), gap) {
                _ if *cell == other => {}
                (Ok(number), Some(gap)) if number == gap.first + gap.count => {
                    *cell = cell.replace(&number.to_string(), &(gap.first + rows_above).to_string())
                }
                (Ok(_), _) => {}
                (Err(_), _) => cell.clear(),
            }
        }
    }

    /// The columns of a side's roll and move.
    fn play_columns(&self, side: Side, near: usize, delimiter: char) -> Option<Vec<usize>> {
        let model = self.model(side, near)?;
        let text = &self.texts[model];
        let mut columns = Vec::new();
        for (column, cell) in cell_ranges(self.line(model), delimiter)
            .into_iter()
            .enumerate()
        {
            let overlaps = |part: &Range<usize>| {
                part.start < text.line.start + cell.end && text.line.start + cell.start < part.end
            };
            if overlaps(&text.roll) || overlaps(&text.written_move) {
                columns.push(column);
            }
        }
        Some(columns)
    }

    /// The row of another turn of the same side, with this turn's roll and move.
    fn cells_of_missing(
        &self,
        meant: &MeantTurn,
        near: usize,
        delimiter: char,
    ) -> Option<Vec<String>> {
        let model = self.model(meant.side, near)?;
        let text = &self.texts[model];
        let written_move = self
            .spelling
            .whole_move(&meant.steps, self.game.judged.numbering[meant.side]);
        let mut parts = [
            (text.roll.clone(), self.roll(meant.dice, text)),
            (text.written_move.clone(), self.as_cell(written_move, text)),
        ];
        parts.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
        let mut line = self.line(model).to_owned();
        for (range, new) in parts {
            let start = range.start.checked_sub(text.line.start)?;
            let within_line = start..start + range.len();
            line.get(within_line.clone())?;
            line.replace_range(within_line, &new);
        }
        let new_cells = cells(&line, delimiter);
        // Under `from` and `to`, a longer move would push the other cells out of their columns.
        if new_cells.len() == cells(self.line(model), delimiter).len() {
            Some(new_cells)
        } else {
            None
        }
    }

    /// The cells that say that a row is this side's: those that all its rows have, and none of the other side's.
    pub(super) fn side_cells(
        &self,
        side: Side,
        mend: &Mend,
        delimiter: char,
    ) -> Vec<(usize, String)> {
        /// Among so many turns near the mend, nothing else goes with the side by chance.
        const TURNS_COMPARED: usize = 16;
        let start = mend.turn.saturating_sub(TURNS_COMPARED / 2);
        let near = start..self.turns.len().min(start + TURNS_COMPARED);
        let sound = near.filter(|turn| !(mend.turn..mend.turn + mend.replaced).contains(turn));
        let rows: Vec<(Side, Vec<String>)> = sound
            .map(|turn| (self.side(turn), cells(self.line(turn), delimiter)))
            .collect();
        let Some((_, model)) = rows.iter().find(|(own, _)| *own == side) else {
            return Vec::new();
        };
        // Where each side has its own columns, their empty cells go with the side too.
        let play_columns = match self.left_side() {
            Some(_) => self
                .play_columns(side, mend.turn, delimiter)
                .unwrap_or_default(),
            None => Vec::new(),
        };
        let goes_with_side = |(column, value): &(usize, String)| {
            !play_columns.contains(column)
                && rows
                    .iter()
                    .all(|(own, row)| (row.get(*column) == Some(value)) == (*own == side))
        };
        model
            .iter()
            .cloned()
            .enumerate()
            .filter(goes_with_side)
            .collect()
    }
}
