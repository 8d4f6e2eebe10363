//! A spreadsheet's row that holds turns, once each cell's column is known.

use super::draft::Draft;
use super::line::Spot;
use super::row::{Row, in_column};
use super::sheet::Column;
use super::turn::Fault;
use crate::read::grammar::headings::{RawTag, TagStyle};
use crate::read::grammar::phrase::phrase;
use crate::read::grammar::stray::turn_marks;
use crate::read::grammar::tokens::text;
use crate::read::grammar::turn::unplayed;
use crate::read::grammar::words::{Word, whole_word};
use crate::read::grammar::{Input, cells};
use crate::record::{Action, Event, Key, Segment, Span, SyntaxError, Turn};
use crate::rules::{Dice, Position, Side};

impl<'a> Draft<'a> {
    pub(super) fn turn_row(&mut self, row: &Row<'a>, mut spot: Spot<'a>) {
        let is_number = |&(column, cell): &(Column, Input)| {
            column == Column::Number || (column == Column::Move && cells::integer(cell).is_some())
        };
        spot.number = row
            .iter()
            .find(|cell| is_number(cell))
            .and_then(|(_, cell)| cells::integer(cell));
        let is_play = |cell: &(Column, Input)| {
            matches!(cell.0, Column::Dice(_) | Column::Move | Column::Turns(_)) && !is_number(cell)
        };
        let plays: Vec<_> = row.iter().copied().filter(is_play).collect();
        if plays.is_empty() {
            // A row that is numbered in advance is empty. One that has slipped out of its columns is not.
            let slipped = row.iter().filter(|(column, cell)| {
                matches!(column, Column::Other | Column::Side | Column::Number)
                    && turn_marks(cell) > 0
            });
            return slipped.for_each(|&(_, cell)| self.cell_items(cell, spot));
        }
        self.game_columns(row, spot);
        let sides = in_column(row, Column::Side);
        spot.side = sides
            .filter_map(|cell| {
                self.names()
                    .side(cell)
                    .ok()
                    .filter(|(rest, _)| rest.is_empty())
            })
            .map(|(_, side)| side)
            .next();
        let dice_cells = plays
            .iter()
            .filter(|(column, _)| matches!(column, Column::Dice(_)))
            .count();
        if let Some(cell) = in_column(row, Column::Side).next()
            && spot.side.is_none()
            && plays
                .iter()
                .any(|(_, cell)| turn_marks(cell) > 0 || cells::dice(cell).is_some())
        {
            self.before_turn(spot.start, spot.number);
            return self.flawed_turn(SyntaxError::UnknownSide, cell, spot.number);
        }
        let is_one_die = |&(column, cell): &(Column, Input)| {
            matches!(column, Column::Dice(_)) && cells::integer(cell).is_some_and(|face| face < 10)
        };
        let one_turn = dice_cells == 1
            || (dice_cells == 2 && plays.iter().filter(|cell| is_one_die(cell)).count() == 2);
        let same_turn = |left: &(Column, Input), right: &(Column, Input)| {
            one_turn
                || (dice_cells > 0
                    && (right.0 == Column::Move || (is_one_die(left) && is_one_die(right))))
        };
        for turn in plays.chunk_by(same_turn) {
            if let Err((flaw, part)) = self.turn_cells(turn, spot) {
                self.before_turn(spot.start, spot.number);
                self.flawed_turn(flaw, part, spot.number);
            }
        }
        self.name_and_result_columns(row, spot);
    }

    /// Begins a new game where the `Game` column or a name changes, and takes the tags that have columns.
    fn game_columns(&mut self, row: &Row<'a>, spot: Spot<'a>) {
        let state = &self.parser.state;
        let renamed = Side::BOTH.into_iter().any(|side| {
            let mut names =
                in_column(row, Column::Tag(Key::player(side))).zip(state.open.tags.player(side));
            names.any(|(cell, name)| !cell.contains(&b'"') && cell != name.as_bytes())
        });
        let game = in_column(row, Column::Game).next();
        let changed = game.is_some_and(|cell| {
            !state.progress.game_cell.is_empty() && state.progress.game_cell != cell
        });
        if (changed || renamed) && state.progress.played {
            self.begin(spot.start);
        }
        if !row
            .iter()
            .any(|(column, _)| matches!(column, Column::Tag(_) | Column::Game))
        {
            return;
        }
        if row
            .iter()
            .any(|(column, _)| matches!(column, Column::Dice(_) | Column::Turns(_)))
        {
            self.before_turn(spot.start, spot.number);
        }
        self.open(spot.start);
        game.into_iter()
            .for_each(|cell| cell.clone_into(&mut self.progress().game_cell));
        for &(column, cell) in row {
            let is_start = || text(cell).parse() == Ok(Position::START);
            if let Column::Tag(key) = column
                && !self.progress().played
                && !(key == Key::Position && is_start())
            {
                self.cell_tag(key, cell);
            }
        }
    }

    fn cell_tag(&mut self, key: Key, cell: Input<'a>) {
        let (tag, span) = (
            RawTag {
                name: cell,
                value: cell,
                style: TagStyle::Cell,
            },
            self.span(cell),
        );
        let value = tag.unescaped(self.as_str(cell));
        self.record().tags.add(key, &value, Some(span));
    }

    fn name_and_result_columns(&mut self, row: &Row<'a>, spot: Spot<'a>) {
        let is_name = |cell: &Input| !matches!(whole_word(cell), Word::Side(_) | Word::Initial(_));
        if let Some((side, name)) = spot.side.zip(in_column(row, Column::Side).find(is_name))
            && in_column(row, Column::Side).count() > 1
            && self.progress().begun
        {
            self.cell_tag(Key::player(side), name);
        }
        for cell in in_column(row, Column::Result) {
            if self.progress().begun
                && !self.progress().has_result
                && phrase(cell, &self.names(), true).is_ok()
            {
                self.result(cell, cell);
                // Such a column may repeat the result on every row.
                self.progress().concluded = false;
            }
        }
    }

    /// One turn's cells: its dice and its move, or an event, or the whole turn in one.
    fn turn_cells(&mut self, turn: &Row<'a>, mut spot: Spot<'a>) -> Result<(), Fault<'a>> {
        let mut dice_cells = turn
            .iter()
            .filter(|(column, _)| matches!(column, Column::Dice(_)));
        let (column, cell) = *dice_cells.next().unwrap_or(&turn[0]);
        if let Column::Dice(Some(side)) | Column::Turns(side) = column {
            spot.side = Some(side);
        }
        let face = |cell| cells::integer(cell).map(|face| face.min(9) as u8);
        let faces = match (column, dice_cells.next()) {
            (Column::Dice(_), Some(&(_, second))) => {
                face(cell).zip(face(second)).map(<[u8; 2]>::from)
            }
            (Column::Dice(_), None) => cells::dice(cell).map(|roll| roll.faces),
            _ => None,
        };
        let Some([first, second]) = faces else {
            let is_item =
                |cell| phrase(cell, &self.names(), false).is_ok() || self.holds_turn(cell);
            if !matches!(column, Column::Turns(_))
                && !is_item(cell)
                && (turn_marks(cell) > 0 || turn.len() > 1 || spot.side.is_some())
            {
                return Err((SyntaxError::NoDice, cell));
            }
            turn.iter()
                .for_each(|&(_, cell)| self.cell_items(cell, spot));
            return Ok(());
        };
        let dice = Dice::new(first, second).ok_or((SyntaxError::BadDie, cell))?;
        self.before_turn(spot.start, spot.number);
        let (first_segment, mut written) = (self.segment_count(), None);
        for cell in in_column(turn, Column::Move) {
            if unplayed(cell).is_ok() {
                self.event(spot.side, Action::Unplayed, cell);
                return Ok(());
            }
            self.move_cell(cell, dice)?;
            let span = self.span(cell);
            written = Some(Span {
                start: written.map_or(span.start, |first: Span| first.start),
                ..span
            });
        }
        let (rolled, written) = (self.span(cell), written.unwrap_or(self.span(cell)));
        let action = Action::Turn(Turn {
            dice,
            first_segment,
            end_segment: self.segment_count(),
            move_start: written.start,
        });
        let span = Span {
            start: rolled.start.min(written.start),
            end: written.end,
        };
        self.push_turn(
            Event {
                action,
                side: spot.side,
                span,
            },
            spot.number,
        );
        Ok(())
    }

    fn move_cell(&mut self, cell: Input<'a>, dice: Dice) -> Result<(), Fault<'a>> {
        let Some(date) = cells::date(cell) else {
            let mut lines = cell
                .strip_prefix(b"'")
                .unwrap_or(cell)
                .split(|&byte| byte == b'\n');
            return lines.try_for_each(|line| self.whole_move(line));
        };
        let span = self.span(cell);
        let unordered = |pair: &[u8]| Segment {
            unordered: true,
            ..Segment::new(pair[0], pair[1], span)
        };
        self.record()
            .segments
            .extend(date.points(dice).windows(2).map(unordered));
        Ok(())
    }
}
