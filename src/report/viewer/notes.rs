//! What the viewer says beside a turn: its findings, its mends and its remarks.

use super::frames::Frame;
use super::mended::Shown;
use crate::replay::{Finding, Game, HouseRules};
use crate::report::diagnostic;
use crate::report::labels::capital;
use crate::words::finding::wording;
use crate::words::plain::brief;
use crate::words::{Language, say};

const NOTE_LIMIT: usize = 500;

/// Text in backquotes is shown as code, except in a remark.
pub(crate) enum Note {
    /// What is wrong, and then the advice, the rule and the legal plays.
    Finding {
        headline: String,
        details: Vec<String>,
    },
    Text(String),
    Remark(String),
}

/// Gives each note to the row that it stands in or follows.
pub(super) fn add_notes(frames: &mut [Frame], shown: &Shown, language: Language) {
    let game = &shown.game();
    let last = frames.len() - 1;
    let starts: Vec<u32> = frames[..last]
        .iter()
        .map(|frame| frame.span.start)
        .collect();
    let frame_at = |offset: u32| {
        starts
            .partition_point(|&start| start <= offset)
            .saturating_sub(1)
    };
    for (offset, sentence) in &shown.mends {
        // An added turn has the place of the turn after it, and comes before that one.
        let first_there = starts.iter().position(|start| start == offset);
        frames[first_there.unwrap_or(frame_at(*offset))]
            .notes
            .push(Note::Text(sentence.clone()));
    }
    let house_rules = HouseRules::of(game);
    for finding in game.judged.listed_findings() {
        let place = frame_at(finding.span.start);
        let is_in_row = finding.span.start <= frames[place].span.end && finding.turn.is_some();
        let frame = &mut frames[if is_in_row { place } else { last }];
        frame.is_mistake |= finding.is_error();
        frame
            .notes
            .push(finding_note(finding, game, &house_rules, language));
    }
    for remark in game.record.remarks() {
        let offset = remark
            .event
            .map_or(0, |event| game.record.events[event].span.start);
        let text = say!(
            language,
            "viewer-remark",
            text = brief(&remark.text, NOTE_LIMIT)
        );
        frames[frame_at(offset)].notes.push(Note::Remark(text));
    }
}

fn finding_note(
    finding: &Finding,
    game: &Game,
    house_rules: &HouseRules,
    language: Language,
) -> Note {
    let words = wording(finding, game, language, game.judged.numbering);
    let severity = capital(&say!(language, finding.severity.key()));
    let notes = diagnostic::notes(finding, game, &house_rules.clearing(finding), language);
    let details = words.help.into_iter().chain(notes);
    Note::Finding {
        headline: format!("{severity}: {}.", brief(&words.message, NOTE_LIMIT)),
        details: details
            .map(|detail| capital(&brief(&detail, NOTE_LIMIT)))
            .collect(),
    }
}
