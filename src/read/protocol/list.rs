//! Reads the rows of a table, once its columns of names and points are known.

use std::ops::Range;

use super::cell::ProtocolCell;
use super::cues::{Cue, after_any};
use super::entry::Pairing;
use super::header::ProtocolColumn;
use super::said::{Said, colour, mentioned};
use super::tokens::TokenKind;
use crate::read::grammar::cells::{self, CellScore};
use crate::read::grammar::event::yes_or_no;
use crate::record::name_key;
use crate::rules::{BySide, ResultKind, Side};

/// The columns of one list of results. A sheet may have several side by side.
#[derive(Clone)]
pub(super) struct List {
    pub names: BySide<usize>,
    /// The columns that hold each side's points, if the score is not written in one cell.
    pub points: Option<BySide<usize>>,
    pub columns: Range<usize>,
    /// The players of the row above, which merged cells leave out.
    pub above: BySide<String>,
}

impl List {
    /// The result in a row, if it has players. `None` leaves the row to be read as a heading.
    pub fn pairing(&mut self, row: &[ProtocolCell], roles: &[ProtocolColumn]) -> Option<Pairing> {
        let role = |column| ProtocolColumn::at(roles, column);
        let cells = BySide::from_fn(|side| row.get(self.names[side]));
        let written = BySide::from_fn(|side| cells[side].and_then(ProtocolCell::name));
        let is_empty =
            |side: Side| cells[side].is_none_or(|cell| !cell.text.contains(char::is_alphanumeric));
        let own = &row[self.columns.start.min(row.len())..self.columns.end.min(row.len())];
        let mut filled = own.iter().filter(|cell| !cell.text.is_empty());
        let first = filled.next()?.span;
        let span = filled
            .next_back()
            .map_or(first, |last| first.joined(last.span));
        let names = BySide::from_fn(|side| written[side].unwrap_or(&self.above[side]));
        let mut said = self.said(row, roles, names);
        for side in Side::BOTH {
            let other = side.opponent();
            let says_bye = said.is_bye || cells[other].is_some_and(|cell| cell.has_cue(Cue::Bye));
            let has_plus = own
                .iter()
                .flat_map(|cell| &cell.tokens)
                .any(|token| matches!(token.kind, TokenKind::Plus | TokenKind::Awarded(_)));
            if let (Some(name), None) = (written[side], written[other])
                && (says_bye || (is_empty(other) && (has_plus || said.is_walkover)))
            {
                return Some(Pairing::bye(name, span));
            }
        }
        let is_merged = |side: Side| {
            is_empty(side)
                && !self.above[side].is_empty()
                && (said.has_score() || said.numbers.len() == 2)
        };
        let is_total = |cell: &ProtocolCell| {
            after_any(cell.text, "итого,всего,total*")
                .is_some_and(|rest| !rest.contains(char::is_alphanumeric))
        };
        if own.iter().any(is_total)
            || Side::BOTH
                .into_iter()
                .any(|side| written[side].is_none() && !is_merged(side))
        {
            return None;
        }
        for side in Side::BOTH {
            match role(self.names[side]) {
                ProtocolColumn::Winner => said.victor = Some(side),
                ProtocolColumn::Loser => said.victor = Some(side.opponent()),
                _ => {}
            }
        }
        let mut pairing = Pairing::new(names, said.verdict(), span);
        if pairing.is_decided() {
            self.above = pairing.names.clone();
        }
        // With no header, two names and nothing else may be a line of text that has a comma.
        if pairing.verdict.is_none() && roles.is_empty() {
            return None;
        }
        if role(self.names[Side::White]) == ProtocolColumn::Player(Some(Side::Black)) {
            pairing.swap_sides();
        }
        Some(pairing)
    }

    /// Forgets the players of the row above, so that empty cells below a heading are not taken to repeat them.
    pub fn forget_names(&mut self) {
        self.above = BySide::default();
    }

    /// What the cells beside the names say of the result.
    fn said(&self, row: &[ProtocolCell], roles: &[ProtocolColumn], names: BySide<&str>) -> Said {
        let role = |column| ProtocolColumn::at(roles, column);
        let side_of = |columns: BySide<usize>, column| {
            Side::BOTH.into_iter().find(|&side| columns[side] == column)
        };
        let is_black_first =
            role(self.names[Side::White]) == ProtocolColumn::Player(Some(Side::Black));
        let mut said = Said::default();
        for (column, cell) in row
            .iter()
            .enumerate()
            .take(self.columns.end)
            .skip(self.columns.start)
        {
            let is_between = (self.names[Side::White]..self.names[Side::Black]).contains(&column);
            let mut by_colour = colour(cell.text);
            if is_black_first {
                by_colour = by_colour.map(Side::opponent);
            }
            if let Some(side) = side_of(self.names, column) {
                if cell.has_cue(Cue::Absent) {
                    said.award_to(side.opponent());
                }
            } else if let Some(side) = self.points.and_then(|points| side_of(points, column)) {
                take_points(cell, side, &mut said);
            } else if is_between && cell.has_cue(Cue::Walkover) && !cell.has_score() {
                said.award_to(Side::White);
            } else {
                match (role(column), named(cell, names), by_colour) {
                    (ProtocolColumn::Loser, Some(side), _)
                    | (ProtocolColumn::Loser, _, Some(side)) => said.winner = Some(side.opponent()),
                    (ProtocolColumn::Winner | ProtocolColumn::Score, Some(side), _)
                    | (ProtocolColumn::Winner | ProtocolColumn::Score, _, Some(side)) => {
                        said.winner = Some(side)
                    }
                    (ProtocolColumn::Unknown, Some(side), _) => {
                        said.winner = said.winner.or(Some(side))
                    }
                    (role, ..) => take_cell(cell, role, names, &mut said),
                }
            }
        }
        said.is_unclear |= !said.numbers.is_empty();
        said
    }
}

/// The player whose name, or one word of it, is all that a cell has.
fn named(cell: &ProtocolCell, names: BySide<&str>) -> Option<Side> {
    let name = cell.name()?;
    let in_full = Side::BOTH
        .into_iter()
        .find(|&side| name_key(name) == name_key(names[side]));
    in_full.or_else(|| mentioned(name, names).filter(|_| !name.contains(' ')))
}

/// A cell with one side's half of the score.
fn take_points(cell: &ProtocolCell, side: Side, said: &mut Said) {
    match cell.only_kind() {
        Some(TokenKind::Plus | TokenKind::Cue(Cue::Walkover)) => said.award_to(side),
        _ if ["W", "В"].contains(&cell.text) => said.award_to(side),
        _ if cell.has_cue(Cue::Absent) => said.award_to(side.opponent()),
        _ => {
            said.take_facts(&cell.tokens);
            said.is_unclear |= cell.text.contains(char::is_alphabetic);
        }
    }
}

/// Any other cell, which may have a score or a remark.
fn take_cell(cell: &ProtocolCell, role: ProtocolColumn, names: BySide<&str>, said: &mut Said) {
    let text = cell.text.as_bytes();
    match (role, cells::score(text)) {
        (
            ProtocolColumn::Round
            | ProtocolColumn::Length
            | ProtocolColumn::Tag(_)
            | ProtocolColumn::Place
            | ProtocolColumn::Ignored,
            _,
        ) => {}
        (ProtocolColumn::Mars, _) if yes_or_no(text) == Some(true) => {
            said.kind = Some(ResultKind::Mars)
        }
        (ProtocolColumn::Score, Some(CellScore::InOrder(first, second))) => {
            said.scores.push(BySide([first, second]))
        }
        // A spreadsheet has turned the score into a date, and may have put either number first.
        (ProtocolColumn::Score, Some(CellScore::DayAndMonth(..))) => said.is_unclear = true,
        (ProtocolColumn::Score, _) if cell.text == "+" => said.award_to(Side::White),
        _ => {
            let (scores, numbers) = (said.scores.len(), said.numbers.len());
            said.take_remarks(&cell.tokens, names);
            said.numbers.truncate(numbers);
            // A remark may give the games of a match whose score has a column.
            if (scores > 0 || numbers == 2)
                && (role == ProtocolColumn::Remark || cell.tokens.len() > 1)
            {
                said.scores.truncate(scores);
            }
            let should_tell = matches!(role, ProtocolColumn::Score | ProtocolColumn::Winner);
            said.is_unclear |= should_tell && cell.text.contains(char::is_alphanumeric);
        }
    }
}
