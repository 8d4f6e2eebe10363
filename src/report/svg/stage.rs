//! A board whose pieces a script can draw again, and the measures that it needs for that.

use maud::{Markup, html};
use serde_json::{Value, json};

use super::board::{POINT_NUMBER, empty_board, number_y, pieces};
use super::layout::{
    BAR_WIDTH, BOTTOM, HALF_WIDTH, HEIGHT, LEFT, MIDDLE, OUTLINE, Paint, RADIUS, STACK_HEIGHT, TOP,
    TRAY, TRAY_WIDTH, WIDTH, centre, is_in_top_row,
};
use crate::report::board::Board;
use crate::rules::{Point, Side};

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
