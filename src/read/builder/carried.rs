//! What carries over from one game of a file to the next.

use super::open_game::OpenGame;
use crate::record::{Key, Tags};

/// What a game with no tags of its own keeps from the game before.
const KEPT: [Key; 6] = [
    Key::Event,
    Key::Date,
    Key::White,
    Key::Black,
    Key::Rules,
    Key::Stake,
];

/// A longer value is not copied from game to game, so that memory stays linear in the size of the file.
const MAX_CARRIED_BYTES: usize = 1024;
/// About what a tag takes beside its name and value.
const TAG_OVERHEAD_BYTES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::read) struct Carried {
    /// The last game's values of the [`KEPT`] tags.
    pub(super) kept: Tags,
    /// The headers of the `.mat` match, which hold for all its games.
    pub(super) match_headers: Option<Tags>,
}

impl Carried {
    /// Gives a finished game the tags that it leaves unsaid, and notes what the next may keep.
    pub(super) fn pass_through(&mut self, game: &mut OpenGame) {
        if let Some(headers) = &self.match_headers {
            inherit(game, headers);
        }
        if !game.has_own_tags {
            inherit(game, &self.kept);
        }
        self.kept.clear();
        for key in KEPT {
            if let Some(value) = game.record.tags.get(key)
                && value.len() <= MAX_CARRIED_BYTES
            {
                self.kept.add(key, value, None);
            }
        }
    }

    /// Makes these tags the headers of a match, as many of them as can be copied to each game.
    pub(super) fn begin_match(&mut self, tags: &Tags) -> &mut Tags {
        let mut headers = Tags::default();
        let mut room = MAX_CARRIED_BYTES;
        for tag in tags
            .iter()
            .filter(|tag| tag.value.len() <= MAX_CARRIED_BYTES)
        {
            let size = tag.name.len() + tag.value.len() + TAG_OVERHEAD_BYTES;
            if let Some(key) = tag.key {
                headers.add(key, tag.value, None);
            } else if size <= room {
                headers.add_unknown(tag.name, tag.value);
                room -= size;
            }
        }
        self.match_headers.insert(headers)
    }
}

fn inherit(game: &mut OpenGame, from: &Tags) {
    for tag in from.iter() {
        match tag.key {
            Some(key) => game.record.tags.add(key, tag.value, None),
            None if game.has_other_tag(tag.name) => {}
            None => game.record.tags.add_unknown(tag.name, tag.value),
        }
    }
}
