//! Which games a command works on, and what became of the others.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::civil::Date;

use crate::record::{Action, Key, Naming, Turn, Undated, date};
use crate::replay::Game;
use crate::rules::{ResultKind, Side};

/// The similarity of two names that are the same.
const SAME_NAME: f64 = 1.0;
/// Comparing names takes time that grows as the square of their length, so longer ones are never suggested.
const MAX_SUGGESTED_BYTES: usize = 256;

/// A move's fingerprint gives each point this many bits, which is room for any change in its checkers.
const BITS_A_POINT: u8 = 5;
/// In a fingerprint, all numbers that are no point count as this one.
const NO_POINT: u8 = 25;

/// Where repeats are only counted, no more games than this are compared, so that memory stays flat.
pub(crate) const MAX_GAMES_COMPARED: u64 = 5_000;

/// What a game must be like to be kept.
#[derive(Clone, Default)]
pub(crate) struct Filter {
    /// All of these played in the game.
    pub players: Vec<String>,
    pub since: Option<Date>,
    pub until: Option<Date>,
    pub game: Option<u64>,
    pub id: Option<String>,
    pub mars: bool,
    pub dedupe: bool,
    /// Without `dedupe`, repeats are kept and counted.
    pub counts_repeats: bool,
    pub naming: Naming,
}

/// What a filter has kept and dropped so far, for the notes at the end of a run.
#[derive(Default)]
pub(crate) struct FilterReport {
    pub read: u64,
    pub kept: u64,
    pub repeats: u64,
    /// Games that a date filter could not place.
    pub undated: u64,
    /// The first of them that has a date: its file and line, the date as written, and what is wrong with it.
    pub first_undated: Option<(String, u64, String, Undated)>,
    /// For each player of the filter, how similar the most similar name met is, from 0 to 1, and that name.
    pub nearest: Vec<(f64, String)>,
    /// The fingerprints of the games that were kept.
    seen: HashSet<u64>,
}

impl FilterReport {
    /// Whether the game passes the filter. Games must come in input order, so that the first of two copies is kept.
    pub(super) fn keeps(&mut self, filter: &Filter, game: &Game) -> bool {
        let keeps = self.has_players(filter, game)
            && filter.game.is_none_or(|number| number == game.number)
            && (filter.id.is_none() || filter.id.as_deref() == game.tag(Key::Id))
            && (!filter.mars || is_mars(game))
            && self.is_in_period(filter, game)
            && !(filter.dedupe && self.is_repeat(game));
        self.read += 1;
        if keeps {
            self.kept += 1;
        }
        if keeps && filter.counts_repeats && !filter.dedupe && self.kept <= MAX_GAMES_COMPARED {
            self.is_repeat(game);
        }
        keeps
    }

    fn has_players(&mut self, filter: &Filter, game: &Game) -> bool {
        self.nearest
            .resize(filter.players.len(), (0.0, String::new()));
        let mut has_all = true;
        // Every player is looked for, even after one is missing, so that each gets its nearest name.
        for (index, wanted) in filter.players.iter().enumerate() {
            let key = filter.naming.key(filter.naming.proper(wanted));
            has_all &= self.has_player(index, &key, &filter.naming, game);
        }
        has_all
    }

    /// Looks for the filter's player of this index, and notes any name that is nearer to it than those met before.
    fn has_player(&mut self, index: usize, wanted_key: &str, naming: &Naming, game: &Game) -> bool {
        let (best_similarity, best_name) = &mut self.nearest[index];
        let mut found = false;
        for name in Side::BOTH.into_iter().filter_map(|side| game.player(side)) {
            let key = naming.key(name);
            if key == wanted_key {
                found = true;
            }
            if *best_similarity < SAME_NAME && key.len() < MAX_SUGGESTED_BYTES {
                let similarity = strsim::jaro_winkler(&key, wanted_key);
                if similarity > *best_similarity || best_name.is_empty() {
                    *best_similarity = similarity;
                    *best_name = name.into();
                }
            }
        }
        found
    }

    fn is_in_period(&mut self, filter: &Filter, game: &Game) -> bool {
        if filter.since.is_none() && filter.until.is_none() {
            return true;
        }
        let Some(day) = self.day_of(game) else {
            self.undated += 1;
            return false;
        };
        filter.since.is_none_or(|since| day >= since)
            && filter.until.is_none_or(|until| day <= until)
    }

    /// The day on which a game was played. The first date that cannot be read is noted.
    fn day_of(&mut self, game: &Game) -> Option<Date> {
        let text = game.tag(Key::Date)?;
        match date(text) {
            Ok(day) => Some(day),
            Err(why) => {
                if self.first_undated.is_none() {
                    let line = game.record.start.line;
                    self.first_undated = Some((game.file.into(), line, text.into(), why));
                }
                None
            }
        }
    }

    /// Games with no turns are never repeats.
    fn is_repeat(&mut self, game: &Game) -> bool {
        let Some(fingerprint) = game_fingerprint(game) else {
            return false;
        };
        let is_new = self.seen.insert(fingerprint);
        if !is_new {
            self.repeats += 1;
        }
        !is_new
    }
}

fn is_mars(game: &Game) -> bool {
    game.judged
        .result
        .is_some_and(|result| result.kind == ResultKind::Mars)
}

/// A hash that is the same for every way of writing a game down, or `None` if it has no turns.
fn game_fingerprint(game: &Game) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    let mut has_turns = false;
    game.judged.start.hash(&mut hasher);
    for (event, act) in game.events() {
        if let Action::Turn(turn) = &event.action {
            act.side.hash(&mut hasher);
            turn.dice.index().hash(&mut hasher);
            move_fingerprint(game, turn, act.side).hash(&mut hasher);
            has_turns = true;
        }
    }
    if has_turns {
        Some(hasher.finish())
    } else {
        None
    }
}

/// A move may be written with its segments in any order, and with or without the stops of a checker. So it counts by
/// what it changes on the board: each segment takes one from the bits of its start, and adds one to those of its end.
fn move_fingerprint(game: &Game, turn: &Turn, side: Side) -> u128 {
    let one_on = |point: u8| 1u128 << (BITS_A_POINT * point.min(NO_POINT));
    let mut change: u128 = 0;
    for [from, to] in game.segments(turn, side) {
        change = change.wrapping_add(one_on(to)).wrapping_sub(one_on(from));
    }
    change
}
