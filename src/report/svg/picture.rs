//! Whole pictures: one board for a page, a file of many, or a board whose pieces a script can draw again.

use maud::{Markup, html};
use serde_json::{Value, json};

use super::board::{POINT_NUMBER, drawing, empty_board, number_y, pieces};
use super::layout::{
    BAR_WIDTH, BOTTOM, HALF_WIDTH, HEIGHT, INK, LEFT, MIDDLE, OUTLINE, Paint, RADIUS, TOP, TRAY,
    TRAY_WIDTH, WIDTH, centre, is_in_top_row,
};
use crate::report::board::{Board, Panel, STACK_HEIGHT};
use crate::report::style::wrapped;
use crate::rules::{Point, Side};
use crate::words::plain::brief;
use crate::words::say;

const MARGIN: i32 = 12;
const LINE_HEIGHT: i32 = 24;
/// How many characters fit on a line above a board.
const LINE_LIMIT: usize = 52;

/// A board for a page, with a word on the best play if that is marked on it.
pub(crate) fn inline(board: &Board) -> Markup {
    html! {
        svg.board viewBox={"0 0 " (WIDTH) " " (HEIGHT)} role="img"
            aria-label=(board.position.to_string()) { (drawing(board)) }
        @if board.marked.as_ref().is_some_and(|marked| marked.is_advice) {
            p.legend { (say!(board.notation.language, "board-best-play")) }
        }
    }
}

/// A file of boards one below another, each under its heading and caption.
pub(crate) fn file(panels: &[Panel]) -> String {
    let mut groups = Vec::new();
    let mut height = 0;
    for panel in panels {
        let lines = text_lines(panel);
        let board_top = LINE_HEIGHT * lines.len() as i32 + MARGIN;
        groups.push(html! {
            g transform={"translate(" (MARGIN) " " (height) ")"} {
                @for (number, line) in (1..).zip(&lines) {
                    text y=(number * LINE_HEIGHT) font-size="18" fill=(INK) { (line) }
                }
                g transform={"translate(0 " (board_top) ")"} { (drawing(&panel.board)) }
            }
        });
        height += board_top + HEIGHT + MARGIN;
    }
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={"0 0 " (WIDTH + 2 * MARGIN) " " (height)}
            style="max-width:780px" font-family="sans-serif" {
            title {
                @if let Some(first) = panels.first() { (first.heading) }
            }
            rect width="100%" height=(height) fill="#fff" {}
            @for group in groups { (group) }
        }
    };
    picture.into_string() + "\n"
}

/// SVG does not wrap text, so the heading and the caption are broken into lines here.
fn text_lines(panel: &Panel) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in [&panel.heading, &panel.caption] {
        for line in wrapped(paragraph, LINE_LIMIT).lines() {
            lines.push(brief(line, LINE_LIMIT).into_owned());
        }
    }
    lines
}

pub(crate) fn stage(board: &Board) -> Markup {
    html! {
        svg.board viewBox={"0 0 " (WIDTH) " " (HEIGHT)} role="img" aria-label=(board.position.to_string()) {
            (empty_board())
            g.pieces { (pieces(board)) }
        }
    }
}

/// Where everything lies as the board's viewer sees it. The points come in White's order, and a `way` or an `edge` is
/// 1 for down and -1 for up.
pub(crate) fn geometry(board: &Board) -> Value {
    let spot = |whites: Point| {
        let point = board.renumbered(whites, Side::White);
        let first = centre(point, 1);
        json!({"x": first.x, "y": first.y, "way": if is_in_top_row(point) { 1 } else { -1 }, "number": board.notation.numbering.number(point), "label": number_y(point)})
    };
    json!({
        "points": Point::all().map(spot).collect::<Vec<_>>(),
        "edge": Side::BOTH.map(|side| if side == board.viewer { 1 } else { -1 }),
        "paints": Side::BOTH.map(Paint::of).map(|paint| json!({"fill": paint.fill, "ink": paint.ink})),
        "tray": {"x": TRAY, "width": TRAY_WIDTH, "top": TOP, "bottom": BOTTOM},
        "bar": LEFT + HALF_WIDTH + BAR_WIDTH / 2,
        "middle": MIDDLE,
        "height": HEIGHT,
        "radius": RADIUS,
        "stack": STACK_HEIGHT,
        "outline": OUTLINE,
        "numberInk": POINT_NUMBER,
    })
}
