//! A report in Markdown, with pipe tables.

use super::block::{ReportBlock, ReportTable};
use crate::words::plain::plain;

pub(crate) fn render(title: &str, blocks: &[ReportBlock]) -> String {
    let mut paragraphs = vec![format!("# {}", escaped(title))];
    paragraphs.extend(blocks.iter().filter_map(paragraph));
    paragraphs.join("\n\n") + "\n"
}

/// A block's text, if Markdown can show it.
fn paragraph(block: &ReportBlock) -> Option<String> {
    match block {
        ReportBlock::Heading(text) => Some(format!("## {}", escaped(text))),
        ReportBlock::Subheading(text) => Some(format!("### {}", escaped(text))),
        ReportBlock::Lead(text) => Some(format!("**{}**", escaped(text))),
        ReportBlock::Text(text) => Some(escaped(text)),
        ReportBlock::Sentences(all) => Some(escaped(&all.join(" "))),
        ReportBlock::Table(rows) => Some(table(rows)),
        ReportBlock::Chart(chart) => Some(table(&chart.as_table())),
        ReportBlock::Bracket(bracket) => Some(table(&bracket.as_table())),
        ReportBlock::Board(_) | ReportBlock::Markup(_) | ReportBlock::Lines(_) => None,
    }
}

fn table(table: &ReportTable) -> String {
    let mut alignments = Vec::new();
    for column in 0..table.header.len() {
        let is_left = table.is_left_aligned(column);
        alignments.push(if is_left { "---" } else { "--:" }.to_owned());
    }
    let mut lines = vec![row(&table.header), row(&alignments)];
    for cells in &table.rows {
        lines.push(row(cells));
    }
    lines.join("\n")
}

fn row(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| escaped(cell)).collect();
    format!("| {} |", cells.join(" | "))
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for sign in plain(text).chars() {
        match sign {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => {
                escaped.push('\\');
                escaped.push(sign);
            }
            _ => escaped.push(sign),
        }
    }
    escaped
}
