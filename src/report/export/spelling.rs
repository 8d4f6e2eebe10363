//! What more than one form has to spell out: results, concessions, points, dice, and text that could not be read.

use crate::record::{Action, Claim, Event, Remark};
use crate::replay::{Code, Game};
use crate::rules::{Ending, Outcome, Side};

/// The events to write, each with its place in the record and its side. A roll that its side gave up on is left out, as every form
/// would show it as a pass.
pub(super) fn events<'a>(
    game: &Game<'a>,
) -> impl Iterator<Item = (usize, &'a Event, Side)> + use<'a> {
    let judged = game.judged;
    let mut turns = 0;
    game.events()
        .enumerate()
        .filter_map(move |(index, (event, act))| {
            if matches!(event.action, Action::Turn(_)) {
                turns += 1;
                if turns > judged.turns && !judged.stopped {
                    return None;
                }
            }
            Some((index, event, act.side))
        })
}

/// Takes the remarks that stand above the event at this place, or with `None` all that are left.
pub(super) fn take_remarks(remarks: &mut Vec<Remark>, next_event: Option<usize>) -> Vec<String> {
    let is_above =
        |remark: &&Remark| next_event.is_none_or(|next| remark.event.is_none_or(|own| own < next));
    let count = remarks.iter().take_while(is_above).count();
    remarks.drain(..count).map(|remark| remark.text).collect()
}

/// The results to state. They are the record's own, except where those would not read back the same.
pub(super) fn results(game: &Game) -> Vec<Claim> {
    let judged = game.judged;
    let mut claims = Vec::new();
    let mut has_logged_result = false;
    for event in &game.record.events {
        match event.action {
            Action::Result(claim) if judged.match_result.is_none() => claims.push(claim),
            Action::LoggedResult(_) => has_logged_result = true,
            _ => {}
        }
    }
    let Some(result) = judged.result else {
        return claims;
    };
    if result.end == Ending::Reported {
        // A winner alone would be a walkover, so the result is given in full. Only what contradicts it is kept.
        claims.retain(|claim| claim.winner.is_some() && claim.winner != result.winner);
        claims.insert(0, full_claim(result));
    } else if has_logged_result && !follows_from_moves(game, result) {
        // A server's result is only warned of if it is wrong, and a stated one is an error. So the replay's is stated.
        claims.push(full_claim(result));
    }
    claims
}

/// All the results to state, as one.
pub(super) fn result(game: &Game) -> Option<Claim> {
    results(game).into_iter().reduce(Claim::or)
}

/// With `last-roll=on`, the stated result may stand for a turn that is left out.
fn follows_from_moves(game: &Game, result: Outcome) -> bool {
    match result.end {
        Ending::BearOff => !game.judged.book.last_roll,
        end => end == Ending::Drop,
    }
}

fn full_claim(result: Outcome) -> Claim {
    Claim {
        winner: result.winner,
        kind: Some(result.kind),
        // A draw has no points to state.
        points: result.winner.and(Some(result.points)),
        ..Claim::default()
    }
}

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
        let ended_early = judged.has(Code::EndedEarly);
        let is_walkover = judged.turns == 0 && result.end == Ending::Forfeit;
        if is_spelt_out || ended_early || (is_walkover && !states_size(game)) {
            return None;
        }
        Some(Concession {
            side: result.winner?.opponent(),
            end: result.end,
            claim: Claim::default(),
        })
    }
}

/// With a kind or points, a result that has no turns reads as reported.
fn states_size(game: &Game) -> bool {
    result(game).is_some_and(|claim| claim.kind.is_some() || claim.points.is_some())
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
