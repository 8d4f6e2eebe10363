//! A sheet whose turns run from left to right, with a row for each side's dice and one for its moves.

use super::description::Delimiter;
use super::marks::{Mark, MarkKind};
use super::sheet::{SheetRow, sheet_rows, tokenize_cells};
use crate::record::Span;

/// A row with fewer cells is a title, a player or a result.
pub(super) const MIN_CELLS_OF_TURNS: usize = 12;
/// A sheet with more long rows than this runs downwards, and is only wide.
const MAX_ROWS_OF_TURNS: usize = 24;

fn has_turns(cells: &[Span]) -> bool {
    let filled = cells.iter().filter(|cell| cell.start < cell.end);
    filled.count() >= MIN_CELLS_OF_TURNS
}

/// The cells of the long rows, column by column and each after its row's heading, for a spelling to be learnt from.
pub(super) fn turned_upright(text: &str, delimiter: Delimiter) -> Option<String> {
    let mut rows = Vec::new();
    for row in sheet_rows(text, delimiter) {
        if has_turns(&row.cells) {
            rows.push(row.cells);
        }
        if rows.len() > MAX_ROWS_OF_TURNS {
            return None;
        }
    }
    let mut upright = String::new();
    for column in 1..rows.iter().map(Vec::len).max()? {
        for cells in &rows {
            if let Some(cell) = cells.get(column).filter(|cell| cell.start < cell.end) {
                upright += &format!("{}|{}\n", &text[cells[0].range()], &text[cell.range()]);
            }
        }
    }
    Some(upright)
}

/// Adds a row's tokens to `out`, in blocks of so many columns. In a block of one, a cell follows its row's heading.
pub(super) fn tokenize_blocks(text: &str, row: &SheetRow, width: usize, out: &mut Vec<Mark>) {
    let blocks: Vec<Vec<Span>> = match &row.cells[..] {
        [heading, cells @ ..] if width == 1 && has_turns(&row.cells) => {
            let with_heading = |&cell: &Span| {
                if cell.start < cell.end {
                    vec![*heading, cell]
                } else {
                    Vec::new()
                }
            };
            cells.iter().map(with_heading).collect()
        }
        cells if width == 1 => vec![cells.to_vec()],
        cells => cells.chunks(width).map(<[Span]>::to_vec).collect(),
    };
    for (block, cells) in (0..=u8::MAX).zip(blocks) {
        out.push(Mark::empty(MarkKind::Block(block), row.span.start));
        out.push(Mark::empty(MarkKind::LineEnd, row.span.start));
        tokenize_cells(text, &cells, row.span.end, out);
    }
}
