//! The cells of a table's row, as they are written: with their quotes and their spaces.

use std::ops::Range;

/// A comma is last, as it also parts the segments of a move.
pub(super) const DELIMITERS: [char; 4] = [';', '\t', '|', ','];

/// The offsets of the signs of a line that stand outside quotes.
fn unquoted(line: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    line.char_indices().filter(move |&(_, sign)| {
        is_quoted ^= sign == '"';
        !is_quoted
    })
}

pub(super) fn delimiter(line: &str) -> Option<char> {
    DELIMITERS
        .into_iter()
        .find(|&delimiter| unquoted(line).any(|(_, sign)| sign == delimiter))
}

pub(super) fn cell_ranges(line: &str, delimiter: char) -> Vec<Range<usize>> {
    let mut cells = Vec::new();
    let mut start = 0;
    for (at, _) in unquoted(line).filter(|&(_, sign)| sign == delimiter) {
        cells.push(start..at);
        start = at + 1;
    }
    cells.push(start..line.len());
    cells
}

pub(super) fn cells(line: &str, delimiter: char) -> Vec<String> {
    cell_ranges(line, delimiter)
        .into_iter()
        .map(|cell| line[cell].into())
        .collect()
}

/// A cell without the quotes and the spaces around it.
pub(super) fn value(cell: &str) -> &str {
    cell.trim_matches(['"', ' '])
}
