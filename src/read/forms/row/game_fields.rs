//! The fields of a row that are about its whole game: its key, tags and result.

use super::cell::{Cell, Row, find};
use super::fields::Field;
use crate::read::forms::items::Items;
use crate::read::grammar::event::result;
use crate::read::grammar::words::{Word, whole_word};
use crate::read::grammar::{Input, Mistake, cells};
use crate::read::item::{Heading, Item, RowHeading, TagItem, TagName, TagStyle, TurnNumber};
use crate::record::{Action, Claim, Event, Key, SyntaxError};
use crate::rules::{BySide, Position, Side};

/// Says which game the row belongs to, and gives that game the tags that have fields.
pub(in crate::read::forms) fn push_game_fields(
    row: &Row,
    number: Option<TurnNumber>,
    start: Input,
    items: &mut Items,
) {
    if !row
        .iter()
        .any(|cell| matches!(cell.field, Field::Tag(_) | Field::Game))
    {
        return;
    }
    let source = items.source;
    let names = Side::BOTH
        .map(|side| find(row, Field::Tag(Key::player(side))).map(|cell| cell.text(source)));
    let heading = RowHeading {
        game: find(row, Field::Game).map(|cell| source.text(cell.value())),
        names: BySide(names.each_ref().map(Option::as_deref)),
        number,
        holds_turn: row
            .iter()
            .any(|cell| matches!(cell.field, Field::Dice(_) | Field::Turns(_))),
    };
    items.push(start, Item::Heading(Heading::Row(heading)));
    for cell in row {
        // Rows that each have the position before their turn begin with the usual one.
        let is_usual_start = || source.text(cell.value()).parse() == Ok(Position::START);
        match cell.field {
            Field::Tag(Key::Position) if items.hints().has_turns() || is_usual_start() => {}
            Field::Tag(key) => push_field_tag(TagName::Known(key), cell, start, items),
            _ => {}
        }
    }
}

pub(in crate::read::forms) fn push_field_tag(
    name: TagName,
    cell: &Cell,
    start: Input,
    items: &mut Items,
) {
    let tag = TagItem {
        name,
        value: &cell.text(items.source),
        span: items.source.span(cell.written),
        style: TagStyle::Field {
            is_number: cell.is_json_number(),
        },
        is_commented: false,
    };
    items.push(start, Item::Tag(tag));
}

/// What is read after the row's turn: the name of its player beside the side, and the game's result.
pub(in crate::read::forms) fn push_late_fields(
    row: &Row,
    side: Option<Side>,
    start: Input,
    items: &mut Items,
) {
    let mut side_cells = row.iter().filter(|cell| cell.field == Field::Side);
    let is_name =
        |cell: &&Cell| !matches!(whole_word(cell.value()), Word::Side(_) | Word::Initial(_));
    if let Some(side) = side
        && side_cells.clone().count() > 1
        && let Some(name) = side_cells.find(is_name)
    {
        push_field_tag(TagName::Known(Key::player(side)), name, start, items);
    }
    for cell in row.iter().filter(|cell| cell.field == Field::Result) {
        if let Ok((_, phrase)) = result(cell.value(), &items.names())
            && let Ok(action) = phrase.action()
        {
            let event = Event {
                action,
                side: phrase.side,
                span: items.source.span(cell.written),
            };
            let is_result = matches!(action, Action::Result(_));
            items.push(
                start,
                if is_result {
                    Item::RepeatedResult(event)
                } else {
                    Item::Event(event)
                },
            );
        }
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
            (Field::Points, _) => {
                claim.points = Some(cells::integer(cell.value()).ok_or(unreadable)?)
            }
            (Field::Kind, Word::Kind(kind)) => claim.kind = Some(kind),
            (Field::Kind, Word::Koks) => claim.koks = true,
            (Field::Kind, _) => return Err(unreadable),
            _ => {}
        }
    }
    Ok(claim)
}
