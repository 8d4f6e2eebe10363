//! The viewer's part of a page. Without its script it is the last position, the graph and the list of turns.

use maud::{Markup, PreEscaped, html};
use serde_json::json;

use super::frames::{Frame, Note, Viewer};
use crate::report::document::plots;
use crate::report::labels::who;
use crate::report::{json, svg};
use crate::rules::Side;
use crate::words::{Language, say};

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
                button data-action="earlier-mistake" { (say!(language, "viewer-earlier-mistake")) }
                button data-action="mistake" { (say!(language, "viewer-mistake")) }
            }
            @for side in Side::BOTH {
                @if viewer.frames.iter().any(|frame| frame.side == Some(side as usize) && frame.loss > 0) {
                    button data-action={"worst-" (side as usize)} { (say!(language, "viewer-worst", side = side.key())) }
                }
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
            @for note in &frame.notes { tr.note { td colspan=(columns) { (paragraphs(note)) } } }
        }
    }
}

fn paragraphs(note: &Note) -> Markup {
    match note {
        Note::Finding { headline, details } => html! {
            p.finding { (with_code(headline)) }
            @for detail in details { p { (with_code(detail)) } }
        },
        Note::Text(text) => html! { p { (with_code(text)) } },
        Note::Remark(text) => html! { p { (text) } },
    }
}

/// Messages put notation between backquotes.
fn with_code(text: &str) -> Markup {
    html! {
        @for (place, part) in text.split('`').enumerate() {
            @if place % 2 == 1 { code { (part) } } @else { (part) }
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
