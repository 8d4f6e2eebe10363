//! The players, and the pairs who have met. A server has millions of both, so they are kept small: with no
//! packing, the statistics of a million players take 1.2 GB in place of 440 MB.

use std::borrow::Cow;
use std::sync::Arc;

use indexmap::map::Entry;
use indexmap::{IndexMap, IndexSet};
use jiff::civil::Date;
use rustc_hash::FxBuildHasher;

use super::counts::{MIN_ROLLS, Player, Results};
use super::matches::{self, Match};
use super::merge::Merge;
use super::runs::{FileName, GameStart};
use crate::rules::{BySide, Side};

/// So many players are kept ready for use, which is all those of a club. The later ones are packed.
const PLAYERS_UNPACKED: usize = 1000;
/// Few packed players take more.
const USUAL_BYTES: usize = 512;
const OWN_BYTES: &str =
    "a player is only numbers and text, and is unpacked from the bytes that it was packed to";

/// A player's place in the roster, in the order of first appearance.
pub(super) type PlayerId = usize;

#[derive(Clone)]
enum Stored {
    Unpacked(Box<Player>),
    /// Nearly all of a player's counts are small, and take a byte each here.
    Packed(Outline, Box<[u8]>),
}

/// What tables pick and sort their players by. It is kept beside each packed player, as unpacking a million of them takes
/// half a second each time.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub net_points: i64,
    pub wins: u32,
    pub mars_wins: u32,
    pub longest_run: u32,
    pub games_read: u32,
    pub has_rolls: bool,
    pub may_have_dice_tested: bool,
    pub has_results: bool,
    pub has_mars: bool,
    pub has_findings: bool,
    pub is_unnamed: bool,
}

impl Outline {
    fn of(player: &Player) -> Outline {
        let short = |count: u64| u32::try_from(count).unwrap_or(u32::MAX);
        let results = &player.results;
        let rolls = player.rolls.total();
        Outline {
            net_points: results.net_points(),
            wins: short(results.wins),
            mars_wins: short(player.marses.length),
            longest_run: short(player.runs.longest.length),
            games_read: short(player.games_read),
            has_rolls: rolls > 0,
            may_have_dice_tested: rolls >= MIN_ROLLS,
            has_results: player.has_results(),
            has_mars: results.mars_wins + results.mars_losses > 0,
            has_findings: player.findings.values().any(|&count| count > 0),
            is_unnamed: player.is_unnamed,
        }
    }
}

/// For each of a packed player's runs, its file's place in [`Roster::files`], its line and its day.
type RunStarts = [Option<(usize, u64, Option<(i16, i8, i8)>)>; 4];

#[derive(Clone, Default)]
pub(super) struct Roster {
    /// By the key of the name, which all its spellings share.
    players: IndexMap<Box<str>, Stored>,
    /// The lower id comes first, and the results are that player's.
    pairs: IndexMap<[u32; 2], Results, FxBuildHasher>,
    pub matches: Vec<Match>,
    files: Files,
}

/// The files that packed players' runs begin in.
#[derive(Clone, Default)]
struct Files(IndexSet<Arc<FileName>>);

impl Files {
    fn pack(&mut self, mut player: Player) -> Stored {
        let outline = Outline::of(&player);
        let starts: RunStarts = player.run_starts().map(|start| {
            let source = start.take()?;
            let (file, _) = self.0.insert_full(source.file);
            let day = source.day.map(|day| (day.year(), day.month(), day.day()));
            Some((file, source.line, day))
        });
        let mut buffer = [0; USUAL_BYTES];
        let bytes = match postcard::to_slice(&(&player, &starts), &mut buffer) {
            Ok(bytes) => Box::from(&*bytes),
            Err(_) => postcard::to_allocvec(&(&player, &starts))
                .expect(OWN_BYTES)
                .into(),
        };
        Stored::Packed(outline, bytes)
    }

    fn unpack(&self, bytes: &[u8]) -> Player {
        let (mut player, starts): (Player, RunStarts) =
            postcard::from_bytes(bytes).expect(OWN_BYTES);
        for (start, packed) in player.run_starts().into_iter().zip(starts) {
            *start = packed.map(|(file, line, day)| GameStart {
                file: self.0[file].clone(),
                line,
                day: day.and_then(|(year, month, day)| Date::new(year, month, day).ok()),
            });
        }
        player
    }
}

impl Roster {
    /// Adds later games to the player with this key. A new player is not packed, as a block of games has few.
    pub fn add(&mut self, key: Box<str>, share: Player) -> PlayerId {
        self.add_stored(key, Box::new(share), false)
    }

    fn add_stored(&mut self, key: Box<str>, share: Box<Player>, may_pack: bool) -> PlayerId {
        let entry = self.players.entry(key);
        let id = entry.index();
        match entry {
            Entry::Vacant(free) if may_pack && id >= PLAYERS_UNPACKED => {
                free.insert(self.files.pack(*share));
            }
            Entry::Vacant(free) => {
                free.insert(Stored::Unpacked(share));
            }
            Entry::Occupied(_) => self.edit(id, |player| player.merge(*share)),
        }
        id
    }

    pub fn edit(&mut self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        match &mut self.players[id] {
            Stored::Unpacked(player) => change(player),
            Stored::Packed(_, bytes) => {
                let mut player = self.files.unpack(bytes);
                change(&mut player);
                self.players[id] = self.files.pack(player);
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
            Stored::Packed(_, bytes) => Cow::Owned(self.files.unpack(bytes)),
        }
    }

    pub fn outline(&self, id: PlayerId) -> Outline {
        match &self.players[id] {
            Stored::Unpacked(player) => Outline::of(player),
            Stored::Packed(outline, _) => *outline,
        }
    }

    /// The players in the order of a text of theirs, such as the name. Equal ones stay in the order of their ids.
    pub fn sorted_by<'a>(
        &'a self,
        text: impl Fn(&'a Roster, PlayerId) -> &'a str,
    ) -> Vec<PlayerId> {
        // Nearly all comparisons end at the first bytes, and then need not fetch the texts from all over memory.
        let first_bytes = |id| {
            let mut start = [0; 16];
            for (byte, own) in start.iter_mut().zip(text(self, id).bytes()) {
                *byte = own;
            }
            u128::from_be_bytes(start)
        };
        let mut starts: Vec<(u128, PlayerId)> =
            self.ids().map(|id| (first_bytes(id), id)).collect();
        starts.sort_unstable();
        for alike in starts.chunk_by_mut(|left, right| left.0 == right.0) {
            alike.sort_by_cached_key(|&(_, id)| text(self, id));
        }
        starts.into_iter().map(|(_, id)| id).collect()
    }

    /// As it was first written.
    pub fn name(&self, id: PlayerId) -> &str {
        match &self.players[id] {
            Stored::Unpacked(player) => &player.name,
            // The name is a player's first field.
            Stored::Packed(_, bytes) => postcard::from_bytes(bytes).expect(OWN_BYTES),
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
                Stored::Unpacked(player) => player,
                Stored::Packed(_, bytes) => Box::new(later.files.unpack(&bytes)),
            };
            own_ids.push(self.add_stored(key, share, true));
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
