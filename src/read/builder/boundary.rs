//! Every reason for a new game to begin.

use super::open_game::{OpenGame, Progress};
use crate::read::item::{
    Heading, Item, Resemblance, RowHeading, RowKind, TagItem, TagName, TagStyle, TurnNumber,
};
use crate::record::{Action, Key};
use crate::rules::Side;

/// Whether this item is the first of a game.
#[inline(always)]
pub(super) fn begins_game(game: &OpenGame, item: &Item) -> bool {
    if game.stage == Progress::NoGame {
        return belongs_to_a_game(item);
    }
    if game.is_whole {
        return false;
    }
    match item {
        Item::Turn(turn, _) => turn_begins_game(game, turn.number),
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
            Resemblance::ListedResult => game.stage != Progress::Heading,
            Resemblance::RestOfMove
            | Resemblance::Event
            | Resemblance::Words
            | Resemblance::Field => false,
        },
        _ => false,
    }
}

/// A title or a remark above the first game is no part of it.
#[inline(always)]
fn belongs_to_a_game(item: &Item) -> bool {
    match item {
        Item::Remark
        | Item::Undo
        | Item::PassedOver(_)
        | Item::Gap
        | Item::End
        | Item::Heading(Heading::NewForm | Heading::Day(_) | Heading::Section(_)) => false,
        Item::Unread(unread) => {
            !matches!(unread.resembles, Resemblance::Words | Resemblance::Field)
        }
        _ => true,
    }
}

/// A turn after the result, or one that is numbered 1 again.
#[inline(always)]
fn turn_begins_game(game: &OpenGame, number: Option<TurnNumber>) -> bool {
    // Some logs count their turns from 0.
    let starts_again = number.is_some_and(|number| number.value <= 1) && game.last_number.value > 1;
    game.stage == Progress::Concluded || starts_again
}

/// A tag after turns, or one that the game has already.
fn tag_begins_game(game: &OpenGame, tag: &TagItem) -> bool {
    let is_repeated = match (tag.name, tag.style) {
        (_, TagStyle::Field { .. }) => return false,
        (TagName::Known(key), _) => game.record.tags.has(key),
        (TagName::Player(_, name), _) | (TagName::Other(name), TagStyle::Bracketed) => {
            game.has_other_tag(name)
        }
        // `Note: a long think` must not cut a game in two.
        (TagName::Other(_), _) => return false,
    };
    game.has_turns() || is_repeated || follows_walkover(game)
}

/// Whether the open game is complete although it has no turns, so that a tag begins the next. That is so if it is a
/// line of a list of results, or if it has its players and a result and an empty line has followed.
fn follows_walkover(game: &OpenGame) -> bool {
    let is_named = game.record.tags.has(Key::Black) || game.header.title.has(Key::Black);
    game.header.is_listed || (game.stage == Progress::Decided && game.follows_gap && is_named)
}

fn heading_begins_game(game: &OpenGame, heading: &Heading) -> bool {
    match *heading {
        Heading::Game(number) => {
            game.has_turns()
                || game.record.heading.is_some()
                || game.header.is_listed
                || (game.stage == Progress::Decided && number > 1)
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
                && (is_above_tags || game.stage == Progress::Concluded)
        }
        Heading::Row(row) => row_begins_game(game, &row),
        Heading::Whole => true,
        Heading::Players { is_listed, .. } => players_begin_game(game, is_listed),
        Heading::Scores(..) | Heading::Day(_) | Heading::Section(_) | Heading::NewForm => false,
    }
}

/// Between numbered turns, `north - south` may be a remark. Whether the numbers start again will show.
fn players_begin_game(game: &OpenGame, is_listed: bool) -> bool {
    match game.stage {
        Progress::Playing => is_listed || (game.follows_gap && game.last_number.value == 0),
        Progress::Decided | Progress::Concluded => true,
        Progress::NoGame | Progress::Heading => game.header.is_listed,
    }
}

/// A row with other players than the rows above, or one that starts a key's game afresh.
/// The builder has already turned to the game that has the row's key, if there is one.
fn row_begins_game(game: &OpenGame, row: &RowHeading) -> bool {
    let has_other_name = |side: Side| {
        row.names[side].is_some_and(|written| {
            let known = game.record.tags.player(side);
            known.is_some_and(|known| written != known) && written != game.log.ids[side]
        })
    };
    // Rows with no key above those of game 1 are that game's too.
    let is_keyed_anew = game.log.key.is_empty()
        && row
            .key
            .is_some_and(|key| key != "1" || game.looks_finished());
    if game.has_turns() && (is_keyed_anew || Side::BOTH.into_iter().any(has_other_name)) {
        return true;
    }
    match row.kind {
        // Where turns have no numbers, a key that comes back after its game has ended is a new game's.
        RowKind::Turn if row.number.is_none() && game.log.was_left => game.looks_finished(),
        RowKind::Turn => turn_begins_game(game, row.number),
        RowKind::Start => game.has_turns() && (row.key.is_none() || game.looks_finished()),
        RowKind::Finish | RowKind::Other => false,
    }
}
