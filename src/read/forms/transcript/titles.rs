//! Titles and lines of results to their items.

use crate::read::forms::items::Items;
use crate::read::grammar::diagnose::has_words;
use crate::read::grammar::players::{PlayersLine, players_line};
use crate::read::grammar::{Input, Mistake};
use crate::read::item::{Heading, Item};
use crate::record::{Action, Claim, SyntaxError};
use crate::rules::{Ending, Side};

/// `Game 2`, with whatever else its line has.
pub(super) fn push_game_line(number: u32, title: Input, start: Input, items: &mut Items) {
    items.push(start, Item::Heading(Heading::Game(number)));
    if let Ok((_, players)) = players_line(title) {
        push_players(players, title, start, items);
    } else if has_words(title) {
        items.push_words(start, Mistake::new(SyntaxError::Text, title), title);
    }
}

/// `north v south`, or `north - south 2:0`. `written` is the whole line.
pub(super) fn push_players(line: PlayersLine, written: Input, start: Input, items: &mut Items) {
    let mut result = line.result;
    match (result, first_named_in_open_game(&line, items)) {
        (Some(phrase), Some(Side::Black)) => result = Some(phrase.with_sides_swapped()),
        (Some(_), Some(Side::White)) => {}
        _ => {
            if let Some(day) = line.day {
                items.push(start, Item::Heading(Heading::Day(items.source.text(day))));
            }
            let span = items.source.span(written);
            let heading = Heading::Players {
                names: line.names,
                span,
                is_listed: result.is_some(),
            };
            items.push(start, Item::Heading(heading));
        }
    }
    let Some(phrase) = result else { return };
    match phrase.action() {
        Ok(Action::Result(claim)) => {
            let claim = Claim {
                end: claim.end.or(Some(Ending::Reported)),
                ..claim
            };
            items.push_event(start, None, Action::Result(claim), written);
        }
        Ok(action) => items.push_event(start, phrase.side, action, written),
        // `0:0` is a game that has not been played yet.
        Err(SyntaxError::BadResult) => {
            items.push_event(start, None, Action::Result(Claim::default()), written)
        }
        Err(error) => items.push_unread_event(start, error, written),
    }
}

/// If the line names both players of the open game, and that game has no result yet, the side of the player whom it
/// names first.
fn first_named_in_open_game(line: &PlayersLine, items: &Items) -> Option<Side> {
    let hints = items.hints();
    if hints.has_result() || !(hints.has_own_names() || hints.has_turns()) {
        return None;
    }
    let [first, second] = line
        .names
        .0
        .map(|name| items.names().whole_side(name.as_bytes()));
    if first? == second?.opponent() {
        first
    } else {
        None
    }
}
