//! The fields of a row that state its game's result.

use super::actions::{RowAction, row_action};
use super::cell::{Cell, Quoting, Row, find};
use super::fields::Field;
use super::sides::side_of;
use crate::read::forms::items::Items;
use crate::read::grammar::cells::CellScore;
use crate::read::grammar::event::{Phrase, is_no_result, result, yes_or_no};
use crate::read::grammar::words::{Verb, Word, whole_word, words};
use crate::read::grammar::{Input, Mistake, cells};
use crate::read::item::Item;
use crate::record::{Action, Assumed, Claim, Event, SyntaxError};
use crate::rules::{Ending, ResultKind, Side};

/// Under `points` a server may have coins or a rating. More than this is taken for those.
const MAX_LOGGED_POINTS: u32 = 128;

/// Who wrote a result beside the moves.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read::forms) enum Trust {
    /// A person, who means it as the game's result.
    Stated,
    Logged,
}

/// What the fields of a row say of the result.
#[derive(Default)]
pub(super) struct Stated<'a> {
    /// What each field says of who won, with its text.
    pub actions: Vec<(Action, Input<'a>)>,
    /// What the other fields add: the kind, the points and the ending.
    pub size: Claim,
    pub unread: Vec<Cell<'a>>,
    /// A score that became a date, and that nothing else puts in order.
    pub date_score: Option<Input<'a>>,
}

pub(super) fn stated_results<'a>(row: &Row<'a>, items: &Items) -> Stated<'a> {
    let mut stated = Stated::default();
    let winner = named_winner(row, items);
    for cell in row {
        let value = cell.value();
        if is_no_result(items.source.text(value)) && cell.field != Field::Mars {
            continue;
        }
        let is_read = match cell.field {
            Field::Winner | Field::Loser | Field::Result | Field::Score => {
                stated.take_outcome(cell, winner, items)
            }
            Field::Mars | Field::Kind => stated.take_kind(cell, items),
            Field::Points(None) => {
                stated.size.points = cells::integer(value).filter(|&points| points > 0);
                cells::integer(value).is_some() || stated.take_outcome(cell, winner, items)
            }
            Field::Reason | Field::Note => {
                stated.take_reason(cell, items);
                true
            }
            _ => true,
        };
        if !is_read {
            stated.unread.push(*cell);
        }
    }
    stated.actions.extend(result_by_points(row));
    stated
}

/// The result that a field of points for each side gives, with the text of White's.
pub(in crate::read::forms) fn result_by_points<'a>(row: &Row<'a>) -> Option<(Action, Input<'a>)> {
    let white = find(row, Field::Points(Some(Side::White)))?;
    let black = find(row, Field::Points(Some(Side::Black)))?;
    let phrase = Phrase::of_score(
        cells::integer(white.value())?,
        cells::integer(black.value())?,
    );
    Some((phrase.action().ok()?, white.written))
}

fn named_winner(row: &Row, items: &Items) -> Option<Side> {
    let side = |field| side_of(find(row, field)?, items);
    side(Field::Winner).or_else(|| side(Field::Loser).map(Side::opponent))
}

impl<'a> Stated<'a> {
    fn add_win(&mut self, winner: Side, cell: &Cell<'a>) {
        self.actions.push((
            Action::Result(Claim {
                winner: Some(winner),
                ..Claim::default()
            }),
            cell.written,
        ));
    }

    /// A name, a score or a phrase. Says whether it could be read.
    fn take_outcome(&mut self, cell: &Cell<'a>, winner: Option<Side>, items: &Items) -> bool {
        let value = cell.value();
        let action = match (side_of(cell, items), cells::score(value)) {
            (Some(side), _) => {
                self.add_win(
                    if cell.field == Field::Loser {
                        side.opponent()
                    } else {
                        side
                    },
                    cell,
                );
                return true;
            }
            (_, Some(CellScore::InOrder(0, 0))) => return true,
            (_, Some(CellScore::InOrder(white, black))) => Phrase::of_score(white, black).action(),
            (_, Some(CellScore::DayAndMonth(day, month))) => {
                let is_month_first =
                    winner.is_some_and(|winner| (winner == Side::White) != (day > month));
                if winner.is_none() {
                    self.date_score = Some(value);
                }
                if is_month_first {
                    Phrase::of_score(month, day)
                } else {
                    Phrase::of_score(day, month)
                }
                .action()
            }
            _ => {
                let text = cell.text(items.source);
                let Ok(([], phrase)) = result(text.trim().as_bytes(), &items.names()) else {
                    return false;
                };
                if phrase.side.is_none() && phrase.verb == Some(Verb::Forfeits) && winner.is_some()
                {
                    self.size.end = Some(Ending::Forfeit);
                    return true;
                }
                phrase.action()
            }
        };
        self.actions
            .extend(action.map(|action| (action, cell.written)));
        action.is_ok()
    }

    fn take_kind(&mut self, cell: &Cell<'a>, items: &Items) -> bool {
        let value = cell.value();
        match (whole_word(value), yes_or_no(value), side_of(cell, items)) {
            (Word::Kind(kind), ..) => self.size.kind = Some(kind),
            (Word::Koks, ..) => self.size.koks = true,
            (_, Some(true), _) if cell.field == Field::Mars => {
                self.size.kind = Some(ResultKind::Mars)
            }
            // A column that is mostly left empty says nothing by a no.
            (_, Some(false), _) if cell.field == Field::Mars => {}
            (.., Some(winner)) if cell.field == Field::Mars => {
                self.size.kind = Some(ResultKind::Mars);
                self.add_win(winner, cell);
            }
            _ => return self.take_reason(cell, items),
        }
        true
    }

    /// `resign`, `timeout` or `марс`. A note counts only if it is that one word.
    fn take_reason(&mut self, cell: &Cell, items: &Items) -> bool {
        let value = cell.value();
        if cell.field == Field::Note && words(value).count() > 1 {
            return false;
        }
        match (row_action(items.source.text(value)), whole_word(value)) {
            (RowAction::Verb(Verb::Resigns), _) => self.size.end = Some(Ending::Resignation),
            (RowAction::Verb(Verb::Forfeits), _) | (_, Word::Time) => {
                self.size.end = Some(Ending::Forfeit)
            }
            (_, Word::Kind(kind)) => self.size.kind = self.size.kind.or(Some(kind)),
            _ => return false,
        }
        true
    }
}

/// Gives the game the result that a row has beside its moves, if it has one.
pub(in crate::read::forms) fn push_result_fields(
    row: &Row,
    trust: Trust,
    start: Input,
    items: &mut Items,
) {
    if !row
        .iter()
        .any(|cell| matches!(cell.field, Field::Winner | Field::Loser | Field::Result))
    {
        return;
    }
    // Beside moves, a score is that of a match.
    let is_of_game = |cell: &&Cell| {
        !matches!(
            cell.field,
            Field::Score | Field::Points(Some(_)) | Field::Note
        )
    };
    let fields: Vec<Cell> = row.iter().filter(is_of_game).copied().collect();
    let mut stated = stated_results(&fields, items);
    if let Some(cell) = stated
        .unread
        .iter()
        .find(|cell| cell.field == Field::Winner)
    {
        items.push_assumption(start, Assumed::NoResult, cell.value());
    }
    if trust == Trust::Logged {
        stated
            .size
            .points
            .take_if(|points| *points > MAX_LOGGED_POINTS);
    }
    let mut claim = Claim::default();
    for &(action, written) in &stated.actions {
        match action {
            Action::Result(more) => claim = claim.or(more),
            Action::Concede(end, more) => {
                claim = claim.or(Claim {
                    end: Some(end),
                    ..more
                })
            }
            _ if row[0].quoting == Quoting::Csv => {
                items.push_assumption(start, Assumed::NoResult, written)
            }
            _ => {}
        }
    }
    let Some(&(_, written)) = stated.actions.first() else {
        return;
    };
    let claim = claim.or(stated.size);
    if claim.winner.is_some() || claim.kind.is_some() {
        let action = if trust == Trust::Stated {
            Action::Result(claim)
        } else {
            Action::LoggedResult(claim)
        };
        items.push(
            start,
            Item::RepeatedResult(Event {
                action,
                side: None,
                span: items.source.span(written),
            }),
        );
    }
}

/// A win by this side, of the size that the row's `kind` and `points` give.
pub(in crate::read::forms) fn claim<'a>(
    row: &Row<'a>,
    winner: Option<Side>,
) -> Result<Claim, Mistake<'a>> {
    let mut claim = Claim {
        winner,
        ..Claim::default()
    };
    for cell in row {
        let unreadable = Mistake::new(SyntaxError::BadResult, cell.written);
        match (cell.field, whole_word(cell.value())) {
            (Field::Points(None), _) => {
                claim.points = Some(cells::integer(cell.value()).ok_or(unreadable)?)
            }
            (Field::Kind, Word::Kind(kind)) => claim.kind = Some(kind),
            (Field::Kind, Word::Koks) => claim.koks = true,
            (Field::Kind, _) => return Err(unreadable),
            (Field::Mars, _) if yes_or_no(cell.value()) == Some(true) => {
                claim.kind = Some(ResultKind::Mars)
            }
            _ => {}
        }
    }
    Ok(claim)
}
