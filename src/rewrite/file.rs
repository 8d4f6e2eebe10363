//! Mends the games of one text file, and confirms each by reading the new text back.

use std::sync::Arc;

use super::edits::{Editor, Placement};
use super::original::{FileEdit, Original};
use crate::mend::{Applying, each_game};
use crate::read::input::Options;
use crate::read::{Encoding, Layout, records};
use crate::record::{Form, Locator, Record, Span};
use crate::replay::{Game, Judged};
use crate::rules::{RuleBook, Side, Step};

/// Each round reads the whole file, and finds all the games that came out wrong unless one has changed their number.
const MAX_ROUNDS: usize = 20;

pub(crate) struct Rewritten {
    /// The file with its mends. `None` if it has none.
    pub file: Option<Vec<u8>>,
    pub old_text: String,
    pub new_text: String,
    /// The numbers of the games whose mends have been made, in order.
    pub mended_games: Vec<u64>,
}

/// A turn as a replay sees it. It has no steps if one of its numbers is no point.
#[derive(PartialEq)]
struct PlainTurn {
    side: Side,
    faces: [u8; 2],
    steps: Option<Vec<Step>>,
}

#[derive(PartialEq)]
struct PlainGame {
    turns: Vec<PlainTurn>,
    /// How many events it has, so that no double or result is lost.
    events: usize,
}

/// The changes to one game's text, and what must be read back after them.
struct Change {
    game: u64,
    /// The edits for each placement that has not been found wrong, the next to try last.
    attempts: Vec<Vec<FileEdit>>,
    expected: PlainGame,
}

/// `utf16` is the byte order of a file in UTF-16.
pub(crate) fn rewrite(
    file: &[u8],
    utf16: Option<Encoding>,
    options: &Options,
    book: Option<RuleBook>,
    applying: Applying,
    mut visit: impl FnMut(&Game),
) -> Rewritten {
    let original = Original::new(file, utf16, options.encoding);
    let layout = options.layout.as_ref();
    let mut changes = Vec::new();
    let mut games = 0;
    each_game(&mut records(&original.text, layout), "", book, |game| {
        games += 1;
        changes.extend(Change::of(game, applying, &original));
        visit(game);
    });
    if !original.is_lossless(file) {
        changes.clear();
    }
    keep_confirmed(&mut changes, games, &original, layout, book);
    let edits = edits_in_order(&changes);
    let new_file = if changes.is_empty() {
        None
    } else {
        original.edited_file(&edits)
    };
    let new_text = original.edited_text(if new_file.is_some() { &edits } else { &[] });
    let mended_games = if new_file.is_some() {
        changes.iter().map(|change| change.game).collect()
    } else {
        Vec::new()
    };
    Rewritten {
        file: new_file,
        old_text: original.text,
        new_text,
        mended_games,
    }
}

fn plain_game(record: &Record, book: Option<RuleBook>) -> PlainGame {
    let mut record = record.clone();
    let mut judged = Judged::default();
    judged.judge_best_reading(&mut record, book);
    let mut turns = Vec::new();
    for turn in record.written_turns() {
        let side = turn.side.unwrap_or(judged.acts[turn.event].side);
        turns.push(PlainTurn {
            side,
            faces: turn.faces,
            steps: judged.numbering[side].steps(turn.segments),
        });
    }
    PlainGame {
        turns,
        events: record.events.len(),
    }
}

impl Change {
    fn of(game: &Game, applying: Applying, original: &Original) -> Option<Change> {
        let mends = applying.mends(game.judged);
        if mends.is_empty() || game.record.form == Form::Json {
            return None;
        }
        let placed = |placement| {
            let editor = Editor::new(game, placement);
            let mut locator = Locator::new(game.record);
            let mut edits = Vec::new();
            for mend in &mends {
                for edit in editor.edits(mend)? {
                    let offset = edit.range.start as u32;
                    let start = original.offset(locator.place(Span {
                        start: offset,
                        end: offset,
                    }))?;
                    let range = start..start + edit.range.len();
                    let is_in_place =
                        original.text.get(range.clone())? == game.record.text.get(edit.range)?;
                    let edit = FileEdit {
                        range,
                        text: edit.text,
                    };
                    if !is_in_place || !original.can_encode(&edit) {
                        return None;
                    }
                    edits.push(edit);
                }
            }
            edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
            let overlap = edits
                .windows(2)
                .any(|pair| pair[0].range.end > pair[1].range.start);
            if overlap { None } else { Some(edits) }
        };
        let attempts: Vec<_> = [Placement::WithinLine, Placement::Natural]
            .into_iter()
            .filter_map(placed)
            .collect();
        if attempts.is_empty() {
            return None;
        }
        let mended = game.record.mended(&mends, game.judged.numbering);
        Some(Change {
            game: game.number,
            attempts,
            expected: plain_game(&mended, Some(game.judged.book)),
        })
    }
}

/// Games may be interleaved, so the order of the games is not that of their edits.
fn edits_in_order(changes: &[Change]) -> Vec<&FileEdit> {
    let mut edits: Vec<&FileEdit> = changes
        .iter()
        .filter_map(|change| change.attempts.last())
        .flatten()
        .collect();
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    // Two games can share a line. An edit that overlaps another is left out, and its game then fails to read back.
    edits.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    edits
}

/// Drops each attempt that does not read back as its mended game, and each change that has no attempt left.
fn keep_confirmed(
    changes: &mut Vec<Change>,
    games: usize,
    original: &Original,
    layout: Option<&Arc<Layout>>,
    book: Option<RuleBook>,
) {
    for _ in 0..MAX_ROUNDS {
        if changes.is_empty() {
            return;
        }
        let read_back = records(&original.edited_text(&edits_in_order(changes)), layout);
        let mut is_confirmed = read_back.len() == games;
        for change in changes.iter_mut() {
            let record = read_back.get(change.game as usize - 1);
            if record.is_none_or(|record| plain_game(record, book) != change.expected) {
                change.attempts.pop();
                is_confirmed = false;
                // The games after this one now have other numbers, and cannot be compared.
                if read_back.len() != games {
                    break;
                }
            }
        }
        if is_confirmed {
            return;
        }
        changes.retain(|change| !change.attempts.is_empty());
    }
    changes.clear();
}
