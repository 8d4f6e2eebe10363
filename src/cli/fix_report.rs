//! What `fix` has found in the games of a file, and what it tells of that once it knows what was written.

use std::io;
use std::iter::once;

use serde::{Deserialize, Serialize};

use super::session::{Session, Status};
use crate::input::FileEntry;
use crate::mend::Applying;
use crate::pipeline::{self, Flush, Plan};
use crate::record::Form;
use crate::replay::Game;
use crate::report::fix::{MendNote, ties};
use crate::report::labels::file_name;
use crate::rewrite::{Census, Change, Changes, DiskList};
use crate::words::{Language, say};

/// The mends of one faulty game, in words.
#[derive(Serialize, Deserialize)]
struct GameNotes {
    number: u64,
    has_change: bool,
    mends: Vec<MendNote>,
    ties: Vec<String>,
}

/// What the first reading of a file has found.
#[derive(Default)]
pub(super) struct Survey {
    pub census: Census,
    pub changes: Changes,
    /// An error has been told, so the file may not have been read to its end.
    pub has_failed: bool,
    pub has_json: bool,
    pub has_mends: bool,
    /// How many more mends `--unproved` would make.
    unproved: usize,
    notes: DiskList<GameNotes>,
}

#[derive(Default)]
struct FixBatch {
    census: Census,
    has_json: bool,
    unproved: usize,
    faulty: Vec<(GameNotes, Option<Change>)>,
}

impl FixBatch {
    fn add(&mut self, game: &Game, applying: Applying, is_text: bool, language: Language) {
        self.census += Census::of(game);
        self.has_json |= game.record.form == Form::Json;
        if game.judged.is_valid() {
            return;
        }
        let mends = applying.mends(game.judged);
        let possible = Applying::Unproved.mends(game.judged);
        self.unproved += possible.len().saturating_sub(mends.len());
        let change = if is_text {
            Change::of(game, &mends)
        } else {
            None
        };
        let notes = GameNotes {
            number: game.number,
            has_change: change.is_some(),
            mends: mends
                .iter()
                .map(|mend| MendNote::of(mend, game, language))
                .collect(),
            ties: ties(game, language),
        };
        if !notes.mends.is_empty() || !notes.ties.is_empty() {
            self.faulty.push((notes, change));
        }
    }
}

impl Survey {
    /// Only a plain text gets changes.
    pub fn of(
        file: FileEntry,
        is_text: bool,
        applying: Applying,
        plan: &Plan,
        session: &mut Session,
    ) -> io::Result<Survey> {
        let language = session.language;
        let job = |game: &Game, batch: &mut FixBatch, _: Flush<FixBatch>| {
            batch.add(game, applying, is_text, language);
        };
        let mut survey = Survey::default();
        pipeline::run(once(file), plan, job, |batch, notices| {
            for notice in notices {
                survey.has_failed |= session.tell_notice(&notice);
            }
            survey.add(std::mem::take(batch))
        })?;
        Ok(survey)
    }

    fn add(&mut self, batch: FixBatch) -> io::Result<()> {
        self.census += batch.census;
        self.has_json |= batch.has_json;
        self.unproved += batch.unproved;
        for (notes, change) in batch.faulty {
            self.has_mends |= !notes.mends.is_empty();
            self.notes.push(&notes)?;
            if let Some(change) = change {
                self.changes.add(&change)?;
            }
        }
        Ok(())
    }
}

/// What has become of the mends that could be written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Written,
    ShownAsDiff,
    /// The write has failed, and an error has said so.
    Lost,
}

#[derive(Serialize, Deserialize)]
enum FixLine {
    Mend(MendNote),
    Other(String),
}

#[derive(Default)]
struct FixCounts {
    slips: usize,
    games: u64,
    /// The games with errors, before the mends and after them.
    invalid_before: u64,
    invalid_after: u64,
}

/// Holds back all that is said of mends until their fate is known.
#[derive(Default)]
pub(super) struct Report {
    lines: DiskList<FixLine>,
    pending: FixCounts,
    pub files_read: u64,
    slips: usize,
    games: u64,
    invalid: u64,
    unproved: usize,
}

impl Report {
    /// `mended` is of the new text, if there is one.
    pub fn add(
        &mut self,
        file: &str,
        mut survey: Survey,
        mended: Option<Census>,
        language: Language,
    ) -> io::Result<()> {
        self.files_read += 1;
        self.unproved += survey.unproved;
        self.pending.invalid_before += survey.census.invalid;
        self.pending.invalid_after += mended.unwrap_or(survey.census).invalid;
        let mut has_mends_left = false;
        for game in survey.notes.items()? {
            let game = game?;
            let is_mended =
                mended.is_some() && game.has_change && !survey.changes.has_given_up(game.number);
            if is_mended {
                self.pending.games += 1;
                self.pending.slips += game.mends.len();
            }
            for mend in game.mends {
                has_mends_left |= !is_mended;
                let line = if is_mended {
                    FixLine::Mend(mend)
                } else {
                    FixLine::Other(mend.to_make)
                };
                self.lines.push(&line)?;
            }
            for tie in game.ties {
                self.lines.push(&FixLine::Other(tie))?;
            }
        }
        if has_mends_left {
            let note = say!(language, "fix-not-rewritten", file = file_name(file, None));
            self.lines.push(&FixLine::Other(note))?;
        }
        Ok(())
    }

    /// For a file that could not be written, of which an error has said all.
    pub fn add_unchanged(&mut self, survey: &Survey) {
        self.files_read += 1;
        self.invalid += survey.census.invalid;
    }

    /// Tells of the files that have been added since the last time.
    pub fn tell(&mut self, fate: Fate, session: &Session) -> io::Result<()> {
        for line in std::mem::take(&mut self.lines).items()? {
            match (line?, fate) {
                (FixLine::Mend(mend), Fate::Written) => session.note(&mend.made),
                (FixLine::Mend(mend), Fate::ShownAsDiff) => session.note(&mend.to_make),
                (FixLine::Mend(_), Fate::Lost) => {}
                (FixLine::Other(note), _) => session.note(&note),
            }
        }
        let pending = std::mem::take(&mut self.pending);
        if fate == Fate::Lost {
            self.invalid += pending.invalid_before;
        } else {
            self.slips += pending.slips;
            self.games += pending.games;
            self.invalid += pending.invalid_after;
        }
        Ok(())
    }

    pub fn tell_totals(&self, is_diff: bool, session: &mut Session) {
        let language = session.language;
        if self.slips > 0 {
            let id = if is_diff { "fix-would-do" } else { "fix-done" };
            session.note(&say!(language, id, slips = self.slips, games = self.games));
        } else if self.invalid == 0 {
            session.note(&say!(language, "fix-nothing"));
        }
        if self.unproved > 0 {
            session.note(&say!(language, "fix-unproved", count = self.unproved));
        }
        if self.invalid > 0 {
            session.raise(Status::FoundErrors);
            session.note(&say!(language, "fix-errors-remain", games = self.invalid));
        }
    }
}
