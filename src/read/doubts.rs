//! Whether unread text above a game might have said who starts it, or who plays it.

use super::grammar::names::Names;
use super::grammar::tag::numbered_player_tag;
use super::grammar::words::{Word, whole_word, words};
use super::setup::is_starter_tag;
use crate::record::{Action, Assumed, Assumption, Event, Record, folded, month};
use crate::rules::{BySide, Side};

/// A longer name may be declined, as in `у Беркута` and `у Ольги`, so its last letter is not looked for.
const MIN_DECLINED_LETTERS: usize = 4;

/// Notes [`Assumed::SameNames`] in a game that keeps the players of the one before, if an unread line or an unknown tag
/// may have named others. `unread` are the lines above the game that were not understood.
pub(super) fn doubt_names(record: &mut Record, unread: &[String]) {
    let notes = record
        .tags
        .iter()
        .filter(|tag| tag.key.is_none() && !is_starter_tag(tag.name));
    let mut texts = unread
        .iter()
        .map(String::as_str)
        .chain(notes.map(|tag| tag.value));
    if let Some(text) = texts.find(|text| may_hold_name(text)) {
        let assumption = Assumption {
            what: Assumed::SameNames,
            span: record.first_line(),
            unread: text.into(),
        };
        record.assumptions.push(assumption);
    }
}

/// Notes [`Assumed::WhiteStarts`] in a game that does not state who moves first, if text that was not understood may
/// have said so. `hint` is such a text that the reader has found already: an unknown field, or a chat's sender.
pub(super) fn doubt_starter(record: &mut Record, unread: &[String], hint: Option<&str>) {
    let decides_start =
        |event: &&Event| matches!(event.action, Action::Turn(_) | Action::Opening(_));
    let Some(first) = record.events.iter().find(decides_start) else {
        return;
    };
    let is_stated = first.side.is_some() || record.setup.starter.is_some();
    if is_stated || matches!(first.action, Action::Opening(_)) {
        return;
    }
    if let Some(unread) = hint
        .map(String::from)
        .or_else(|| mention_of_starter(record, unread))
    {
        record.assumptions.push(Assumption {
            what: Assumed::WhiteStarts,
            span: first.span,
            unread,
        });
    }
}

/// Whether a text has a word of three letters or more that is not a month, the name of a tag or a word for points.
fn may_hold_name(text: &str) -> bool {
    let mut words = text.split(|sign: char| !sign.is_alphabetic());
    let is_of_score =
        |word: &str| matches!(whole_word(word.as_bytes()), Word::Tag(_) | Word::Points);
    words.any(|word| {
        word.chars().count() > 2 && month(&word.to_lowercase()).is_none() && !is_of_score(word)
    })
}

fn mention_of_starter(record: &Record, unread: &[String]) -> Option<String> {
    let names = Names(BySide::from_fn(|side| record.tags.player(side)));
    for tag in record.tags.iter().filter(|tag| tag.key.is_none()) {
        let gives_name = numbered_player_tag(tag.name.as_bytes()).is_some();
        let is_mention = names.whole_side(tag.value.trim().as_bytes()).is_some()
            || mentions_side(tag.value, record);
        if is_starter_tag(tag.name) || (is_mention && !gives_name) {
            return Some(format!("{}: {}", tag.name, tag.value));
        }
    }
    unread
        .iter()
        .find(|text| mentions_side(text, record))
        .cloned()
}

fn mentions_side(text: &str, record: &Record) -> bool {
    let spelling: String = text.chars().map(folded).collect();
    let has_name = |name: &str| {
        name.split_whitespace().any(|part| {
            let mut stem: String = part.chars().map(folded).collect();
            if stem.chars().count() < MIN_DECLINED_LETTERS {
                return spelling
                    .split(|sign: char| !sign.is_alphanumeric())
                    .any(|word| word == stem);
            }
            if !stem.is_ascii() {
                stem.pop();
            }
            spelling.contains(&stem)
        })
    };
    words(text.as_bytes()).any(|word| matches!(word, Word::Side(_)))
        || Side::BOTH
            .into_iter()
            .filter_map(|side| record.tags.player(side))
            .any(has_name)
}
