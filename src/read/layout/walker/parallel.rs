//! A row that has one long list for the rolls and another for the moves, as data for training often does.

use super::names::Leaf;
use crate::read::layout::marks::span;
use crate::record::Span;

/// A board has fewer entries.
const MIN_ENTRIES: usize = 30;

/// Takes the long lists of equal length out of a row, and gives a row for each place in them.
pub(super) fn take_parallel_lists(leaves: &mut Vec<Leaf>, text: &str) -> Vec<Vec<Leaf>> {
    let is_long = |leaf: &&Leaf| {
        leaf.span.range().len() > 4 * MIN_ENTRIES && text[leaf.span.range()].starts_with('[')
    };
    if leaves.iter().filter(is_long).count() < 2 {
        return Vec::new();
    }
    let mut lists: Vec<(Leaf, Vec<Span>)> = leaves
        .iter()
        .filter(is_long)
        .map(|&leaf| (leaf, entries(leaf.span, text)))
        .collect();
    let lengths: Vec<usize> = lists.iter().map(|(_, entries)| entries.len()).collect();
    let is_shared = |length: &&usize| lengths.iter().filter(|other| other == length).count() > 1;
    let Some(&length) = lengths
        .iter()
        .filter(is_shared)
        .find(|&&length| length >= MIN_ENTRIES)
    else {
        return Vec::new();
    };
    lists.retain(|(_, entries)| entries.len() == length);
    leaves.retain(|leaf| lists.iter().all(|(list, _)| list.span != leaf.span));
    let row = |place: usize| {
        let own = lists.iter().map(|(list, entries)| Leaf {
            span: entries[place],
            ..*list
        });
        own.collect()
    };
    (0..length).map(row).collect()
}

/// The entries of a list, each without its quotes.
fn entries(list: Span, text: &str) -> Vec<Span> {
    let mut all = Vec::new();
    let inside = list.start as usize + 1..list.end as usize;
    let mut start = inside.start;
    let mut depth = 0;
    let mut is_quoted = false;
    for at in inside {
        match text.as_bytes()[at] {
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b',' | b']' if depth == 0 => {
                let is_padding = |sign: char| sign == '"' || sign.is_ascii_whitespace();
                let entry = text[start..at].trim_start_matches(is_padding);
                let first = at - entry.len();
                all.push(span(
                    first,
                    first + entry.trim_end_matches(is_padding).len(),
                ));
                start = at + 1;
            }
            b'[' | b'(' => depth += 1,
            b']' | b')' => depth -= 1,
            _ => {}
        }
    }
    all
}
