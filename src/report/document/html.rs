//! A report as one page with no scripts and no links to anything outside it.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Block, Chart, Graph, Table};
use crate::report::plain::plain;
use crate::report::svg;
use crate::report::words::Language;

/// A page is written as its games come, so its end is apart from its start.
pub(crate) const END: &str = "</main></body></html>\n";

pub(crate) fn start(title: &str, language: Language) -> String {
    let head = html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            style { (PreEscaped(include_str!("page.css"))) }
        }
    };
    format!(
        "{}<html lang=\"{}\">{}<body><main>{}\n",
        DOCTYPE.0,
        language.code(),
        head.0,
        html! { h1 { (title) } }.0
    )
}

fn table(table: &Table) -> Markup {
    let class = |column| table.is_left_aligned(column).then_some("words");
    html! {
        table {
            thead { tr { @for (column, cell) in table.header.iter().enumerate() { th class=[class(column)] { (plain(cell)) } } } }
            tbody { @for row in &table.rows { tr { @for (column, cell) in row.iter().enumerate() { td class=[class(column)] { (plain(cell)) } } } } }
        }
    }
}

fn chart(chart: &Chart) -> Markup {
    const WIDTH: f64 = 420.0;
    const FLOOR: f64 = 124.0;
    let (slot, peak) = (WIDTH / chart.bars.len().max(1) as f64, chart.peak());
    let (y, at) = (
        |count: f64| FLOOR - count / peak * 104.0,
        |value: f64| format!("{value:.1}"),
    );
    // Counts stand above their bars only while they fit. Each bar's tooltip always has them.
    let fits = chart
        .bars
        .iter()
        .all(|bar| 7.0 * bar.shown.chars().count() as f64 <= slot);
    html! {
        svg.chart viewBox="0 0 420 160" role="img" aria-label={(chart.header[1]) ": " (chart.header[0])} {
            @for (index, bar) in chart.bars.iter().enumerate() {
                @let (left, top) = (index as f64 * slot, y(bar.count as f64));
                rect x=(at(left + slot * 0.12)) y=(at(top)) width=(at(slot * 0.76)) height=(at(FLOOR - top)) { title { (bar.label) ": " (bar.shown) } }
                @if let Some(expected) = bar.expected { path.expected d={"M" (at(left)) " " (at(y(expected))) "h" (at(slot))} {} }
                @if fits && bar.count > 0 { text x=(at(left + slot / 2.0)) y=(at(top.min(y(bar.expected.unwrap_or(0.0))) - 4.0)) { (bar.shown) } }
                text x=(at(left + slot / 2.0)) y="137" { (bar.label) }
            }
            path.axis d="M0 124H420" {}
            text.caption x="210" y="155" { (chart.header[0]) }
        }
    }
}

fn graph(graph: &Graph) -> Markup {
    const CLASSES: [&str; 3] = ["win", "mars", "marsed"];
    let turns = graph.lines[0].1.len().saturating_sub(1).max(1);
    let (x, y) = (
        |turn: usize| format!("{:.1}", 34.0 + 376.0 * turn as f32 / turns as f32),
        |chance: f32| format!("{:.1}", 168.0 - 160.0 * chance),
    );
    html! {
        svg.chart viewBox="0 0 420 200" role="img" aria-label=(graph.lines[0].0) {
            @for percent in [0u8, 25, 50, 75, 100] {
                path.grid d={"M34 " (y(f32::from(percent) / 100.0)) "H410"} {}
                text x="15" y=(y(f32::from(percent) / 100.0)) dy="3" { (percent) "%" }
            }
            @for turn in (0..=turns).step_by(10 * turns.div_ceil(120)) { text x=(x(turn)) y="181" { (turn) } }
            text.caption x="222" y="196" { (graph.axis) }
            @for ((_, chances), class) in graph.lines.iter().zip(CLASSES).rev() {
                polyline class=(class) points={ @for (turn, &chance) in chances.iter().enumerate() { (x(turn)) "," (y(chance)) " " } } {}
            }
            @for (&turn, &chance) in graph.marks.iter().filter_map(|turn| Some((turn, graph.lines[0].1.get(*turn)?))) {
                circle cx=(x(turn)) cy=(y(chance)) r="3.5" {}
            }
        }
        p.legend { @for ((name, _), class) in graph.lines.iter().zip(CLASSES) { span class=(class) { (plain(name)) } " " } }
    }
}

pub(crate) fn render(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Heading(text) => html! { h2 { (plain(text)) } },
        Block::Subheading(text) => html! { h3 { (plain(text)) } },
        Block::Lead(text) => html! { p.lead { (plain(text)) } },
        Block::Text(text) => html! { p { (plain(text)) } },
        Block::Table(rows) => table(rows),
        Block::Chart(bars) => chart(bars),
        Block::Board(board) => svg::inline(board),
        Block::Graph(lines) => graph(lines),
    };
    blocks.iter().map(|each| block(each).0 + "\n").collect()
}
