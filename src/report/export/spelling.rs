//! What more than one form has to spell out: concessions, points, dice, and text that could not be read.

use crate::record::{Action, Claim, Event};
use crate::replay::{Code, Finding, Game};
use crate::rules::{Ending, Side};

/// A side resigns or forfeits.
pub(super) struct Concession {
    pub side: Side,
    pub end: Ending,
    /// What the record says of the size of the loss.
    pub claim: Claim,
}

impl Concession {
    /// A concession that the record has only as its result, and that other forms must spell out.
    pub fn implied(game: &Game) -> Option<Concession> {
        let judged = game.judged;
        let result = judged.result?;
        if !matches!(result.end, Ending::Resignation | Ending::Forfeit) {
            return None;
        }
        let is_concession = |event: &Event| matches!(event.action, Action::Concede(..));
        let is_spelt_out = game.record.events.iter().any(is_concession);
        // In these two cases a bare result reads back as the same ending.
        let is_early_end = |finding: &Finding| finding.code() == Code::EndedEarly;
        let ended_early = judged.findings.iter().any(is_early_end);
        let is_walkover = judged.turns == 0 && result.end == Ending::Forfeit;
        if is_spelt_out || ended_early || is_walkover {
            return None;
        }
        Some(Concession {
            side: result.winner?.opponent(),
            end: result.end,
            claim: Claim::default(),
        })
    }
}

/// `1 point`, or `4 points`.
pub(super) fn points(count: u32) -> String {
    if count == 1 {
        "1 point".into()
    } else {
        format!("{count} points")
    }
}

/// The character for a face of a die.
#[inline]
pub(super) fn digit(face: u8) -> u8 {
    b'0' + face
}

/// The source of the unreadable event at `index`: its whole line, less any other events on that line.
pub(super) fn unreadable_text<'a>(game: &Game<'a>, index: usize) -> &'a str {
    let text = &game.record.text;
    let events = &game.record.events;
    let own = events[index].span.range();

    let mut start = match events[..index].last() {
        Some(previous) => previous.span.range().end.min(own.start),
        None => 0,
    };
    let gap = text.get(start..own.start).unwrap_or_default();
    if let Some(line_break) = gap.rfind('\n') {
        start += line_break + 1;
    }
    let next_start = match events.get(index + 1) {
        Some(next) => next.span.range().start,
        None => text.len(),
    };
    let source = text.get(start..next_start.max(own.end)).unwrap_or_default();
    source.lines().next().unwrap_or_default().trim()
}
