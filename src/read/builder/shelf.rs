//! The games of a log that wait: for more of their rows, or for the games that appeared before them to be done.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::open_game::OpenGame;
use crate::record::Event;

/// The most games that may be unfinished at once. Past that, the oldest is closed.
const MAX_OPEN_GAMES: usize = 10_000;
/// Finished games wait behind an older open one, but no more than so many in all.
const MAX_WAITING_GAMES: usize = 3 * MAX_OPEN_GAMES;
/// Until some game has come back after another, the log looks sorted, and no more than this is held.
const MAX_BYTES_WHILE_SORTED: usize = 8 << 20;
/// A finished game is held for so many rows more, as its result may come after its last move.
pub(in crate::read) const ROWS_OF_GRACE: u64 = 1000;
/// How many closed games are known by their keys, so that late rows are not taken for new games.
const MAX_REMEMBERED_GAMES: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
enum Slot {
    /// The game is the one that is being read.
    InUse,
    Waiting {
        game: Box<OpenGame>,
        /// The row at which it was left.
        since: u64,
        is_finished: bool,
    },
    /// Nothing more can belong to it.
    Closed(Box<OpenGame>),
}

/// Whether a game looked finished when it was handed on from the shelf.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Closed {
    Finished,
    Unfinished,
}

/// A game's place in the order of first appearance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ticket(u64);

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Shelf {
    slots: VecDeque<Slot>,
    /// The ticket of the first slot.
    first: u64,
    by_key: HashMap<String, Ticket>,
    unfinished: usize,
    bytes: usize,
    rows: u64,
    is_interleaved: bool,
    closed: HashMap<u64, Closed>,
    closed_in_order: VecDeque<u64>,
}

fn weight(game: &OpenGame) -> usize {
    game.record.text.len() + game.record.events.len() * size_of::<Event>()
}

fn hash(key: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    hasher.finish()
}

impl Shelf {
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn was_used(&self) -> bool {
        self.first > 0 || !self.is_empty()
    }

    pub fn count_row(&mut self) {
        self.rows += 1;
    }

    fn place(&mut self, slot: Slot, ticket: Option<Ticket>) -> Ticket {
        let Some(ticket) = ticket else {
            self.slots.push_back(slot);
            return Ticket(self.first + self.slots.len() as u64 - 1);
        };
        self.slots[(ticket.0 - self.first) as usize] = slot;
        ticket
    }

    /// Puts a game aside until more of its rows come. `ticket` is `None` if it has not been here before.
    pub fn put_aside(&mut self, game: Box<OpenGame>, ticket: Option<Ticket>) {
        let is_finished = game.looks_finished();
        self.unfinished += usize::from(!is_finished);
        self.bytes += weight(&game);
        let new_key = if ticket.is_none() {
            Some(game.log.key.clone())
        } else {
            None
        };
        let ticket = self.place(
            Slot::Waiting {
                game,
                since: self.rows,
                is_finished,
            },
            ticket,
        );
        if let Some(key) = new_key {
            self.by_key.insert(key, ticket);
        }
    }

    /// Keeps a game that has ended until those before it are out.
    pub fn put_closed(&mut self, game: Box<OpenGame>, ticket: Option<Ticket>) {
        if ticket.is_some() {
            self.by_key.remove(&game.log.key);
        }
        self.bytes += weight(&game);
        self.place(Slot::Closed(game), ticket);
    }

    pub fn take_back(&mut self, key: &str) -> Option<(Box<OpenGame>, Ticket)> {
        let ticket = *self.by_key.get(key)?;
        let slot = &mut self.slots[(ticket.0 - self.first) as usize];
        let Slot::Waiting {
            game, is_finished, ..
        } = std::mem::replace(slot, Slot::InUse)
        else {
            return None;
        };
        self.is_interleaved |= !is_finished;
        self.unfinished -= usize::from(!is_finished);
        self.bytes -= weight(&game);
        Some((game, ticket))
    }

    pub fn closed(&self, key: &str) -> Option<Closed> {
        self.closed.get(&hash(key)).copied()
    }

    /// The oldest game, if it is done with or there is no room for it. With `is_last` no more rows will come.
    pub fn release(&mut self, is_last: bool) -> Option<Box<OpenGame>> {
        let is_full = self.unfinished >= MAX_OPEN_GAMES
            || self.slots.len() > MAX_WAITING_GAMES
            || (!self.is_interleaved && self.bytes > MAX_BYTES_WHILE_SORTED);
        let is_due = match self.slots.front()? {
            Slot::InUse => false,
            Slot::Closed(_) => true,
            Slot::Waiting {
                since, is_finished, ..
            } => is_last || is_full || (*is_finished && self.rows - since > ROWS_OF_GRACE),
        };
        if !is_due {
            return None;
        }
        self.first += 1;
        let game = match self.slots.pop_front()? {
            Slot::Waiting {
                game, is_finished, ..
            } => {
                self.unfinished -= usize::from(!is_finished);
                self.by_key.remove(&game.log.key);
                self.remember(
                    &game.log.key,
                    if is_finished {
                        Closed::Finished
                    } else {
                        Closed::Unfinished
                    },
                );
                game
            }
            Slot::Closed(game) => game,
            Slot::InUse => return None,
        };
        self.bytes -= weight(&game);
        Some(game)
    }

    fn remember(&mut self, key: &str, how: Closed) {
        if self.closed.insert(hash(key), how).is_none() {
            self.closed_in_order.push_back(hash(key));
        }
        if self.closed_in_order.len() > MAX_REMEMBERED_GAMES
            && let Some(oldest) = self.closed_in_order.pop_front()
        {
            self.closed.remove(&oldest);
        }
    }
}
