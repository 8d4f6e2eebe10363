//! What tells apart the games of a text whose lines are interleaved.

use std::collections::{BTreeMap, HashSet};

use super::shapes::{MarkedLine, may_be_point};
use super::text::{SHAPES_TRIED, Tokens};
use crate::read::layout::description::Layout;
use crate::read::layout::marks::{Mark, MarkKind, lines};
use crate::read::layout::pattern::{Hole, Pattern};

const IDS_TRIED: usize = 3;
const MIN_LINES_OF_A_GAME: usize = 40;

/// For each of the likeliest ids, the lines that have it. In a mix of games no roll predicts the steps below it,
/// so the spelling is learnt from one of them.
pub(super) fn lines_by_id(tokens: &[Mark], text: &str) -> Vec<Vec<Mark>> {
    let may_be_id = |mark: &&Mark| match mark.kind {
        MarkKind::Number(number) => !may_be_point(number),
        MarkKind::Figures => true,
        MarkKind::Word(_) => mark.text(text).contains(char::is_numeric),
        _ => false,
    };
    let mut counts = BTreeMap::<&str, usize>::new();
    for mark in tokens.iter().filter(may_be_id) {
        *counts.entry(mark.text(text)).or_default() += 1;
    }
    // What nearly every line has is the date, or the number of a process.
    let most_lines = lines(tokens).count() * 3 / 4;
    let mut ids = Vec::from_iter(counts);
    ids.retain(|(_, count)| (MIN_LINES_OF_A_GAME..=most_lines).contains(count));
    ids.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let lines_with = |&(id, _): &(&str, usize)| {
        let has_id = |line: &&[Mark]| line.iter().any(|mark| mark.text(text) == id);
        lines(tokens).filter(has_id).flatten().copied().collect()
    };
    ids.iter().take(IDS_TRIED).map(lines_with).collect()
}

/// The patterns that may find a game's id: something that nearly every line with a roll has, with few values.
pub(super) fn game_patterns(tokens: &Tokens, layout: &Layout) -> Vec<Pattern> {
    let marks = tokens.marked(layout);
    let with_rolls = lines(tokens.marks)
        .zip(lines(&marks))
        .filter(|(_, marked)| marked.iter().any(Mark::is_roll));
    let with_rolls: Vec<&[Mark]> = with_rolls.map(|(line, _)| line).collect();
    let Some(&first) = with_rolls.get(with_rolls.len() / 2) else {
        return Vec::new();
    };
    let line = MarkedLine {
        marks: first,
        text: tokens.text,
    };
    let mut found: Vec<(Vec<&str>, Pattern)> = Vec::new();
    for at in (0..first.len().min(60)).filter(|&at| {
        matches!(
            first[at].kind,
            MarkKind::Word(_) | MarkKind::Number(_) | MarkKind::Figures
        )
    }) {
        let mut shapes = line.in_contexts(&[(at, Hole::Game)]);
        shapes.retain(|shape| {
            shape.len() > 1 && shape.last().is_some_and(|&(_, place)| place == Some(at))
        });
        shapes.reverse();
        for pattern in shapes
            .iter()
            .filter_map(|shape| Pattern::try_from(line.written(shape)).ok())
        {
            let id = |line: &&[Mark]| Some(&tokens.text[pattern.names(line)?.first()?.1.range()]);
            let ids: Vec<&str> = with_rolls.iter().filter_map(id).collect();
            let distinct = ids.iter().collect::<HashSet<_>>().len();
            let is_key =
                10 * ids.len() >= 9 * with_rolls.len() && distinct > 1 && 8 * distinct < ids.len();
            if is_key && found.iter().all(|(known, _)| *known != ids) {
                found.push((ids, pattern));
            }
        }
    }
    found
        .into_iter()
        .map(|(_, pattern)| pattern)
        .take(SHAPES_TRIED)
        .collect()
}
