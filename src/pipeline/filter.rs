//! Which games a command works on, and what became of the others.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::civil::Date;

use crate::record::{Action, Key, Undated, date, name_key};
use crate::replay::Game;
use crate::rules::{ResultKind, Side};

#[derive(Default)]
pub(crate) struct Filter {
    /// All of these played in the game.
    pub players: Vec<String>,
    pub since: Option<Date>,
    pub until: Option<Date>,
    pub game: Option<u64>,
    pub mars: bool,
    pub dedupe: bool,
}

#[derive(Default)]
pub(crate) struct FilterReport {
    pub read: u64,
    pub kept: u64,
    pub repeats: u64,
    /// Games that a date filter could not place.
    pub undated: u64,
    /// The first of them that has a date: its file and line, the date as written, and what is wrong with it.
    pub first_undated: Option<(String, u64, String, Undated)>,
    /// For each player of the filter, the most similar name met, and how similar it is from 0 to 1.
    pub nearest: Vec<(f64, String)>,
    seen: HashSet<u64>,
}

impl FilterReport {
    pub(super) fn keeps(&mut self, filter: &Filter, game: &Game) -> bool {
        let keeps = self.has_players(filter, game)
            && filter.game.is_none_or(|number| number == game.number)
            && (!filter.mars
                || game
                    .judged
                    .result
                    .is_some_and(|result| result.kind == ResultKind::Mars))
            && self.is_in_period(filter, game)
            && !(filter.dedupe && self.is_repeat(game));
        self.read += 1;
        self.kept += u64::from(keeps);
        keeps
    }

    fn has_players(&mut self, filter: &Filter, game: &Game) -> bool {
        self.nearest
            .resize(filter.players.len(), (0.0, String::new()));
        let mut has_all = true;
        for (wanted, nearest) in filter
            .players
            .iter()
            .map(|name| name_key(name))
            .zip(&mut self.nearest)
        {
            let mut has = false;
            for name in Side::BOTH.into_iter().filter_map(|side| game.player(side)) {
                let key = name_key(name);
                has |= key == wanted;
                if nearest.0 < 1.0 && key.len() < 256 {
                    let similarity = strsim::jaro_winkler(&key, &wanted);
                    if similarity > nearest.0 || nearest.1.is_empty() {
                        *nearest = (similarity, name.into());
                    }
                }
            }
            has_all &= has;
        }
        has_all
    }

    fn is_in_period(&mut self, filter: &Filter, game: &Game) -> bool {
        if filter.since.is_none() && filter.until.is_none() {
            return true;
        }
        match game.tag(Key::Date).map(|text| (text, date(text))) {
            Some((_, Ok(day))) => {
                return filter.since.is_none_or(|since| day >= since)
                    && filter.until.is_none_or(|until| day <= until);
            }
            Some((text, Err(why))) if self.first_undated.is_none() => {
                self.first_undated =
                    Some((game.file.into(), game.record.start.line, text.into(), why));
            }
            _ => {}
        }
        self.undated += 1;
        false
    }

    /// The same game may be written with its dice and segments in any order, and with or without the stops of a checker.
    /// So a move counts by what it changes on the board. Games with no turns are never repeats.
    fn is_repeat(&mut self, game: &Game) -> bool {
        let (mut hasher, mut has_turns) = (DefaultHasher::new(), false);
        game.judged.start.hash(&mut hasher);
        for (event, act) in game.events() {
            if let Action::Turn(turn) = &event.action {
                let weight = |point: u8| 1u128 << (5 * point.min(25));
                let change = game
                    .segments(turn, act.side)
                    .fold(0u128, |sum, [from, to]| {
                        sum.wrapping_add(weight(to)).wrapping_sub(weight(from))
                    });
                (act.side, turn.dice.index(), change).hash(&mut hasher);
                has_turns = true;
            }
        }
        let is_repeat = has_turns && !self.seen.insert(hasher.finish());
        self.repeats += u64::from(is_repeat);
        is_repeat
    }
}
