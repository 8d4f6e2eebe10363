//! A report for a terminal.

use anstyle::Style;
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, LineStyle, TableStyle};

use super::block::{ReportBlock, ReportTable};
use crate::report::style::{TEXT_WIDTH, if_coloured, wrapped};
use crate::words::plain::plain;

/// Figures are short, so the heading over them is wrapped to keep their column narrow.
const FIGURE_HEADING_WIDTH: usize = 10;

pub(crate) fn render(blocks: &[ReportBlock], colour: bool) -> String {
    let paragraphs: Vec<String> = blocks
        .iter()
        .filter_map(|block| paragraph(block, colour))
        .collect();
    paragraphs.join("\n\n") + "\n"
}

/// A block's text, if a terminal can show it.
fn paragraph(block: &ReportBlock, colour: bool) -> Option<String> {
    match block {
        ReportBlock::Heading(text) => {
            let underline = "═".repeat(text.chars().count().min(TEXT_WIDTH));
            Some(format!("{}\n{underline}", bold(text, colour)))
        }
        ReportBlock::Subheading(text) | ReportBlock::Lead(text) => Some(bold(text, colour)),
        ReportBlock::Text(text) => Some(prose(text)),
        ReportBlock::Sentences(all) => Some(
            all.iter()
                .map(|text| prose(text))
                .collect::<Vec<_>>()
                .join("\n"),
        ),
        ReportBlock::Table(rows) => Some(table(rows)),
        ReportBlock::Chart(chart) => Some(table(&chart.as_table())),
        ReportBlock::Bracket(bracket) => Some(table(&bracket.as_table())),
        ReportBlock::Board(board) => Some(board.compact_text(colour).trim_end().into()),
        ReportBlock::Markup(_) | ReportBlock::Lines(_) => None,
    }
}

fn prose(text: &str) -> String {
    wrapped(&plain(text), TEXT_WIDTH)
}

fn bold(text: &str, colour: bool) -> String {
    let paint = if_coloured(Style::new().bold(), colour);
    format!("{paint}{}{paint:#}", prose(text))
}

fn table(table: &ReportTable) -> String {
    let mut drawn = comfy_table::Table::new();
    drawn
        .load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')))
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(TEXT_WIDTH as u16)
        .set_header(headings(table));
    for row in &table.rows {
        drawn.add_row(row.iter().map(|cell| plain(cell).replace('\u{a0}', " ")));
    }
    for (index, column) in drawn.column_iter_mut().enumerate() {
        if table.is_left_aligned(index) {
            column.set_cell_alignment(CellAlignment::Left);
        } else {
            column.set_cell_alignment(CellAlignment::Right);
        }
        // Only words are wrapped when a table is too wide.
        if index >= table.word_columns {
            column.set_constraint(ColumnConstraint::ContentWidth);
        }
    }
    drawn.trim_fmt()
}

fn headings(table: &ReportTable) -> Vec<String> {
    let mut headings = Vec::new();
    for (column, heading) in table.header.iter().enumerate() {
        if table.is_left_aligned(column) {
            headings.push(heading.clone());
        } else {
            headings.push(wrapped(heading, FIGURE_HEADING_WIDTH));
        }
    }
    headings
}
