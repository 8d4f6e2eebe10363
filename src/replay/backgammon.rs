//! Recognises short backgammon, so that it is not accused of breaking the rules of another game.

use super::code::Code;
use super::judged::Judged;
use crate::record::{Action, Key, Record, Segment, Span, Turn};
use crate::rules::{BySide, Side};

const TURNS_TRIED: usize = 8;

/// How many checkers a side has off the board, on each of its points, and on the bar.
type CheckerCounts = [i32; 26];

const BAR: usize = Segment::BAR as usize;
const BACKGAMMON_START: [(usize, i32); 4] = [(24, 2), (13, 5), (8, 3), (6, 5)];
const NARDY_START: [(usize, i32); 1] = [(24, 15)];

/// The part of the record that shows it to be short backgammon, if it is.
pub(super) fn evidence(record: &Record, judged: &Judged) -> Option<Span> {
    if record.tags.get(Key::Position).is_some() {
        return None;
    }
    let is_stuck = judged
        .findings
        .iter()
        .any(|finding| matches!(finding.code(), Code::EmptyPoint | Code::Syntax));
    match record.hit {
        None if is_stuck => backgammon_opening(record, judged),
        hit => hit,
    }
}

fn board(stacks: &[(usize, i32)]) -> BySide<CheckerCounts> {
    let mut counts = [0; 26];
    for &(point, count) in stacks {
        counts[point] = count;
    }
    BySide([counts; 2])
}

/// The first move that takes a checker which only short backgammon has there, if the first turns fit that game.
fn backgammon_opening(record: &Record, judged: &Judged) -> Option<Span> {
    let mut backgammon = board(&BACKGAMMON_START);
    let mut nardy = board(&NARDY_START);
    let turns = record
        .events
        .iter()
        .zip(&judged.acts)
        .filter_map(|(event, act)| match &event.action {
            Action::Turn(turn) => Some((turn, act.side, event.span)),
            _ => None,
        });
    let mut first_misfit = None;
    let mut weight = 0;
    for (index, (turn, side, span)) in turns.take(TURNS_TRIED).enumerate() {
        let segments = record.segments_of(turn);
        if !fits_dice(turn, segments) || !play_backgammon(&mut backgammon, side, segments) {
            // Two first moves that only backgammon has are proof enough, whatever slip comes later.
            return first_misfit.filter(|_| weight >= 2 * Side::BOTH.len());
        }
        if !move_checkers(&mut nardy[side], segments) {
            first_misfit.get_or_insert(span);
            // One slip in a later turn of a long game can fit by chance. A first move that is not from the head cannot.
            weight += if index < Side::BOTH.len() { 2 } else { 1 };
        }
    }
    if weight > 1 { first_misfit } else { None }
}

/// Says whether each checker that was moved was there.
fn move_checkers(counts: &mut CheckerCounts, segments: &[Segment]) -> bool {
    for segment in segments {
        counts[usize::from(segment.from)] -= 1;
        counts[usize::from(segment.to)] += 1;
    }
    let were_there = counts.iter().all(|&count| count >= 0);
    *counts = counts.map(|count| count.max(0));
    were_there
}

/// Says whether backgammon allows the move, in which the sides run against each other and a lone checker is hit.
fn play_backgammon(board: &mut BySide<CheckerCounts>, side: Side, segments: &[Segment]) -> bool {
    let opposing = &mut board[side.opponent()];
    for segment in segments {
        let landing = BAR - usize::from(segment.to);
        if opposing[landing] > 1 {
            return false;
        }
        opposing[BAR] += std::mem::take(&mut opposing[landing]);
    }
    move_checkers(&mut board[side], segments)
}

fn fits_dice(turn: &Turn, segments: &[Segment]) -> bool {
    let fits = |segment: &Segment| {
        segment.from <= Segment::BAR
            && segment.to > 0
            && segment.from > segment.to
            && turn.dice.can_move(segment.from - segment.to)
    };
    segments.len() <= 4 && segments.iter().all(fits)
}
