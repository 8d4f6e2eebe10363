//! How each kind of tag adds to the game that is being read.

use std::borrow::Cow;

use super::open_game::{OpenGame, Shift};
use crate::read::item::{TagItem, TagName, TagStyle};
use crate::record::{Key, MAX_GAME_BYTES, Span};

/// How many `Round: 2` lines between two games are kept for the second, and how long each may be.
const MAX_NOTES: usize = 10_000;
const MAX_NOTE_BYTES: usize = 1024;

impl OpenGame {
    pub fn add_tag(&mut self, tag: &TagItem, shift: Shift) {
        let span = shift.span(tag.span);
        match (tag.name, tag.style) {
            (TagName::Known(key), TagStyle::Field { is_number }) => {
                self.add_field(key, tag.value, span, is_number)
            }
            (TagName::Player(side, name), _) => {
                self.note_first_name();
                self.note_own_tag(span);
                self.add_other_tag(name, tag.value);
                self.header.title.add(Key::player(side), tag.value, None);
            }
            (TagName::Known(key), _) => {
                if matches!(key, Key::White | Key::Black) {
                    self.note_first_name();
                }
                // Each game of a match has its own score, and keeps the players all the same.
                let has_own_tags = self.header.has_own_tags || key != Key::Score;
                self.note_own_tag(span);
                self.header.has_own_tags = has_own_tags;
                self.record.tags.add(key, tag.value, Some(span));
            }
            (TagName::Other(name), TagStyle::Bracketed) => {
                self.note_own_tag(span);
                self.add_other_tag(name, tag.value);
            }
            (TagName::Other(name), TagStyle::Plain | TagStyle::Cells)
                if self.has_turns() || self.header.is_listed =>
            {
                self.trailer.is_filled = true;
                if self.trailer.notes.len() < MAX_NOTES && tag.value.len() < MAX_NOTE_BYTES {
                    self.trailer.notes.push((name.into(), tag.value.into()));
                }
            }
            (TagName::Other(name), _) => self.add_other_tag(name, tag.value),
        }
    }

    /// A later row may bring a player's name. Other fields, such as a position, count only before the first turn.
    fn add_field(&mut self, key: Key, value: &str, span: Span, is_number: bool) {
        let is_in_time = !self.has_turns() || matches!(key, Key::White | Key::Black);
        if is_in_time && !self.record.tags.has(key) {
            let mut value = Cow::from(value);
            // In text, a stake of `1.250` may mean 1250. A JSON number cannot, so it is stored as `1.2500`, which is
            // read as a fraction here and in exports.
            let has_three_decimals = value
                .split_once('.')
                .is_some_and(|(_, rest)| rest.len() == 3);
            if key == Key::Stake && is_number && has_three_decimals {
                value += "0";
            }
            self.record.tags.add(key, &value, Some(span));
            self.record.numeric_id |= key == Key::Id && is_number;
        }
    }

    /// Call it before a player's name is added. If an empty line stands before the first name, the tags above are set
    /// apart, and may hold for later games too. An empty line before the second name undoes that, because the file is
    /// then only double-spaced.
    pub fn note_first_name(&mut self) {
        if !self.has_own_names() && self.follows_gap {
            self.set_tags_apart();
        } else if self.follows_gap {
            self.header.set_apart.clear();
        }
    }

    pub fn set_tags_apart(&mut self) {
        self.header.set_apart = self.record.tags.iter().filter_map(|tag| tag.key).collect();
    }

    pub fn note_own_tag(&mut self, span: Span) {
        self.record.too_large |= span.start as usize > MAX_GAME_BYTES;
        self.header.has_own_tags = true;
        self.follows_gap = false;
    }

    pub fn add_other_tag(&mut self, name: &str, value: &str) {
        let has_room = !self.record.too_large && self.bytes <= MAX_GAME_BYTES;
        if has_room && self.other_tags.insert(name.to_lowercase()) {
            self.record.tags.add_unknown(name, value);
        }
    }

    /// Forgets its tags, once they have become the headers of a match.
    pub fn clear_tags(&mut self) {
        self.record.tags.clear();
        self.other_tags.clear();
    }
}
