//! A report in Markdown, with pipe tables.

use super::{Block, Table};
use crate::report::plain::plain;

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for sign in plain(text).chars() {
        match sign {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => {
                escaped.extend(['\\', sign])
            }
            _ => escaped.push(sign),
        }
    }
    escaped
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let row = |cells: &Vec<String>| line(cells.iter().map(|cell| escaped(cell)).collect());
    let rule = (0..table.header.len()).map(|column| {
        if table.is_left_aligned(column) {
            "---"
        } else {
            "--:"
        }
        .into()
    });
    [row(&table.header), line(rule.collect())]
        .into_iter()
        .chain(table.rows.iter().map(row))
        .collect::<Vec<_>>()
        .join("\n")
}

pub(crate) fn render(title: &str, blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Heading(text) => Some(format!("## {}", escaped(text))),
        Block::Subheading(text) => Some(format!("### {}", escaped(text))),
        Block::Lead(text) => Some(format!("**{}**", escaped(text))),
        Block::Text(text) => Some(escaped(text)),
        Block::Table(rows) => Some(table(rows)),
        Block::Chart(chart) => Some(table(&chart.as_table())),
        Block::Board(_) | Block::Graph(_) => None,
    };
    [format!("# {}", escaped(title))]
        .into_iter()
        .chain(blocks.iter().filter_map(block))
        .collect::<Vec<_>>()
        .join("\n\n")
        + "\n"
}
