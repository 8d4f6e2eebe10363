//! Fields of unknown name that may hold a move, and so must not be passed over.

use super::actions::RowAction;
use super::cell::{Cell, Row, RowContext, RowOrigin};
use super::fields::Field;
use super::steps::MoveFields;
use crate::read::forms::items::Items;
use crate::read::grammar::diagnose::turn_marks;
use crate::read::grammar::tokens::cell_lines;
use crate::read::grammar::{Input, Mistake, cells, json};
use crate::read::item::Resemblance;
use crate::record::{SegmentForm, SyntaxError};

/// An id is at least so long, and may have anything in it that looks like a segment.
const ID_BYTES: usize = 32;

/// A missing move is a pass only if nothing unread stands where it might be, and half a move likewise is no fault.
/// Says whether the turn has been reported as unreadable.
pub(super) fn push_doubt_of_move(
    fields: MoveFields,
    roll_cell: &Cell,
    context: RowContext,
    items: &mut Items,
) -> bool {
    let has_move_field = fields.span.is_some() || context.origin.has_move_column();
    let unknown = context
        .row
        .iter()
        .filter(|cell| cell.field == Field::Unknown);
    let is_point = |cell: &&Cell| {
        json::figure(cell.value()).is_ok_and(|(rest, point)| rest.is_empty() && point <= 25)
    };
    let looks_like_move = |cell: &&Cell| {
        let value = cell.value();
        let is_list = matches!(value, [b'[' | b'{', _, _, ..]);
        let is_written = value.len() < ID_BYTES
            && !(has_move_field && is_decimal(value))
            && (turn_marks(value) > 0 || cells::date(value).is_some() && !has_move_field);
        is_list || is_written || value.starts_with(b"=")
    };
    let mut suspect = unknown.clone().find(looks_like_move);
    if suspect.is_none()
        && unknown.clone().filter(is_point).count() > 1
        && (!has_move_field || fields.span.is_some())
    {
        suspect = unknown.clone().find(is_point);
    }
    if !has_move_field && matches!(context.origin, RowOrigin::Table { .. }) {
        suspect = suspect.or(unknown.clone().next());
    }
    let Some(cell) = suspect else { return false };
    if let Some(last) = items.buffer.segments.last_mut() {
        last.form = SegmentForm::Remarked;
        return false;
    }
    // A pass in so many words is one, and the steps of a log's roll have rows of their own.
    if fields.span.is_some() || matches!(context.action, Some(RowAction::Roll | RowAction::Pass)) {
        return false;
    }
    let name = match cell.name(context.origin, items.source) {
        "" => items.source.text(cell.value()),
        name => name,
    };
    let mistake = Mistake::new(
        SyntaxError::UnknownField,
        if cell.written.len() > ID_BYTES {
            roll_cell.written
        } else {
            cell.written
        },
    );
    items.push_explained(
        context.start,
        Resemblance::Turn(context.number),
        mistake,
        name,
    );
    true
}

/// A note may quote a move. One with a turn in a later line has swallowed the rows below it.
pub(super) fn refuse_turns_in_other_fields(row: &Row, start: Input, items: &mut Items) {
    for cell in row {
        let remark_lines = match cell.field {
            Field::Unknown => 0,
            Field::Note => 1,
            _ => continue,
        };
        for line in cell_lines(cell.value()).skip(remark_lines) {
            items.refuse_misplaced_turn(start, line);
        }
    }
}

/// A time such as `2,4` has the look of a roll, but cannot be the rest of a move.
fn is_decimal(value: Input) -> bool {
    let mut parts = value.split(|byte| matches!(byte, b',' | b'.'));
    let is_figures = |part: Input| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    parts.clone().count() == 2 && parts.all(is_figures)
}
