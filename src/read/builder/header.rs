//! What stands above a game's turns and below them, beside its tags.

use crate::read::item::SectionHeading;
use crate::record::{Key, Span, SyntaxError, Tags};
use crate::rules::{BySide, Side};

/// How many unread lines above a game are remembered, and how much of each.
const MAX_UNREAD_LINES: usize = 8;
const MAX_UNREAD_CHARS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Header {
    /// The names and the date of a title. They count where the game has no such tag.
    pub title: Tags,
    /// Lines and fields that were not understood.
    pub unread: Vec<String>,
    /// A field or a sender that may have said who moves first.
    pub hint_of_starter: Option<String>,
    pub section: SectionHeading,
    pub has_own_tags: bool,
    /// It is a line of a list of results.
    pub is_listed: bool,
    /// The tags that stood apart above its names, and so hold for the games below it too.
    pub set_apart: Vec<Key>,
    /// The game began at a tag that directly followed the turns of an unfinished game, with no empty line between.
    pub interrupts: bool,
    /// The first mover was taken for White, so the next new name is Black's.
    pub has_assumed_colours: bool,
    /// It has been given what it keeps from the games above.
    pub has_inherited: bool,
    pub keeps_names: bool,
}

impl Header {
    /// A later title replaces an earlier one, as it stands nearer to the turns.
    pub fn set_players(&mut self, names: BySide<&str>) {
        let date = self.title.get(Key::Date).map(String::from);
        self.title.clear();
        for side in Side::BOTH {
            self.title.add(Key::player(side), names[side], None);
        }
        if let Some(date) = date {
            self.title.add(Key::Date, &date, None);
        }
    }
}

/// Text after a game's last turn, whose meaning depends on whether the game goes on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Trailer {
    /// A footer if the game ends here, and a fault if it goes on.
    pub words: Option<(SyntaxError, Span)>,
    /// Lines such as `Round: 2`: the next game's tags if the game ends here, and notes if it goes on.
    pub notes: Vec<(String, String)>,
    /// What the next game's header will begin with, if the game ends here.
    pub next_header: Header,
    /// The start of a remark that has not been closed.
    pub open_remark: Option<Span>,
    /// Whether `words`, `notes` or `next_header` may have something in it. It saves looking at all three for each turn.
    pub is_filled: bool,
}

pub(super) fn remember_unread(header: &mut Header, text: &str) {
    if header.unread.len() == MAX_UNREAD_LINES {
        header.unread.remove(0);
    }
    let end = match text.len() {
        length @ ..=MAX_UNREAD_CHARS => length,
        length => text
            .char_indices()
            .nth(MAX_UNREAD_CHARS)
            .map_or(length, |(at, _)| at),
    };
    header.unread.push(text[..end].into());
}
