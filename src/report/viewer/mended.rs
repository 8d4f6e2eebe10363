//! A page shows a game with proved slips as it was played, and says so.

use crate::mend::{Applying, Offers, find_slips};
use crate::record::Record;
use crate::replay::{Game, Judged};
use crate::words::finding::MendWords;
use crate::words::{Language, say};

/// A game as a page shows it.
pub(crate) struct Shown<'a> {
    written: Game<'a>,
    mended: Option<(Record, Judged)>,
    /// What each mend has changed, with the offset of its turn.
    pub(super) mends: Vec<(u32, String)>,
}

impl<'a> Shown<'a> {
    pub fn as_written(game: &Game<'a>) -> Shown<'a> {
        Shown {
            written: *game,
            mended: None,
            mends: Vec::new(),
        }
    }

    pub fn as_mended(game: &Game<'a>, language: Language) -> Shown<'a> {
        let mut shown = Shown::as_written(game);
        let mends = Applying::Proved.mends(game.judged);
        if mends.is_empty() {
            return shown;
        }
        let words = MendWords::new(game, language, game.judged.numbering);
        for mend in &mends {
            let id = match (mend.replaced, mend.meant.len()) {
                (0, _) => "viewer-mend-added",
                (_, 0) => "viewer-mend-removed",
                _ => "viewer-mend-changed",
            };
            let sentence = say!(
                language,
                id,
                written = words.written(mend),
                meant = words.meant(mend)
            );
            shown.mends.push((words.span(mend).start, sentence));
        }
        let mut record = game.record.mended(&mends, game.judged.numbering);
        let mut judged = Judged::default();
        judged.judge_in_match(&record, Some(game.judged.book), game.judged.match_score);
        find_slips(&mut record, &mut judged, Offers::Wanted);
        shown.mended = Some((record, judged));
        shown
    }

    pub fn game(&self) -> Game<'_> {
        match &self.mended {
            Some((record, judged)) => Game {
                record,
                judged,
                ..self.written
            },
            None => self.written,
        }
    }
}
