//! A report as one page with no links to anything outside it.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::block::{Block, Table};
use super::plots;
use crate::report::plain::plain;
use crate::report::svg;
use crate::report::words::Language;

/// All that follows a page's blocks. A page is written as its games come, so its end is apart from its start.
pub(crate) const END: &str = "</main></body></html>\n";

/// On a phone, a table with so many columns has its headings on their side, unless they are very short.
const MANY_COLUMNS: usize = 8;
const LONGEST_UPRIGHT: usize = 2;

/// All that comes before a page's blocks.
pub(crate) fn start(title: &str, language: Language) -> String {
    start_with(title, language, html! {})
}

/// The same, with more in the page's head.
pub(crate) fn start_with(title: &str, language: Language, head: Markup) -> String {
    let markup = html! {
        (DOCTYPE)
        (PreEscaped(format!("<html lang=\"{}\">", language.code())))
        head {
            meta charset="utf-8";
            // By this the page is known not to hold games, when it lies in a folder that is read.
            meta name="generator" content="nardy";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            style { (PreEscaped(include_str!("page.css"))) }
            (head)
        }
        (PreEscaped("<body><main>"))
        h1 { (title) }
    };
    markup.into_string() + "\n"
}

pub(crate) fn render(blocks: &[Block]) -> String {
    let mut page = String::new();
    for block in blocks {
        page.push_str(&markup(block).into_string());
        page.push('\n');
    }
    page
}

fn markup(block: &Block) -> Markup {
    match block {
        Block::Heading(text) => html! { h2 { (plain(text)) } },
        Block::Subheading(text) => html! { h3 { (plain(text)) } },
        Block::Lead(text) => html! { p.lead { (plain(text)) } },
        Block::Text(text) => html! { p { (plain(text)) } },
        Block::Table(rows) => html! { div.scrolls { (table(rows)) } },
        Block::Lines(lines) => plots::lines(lines),
        Block::Chart(chart) => plots::chart(chart),
        Block::Board(board) => svg::inline(board),
        Block::Markup(markup) => markup.clone(),
    }
}

fn table(table: &Table) -> Markup {
    html! {
        table {
            thead {
                tr {
                    @for (column, cell) in table.header.iter().enumerate() {
                        th class=[cell_class(table, column, cell)] {
                            @if table.header.len() >= MANY_COLUMNS && cell.chars().count() > LONGEST_UPRIGHT {
                                span { (plain(cell)) }
                            } @else {
                                (plain(cell))
                            }
                        }
                    }
                }
            }
            tbody {
                @for row in &table.rows {
                    tr {
                        @for (column, cell) in row.iter().enumerate() {
                            td class=[cell_class(table, column, cell)] { (plain(cell)) }
                        }
                    }
                }
            }
        }
    }
}

fn cell_class(table: &Table, column: usize, cell: &str) -> Option<&'static str> {
    if !table.is_left_aligned(column) {
        None
    } else if cell.contains(char::is_alphabetic) || cell.contains(' ') {
        Some("wraps")
    } else {
        // A month or a roll must not break at its hyphen.
        Some("words")
    }
}
