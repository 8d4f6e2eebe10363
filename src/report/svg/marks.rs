//! Draws a move on a board: its dice, and a line with a ring at its end for each step.

use maud::{Markup, html};

use super::layout::{
    BAR_WIDTH, Coordinates, HALF_WIDTH, LEFT, MIDDLE, OUTLINE, Paint, RADIUS, TRAY, TRAY_WIDTH,
    centre,
};
use crate::report::board::{Board, MarkedMove};
use crate::rules::{Point, Side, Step};

/// The colours of a move of the game and of a best play, as in the viewer.
const PLAYED: &str = "#0a6fd6";
const ADVISED: &str = "#1d8a3a";
/// No legal play has more steps than this, though a written move may.
const STEPS_SHOWN: usize = 4;
/// How far a step's line may bend towards the middle of the board.
const MAX_BEND: i32 = 70;
const DIE_SIZE: i32 = 32;
/// How far the centre of each die is from the centre of the pair.
const DIE_OFFSET: i32 = 20;
const PIP_PITCH: i32 = 8;
/// How far from the middle of the tray a step that bears off ends.
const TRAY_OFFSET: i32 = 24;

/// A place for a pip on a die, counted from its centre, and the faces that have a pip there.
struct Pip {
    across: i32,
    down: i32,
    faces: &'static [u8],
}

#[rustfmt::skip]
const PIPS: [Pip; 7] = [
    Pip { across: 0, down: 0, faces: &[1, 3, 5] },
    Pip { across: -1, down: 1, faces: &[2, 3, 4, 5, 6] },
    Pip { across: 1, down: -1, faces: &[2, 3, 4, 5, 6] },
    Pip { across: -1, down: -1, faces: &[4, 5, 6] },
    Pip { across: 1, down: 1, faces: &[4, 5, 6] },
    Pip { across: -1, down: 0, faces: &[6] },
    Pip { across: 1, down: 0, faces: &[6] },
];

pub(super) fn marks(board: &Board, marked: &MarkedMove) -> Markup {
    // Each side rolls in the half of the board that is on its own right.
    let mut dice_x = LEFT + HALF_WIDTH / 2;
    if marked.side == board.viewer {
        dice_x += HALF_WIDTH + BAR_WIDTH;
    }
    let [first, second] = marked.dice.faces();
    html! {
        (die(dice_x - DIE_OFFSET, first, marked.side))
        (die(dice_x + DIE_OFFSET, second, marked.side))
        g fill="none" stroke=(colour(marked)) stroke-width="3" stroke-linecap="round" {
            @for &step in marked.steps.iter().take(STEPS_SHOWN) {
                (step_line(board, marked, step))
            }
        }
    }
}

fn colour(marked: &MarkedMove) -> &'static str {
    if marked.is_advice { ADVISED } else { PLAYED }
}

fn die(x: i32, face: u8, side: Side) -> Markup {
    let paint = Paint::of(side);
    html! {
        rect x=(x - DIE_SIZE / 2) y=(MIDDLE - DIE_SIZE / 2) width=(DIE_SIZE) height=(DIE_SIZE)
            rx="6" fill=(paint.fill) stroke=(OUTLINE) {}
        @for pip in PIPS {
            @if pip.faces.contains(&face) {
                circle cx=(x + PIP_PITCH * pip.across) cy=(MIDDLE + PIP_PITCH * pip.down)
                    r="3" fill=(paint.ink) {}
            }
        }
    }
}

fn step_line(board: &Board, marked: &MarkedMove, step: Step) -> Markup {
    let from = line_end(board, marked.side, step.from, !marked.made);
    let to = line_end(board, marked.side, step.to, marked.made);
    let halfway_y = (from.y + to.y) / 2;
    let control = Coordinates {
        x: (from.x + to.x) / 2,
        y: halfway_y + (MIDDLE - halfway_y).clamp(-MAX_BEND, MAX_BEND),
    };
    html! {
        path d={"M" (from.x) " " (from.y) "Q" (control.x) " " (control.y) " " (to.x) " " (to.y)}
            opacity="0.85" {}
        circle cx=(from.x) cy=(from.y) r="3" fill=(colour(marked)) {}
        circle cx=(to.x) cy=(to.y) r=(RADIUS) {}
    }
}

/// Where a line meets one of the mover's points: on the top checker if the board shows the moved checker there, and
/// otherwise on the free place above it.
fn line_end(board: &Board, mover: Side, point: Point, has_checker: bool) -> Coordinates {
    if point == Point::OFF {
        let y = if mover == board.viewer {
            MIDDLE + TRAY_OFFSET
        } else {
            MIDDLE - TRAY_OFFSET
        };
        return Coordinates {
            x: TRAY + TRAY_WIDTH / 2,
            y,
        };
    }
    let point = board.renumbered(point, mover);
    let count = board.stack(point).map_or(0, |stack| stack.count);
    let level = if has_checker { count } else { count + 1 };
    centre(point, level)
}
