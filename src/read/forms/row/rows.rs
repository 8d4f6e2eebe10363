//! A whole row: one of a game's many, or a game by itself.

use super::actions::RowAction;
use super::cell::{Cell, Quoting, Row, RowOrigin, find};
use super::fields::Field;
use super::game_fields::push_game_fields;
use super::meaning::is_play;
use super::play::{action_of, pass_over_event, push_play};
use super::result::{Trust, push_result_fields, stated_results};
use crate::read::forms::items::Items;
use crate::read::forms::transcript;
use crate::read::grammar::context::ItemContext;
use crate::read::grammar::diagnose::find_turn;
use crate::read::grammar::event::yes_or_no;
use crate::read::grammar::{Input, cells};
use crate::read::item::{Heading, Item, RowKind, TurnNumber};
use crate::record::{Action, Assumed, Claim, Key, SyntaxError};
use crate::rules::{Ending, Side};

/// No id, date or hash has more figures than this, and the moves of a game have hundreds.
const MAX_FIGURES_WITHOUT_MOVES: usize = 100;

fn turn_number(row: &Row) -> Option<TurnNumber> {
    let cell = find(row, Field::Number)?;
    cells::integer(cell.value()).map(TurnNumber::new)
}

/// A row of a score sheet or a log: a turn, a checker or an event.
pub(in crate::read::forms) fn push_row<'a>(
    row: &Row<'a>,
    origin: RowOrigin,
    start: Input<'a>,
    items: &mut Items<'a>,
) {
    let number = turn_number(row);
    let names_both = Side::BOTH
        .into_iter()
        .all(|side| find(row, Field::Tag(Key::player(side))).is_some());
    let kind = match action_of(row, items) {
        Some(RowAction::Chatter | RowAction::Unknown)
            if names_both && !items.hints().has_turns() && !row.iter().any(is_play) =>
        {
            RowKind::Other
        }
        Some(RowAction::Chatter) if !row.iter().any(is_play) => {
            items.push(start, Item::Remark);
            return;
        }
        _ if row
            .iter()
            .any(|cell| matches!(cell.field, Field::Dice(_) | Field::Turns(_))) =>
        {
            RowKind::Turn
        }
        Some(RowAction::Start) => RowKind::Start,
        Some(RowAction::Finish) => RowKind::Finish,
        _ => RowKind::Other,
    };
    push_game_fields(row, number, kind, start, items);
    push_play(row, origin, number, start, items);
    let is_logged = row
        .first()
        .is_some_and(|cell| cell.quoting == Quoting::Json);
    push_result_fields(
        row,
        if is_logged {
            Trust::Logged
        } else {
            Trust::Stated
        },
        start,
        items,
    );
}

/// An entry of a game's list of moves, which may be any event of a log.
pub(in crate::read::forms) fn push_entry<'a>(
    row: &Row<'a>,
    start: Input<'a>,
    items: &mut Items<'a>,
) {
    match action_of(row, items) {
        Some(RowAction::Chatter | RowAction::Start | RowAction::Finish | RowAction::Unknown)
            if !row.iter().any(is_play) =>
        {
            push_game_fields(row, None, RowKind::Other, start, items);
            push_result_fields(row, Trust::Logged, start, items);
            pass_over_event(row, start, items);
        }
        _ => push_play(row, RowOrigin::JsonList, turn_number(row), start, items),
    }
}

/// A row that is a whole game: its players and its result, and seldom its moves.
pub(in crate::read::forms) fn push_listed_game<'a>(
    row: &Row<'a>,
    start: Input<'a>,
    end: Input,
    items: &mut Items<'a>,
) {
    items.push(start, Item::Heading(Heading::Whole));
    push_game_fields(row, None, RowKind::Start, start, items);
    let holds_moves = |cell: &&Cell| {
        cell.field == Field::Move
            || (cell.field == Field::Unknown && find_turn(cell.value()).is_some())
    };
    for cell in row.iter().filter(holds_moves) {
        transcript::cell(cell.value(), ItemContext::in_cell(start, None), items);
    }
    let may_hold_moves = |cell: &&Cell| {
        let figures = cell.value().iter().filter(|byte| byte.is_ascii_digit());
        cell.field == Field::Unknown && figures.count() > MAX_FIGURES_WITHOUT_MOVES
    };
    if !items.hints().has_turns()
        && let Some(cell) = row.iter().find(may_hold_moves)
    {
        items.push_unread_event(start, SyntaxError::MisplacedTurn, cell.written);
    }
    // The result of a game that nardy found faulty must not come back as a sound one.
    let is_faulty =
        find(row, Field::Valid).is_some_and(|cell| yes_or_no(cell.value()) == Some(false));
    if !is_faulty {
        push_listed_result(row, start, items);
    }
    items.push(end, Item::End);
}

fn push_listed_result(row: &Row, start: Input, items: &mut Items) {
    let stated = stated_results(row, items);
    if let Some(date) = stated.date_score {
        items.push_assumption(start, Assumed::DayFirst, date);
    }
    for cell in &stated.unread {
        if stated.actions.is_empty() {
            items.push_unread_event(start, SyntaxError::BadResult, cell.written);
        } else {
            items.push_assumption(start, Assumed::NoResult, cell.value());
        }
    }
    // A mark in a column of unknown name may have made a win a mars.
    let has_size = stated.size.kind.is_some()
        || stated.size.points.is_some()
        || stated.actions.iter().any(has_points);
    let is_mark = |cell: &&Cell| {
        cell.field == Field::Unknown
            && yes_or_no(cell.value()) == Some(true)
            && cell.value() != b"1"
    };
    if !has_size && let Some(cell) = row.iter().find(is_mark) {
        items.push_assumption(start, Assumed::NoResult, cell.value());
    }
    // A resignation with no moves above it is only reported, and a forfeit is a walkover.
    let is_forfeit = stated.size.end == Some(Ending::Forfeit);
    let end = if is_forfeit || items.hints().has_turns() {
        stated.size.end
    } else {
        Some(Ending::Reported)
    };
    let size = Claim { end, ..stated.size };
    if stated.actions.is_empty() && size.kind.is_some() {
        let written = find(row, Field::Kind).unwrap_or(&row[0]).written;
        items.push_event(start, None, Action::Result(size), written);
    }
    for (action, written) in stated.actions {
        let (side, action) = match action {
            Action::Result(claim) => (None, Action::Result(claim.or(size))),
            Action::Concede(_, claim) => (claim.winner.map(|winner| winner.opponent()), action),
            _ => (None, action),
        };
        items.push_event(start, side, action, written);
    }
}

fn has_points((action, _): &(Action, Input)) -> bool {
    !matches!(
        action,
        Action::Result(Claim {
            points: None,
            kind: None,
            ..
        })
    )
}
