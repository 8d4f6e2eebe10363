//! Draws a board with its checkers, and a line about each side.

use maud::{Markup, html};

use super::layout::{
    BAR_WIDTH, BOTTOM, HALF_WIDTH, HEIGHT, INK, LEFT, OUTLINE, POINT_WIDTH, Paint, RADIUS, TOP,
    TRAY, TRAY_WIDTH, WIDTH, centre, is_in_top_row,
};
use super::marks::marks;
use crate::report::board::{Board, DrawnStack, STACK_HEIGHT};
use crate::rules::{Point, Side};

const FRAME: &str = "#5b3a22";
const SURFACE: &str = "#ecd9b0";
const TRAY_FLOOR: &str = "#8a6643";
const EVEN_POINT: &str = "#a8452f";
const ODD_POINT: &str = "#c9a064";
pub(super) const POINT_NUMBER: &str = "#f3e4c4";

const POINT_LENGTH: i32 = 165;
/// How much of the tray's length a checker takes, lying on its side.
const OFF_PITCH: i32 = 10;
/// A side's summary with more characters than this might not fit, so it is squeezed to `SUMMARY_WIDTH`.
const SUMMARY_LIMIT: usize = 44;
const SUMMARY_WIDTH: i32 = WIDTH - 34;

pub(super) fn drawing(board: &Board) -> Markup {
    html! { (empty_board()) (pieces(board)) }
}

/// What is the same from both sides and at every turn.
pub(super) fn empty_board() -> Markup {
    let depth = BOTTOM - TOP;
    html! {
        rect y=(TOP - 24) width=(WIDTH) height=(depth + 50) rx="8" fill=(FRAME) {}
        rect x=(LEFT) y=(TOP) width=(2 * HALF_WIDTH + BAR_WIDTH) height=(depth) fill=(SURFACE) {}
        rect x=(LEFT + HALF_WIDTH) y=(TOP) width=(BAR_WIDTH) height=(depth) fill=(FRAME) {}
        rect x=(TRAY) y=(TOP) width=(TRAY_WIDTH) height=(depth) fill=(TRAY_FLOOR) {}
        @for point in Point::all() {
            (triangle(point))
        }
    }
}

pub(super) fn pieces(board: &Board) -> Markup {
    html! {
        @for point in Point::all() {
            (number(board, point))
            @if let Some(stack) = board.stack(point) {
                (checkers(point, stack))
            }
        }
        @for side in [board.viewer.opponent(), board.viewer] {
            (summary(board, side))
            (borne_off(board, side))
        }
        @if let Some(marked) = &board.marked {
            (marks(board, marked))
        }
    }
}

fn triangle(point: Point) -> Markup {
    let x = centre(point, 1).x;
    let left = x - POINT_WIDTH / 2 + 1;
    let right = x + POINT_WIDTH / 2 - 1;
    let base = if is_in_top_row(point) { TOP } else { BOTTOM };
    let tip = if is_in_top_row(point) {
        base + POINT_LENGTH
    } else {
        base - POINT_LENGTH
    };
    let fill = if point.number().is_multiple_of(2) {
        EVEN_POINT
    } else {
        ODD_POINT
    };
    html! {
        path d=(format!("M{left} {base}H{right}L{x} {tip}z")) fill=(fill) {}
    }
}

pub(super) fn number_y(point: Point) -> i32 {
    if is_in_top_row(point) {
        TOP - 7
    } else {
        BOTTOM + 18
    }
}

fn number(board: &Board, point: Point) -> Markup {
    let x = centre(point, 1).x;
    html! {
        text x=(x) y=(number_y(point)) font-size="16" fill=(POINT_NUMBER) text-anchor="middle" {
            (board.notation.numbering.number(point))
        }
    }
}

fn checkers(point: Point, stack: DrawnStack) -> Markup {
    let paint = Paint::of(stack.side);
    let first = centre(point, 1);
    html! {
        @for level in 1..=stack.count.min(STACK_HEIGHT) {
            @let at = centre(point, level);
            circle cx=(at.x) cy=(at.y) r=(RADIUS - 1) fill=(paint.fill) stroke=(OUTLINE) {}
        }
        @if stack.count > STACK_HEIGHT {
            text x=(first.x) y=(first.y + 6) font-size="18" font-weight="bold"
                fill=(paint.ink) text-anchor="middle" { (stack.count) }
        }
    }
}

/// The viewer's summary goes below the board, and its opponent's above.
fn summary(board: &Board, side: Side) -> Markup {
    let y = if side == board.viewer {
        HEIGHT - 14
    } else {
        18
    };
    let summary = board.summary(side);
    let squeezed_width = if summary.chars().count() > SUMMARY_LIMIT {
        Some(SUMMARY_WIDTH)
    } else {
        None
    };
    html! {
        circle cx="12" cy=(y - 1) r="9" fill=(Paint::of(side).fill) stroke=(OUTLINE) {}
        text x="28" y=(y + 5) font-size="18" fill=(INK)
            textLength=[squeezed_width] lengthAdjust="spacingAndGlyphs" { (summary) }
    }
}

/// The viewer's checkers fill the tray from the bottom, and its opponent's from the top.
fn borne_off(board: &Board, side: Side) -> Markup {
    html! {
        @for index in 0..i32::from(board.position.borne_off(side)) {
            @let from_end = 2 + OFF_PITCH * index;
            @let y = if side == board.viewer { BOTTOM - OFF_PITCH - from_end } else { TOP + from_end };
            rect x=(TRAY + 3) y=(y) width="34" height="9" rx="3" fill=(Paint::of(side).fill) {}
        }
    }
}
