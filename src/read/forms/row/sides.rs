//! Whose a row is.

use super::cell::{Cell, Quoting, Row, RowOrigin};
use super::fields::Field;
use super::game_fields::push_field_tag;
use super::meaning::is_play;
use crate::read::forms::items::Items;
use crate::read::grammar::diagnose::turn_marks;
use crate::read::grammar::event::yes_or_no;
use crate::read::grammar::tokens::trim;
use crate::read::grammar::words::{Word, letter, whole_word};
use crate::read::grammar::{Input, Mistake, cells};
use crate::read::item::{Resemblance, TagName};
use crate::record::{Assumed, Key, SyntaxError};
use crate::rules::Side;

/// The side that a cell names by its colour, or by its player's name or id.
#[inline]
pub(in crate::read::forms) fn side_of(cell: &Cell, items: &Items) -> Option<Side> {
    match cell.value() {
        b"white" | b"White" => Some(Side::White),
        b"black" | b"Black" => Some(Side::Black),
        _ => {
            let text = cell.text(items.source);
            items
                .hints()
                .side_with_id(text.as_bytes())
                .or_else(|| items.names().whole_side(trim(text.as_bytes())))
                .or_else(|| side_by_exact_name(&text, items))
                .or_else(|| shade(&text))
        }
    }
}

/// A name may have signs in it that no word of a transcript could.
fn side_by_exact_name(text: &str, items: &Items) -> Option<Side> {
    let players = items.hints().players();
    Side::BOTH
        .into_iter()
        .find(|&side| players[side] == Some(text))
}

/// Some servers call the sides by these words, which elsewhere may be players' names.
fn shade(text: &str) -> Option<Side> {
    if text.eq_ignore_ascii_case("light") {
        Some(Side::White)
    } else if text.eq_ignore_ascii_case("dark") {
        Some(Side::Black)
    } else {
        None
    }
}

/// The side that a row names. It is a mistake if the row has a turn and names nobody who plays.
#[inline]
pub(super) fn row_side<'a>(
    row: &Row<'a>,
    start: Input,
    items: &mut Items,
) -> Result<Option<Side>, Mistake<'a>> {
    if let Some(side) = row.iter().find_map(stated_colour) {
        return Ok(Some(side));
    }
    let mut unknown = None;
    for cell in row.iter().filter(|cell| cell.field == Field::Side) {
        if let Some(side) = side_of(cell, items) {
            return Ok(Some(side));
        }
        unknown.get_or_insert(cell);
    }
    let Some(cell) = unknown else { return Ok(None) };
    let has_figures = |cell: &Cell| {
        is_play(cell)
            && (cell.field == Field::From
                || turn_marks(cell.value()) > 0
                || cells::dice(cell.value()).is_some())
    };
    if cell.quoting == Quoting::Csv && !row.iter().any(has_figures) {
        return Ok(None);
    }
    match assume_colour(cell, start, items) {
        None => Err(Mistake::new(SyntaxError::UnknownSide, cell.written)),
        side => Ok(side),
    }
}

/// A colour counts before a name, as the player may have had the other colour in the game above.
#[inline]
fn stated_colour(cell: &Cell) -> Option<Side> {
    match (cell.field, cell.value()) {
        (Field::Side, b"white" | b"White") => Some(Side::White),
        (Field::Side, b"black" | b"Black") => Some(Side::Black),
        (Field::Side, value) => whole_word(value).side(),
        (Field::IsSide(side), value) => Some(if yes_or_no(value)? {
            side
        } else {
            side.opponent()
        }),
        _ => None,
    }
}

/// In a game that names no players, the first to move is taken for White, and the next for Black.
fn assume_colour(cell: &Cell, start: Input, items: &mut Items) -> Option<Side> {
    let hints = items.hints();
    let is_error_value = cell.value().starts_with(b"#") || cell.value().starts_with(b"=");
    let side = if is_error_value || cell.written.starts_with(b"{") {
        return None;
    } else if !hints.has_own_names() && !hints.has_turns() {
        items.push_assumption(start, Assumed::Colours, cell.value());
        Side::White
    } else if hints.has_assumed_colours() && hints.players()[Side::Black].is_none() {
        Side::Black
    } else {
        return None;
    };
    push_field_tag(TagName::Known(Key::player(side)), cell, start, items);
    Some(side)
}

/// Where a row has both a colour and a player, the player is that side's.
pub(super) fn push_name_beside_colour(row: &Row, side: Side, start: Input, items: &mut Items) {
    let mut side_cells = row.iter().filter(|cell| cell.field == Field::Side);
    let is_name =
        |cell: &&Cell| !matches!(whole_word(cell.value()), Word::Side(_) | Word::Initial(_));
    let has_flag = row
        .iter()
        .any(|cell| matches!(cell.field, Field::IsSide(_)));
    if (has_flag || side_cells.clone().count() > 1)
        && let Some(name) = side_cells.find(is_name)
    {
        push_field_tag(TagName::Known(Key::player(side)), name, start, items);
    }
}

/// Notes any field of unknown name that may have said who moves first.
pub(in crate::read::forms) fn push_mentions(
    row: &Row,
    origin: RowOrigin,
    start: Input,
    items: &mut Items,
) {
    for cell in row.iter().filter(|cell| cell.field == Field::Unknown) {
        // Beside a game, and not a turn, such a value is as likely a setting.
        if side_of(cell, items).is_some() || (may_stand_for_side(cell) && row.iter().any(is_play)) {
            let name = cell.name(origin, items.source);
            let mention = format!("{name}: {}", cell.text(items.source));
            let mistake = Mistake::new(SyntaxError::Text, cell.written);
            items.push_explained(start, Resemblance::Field, mistake, &mention);
        }
    }
}

/// `true`, `2`, `-1` or a single word such as `p2`.
fn may_stand_for_side(cell: &Cell) -> bool {
    let value = cell.value();
    let is_one_word = letter(value).is_some() && !value.contains(&b' ') && !cell.is_blank();
    is_one_word || yes_or_no(value).is_some() || matches!(value, b"2" | b"-1")
}
