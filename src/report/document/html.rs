//! A report as one page with no links to anything outside it.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::block::{Bracket, BracketRound, ReportBlock, ReportTable};
use super::plots;
use crate::report::svg;
use crate::words::Language;
use crate::words::plain::plain;

/// All that follows a page's blocks. A page is written as its games come, so its end is apart from its start.
pub(crate) const END: &str = "</main></body></html>\n";

/// On a phone, a table with so many columns has its headings on their side, unless they are very short.
const MANY_COLUMNS: usize = 8;
const LONGEST_UPRIGHT: usize = 2;
/// On a phone, a table whose figures take more characters than this across has smaller type, and breaks them at spaces.
const MANY_FIGURES: usize = 36;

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

pub(crate) fn render(blocks: &[ReportBlock]) -> String {
    let mut page = String::new();
    for block in blocks {
        page.push_str(&markup(block).into_string());
        page.push('\n');
    }
    page
}

fn markup(block: &ReportBlock) -> Markup {
    match block {
        ReportBlock::Heading(text) => html! { h2 { (plain(text)) } },
        ReportBlock::Subheading(text) => html! { h3 { (plain(text)) } },
        ReportBlock::Lead(text) => html! { p.lead { (plain(text)) } },
        ReportBlock::Text(text) => html! { p { (plain(text)) } },
        ReportBlock::Sentences(all) => html! { p { (plain(&all.join(" "))) } },
        ReportBlock::Table(rows) => html! { div.scrolls { (table(rows)) } },
        ReportBlock::Lines(lines) => plots::lines(lines),
        ReportBlock::Chart(chart) => plots::chart(chart),
        ReportBlock::Bracket(rounds) => bracket(rounds),
        ReportBlock::Board(board) => svg::inline(board),
        ReportBlock::Markup(markup) => markup.clone(),
    }
}

/// A column for each round. A match that leads to no other stands below the last.
fn bracket(bracket: &Bracket) -> Markup {
    let (aside, tree): (Vec<_>, Vec<_>) = bracket.rounds.iter().partition(|round| round.is_aside);
    let (earlier, last) = tree.split_at(tree.len().saturating_sub(1));
    let matches = |round: &BracketRound| {
        html! {
            h4 { (round.title) }
            div.pairs.aside[round.is_aside] {
                @for seats in &round.matches {
                    div.pair {
                        @for seat in seats {
                            p.won[seat.has_won] { span { (plain(&seat.name)) } " " span { (seat.points) } }
                        }
                    }
                }
            }
        }
    };
    html! {
        div.bracket {
            @for round in earlier { section { (matches(round)) } }
            section { @for round in last.iter().chain(&aside) { (matches(round)) } }
        }
    }
}

fn table(table: &ReportTable) -> Markup {
    let longest = |column: usize| {
        table
            .rows
            .iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let figures: usize = (table.word_columns..table.header.len())
        .map(|column| longest(column) + 1)
        .sum();
    html! {
        table.dense[figures > MANY_FIGURES] {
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

fn cell_class(table: &ReportTable, column: usize, cell: &str) -> Option<&'static str> {
    if !table.is_left_aligned(column) {
        None
    } else if cell.contains(char::is_alphabetic) || cell.contains(' ') {
        Some("wraps")
    } else {
        // A month or a roll must not break at its hyphen.
        Some("words")
    }
}
