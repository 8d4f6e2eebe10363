//! The changes to one game's text, by their places in its file, and what must be read back after them.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::edits::{Edit, Editor, Placement};
use crate::record::{Form, Locator, Mend, Record, Span};
use crate::replay::{Game, Judged};

/// Puts `new` in the place of `old`, which begins at this line and column. Edits sort in the order of the file.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct FileEdit {
    pub line: u64,
    pub column: u64,
    pub old: String,
    pub new: String,
}

impl FileEdit {
    pub fn last_line(&self) -> u64 {
        self.line + self.old.matches('\n').count() as u64
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Change {
    pub(super) game: u64,
    /// No edit begins above this line.
    pub(super) first_line: u64,
    /// The edits for each placement, in the order in which they are tried.
    pub(super) attempts: Vec<Vec<FileEdit>>,
    /// The [`digest`] of the mended game.
    pub(super) expected: u64,
}

impl Change {
    /// `None` if there are no mends, or they cannot be written in the record's form.
    pub fn of(game: &Game, mends: &[&Mend]) -> Option<Change> {
        if mends.is_empty() || game.record.form == Form::Json {
            return None;
        }
        let mut attempts: Vec<Vec<FileEdit>> = [Placement::Natural, Placement::WithinLine]
            .into_iter()
            .filter_map(|placement| placed_edits(game, mends, placement))
            .collect();
        attempts.dedup();
        let first_line = attempts.iter().flatten().map(|edit| edit.line).min()?;
        let mut mended = game.record.mended(mends, game.judged.numbering);
        let mut judged = Judged::default();
        judged.judge_best_reading(&mut mended, Some(game.judged.book));
        Some(Change {
            game: game.number,
            first_line,
            attempts,
            expected: digest(&mended, &judged),
        })
    }
}

fn placed_edits(game: &Game, mends: &[&Mend], placement: Placement) -> Option<Vec<FileEdit>> {
    let editor = Editor::new(game, placement);
    let mut edits = Vec::new();
    for mend in mends {
        edits.extend(editor.edits(mend)?);
    }
    if !game.record.jumps.is_empty() {
        edits = edits
            .iter()
            .flat_map(|edit| line_by_line(edit, &editor))
            .collect();
    }
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    if edits
        .windows(2)
        .any(|pair| pair[0].range.end > pair[1].range.start)
    {
        return None;
    }
    let mut locator = Locator::new(game.record);
    let mut placed: Vec<FileEdit> = Vec::new();
    let mut last_end = None;
    for edit in edits {
        let old = game.record.text.get(edit.range.clone())?;
        let start = edit.range.start as u32;
        let place = locator.place(Span { start, end: start });
        let follows_last = last_end.replace(edit.range.end) == Some(edit.range.start);
        match placed.last_mut() {
            // Two edits at one place become one, as nothing else would keep them in their order.
            Some(last) if follows_last && last.old.is_empty() => {
                last.old += old;
                last.new += &edit.text;
            }
            _ => placed.push(FileEdit {
                line: place.line,
                column: place.column,
                old: old.into(),
                new: edit.text,
            }),
        }
    }
    Some(placed)
}

/// Where games are interleaved, lines that follow one another in the record may lie far apart in the file. So each old
/// line gets one new line, and the last gets all that are left.
fn line_by_line(edit: &Edit, editor: &Editor) -> Vec<Edit> {
    let mut new_lines = edit.text.split_inclusive('\n');
    let mut edits = Vec::new();
    let mut start = edit.range.start;
    for old in editor.part(edit.range.clone()).split_inclusive('\n') {
        let new = new_lines.next().unwrap_or_default();
        edits.push(Edit::replace(start..start + old.len(), new));
        start += old.len();
    }
    match edits.last_mut() {
        Some(last) => last.text.extend(new_lines),
        None => edits.push(Edit::replace(edit.range.clone(), &edit.text)),
    }
    edits
}

/// A hash of a game's turns as a replay sees them, and of the number of its events, so that no double or result is lost.
pub(super) fn digest(record: &Record, judged: &Judged) -> u64 {
    let mut hasher = DefaultHasher::new();
    record.events.len().hash(&mut hasher);
    for turn in record.written_turns() {
        let side = turn.side.unwrap_or(judged.acts[turn.event].side);
        (side, turn.faces, turn.segments.len()).hash(&mut hasher);
        for &segment in turn.segments {
            judged.numbering[side].step(segment).hash(&mut hasher);
        }
    }
    hasher.finish()
}
