//! Whether an exported game goes on with the match of the game above it.
//!
//! A filter takes games out of a match, and merged files put two matches of the same players together. Either would
//! read back as a wrong score, unless the export says that a match begins there.

use crate::replay::{Code, Game, MatchScore};
use crate::rules::BySide;

/// Where a game of a match stood in its source.
pub(super) struct MatchPlace {
    file: String,
    number: u64,
    match_score: MatchScore,
    has_wrong_score: bool,
}

impl MatchPlace {
    pub fn of(game: &Game) -> Option<MatchPlace> {
        let match_score = game.judged.match_score?;
        Some(MatchPlace {
            file: game.file.into(),
            number: game.number,
            match_score,
            has_wrong_score: game.judged.has(Code::WrongScore),
        })
    }
}

/// How a game stands to the one above it in the export.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MatchLink {
    /// It goes on with the match, as a reader will take any score but 0-0 to do.
    Continues,
    ContinuesAtNil,
    /// It begins a match, as a reader will take a score of 0-0 to do.
    Begins,
    BeginsMidway,
}

impl MatchLink {
    pub fn continues(self) -> bool {
        matches!(self, MatchLink::Continues | MatchLink::ContinuesAtNil)
    }
}

/// The last game of a match that was written, if the next may go on from it.
#[derive(Default)]
pub(super) struct MatchOrder(Option<MatchPlace>);

impl MatchOrder {
    /// Takes the next game of a match that is written.
    pub fn link(&mut self, place: MatchPlace) -> MatchLink {
        let follows_last = self
            .0
            .take()
            .is_some_and(|last| last.file == place.file && last.number + 1 == place.number);
        let continues = follows_last && place.match_score.continues;
        let is_nil_all = place.match_score.score == BySide([0, 0]);
        // The game after a wrong score may start from the true one, which only the games before can show.
        if continues || !place.has_wrong_score {
            self.0 = Some(place);
        }
        match (continues, is_nil_all) {
            (true, false) => MatchLink::Continues,
            (true, true) => MatchLink::ContinuesAtNil,
            (false, true) => MatchLink::Begins,
            (false, false) => MatchLink::BeginsMidway,
        }
    }
}
