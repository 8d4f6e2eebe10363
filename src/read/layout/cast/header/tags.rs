//! The tags among the lines above a game.

use crate::read::grammar::chat::day;
use crate::read::grammar::tag::{bracketed_tag, plain_tag, tag_word};
use crate::read::grammar::tokens::{self, skip};
use crate::read::grammar::words::Word;
use crate::read::layout::marks::{Mark, MarkKind, lines, text_under};
use crate::record::{Key, Tags};

/// Adds the readable tags above a game to `tags`. If a tag names an unknown rule book, its value is returned, as the
/// game may then be judged by the wrong rules.
pub(in crate::read::layout) fn header_tags(
    marks: &[Mark],
    text: &str,
    tags: &mut Tags,
) -> Option<String> {
    let mut unread_rules = None;
    let mut first_day = None;
    for line in lines(marks).filter(|line| {
        !line
            .iter()
            .any(|mark| matches!(mark.kind, MarkKind::Fact { .. }))
    }) {
        let written = text_under(line, text);
        let mut figures = line
            .iter()
            .filter(|mark| matches!(mark.kind, MarkKind::Figures | MarkKind::Number(_)));
        first_day = first_day.or_else(|| {
            figures
                .find_map(|mark| day(&text.as_bytes()[mark.span.start as usize..]).ok())
                .map(|(_, day)| tokens::text(day))
        });
        let cells;
        let mut input = skip(written.as_bytes(), b">-*;/");
        // In a sheet the value has the next cell.
        if let [name, part, value @ ..] = line
            && part.kind == MarkKind::Break
            && name.is_word()
        {
            let end = value
                .iter()
                .position(|mark| mark.kind == MarkKind::Break)
                .unwrap_or(value.len());
            cells = format!("{}: {}", name.text(text), text_under(&value[..end], text));
            input = cells.as_bytes();
        }
        while let Ok((rest, tag)) = bracketed_tag(input).or_else(|_| plain_tag(input)) {
            input = skip(rest, b",;|");
            let value = tokens::text(tag.value);
            let is_bracketed = tag.style == crate::read::item::TagStyle::Bracketed;
            match tag_word(tag.name) {
                Word::Tag(Key::Rules) if value.parse::<crate::rules::RuleBook>().is_err() => {
                    unread_rules = Some(value.into())
                }
                Word::Tag(Key::Date) if day(tag.value).is_err() && !is_bracketed => {}
                Word::Tag(
                    key @ (Key::Event
                    | Key::Date
                    | Key::Rules
                    | Key::Stake
                    | Key::Id
                    | Key::Crawford),
                ) => tags.add(key, value, None),
                Word::Tag(key @ (Key::Match | Key::Score | Key::Position)) if is_bracketed => {
                    tags.add(key, value, None)
                }
                Word::Tag(Key::Position) if value.parse::<crate::rules::Position>().is_ok() => {
                    tags.add(Key::Position, value, None)
                }
                Word::Jacoby | Word::Variant => tags.add_unknown(tokens::text(tag.name), value),
                _ => {}
            }
        }
    }
    if let Some(day) = first_day {
        tags.add(Key::Date, day, None);
    }
    unread_rules
}
