//! Rows that are a word and its value, such as `White;north`.

use crate::read::forms::items::Items;
use crate::read::forms::row::{Row, holds_turn, is_roll};
use crate::read::grammar::diagnose::turn_marks;
use crate::read::grammar::event::event;
use crate::read::grammar::heading::game_heading;
use crate::read::grammar::tag::{WrittenTag, tag_name, tag_word};
use crate::read::grammar::tokens::trim;
use crate::read::grammar::words::Word;
use crate::read::grammar::{Input, cells};
use crate::read::item::TagStyle;
use crate::record::Key;

/// The tags of a row that holds no turn, or none. `takes_any_name` is false where `Friday, at the club` is a title.
pub(super) fn tags<'a>(
    row: &Row<'a>,
    takes_any_name: bool,
    items: &Items<'a>,
) -> Vec<WrittenTag<'a>> {
    let Some(first) = tag_at(row, 0) else {
        return Vec::new();
    };
    let all_values = items
        .source
        .between(first.value, row[row.len() - 1].written);
    let is_side = items.names().whole_side(first.name).is_some();
    if is_side
        && (turn_marks(all_values) > 0 || row[1..].iter().any(|cell| is_play(cell.written, items)))
    {
        return Vec::new();
    }
    let is_pair = row.len() == 2;
    let is_known = |tag: &WrittenTag| {
        matches!(
            tag_word(tag.name),
            Word::Tag(_) | Word::Player | Word::Result | Word::Kind(_)
        )
    };
    let later: Vec<WrittenTag> = (2..row.len())
        .step_by(2)
        .map_while(|index| tag_at(row, index))
        .collect();
    // In `g7,12,Black,4-4,pass`, the side and the roll after it are no tag.
    let has_roll = row.iter().any(is_roll);
    if has_roll && tag_word(first.name) == Word::Other {
        return Vec::new();
    }
    match tag_word(first.name) {
        _ if later.iter().any(is_known) && turn_marks(all_values) < 2 => {
            [vec![first], later].concat()
        }
        // Their values have commas of their own.
        Word::Result | Word::Opening | Word::Tag(Key::Rules) => vec![WrittenTag {
            value: all_values,
            ..first
        }],
        Word::Tag(_) | Word::Player if is_pair || turn_marks(all_values) < 2 => vec![first],
        Word::Game | Word::Kind(_) if is_pair => vec![first],
        _ if is_pair && takes_any_name && is_note(first, items) => vec![first],
        _ => Vec::new(),
    }
}

fn tag_at<'a>(row: &Row<'a>, index: usize) -> Option<WrittenTag<'a>> {
    let name = row.get(index)?.written;
    let name = trim(name.strip_suffix(b":").unwrap_or(name));
    let ([], _) = tag_name(name).ok()? else {
        return None;
    };
    let value = row.get(index + 1)?.written;
    Some(WrittenTag::new(name, value, TagStyle::Cells))
}

fn is_play(cell: Input, items: &Items) -> bool {
    cells::dice(cell).is_some()
        || holds_turn(cell, items.hints())
        || event(cell, &items.names()).is_ok()
}

fn is_note(tag: WrittenTag, items: &Items) -> bool {
    !is_play(tag.value, items) && turn_marks(tag.value) == 0 && game_heading(tag.name).is_err()
}
