//! Every reason for a new game to begin.

use super::open_game::{OpenGame, Stage};
use crate::read::item::{
    Heading, Item, Resemblance, RowHeading, TagItem, TagName, TagStyle, TurnNumber,
};
use crate::record::{Action, Key};
use crate::rules::Side;

/// Whether this item is the first of a game.
#[inline(always)]
pub(super) fn begins_game(game: &OpenGame, item: &Item) -> bool {
    if game.stage == Stage::NoGame {
        return belongs_to_a_game(item);
    }
    if game.is_whole {
        return false;
    }
    match item {
        Item::Turn(turn) => turn_begins_game(game, turn.number),
        Item::Event(event) => match event.action {
            Action::Opening(_) => game.has_turns(),
            // A double comes before a turn, so it goes where that turn will.
            Action::Double(_) => !game.record.mat && turn_begins_game(game, None),
            _ => false,
        },
        Item::Tag(tag) => tag_begins_game(game, tag),
        Item::Heading(heading) => heading_begins_game(game, heading),
        Item::Unread(unread) => match unread.resembles {
            Resemblance::Turn(number) => turn_begins_game(game, number),
            Resemblance::Segments | Resemblance::Remark => turn_begins_game(game, None),
            Resemblance::Tag => game.has_turns() || follows_walkover(game),
            Resemblance::Opening => game.has_turns(),
            Resemblance::RestOfMove | Resemblance::Event | Resemblance::Words => false,
        },
        Item::RepeatedResult(_) | Item::Remark | Item::OpenRemark(_) | Item::Gap | Item::End => {
            false
        }
    }
}

/// A title or a remark above the first game is no part of it.
#[inline(always)]
fn belongs_to_a_game(item: &Item) -> bool {
    match item {
        Item::Remark | Item::Gap | Item::End | Item::Heading(Heading::NewForm) => false,
        Item::Unread(unread) => unread.resembles != Resemblance::Words,
        _ => true,
    }
}

/// A turn after the result, or one that is numbered 1 again.
#[inline(always)]
fn turn_begins_game(game: &OpenGame, number: Option<TurnNumber>) -> bool {
    let starts_again = number.is_some_and(|number| number.value == 1) && game.last_number.value > 1;
    game.stage == Stage::Concluded || starts_again
}

/// A tag after turns, or one that the game has already.
fn tag_begins_game(game: &OpenGame, tag: &TagItem) -> bool {
    let is_repeated = match (tag.name, tag.style) {
        (_, TagStyle::Field { .. }) => return false,
        (TagName::Known(key), _) => game.record.tags.has(key),
        (TagName::Other(name), TagStyle::Bracketed) => game.has_other_tag(name),
        // `Note: a long think` must not cut a game in two.
        (TagName::Other(_), _) => return false,
    };
    game.has_turns() || is_repeated || follows_walkover(game)
}

/// An empty line has followed a game that has its players and its result, and no turns.
fn follows_walkover(game: &OpenGame) -> bool {
    game.stage == Stage::Decided && game.follows_gap && game.record.tags.has(Key::Black)
}

fn heading_begins_game(game: &OpenGame, heading: &Heading) -> bool {
    match *heading {
        Heading::Game(number) => {
            game.has_turns()
                || game.record.heading.is_some()
                || (game.stage == Stage::Decided && number > 1)
        }
        Heading::Match(_) => game.has_turns() || game.record.mat,
        // A result belongs to the game above it, unless it is set apart among the next game's tags.
        Heading::Result {
            is_bracketed,
            is_above_tags,
        } => {
            is_bracketed
                && game.has_turns()
                && game.follows_gap
                && (is_above_tags || game.stage == Stage::Concluded)
        }
        Heading::Row(row) => row_begins_game(game, &row),
        Heading::Whole => true,
        Heading::Scores(..) | Heading::NewForm => false,
    }
}

/// A row whose `Game` field or players are not those of the rows above.
fn row_begins_game(game: &OpenGame, row: &RowHeading) -> bool {
    let has_other_key = row
        .game
        .is_some_and(|key| !game.key.is_empty() && key != game.key);
    let has_other_name = |side: Side| match (row.names[side], game.record.tags.player(side)) {
        (Some(written), Some(known)) => written != known,
        _ => false,
    };
    let is_other_game = has_other_key || Side::BOTH.into_iter().any(has_other_name);
    (is_other_game && game.has_turns()) || (row.holds_turn && turn_begins_game(game, row.number))
}
