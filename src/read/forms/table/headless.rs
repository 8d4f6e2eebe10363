//! Names the cells of a table that has no header, by their order and their look.

use crate::read::builder::Hints;
use crate::read::forms::row::{Field, Row};
use crate::read::grammar::chat::day;
use crate::read::grammar::diagnose::turn_marks;
use crate::read::grammar::event::event;
use crate::read::grammar::names::Names;
use crate::read::grammar::players::name;
use crate::read::grammar::roll::Roll;
use crate::read::grammar::words::{Word, whole_word};
use crate::read::grammar::{Input, cells};
use crate::record::Key;

/// `14.03.2026;north;south;2:0`, where the date may be left out. Says whether the row is such a result.
pub(super) fn name_as_result(row: &mut Row) -> bool {
    let is_name = |cell: Input| name(cell).is_ok_and(|(rest, _)| rest.is_empty());
    let Some(first) = row.iter().position(|cell| is_name(cell.written)) else {
        return false;
    };
    let (before, [white, black, score, after @ ..]) = row.split_at_mut(first) else {
        return false;
    };
    let is_date = |cell: Input| day(cell).is_ok_and(|(rest, _)| rest.is_empty());
    let is_result = is_name(black.written)
        && cells::score(score.written).is_some()
        && before
            .iter()
            .all(|cell| is_date(cell.written) || cells::integer(cell.written).is_some())
        && after
            .iter()
            .all(|cell| matches!(whole_word(cell.written), Word::Kind(_)));
    if is_result {
        for cell in before.iter_mut().filter(|cell| is_date(cell.written)) {
            cell.field = Field::Tag(Key::Date);
        }
        white.field = Field::Tag(Key::White);
        black.field = Field::Tag(Key::Black);
        score.field = Field::Score;
        for cell in after {
            cell.field = Field::Kind;
        }
    }
    is_result
}

/// The cells of a turn come in a transcript's order: number, side, dice, move.
pub(super) fn name_as_turn(row: &mut Row, hints: Hints) {
    let names = Names::of(hints);
    let mut last_dice = None;
    for index in 0..row.len() {
        let cell = row[index].written;
        let roll = cells::dice(cell);
        let side_follows = row
            .get(index + 1)
            .is_some_and(|next| names.whole_side(next.written).is_some());
        // `12` may be a number or dice.
        let is_number = cells::integer(cell).is_some_and(|number| {
            number.abs_diff(hints.last_number().value) <= 1
                || side_follows
                || roll.and_then(Roll::dice).is_none()
        });
        row[index].field = match last_dice {
            None if is_number => Field::Number,
            _ if names.whole_side(cell).is_some() => Field::Side,
            None if roll.is_some() => Field::Dice(None),
            Some(_) if roll.is_some() && cell.contains(&b':') => Field::Dice(None),
            Some(dice) if index == dice + 1 && cells::integer(cell).is_none() => Field::Move,
            _ if turn_marks(cell) > 0 || event(cell, &names).is_ok() => Field::Move,
            _ => Field::Unknown,
        };
        if matches!(row[index].field, Field::Dice(_)) {
            last_dice = Some(index);
        }
    }
}
