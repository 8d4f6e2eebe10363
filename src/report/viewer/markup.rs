//! The viewer's part of a page. Without its script it is the last position, the graph and the list of turns.

use maud::{Markup, PreEscaped, html};
use serde_json::json;

use super::frames::{Frame, Viewer};
use crate::report::document::{html as page, plots};
use crate::report::json;
use crate::report::labels::who;
use crate::report::svg;
use crate::report::words::{Language, say};
use crate::rules::Side;

/// All that comes before the blocks of a page with viewers.
pub(crate) fn page_start(title: &str, language: Language) -> String {
    page::start_with(
        title,
        language,
        html! { style { (PreEscaped(include_str!("viewer.css"))) } },
    )
}

/// All that comes after them.
pub(crate) fn page_end() -> String {
    html! { script { (PreEscaped(include_str!("viewer.js"))) } }.into_string() + page::END
}

pub(crate) fn markup(viewer: &Viewer) -> Markup {
    let board = &viewer.boards[viewer.side];
    let language = board.notation.language;
    html! {
        section.viewer {
            div.stage {
                (svg::stage(board))
                (controls(viewer, language))
                div.panel aria-live="polite" {}
            }
            div.aside {
                @if let Some(graph) = &viewer.graph { div.graph { (plots::graph(graph)) } }
                div.turns { (list(viewer)) }
            }
            script type="application/json" { (data(viewer, language)) }
        }
    }
}

fn controls(viewer: &Viewer, language: Language) -> Markup {
    let buttons = [
        ("first", "«"),
        ("previous", "‹"),
        ("next", "›"),
        ("last", "»"),
    ];
    html! {
        div.controls hidden {
            @for (action, sign) in buttons {
                @let label = say!(language, &format!("viewer-{action}"));
                button.step data-action=(action) title=(label) aria-label=(label) { (sign) }
            }
            @if viewer.frames.iter().any(|frame| frame.is_mistake) {
                button data-action="mistake" { (say!(language, "viewer-mistake")) }
            }
            button data-action="flip" { (say!(language, "viewer-flip")) }
            p.legend {
                span.made { (say!(language, "viewer-made")) }
                @if viewer.graph.is_some() { " " span.best { (say!(language, "viewer-best")) } }
            }
        }
    }
}

fn list(viewer: &Viewer) -> Markup {
    html! {
        table {
            thead { tr { @for heading in &viewer.header { th { (heading) } } } }
            @for frame in &viewer.frames { (rows(frame, viewer.header.len())) }
        }
    }
}

fn rows(frame: &Frame, columns: usize) -> Markup {
    html! {
        tbody class=[if frame.is_mistake { Some("mistake") } else { None }] {
            tr {
                @if let [only] = &frame.row[..] {
                    td colspan=(columns) { (only) }
                } @else {
                    @for cell in &frame.row { td { (cell) } }
                }
            }
            @for note in &frame.notes { tr.note { td colspan=(columns) { (note) } } }
        }
    }
}

fn data(viewer: &Viewer, language: Language) -> Markup {
    let names = &viewer.boards[Side::White].names;
    let data = json!({
        "side": viewer.side as usize,
        "start": viewer.start,
        "names": Side::BOTH.map(|side| who(side, names[side].as_deref(), language)),
        "pips": say!(language, "viewer-pips"),
        "headings": viewer.candidate_header,
        "layouts": viewer.boards.0.each_ref().map(svg::geometry),
        "graph": plots::graph_span(),
        "frames": viewer.frames,
    });
    let mut text = Vec::new();
    json::write(&data, &mut text);
    // A `<` stands only inside strings, where its escape keeps a name from ending the script.
    PreEscaped(String::from_utf8_lossy(&text).replace('<', "\\u003c"))
}
