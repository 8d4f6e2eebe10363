//! What carries over from one game of a file to the next.

use super::open_game::OpenGame;
use crate::read::item::SectionHeading;
use crate::read::protocol::is_round_tag;
use crate::record::{Form, Key, Round, Tags, name_key};
use crate::rules::Side;

/// What a game with no tags of its own keeps from the game before.
const KEPT: [Key; 6] = [
    Key::Event,
    Key::Date,
    Key::White,
    Key::Black,
    Key::Rules,
    Key::Stake,
];

/// The tags that hold for all the games below them if they are *set apart*: written above the first game's names, with
/// an empty line or a heading such as `Game 1` between.
const OF_SECTION: [Key; 6] = [
    Key::Event,
    Key::Date,
    Key::Rules,
    Key::Stake,
    Key::Match,
    Key::Crawford,
];

/// What the next game of a match keeps, even if it has tags of its own.
const OF_MATCH: [Key; 2] = [Key::Match, Key::Crawford];

/// A longer value is not copied from game to game, so that memory stays linear in the size of the file.
const MAX_CARRIED_BYTES: usize = 1024;
/// About what a tag takes beside its name and value.
const TAG_OVERHEAD_BYTES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::read) struct Carried {
    /// The last game's values of the [`KEPT`] and [`OF_MATCH`] tags.
    pub(super) kept: Tags,
    /// The headers of the `.mat` match, which hold for all its games.
    pub(super) match_headers: Option<Tags>,
    /// The values of the [`OF_SECTION`] tags that were last set apart.
    section: Tags,
    /// The round of the last heading.
    round: Option<Round>,
    /// The last record was only a result.
    pub(super) was_listed: bool,
}

impl Carried {
    /// Gives a game the tags that it leaves unsaid, and notes what the next may keep.
    pub(super) fn pass_through(&mut self, game: &mut OpenGame) {
        if std::mem::replace(&mut game.header.has_inherited, true) {
            return;
        }
        let title = std::mem::take(&mut game.header.title);
        inherit(game, &title);
        if let Some(headers) = &self.match_headers {
            inherit(game, headers);
        }
        if !game.header.has_own_tags {
            let takes_names = !game.has_own_names();
            for tag in self.kept.iter() {
                match tag.key {
                    Some(Key::White | Key::Black) if !takes_names => {}
                    Some(key) if KEPT.contains(&key) => game.record.tags.add(key, tag.value, None),
                    _ => {}
                }
            }
            game.header.keeps_names = takes_names && game.has_own_names();
        }
        self.begin_section(&game.record.tags, &game.header.set_apart);
        self.take_section_heading(game.header.section);
        game.record.is_of_protocol |= game.header.section != SectionHeading::default();
        inherit(game, &self.section);
        self.give_round(game);
        if self.kept.has(Key::Match) && self.may_go_on_with_match(game) {
            game.record.setup.keeps_length = !game.record.tags.has(Key::Match);
            for key in OF_MATCH {
                if let Some(value) = self.kept.get(key) {
                    game.record.tags.add(key, value, None);
                }
            }
        }
        self.kept.clear();
        for key in KEPT.into_iter().chain(OF_MATCH) {
            let is_name_for_once = (game.header.has_assumed_colours
                || game.is_whole && game.record.is_of_protocol)
                && matches!(key, Key::White | Key::Black);
            if let Some(value) = game.record.tags.get(key)
                && value.len() <= MAX_CARRIED_BYTES
                && !is_name_for_once
            {
                self.kept.add(key, value, None);
            }
        }
    }

    fn take_section_heading(&mut self, heading: SectionHeading) {
        if let Some(length) = heading.length {
            self.section.remove(Key::Match);
            self.section.add(Key::Match, &length.to_string(), None);
        }
        if heading.round.is_some() {
            self.round = heading.round;
            self.was_listed = false;
        }
    }

    /// Gives the game the round of the last heading, unless it has a round of its own. The heading is forgotten at the
    /// first game with moves below a list of results, because such a game may be from any round of that list.
    fn give_round(&mut self, game: &mut OpenGame) {
        let is_listed = !game.has_turns();
        if self.was_listed && !is_listed {
            self.round = None;
        }
        self.was_listed = is_listed;
        let tags = &mut game.record.tags;
        if let Some(round) = self.round
            && !tags.iter().any(|tag| is_round_tag(tag.name))
        {
            tags.add_unknown(Round::TAG, &round.to_string());
        }
    }

    /// Whether a game has the players of the one before, and nothing to show that it stands by itself.
    fn may_go_on_with_match(&self, game: &OpenGame) -> bool {
        let record = &game.record;
        let players = |tags: &Tags| {
            let mut keys = Side::BOTH.map(|side| tags.player(side).map(name_key));
            keys.sort();
            keys
        };
        let is_numbered_on = record.heading.is_some_and(|number| number > 1);
        // An export states the rules for each game, and the match for each game that is in one.
        let is_written_briefly = record.tags.span(Key::Rules).is_none()
            && record.tags.get(Key::Date) == self.kept.get(Key::Date);
        let has_same_length = record
            .tags
            .get(Key::Match)
            .is_none_or(|own| Some(own) == self.kept.get(Key::Match));
        let is_spelt_alike = |side| record.tags.player(side) == self.kept.player(side);
        has_same_length
            && record.form != Form::Json
            && !game.is_whole
            && (is_numbered_on || is_written_briefly || record.tags.has(Key::Score))
            && (Side::BOTH.into_iter().all(is_spelt_alike)
                || players(&record.tags) == players(&self.kept))
    }

    /// The tags of a game that may be set apart for a section.
    pub(super) fn section_keys(tags: &Tags) -> Vec<Key> {
        OF_SECTION
            .into_iter()
            .filter(|&key| tags.has(key))
            .collect()
    }

    /// Makes these keys' values hold for the games below.
    pub(super) fn begin_section(&mut self, tags: &Tags, keys: &[Key]) {
        if keys.is_empty() {
            return;
        }
        let before = std::mem::take(&mut self.section);
        for key in OF_SECTION {
            let source = if keys.contains(&key) { tags } else { &before };
            if let Some(value) = source.get(key)
                && value.len() <= MAX_CARRIED_BYTES
            {
                self.section.add(key, value, None);
            }
        }
    }

    /// Takes the tags of an open game that turned out to be no game, such as a lone `Date:`. Those among [`OF_SECTION`]
    /// then hold for all the games below.
    pub(super) fn take_stray_tags(&mut self, game: &OpenGame) {
        self.take_section_heading(game.header.section);
        for tags in [&game.header.title, &game.record.tags] {
            let keys = Carried::section_keys(tags);
            self.begin_section(tags, &keys);
            if !keys.is_empty() {
                self.kept.clear();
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
