//! The measures and colours of a board's picture.

use crate::report::board::STACK_HEIGHT;
use crate::rules::{Point, Side};

pub(super) const WIDTH: i32 = 600;
pub(super) const HEIGHT: i32 = 506;
/// The left edge of the playing surface.
pub(super) const LEFT: i32 = 16;
/// The upper edge of the playing surface.
pub(super) const TOP: i32 = 58;
/// The lower edge of the playing surface.
pub(super) const BOTTOM: i32 = 448;
pub(super) const MIDDLE: i32 = (TOP + BOTTOM) / 2;
pub(super) const POINT_WIDTH: i32 = 42;
/// The width of the six points on either side of the bar.
pub(super) const HALF_WIDTH: i32 = POINTS_A_QUARTER * POINT_WIDTH;
pub(super) const BAR_WIDTH: i32 = 18;
/// The left edge of the tray for checkers that are borne off.
pub(super) const TRAY: i32 = LEFT + 2 * HALF_WIDTH + BAR_WIDTH + 10;
pub(super) const TRAY_WIDTH: i32 = 40;
/// The radius of a checker.
pub(super) const RADIUS: i32 = 17;

const POINTS_A_QUARTER: i32 = 6;
const POINTS_A_ROW: i32 = 12;

/// The colour of text on a light ground.
pub(super) const INK: &str = "#24201c";
/// The colour of the line round checkers and dice.
pub(super) const OUTLINE: &str = "#6d6257";

/// The colours of a side's checkers and dice.
pub(super) struct Paint {
    pub fill: &'static str,
    /// The colour of what is written on them.
    pub ink: &'static str,
}

impl Paint {
    pub fn of(side: Side) -> Paint {
        const IVORY: &str = "#fbf7ee";
        const EBONY: &str = "#2b2724";
        match side {
            Side::White => Paint {
                fill: IVORY,
                ink: INK,
            },
            Side::Black => Paint {
                fill: EBONY,
                ink: IVORY,
            },
        }
    }
}

/// Where something is in the picture, measured from its top left corner.
#[derive(Clone, Copy)]
pub(super) struct Coordinates {
    pub x: i32,
    pub y: i32,
}

/// The viewer's points 13 to 24 are along the top, and 12 to 1 along the bottom.
pub(super) fn is_in_top_row(point: Point) -> bool {
    i32::from(point.number()) > POINTS_A_ROW
}

/// The centre of the checker at a level, from 1, on one of the viewer's points.
pub(super) fn centre(point: Point, level: u8) -> Coordinates {
    let number = i32::from(point.number());
    let column = if is_in_top_row(point) {
        number - POINTS_A_ROW - 1
    } else {
        POINTS_A_ROW - number
    };
    let mut x = LEFT + column * POINT_WIDTH + POINT_WIDTH / 2;
    if column >= POINTS_A_QUARTER {
        x += BAR_WIDTH;
    }
    let depth = RADIUS * (2 * i32::from(level.clamp(1, STACK_HEIGHT)) - 1);
    let y = if is_in_top_row(point) {
        TOP + depth
    } else {
        BOTTOM - depth
    };
    Coordinates { x, y }
}
