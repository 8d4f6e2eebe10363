//! A written tag to its items. A `Result` and an `Opening` are written as tags, and hold events.

use super::titles::push_players;
use crate::read::forms::items::Items;
use crate::read::grammar::context::ItemContext;
use crate::read::grammar::event::{is_no_result, opening_throw, result, yes_or_no};
use crate::read::grammar::players::players_line;
use crate::read::grammar::roll::Roll;
use crate::read::grammar::tag::{WrittenTag, numbered_player_tag, tag_word, unescaped};
use crate::read::grammar::tokens::{at_end, blank, skip, spaces, trim};
use crate::read::grammar::words::Word;
use crate::read::grammar::{Input, Mistake, cells};
use crate::read::item::{Heading, Item, Resemblance, TagItem, TagName, TagStyle};
use crate::record::{Action, Assumed, Claim, SyntaxError};
use crate::rules::ResultKind;

/// `written` is the whole tag, and `next_line` the input from the line below it on.
pub(in crate::read::forms) fn push_tag(
    tag: WrittenTag,
    written: Input,
    next_line: Input,
    context: &ItemContext,
    items: &mut Items,
) {
    let start = context.start;
    let word = tag_word(tag.name);
    if word == Word::Game
        && tag.style == TagStyle::Cells
        && let Some(number) = cells::integer(tag.value)
    {
        items.push(start, Item::Heading(Heading::Game(number)));
        return;
    }
    let name = match word {
        Word::Result => {
            let heading = Heading::Result {
                is_bracketed: tag.style == TagStyle::Bracketed,
                is_above_tags: skip(next_line, b";").starts_with(b"["),
            };
            items.push(start, Item::Heading(heading));
            push_result_value(tag.value, written, start, items);
            return;
        }
        Word::Opening => {
            push_opening(tag, written, start, items);
            return;
        }
        Word::Kind(ResultKind::Mars) => {
            push_mars(tag.value, written, start, items);
            return;
        }
        Word::Tag(key) => TagName::Known(key),
        _ => {
            let name = items.source.text(tag.name);
            numbered_player_tag(tag.name)
                .map_or(TagName::Other(name), |side| TagName::Player(side, name))
        }
    };
    let is_commented = spaces(context.line).starts_with(b";");
    let item = TagItem {
        name,
        value: &unescaped(items.source.text(tag.value), tag.style),
        span: items.source.span(if tag.value.is_empty() {
            written
        } else {
            tag.value
        }),
        style: tag.style,
        is_commented,
    };
    items.push(start, Item::Tag(item));
    // After a `;`, all but the tags in brackets may be remarks.
    if tag.style == TagStyle::Bracketed || !is_commented {
        items.refuse_misplaced_turn(start, tag.value);
    }
}

/// `side` is the side or the player that moves first, as it is written.
pub(in crate::read::forms) fn push_starter(side: Input, start: Input, items: &mut Items) {
    let value = items.source.text(side);
    let span = items.source.span(side);
    let tag = TagItem::new(TagName::Other("First"), value, span, TagStyle::Plain);
    items.push(start, Item::Tag(tag));
}

/// `Марс: да`, `Марс: нет`, or the name of the side that won one.
fn push_mars(value: Input, written: Input, start: Input, items: &mut Items) {
    let winner = items.names().whole_side(value);
    let kind = match yes_or_no(value) {
        Some(true) => ResultKind::Mars,
        Some(false) => ResultKind::Oin,
        None if winner.is_some() => ResultKind::Mars,
        None if value.is_empty() => return,
        None => {
            items.push_assumption(start, Assumed::NoResult, written);
            return;
        }
    };
    items.push_event(
        start,
        None,
        Action::Result(Claim {
            winner,
            kind: Some(kind),
            ..Claim::default()
        }),
        written,
    );
}

/// The events in the value of a `Result`, such as `Black resigns, White wins mars`.
pub(in crate::read::forms) fn push_result_value(
    value: Input,
    written: Input,
    start: Input,
    items: &mut Items,
) {
    let mut input = trim(blank(value));
    if is_no_result(items.source.text(input)) {
        return;
    }
    // The value may be all that names the players.
    if !items.hints().has_own_names()
        && result(input, &items.names()).is_err()
        && let Ok((_, players)) = players_line(input)
        && players.result.is_some()
    {
        push_players(players, written, start, items);
        return;
    }
    while !at_end(input) {
        let Ok((rest, mut phrase)) = result(input, &items.names()) else {
            items.push_unread_event(start, SyntaxError::BadResult, value);
            return;
        };
        if items.hints().has_turns() {
            phrase = phrase.without_running_score();
        }
        match phrase.action() {
            Ok(action) => items.push_event(start, phrase.side, action, written),
            Err(error) => {
                items.push_unread_event(start, error, value);
                return;
            }
        }
        input = rest;
    }
}

/// The throws in the value of an `Opening`, such as `3-3, 5-2`.
fn push_opening(tag: WrittenTag, written: Input, start: Input, items: &mut Items) {
    if tag.style == TagStyle::Cells
        && let Some(dice) = cells::dice(tag.value).and_then(Roll::dice)
    {
        items.push_event(start, None, Action::Opening(dice), written);
        return;
    }
    if is_no_result(items.source.text(tag.value)) {
        return;
    }
    // `Жребий: Юг` says only who won it.
    if items.names().whole_side(tag.value).is_some() {
        push_starter(tag.value, start, items);
        return;
    }
    let mut input = tag.value;
    let mistake = loop {
        match opening_throw(input, &items.names()) {
            Ok((rest, Some(dice))) => {
                items.push_event(start, None, Action::Opening(dice), written);
                input = skip(rest, b",;.\"");
            }
            Ok((_, None)) => break Mistake::new(SyntaxError::BadDie, tag.value),
            Err(_) => break Mistake::new(SyntaxError::BadOpening, written),
        }
        if at_end(input) {
            return;
        }
    };
    items.push_unread(start, Resemblance::Opening, mistake);
}
