//! A report for a terminal of 80 columns.

use anstyle::Style;
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, LineStyle, TableStyle};

use super::{Block, Table};
use crate::report::plain::{plain, wrapped};

const WIDTH: usize = 80;

fn table(table: &Table) -> String {
    let mut drawn = comfy_table::Table::new();
    let heading = |(column, text): (usize, &String)| {
        if table.is_left_aligned(column) {
            text.clone()
        } else {
            wrapped(text, 10)
        }
    };
    drawn
        .load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')))
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(WIDTH as u16)
        .set_header(table.header.iter().enumerate().map(heading))
        .add_rows(
            table
                .rows
                .iter()
                .map(|row| row.iter().map(|cell| plain(cell).replace('\u{a0}', " "))),
        );
    for (index, column) in drawn.column_iter_mut().enumerate() {
        column.set_cell_alignment(if table.is_left_aligned(index) {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
        if index >= table.words {
            column.set_constraint(ColumnConstraint::ContentWidth);
        }
    }
    drawn.trim_fmt()
}

pub(crate) fn render(blocks: &[Block], colour: bool) -> String {
    let bold = if colour {
        Style::new().bold()
    } else {
        Style::new()
    };
    let paragraph = |text: &str| wrapped(&plain(text), WIDTH);
    let block = |block: &Block| match block {
        Block::Heading(text) => Some(format!(
            "{bold}{}{bold:#}\n{}",
            paragraph(text),
            "═".repeat(text.chars().count().min(WIDTH))
        )),
        Block::Subheading(text) | Block::Lead(text) => {
            Some(format!("{bold}{}{bold:#}", paragraph(text)))
        }
        Block::Text(text) => Some(paragraph(text)),
        Block::Table(rows) => Some(table(rows)),
        Block::Chart(chart) => Some(table(&chart.as_table())),
        Block::Board(board) => Some(board.text(1, colour).trim_end().into()),
        Block::Graph(_) => None,
    };
    blocks
        .iter()
        .filter_map(block)
        .collect::<Vec<_>>()
        .join("\n\n")
        + "\n"
}
