//! The players, and the pairs who have met. A server has millions of both, so they are kept small.

use std::borrow::Cow;
use std::sync::Arc;

use indexmap::map::Entry;
use indexmap::{IndexMap, IndexSet};
use jiff::civil::Date;

use super::counts::{Player, Results};
use super::matches::{self, Match};
use super::merge::Merge;
use super::runs::{FileName, Source};
use crate::rules::{BySide, Side};

/// So many players are kept ready for use, which is all those of a club. The later ones are packed.
const PLAYERS_UNPACKED: usize = 1000;
const OWN_BYTES: &str =
    "a player is only numbers and text, and is unpacked from the bytes that it was packed to";

/// A player's place in the roster, in the order of first appearance.
pub(super) type PlayerId = usize;

#[derive(Clone)]
enum Stored {
    Unpacked(Box<Player>),
    /// Nearly all of a player's counts are small, and take a byte each here.
    Packed(Box<[u8]>),
}

/// For each of a packed player's runs, its file's place in [`Roster::files`], its line and its day.
type RunStarts = [Option<(usize, u64, Option<(i16, i8, i8)>)>; 4];

#[derive(Clone, Default)]
pub(super) struct Roster {
    /// By the key of the name, which all its spellings share.
    players: IndexMap<Box<str>, Stored>,
    /// The lower id comes first, and the results are that player's.
    pairs: IndexMap<[u32; 2], Results>,
    pub matches: Vec<Match>,
    files: Files,
}

/// The files that packed players' runs begin in.
#[derive(Clone, Default)]
struct Files(IndexSet<Arc<FileName>>);

impl Files {
    fn pack(&mut self, mut player: Player) -> Box<[u8]> {
        let starts: RunStarts = player.run_starts().map(|start| {
            let source = start.take()?;
            let (file, _) = self.0.insert_full(source.file);
            let day = source.day.map(|day| (day.year(), day.month(), day.day()));
            Some((file, source.line, day))
        });
        // A copy has no spare room, where shrinking would leave a gap too small to use.
        Box::from(&postcard::to_allocvec(&(player, starts)).expect(OWN_BYTES)[..])
    }

    fn unpack(&self, bytes: &[u8]) -> Player {
        let (mut player, starts): (Player, RunStarts) =
            postcard::from_bytes(bytes).expect(OWN_BYTES);
        for (start, packed) in player.run_starts().into_iter().zip(starts) {
            *start = packed.map(|(file, line, day)| Source {
                file: self.0[file].clone(),
                line,
                day: day.and_then(|(year, month, day)| Date::new(year, month, day).ok()),
            });
        }
        player
    }
}

impl Roster {
    /// Adds later games to the player with this key.
    pub fn add(&mut self, key: Box<str>, share: Player) -> PlayerId {
        let entry = self.players.entry(key);
        let id = entry.index();
        match entry {
            Entry::Vacant(free) if id < PLAYERS_UNPACKED => {
                free.insert(Stored::Unpacked(Box::new(share)));
            }
            Entry::Vacant(free) => {
                free.insert(Stored::Packed(self.files.pack(share)));
            }
            Entry::Occupied(_) => self.edit(id, |player| player.merge(share)),
        }
        id
    }

    pub fn edit(&mut self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        match &mut self.players[id] {
            Stored::Unpacked(player) => change(player),
            Stored::Packed(bytes) => {
                let mut player = self.files.unpack(bytes);
                change(&mut player);
                *bytes = self.files.pack(player);
            }
        }
    }

    pub fn add_match(&mut self, players: BySide<PlayerId>, entry: Match) {
        let players = BySide(players.0.map(|id| id as u32));
        matches::push(&mut self.matches, Match { players, ..entry });
    }

    /// Takes these points of a match's score out of its players' results against each other.
    pub fn give_back(&mut self, players: BySide<u32>, points: BySide<u32>) {
        let first = if players[Side::White] < players[Side::Black] {
            Side::White
        } else {
            Side::Black
        };
        if let Some(results) = self
            .pairs
            .get_mut(&[players[first], players[first.opponent()]])
        {
            results.give_back(points[first], points[first.opponent()]);
        }
    }

    pub fn id(&self, key: &str) -> Option<PlayerId> {
        self.players.get_index_of(key)
    }

    /// Adds a player's results against an opponent. Games against oneself make no pair.
    pub fn add_meeting(&mut self, player: PlayerId, opponent: PlayerId, results: Results) {
        if player == opponent {
            return;
        }
        let results = if player < opponent {
            results
        } else {
            results.of_opponent()
        };
        self.pairs
            .entry(pair_key(player, opponent))
            .or_default()
            .merge(results);
    }

    pub fn ids(&self) -> std::ops::Range<PlayerId> {
        0..self.players.len()
    }

    pub fn player(&self, id: PlayerId) -> Cow<'_, Player> {
        match &self.players[id] {
            Stored::Unpacked(player) => Cow::Borrowed(player),
            Stored::Packed(bytes) => Cow::Owned(self.files.unpack(bytes)),
        }
    }

    /// As it was first written.
    pub fn name(&self, id: PlayerId) -> &str {
        match &self.players[id] {
            Stored::Unpacked(player) => &player.name,
            // The name is a player's first field.
            Stored::Packed(bytes) => postcard::from_bytes(bytes).expect(OWN_BYTES),
        }
    }

    pub fn key(&self, id: PlayerId) -> &str {
        self.players.get_index(id).map_or("", |(key, _)| key)
    }

    pub fn have_met(&self, player: PlayerId, opponent: PlayerId) -> bool {
        self.pairs.contains_key(&pair_key(player, opponent))
    }

    pub fn pair_numbers(&self) -> std::ops::Range<usize> {
        0..self.pairs.len()
    }

    /// The two players, and the results of the first.
    pub fn pair(&self, number: usize) -> ([PlayerId; 2], &Results) {
        let players = self.pairs.keys()[number].map(|id| id as PlayerId);
        (players, &self.pairs[number])
    }
}

fn pair_key(player: PlayerId, opponent: PlayerId) -> [u32; 2] {
    [player.min(opponent) as u32, player.max(opponent) as u32]
}

impl Merge for Roster {
    fn merge(&mut self, later: Roster) {
        let mut own_ids = Vec::new();
        for (key, stored) in later.players {
            let share = match stored {
                Stored::Unpacked(player) => *player,
                Stored::Packed(bytes) => later.files.unpack(&bytes),
            };
            own_ids.push(self.add(key, share));
        }
        for ([first, second], results) in later.pairs {
            self.add_meeting(own_ids[first as usize], own_ids[second as usize], results);
        }
        for entry in later.matches {
            let players = BySide(entry.players.0.map(|id| own_ids[id as usize]));
            self.add_match(players, entry);
        }
    }
}
