//! What the grammar may ask about the game so far. `12 6-5` reads differently after turn 11, and `north` is a side
//! only where it is a player's name.

use super::carried::Carried;
use super::open_game::{OpenGame, Progress};
use crate::read::item::TurnNumber;
use crate::record::{Action, Key, Segment};
use crate::rules::{BySide, Dice, Side};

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
        let game = self.game;
        let own = game
            .record
            .tags
            .player(side)
            .or_else(|| game.header.title.player(side));
        let name = own.or_else(|| self.carried.match_headers.as_ref()?.player(side));
        if name.is_some() || game.header.has_own_tags || game.has_own_names() {
            name
        } else {
            self.carried.kept.player(side)
        }
    }

    /// Whether the game has a name that it does not merely keep from the one before.
    pub fn has_own_names(self) -> bool {
        self.game.has_own_names()
    }

    #[inline]
    pub fn has_both_names(self) -> bool {
        let tags = &self.game.record.tags;
        tags.has(Key::White) && tags.has(Key::Black)
    }

    #[inline]
    pub fn has_both_ids(self) -> bool {
        self.game.log.ids.0.iter().all(|id| !id.is_empty())
    }

    pub fn has_assumed_colours(self) -> bool {
        self.game.header.has_assumed_colours
    }

    /// The side whose player has this id in a log.
    #[inline]
    pub fn side_with_id(self, id: &[u8]) -> Option<Side> {
        let is_own = |own: &str| {
            own.len() == id.len() && own.bytes().zip(id).all(|(own, &other)| own == other)
        };
        Side::BOTH
            .into_iter()
            .find(|&side| !id.is_empty() && is_own(&self.game.log.ids[side]))
    }

    /// The turn that was just read, with its side and its segments, if nothing has followed it.
    #[inline]
    pub fn last_turn(self) -> Option<(Option<Side>, Dice, &'a [Segment])> {
        let record = &self.game.record;
        let event = record.events.last()?;
        let Action::Turn(turn) = &event.action else {
            return None;
        };
        Some((event.side, turn.dice, record.segments_of(turn)))
    }

    /// Whether the turn that was just read has fewer segments than steps.
    pub fn has_dice_left(self) -> bool {
        self.game.last_turn_has_dice_left()
    }

    /// Whether a double waits for its answer.
    pub fn is_doubled(self) -> bool {
        let last = self.game.record.events.last();
        last.is_some_and(|event| matches!(event.action, Action::Double(_)))
    }

    /// Whether the last thing read was a line of a list of results.
    pub fn is_in_list(self) -> bool {
        self.game.header.is_listed
    }

    /// Whether a round or a length, or a result with no moves, is the last thing above.
    pub fn is_in_protocol(self) -> bool {
        let game = self.game;
        let has_heading = [&game.header, &game.trailer.next_header]
            .iter()
            .any(|header| header.section != Default::default());
        match game.stage {
            Progress::NoGame => has_heading || self.carried.was_listed,
            Progress::Heading => has_heading && !game.has_own_names(),
            Progress::Decided if game.header.is_listed => true,
            _ => game.trailer.next_header.section != Default::default(),
        }
    }

    pub fn has_result(self) -> bool {
        matches!(self.game.stage, Progress::Decided | Progress::Concluded)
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
    #[inline]
    pub fn is_under_way(self) -> bool {
        self.game.stage == Progress::Playing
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
