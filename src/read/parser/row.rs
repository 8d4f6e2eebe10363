//! A spreadsheet's row. Its cells go through the same grammar as a line of text.

use super::More;
use super::draft::{Draft, Incomplete, NextLine};
use super::line::Spot;
use super::sheet::{Column, DELIMITERS, Sheet, header};
use crate::read::grammar::headings::{RawTag, TagStyle, game_heading, tag_name};
use crate::read::grammar::phrase::phrase;
use crate::read::grammar::stray::turn_marks;
use crate::read::grammar::tokens::{at_end, blank, spaces, split_line, trim};
use crate::read::grammar::turn::{Roll, head, turn_number};
use crate::read::grammar::words::Word;
use crate::read::grammar::{Input, cells};
use crate::record::Key;

/// The cells of a row that are not empty, each with its column.
pub(super) type Row<'a> = [(Column, Input<'a>)];

pub(super) fn in_column<'a>(row: &Row<'a>, wanted: Column) -> impl Iterator<Item = Input<'a>> {
    row.iter()
        .filter(move |(column, _)| *column == wanted)
        .map(|(_, cell)| *cell)
}

impl<'a> Draft<'a> {
    /// Reads a line as a row, unless it is not one.
    pub(super) fn row(&mut self, line: Input<'a>) -> Option<NextLine<'a>> {
        let (text, current) = (
            split_line(line).0,
            self.parser
                .state
                .context
                .sheet
                .as_ref()
                .map(|sheet| sheet.delimiter),
        );
        let others = DELIMITERS
            .into_iter()
            .filter(|&delimiter| Some(delimiter) != current);
        let has_any = DELIMITERS.iter().any(|delimiter| text.contains(delimiter));
        let is_quoted = spaces(text).starts_with(b"\"");
        // A sheet of one column has no delimiter, but its cells may be in quotes.
        for delimiter in current
            .into_iter()
            .chain(others)
            .filter(|delimiter| text.contains(delimiter) || (is_quoted && !has_any))
        {
            let Some((cells, next)) =
                self.parser
                    .splitter
                    .row(line, delimiter, self.more == More::None)
            else {
                return Some(Err(Incomplete(line)));
            };
            if self.cells(
                &cells,
                delimiter,
                Spot {
                    in_cell: true,
                    ..Spot::first(line)
                },
                is_quoted,
            ) {
                return Some(Ok(next));
            }
        }
        None
    }

    /// Whether the cells made a row. If not, nothing has been changed.
    fn cells(
        &mut self,
        cells: &[Input<'a>],
        delimiter: u8,
        spot: Spot<'a>,
        is_quoted: bool,
    ) -> bool {
        let sheet = &mut self.parser.state.context.sheet;
        if let Some(columns) = header(cells) {
            *sheet = Some(Sheet { delimiter, columns });
            return true;
        }
        let known = sheet.as_ref().filter(|sheet| sheet.delimiter == delimiter);
        let (in_sheet, columns) = (
            known.is_some(),
            known.map_or(&[][..], |sheet| &sheet.columns),
        );
        let column = |index| {
            columns
                .get(index)
                .or(columns.last().filter(|last| **last == Column::Move))
                .copied()
        };
        let filled = cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| !cell.is_empty());
        let mut row: Vec<_> = filled
            .map(|(index, cell)| (column(index).unwrap_or(Column::Other), *cell))
            .collect();
        let has_header = !columns.is_empty();
        let lacks_move_column = has_header
            && columns
                .iter()
                .filter(|column| matches!(column, Column::Move | Column::Number))
                .count()
                < 2;
        let Some(&(first_column, first)) = row.first() else {
            self.progress().after_blank_line = true;
            return true;
        };
        let is_text = (row.len() > 1
            && self.holds_turn(first)
            && !matches!(first_column, Column::Turns(_) | Column::Move))
            || matches!(spaces(spot.line), [b'[' | b'{' | b'#', ..])
            || (cells.len() == 2 && cells[0].is_empty() && delimiter == b';');
        if is_text && !(delimiter == b';' && self.holds_turn(first)) {
            return false;
        }
        if self.tag_row(&row, spot, in_sheet || delimiter != b',') {
            return true;
        }
        if !has_header {
            self.infer_columns(&mut row);
        } else if lacks_move_column
            && in_column(&row, Column::Move).all(|cell| cells::integer(cell).is_some())
        {
            let is_move = |cell: Input<'a>| {
                cell.first().is_some_and(u8::is_ascii_digit) && turn_marks(cell) > 0
            };
            row.iter_mut()
                .filter(|(column, cell)| *column == Column::Other && is_move(cell))
                .take(1)
                .for_each(|cell| cell.0 = Column::Move);
        }
        let has_dice = row.iter().any(|&(column, cell)| {
            matches!(column, Column::Dice(_)) && cells::dice(cell).is_some()
        });
        if row.len() == 1 && !has_dice && !matches!(row[0].0, Column::Turns(_)) {
            if cells::integer(first).is_none() {
                self.cell_items(first, spot);
            }
            return true;
        }
        let whole_turns = row.iter().any(|&(_, cell)| self.holds_turn(cell));
        if !in_sheet && !has_dice && !(whole_turns && (is_quoted || delimiter != b',')) {
            return false;
        }
        if !in_sheet {
            self.parser.state.context.sheet = Some(Sheet {
                delimiter,
                columns: Vec::new(),
            });
        }
        self.turn_row(&row, spot);
        true
    }

    /// Whether a cell has dice and a move, as a line of a transcript would.
    pub(super) fn holds_turn(&self, cell: Input) -> bool {
        let body = turn_number(cell).map_or(cell, |(rest, _)| blank(rest));
        cells::dice(cell).is_none()
            && cells::date(cell).is_none()
            && head(body, || self.names()).is_ok_and(|(rest, head)| {
                !at_end(rest)
                    && (head.roll.marked || head.side.is_some() || body.len() < cell.len())
            })
    }

    /// A row of a word and a value that holds no turn. Outside a sheet, `Friday, at the club` is a title.
    fn tag_row(&mut self, row: &Row<'a>, spot: Spot<'a>, any_word: bool) -> bool {
        let tag = |name: Input<'a>, value| {
            let name = trim(name.strip_suffix(b":").unwrap_or(name));
            tag_name(name)
                .is_ok_and(|(rest, _)| rest.is_empty())
                .then_some(RawTag {
                    name,
                    value,
                    style: TagStyle::Cell,
                })
        };
        let Some(first) = row.get(1).and_then(|second| tag(row[0].1, second.1)) else {
            return false;
        };
        let last = row[row.len() - 1].1;
        let all_values = &spot.line[first.value.as_ptr().addr() - spot.line.as_ptr().addr()
            ..last.as_ptr_range().end.addr() - spot.line.as_ptr().addr()];
        let is_play = |value| {
            cells::dice(value).is_some()
                || self.holds_turn(value)
                || phrase(value, &self.names(), false).is_ok()
        };
        let is_side = self
            .names()
            .side(first.name)
            .is_ok_and(|(rest, _)| rest.is_empty());
        let second = row
            .get(3)
            .and_then(|value| tag(row[2].1, value.1))
            .filter(|tag| matches!(tag.word(), Word::Tag(_)));
        let tags = match first.word() {
            _ if is_side
                && (row[1..].iter().any(|&(_, cell)| is_play(cell))
                    || turn_marks(all_values) > 0) =>
            {
                return false;
            }
            Word::Result | Word::Opening | Word::Tag(Key::Rules) => [
                Some(RawTag {
                    value: all_values,
                    ..first
                }),
                None,
            ],
            Word::Tag(_) if row.len() == 2 || second.is_some() => [Some(first), second],
            Word::Tag(_) if turn_marks(all_values) < 2 => [Some(first), None],
            Word::Game if row.len() == 2 => [Some(first), None],
            _ if any_word
                && row.len() == 2
                && !is_play(first.value)
                && turn_marks(all_values) == 0
                && game_heading(first.name).is_err() =>
            {
                [Some(first), None]
            }
            _ => return false,
        };
        // Only a tag in brackets ever waits for the next line.
        tags.iter()
            .flatten()
            .all(|tag| self.tag(tag, tag.value, tag.value, &spot).is_ok())
    }

    /// With no header, the cells come in a transcript's order: number, side, dice, move.
    fn infer_columns(&self, row: &mut Row<'a>) {
        let is_side = |cell| {
            self.names()
                .side(cell)
                .is_ok_and(|(rest, _)| rest.is_empty())
        };
        let last_number = self.parser.state.progress.last_number;
        let mut after_dice = None;
        for index in 0..row.len() {
            let (cell, next) = (row[index].1, row.get(index + 1).map(|next| next.1));
            let roll = cells::dice(cell);
            let is_number = |number: u32| {
                number.abs_diff(last_number) <= 1
                    || next.is_some_and(is_side)
                    || roll.and_then(Roll::dice).is_none()
            };
            row[index].0 = match after_dice {
                None if cells::integer(cell).is_some_and(is_number) => Column::Number,
                _ if is_side(cell) => Column::Side,
                None if roll.is_some() => Column::Dice(None),
                Some(_) if roll.is_some() && cell.contains(&b':') => Column::Dice(None),
                Some(dice) if index == dice + 1 => Column::Move,
                _ if turn_marks(cell) > 0 || phrase(cell, &self.names(), false).is_ok() => {
                    Column::Move
                }
                _ => Column::Other,
            };
            if let Column::Dice(_) = row[index].0 {
                after_dice = Some(index);
            }
        }
    }
}
