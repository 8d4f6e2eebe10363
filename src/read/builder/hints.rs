//! What the grammar may ask about the game so far. `12 6-5` reads differently after turn 11, and `north` is a side
//! only where it is a player's name.

use super::carried::Carried;
use super::open_game::{OpenGame, Stage};
use crate::read::item::TurnNumber;
use crate::rules::{BySide, Side};

#[derive(Clone, Copy)]
pub(in crate::read) struct Hints<'a> {
    pub(super) game: &'a OpenGame,
    pub(super) carried: &'a Carried,
}

impl<'a> Hints<'a> {
    /// The names that the open game has, or will have.
    pub fn players(self) -> BySide<Option<&'a str>> {
        BySide::from_fn(|side| self.player(side))
    }

    fn player(self, side: Side) -> Option<&'a str> {
        let own = self.game.record.tags.player(side);
        let name = own.or_else(|| self.carried.match_headers.as_ref()?.player(side));
        if self.game.has_own_tags {
            name
        } else {
            name.or_else(|| self.carried.kept.player(side))
        }
    }

    /// The last turn number that was written, or 0.
    #[inline]
    pub fn last_number(self) -> TurnNumber {
        self.game.last_number
    }

    pub fn has_turns(self) -> bool {
        self.game.has_turns()
    }

    /// Whether there have been turns, and no result yet.
    pub fn is_under_way(self) -> bool {
        self.game.stage == Stage::Playing
    }

    pub fn follows_gap(self) -> bool {
        self.game.follows_gap
    }

    /// Whether the game is laid out in the two columns of `.mat`.
    #[inline]
    pub fn is_mat(self) -> bool {
        self.game.record.mat
    }

    /// Whether a `Game` line has just been read, under which `.mat` has names and scores.
    pub fn may_have_score_line(self) -> bool {
        self.game.record.heading.is_some() && !self.has_turns() && !self.is_mat()
    }

    pub fn is_in_match(self) -> bool {
        self.carried.match_headers.is_some()
    }
}
