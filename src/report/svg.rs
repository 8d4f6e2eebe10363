//! A board as a picture.

use maud::{Markup, html};

use super::board::{Board, Marked};
use super::plain::{brief, wrapped};
use super::words::say;
use crate::rules::{BySide, Point, Side};

const WIDTH: i32 = 600;
const HEIGHT: i32 = 506;
/// The playing surface.
const LEFT: i32 = 16;
const TOP: i32 = 58;
const BOTTOM: i32 = 448;
const POINT: i32 = 42;
const BAR: i32 = 18;
const TRAY: i32 = LEFT + 12 * POINT + BAR + 10;
const RADIUS: i32 = 17;
const STACKED: u8 = 5;
const CAPTION_LINE: i32 = 24;

const FRAME: &str = "#5b3a22";
const MARK: &str = "#0a6fd6";
/// A side's fill, and the colour of what is written on it.
const PAINT: BySide<(&str, &str)> = BySide([("#fbf7ee", "#24201c"), ("#2b2724", "#fbf7ee")]);

/// The centre of the checker at a level, from 1, on one of the viewer's points.
fn centre(point: Point, level: u8) -> (i32, i32) {
    let (number, depth) = (
        i32::from(point.number()),
        RADIUS * (2 * i32::from(level.clamp(1, STACKED)) - 1),
    );
    let (column, y) = if number > 12 {
        (number - 13, TOP + depth)
    } else {
        (12 - number, BOTTOM - depth)
    };
    (
        LEFT + column * POINT + POINT / 2 + if column > 5 { BAR } else { 0 },
        y,
    )
}

fn point(board: &Board, point: Point) -> Markup {
    let (x, _) = centre(point, 1);
    let (base, tip, label) = if point.number() > 12 {
        (TOP, TOP + 165, TOP - 7)
    } else {
        (BOTTOM, BOTTOM - 165, BOTTOM + 18)
    };
    html! {
        path d={"M" (x - POINT / 2 + 1) " " (base) "H" (x + POINT / 2 - 1) "L" (x) " " (tip) "z"}
            fill=(if point.number().is_multiple_of(2) { "#a8452f" } else { "#c9a064" }) {}
        text x=(x) y=(label) font-size="16" fill="#f3e4c4" text-anchor="middle" { (board.notation.numbering.number(point)) }
        @if let Some((side, count)) = board.stack(point) {
            @for level in 1..=count.min(STACKED) {
                circle cx=(x) cy=(centre(point, level).1) r=(RADIUS - 1) fill=(PAINT[side].0) stroke="#6d6257" {}
            }
            @if count > STACKED {
                text x=(x) y=(centre(point, 1).1 + 6) font-size="18" font-weight="bold" fill=(PAINT[side].1) text-anchor="middle" { (count) }
            }
        }
    }
}

fn die(x: i32, face: u8, side: Side) -> Markup {
    const PIPS: [(i32, i32, u8); 7] = [
        (0, 0, 0b10_1010),
        (-1, 1, 0b111_1100),
        (1, -1, 0b111_1100),
        (-1, -1, 0b111_0000),
        (1, 1, 0b111_0000),
        (-1, 0, 0b100_0000),
        (1, 0, 0b100_0000),
    ];
    let y = (TOP + BOTTOM) / 2;
    html! {
        rect x=(x - 16) y=(y - 16) width="32" height="32" rx="6" fill=(PAINT[side].0) stroke="#6d6257" {}
        @for (across, down, _) in PIPS.into_iter().filter(|(.., faces)| faces >> face & 1 == 1) {
            circle cx=(x + 8 * across) cy=(y + 8 * down) r="3" fill=(PAINT[side].1) {}
        }
    }
}

/// The dice, and a line with a ring at its end for each step.
fn marks(board: &Board, marked: &Marked) -> Markup {
    let spot = |point: Point, is_end: bool| {
        let point = if marked.side == board.viewer {
            point
        } else {
            point.opposite()
        };
        let count = board.stack(point).map_or(0, |(_, count)| count);
        match point {
            Point::OFF => (
                TRAY + 20,
                (TOP + BOTTOM) / 2 + if marked.side == board.viewer { 24 } else { -24 },
            ),
            _ => centre(point, count + u8::from(is_end != marked.made)),
        }
    };
    let dice_x = LEFT
        + 3 * POINT
        + if marked.side == board.viewer {
            6 * POINT + BAR
        } else {
            0
        };
    html! {
        @for (shift, face) in [-20, 20].into_iter().zip(marked.dice.faces()) { (die(dice_x + shift, face, marked.side)) }
        g fill="none" stroke=(MARK) stroke-width="3" stroke-linecap="round" {
            @for step in marked.steps.iter().take(4) {
                @let ((x1, y1), (x2, y2)) = (spot(step.from, false), spot(step.to, true));
                @let bend = ((TOP + BOTTOM) / 2 - (y1 + y2) / 2).clamp(-70, 70);
                path d={"M" (x1) " " (y1) "Q" ((x1 + x2) / 2) " " ((y1 + y2) / 2 + bend) " " (x2) " " (y2)} opacity="0.85" {}
                circle cx=(x1) cy=(y1) r="3" fill=(MARK) {}
                circle cx=(x2) cy=(y2) r=(RADIUS) {}
            }
        }
    }
}

fn drawing(board: &Board) -> Markup {
    let rows = [
        (board.viewer.opponent(), 18, TOP, 1),
        (board.viewer, HEIGHT - 14, BOTTOM - 10, -1),
    ];
    html! {
        rect y=(TOP - 24) width=(WIDTH) height=(BOTTOM - TOP + 50) rx="8" fill=(FRAME) {}
        rect x=(LEFT) y=(TOP) width=(12 * POINT + BAR) height=(BOTTOM - TOP) fill="#ecd9b0" {}
        rect x=(LEFT + 6 * POINT) y=(TOP) width=(BAR) height=(BOTTOM - TOP) fill=(FRAME) {}
        rect x=(TRAY) y=(TOP) width="40" height=(BOTTOM - TOP) fill="#8a6643" {}
        @for each in Point::all() { (point(board, each)) }
        @for (side, y, edge, direction) in rows {
            circle cx="12" cy=(y - 1) r="9" fill=(PAINT[side].0) stroke="#6d6257" {}
            // A name in wide letters is squeezed rather than cut off.
            @let summary = board.summary(side);
            @let squeezed = (summary.chars().count() > 44).then_some(WIDTH - 34);
            text x="28" y=(y + 5) font-size="18" fill="#24201c" textLength=[squeezed] lengthAdjust="spacingAndGlyphs" { (summary) }
            @for off in 0..i32::from(board.position.borne_off(side)) {
                rect x=(TRAY + 3) y=(edge + direction * (2 + 10 * off)) width="34" height="9" rx="3" fill=(PAINT[side].0) {}
            }
        }
        @if let Some(marked) = &board.marked { (marks(board, marked)) }
    }
}

/// A board for a page, with the best play marked on it.
pub(crate) fn inline(board: &Board) -> Markup {
    html! {
        svg.board viewBox={"0 0 " (WIDTH) " " (HEIGHT)} role="img" aria-label=(board.position.to_string()) { (drawing(board)) }
        p.legend { (say!(board.notation.language, "board-best-play")) }
    }
}

/// A file of boards one below another, each under the paragraphs of its caption.
pub(crate) fn file(boards: &[([String; 2], Board)]) -> String {
    let (margin, mut y) = (12, 0);
    let panels: Vec<Markup> = boards
        .iter()
        .map(|(caption, board)| {
            let lines = caption.iter().flat_map(|text| wrapped(text, 52).lines().map(|line| brief(line, 52).into_owned()).collect::<Vec<_>>());
            let lines: Vec<String> = lines.collect();
            let (top, board_top) = (y, CAPTION_LINE * lines.len() as i32 + margin);
            y += board_top + HEIGHT + margin;
            html! {
                g transform={"translate(" (margin) " " (top) ")"} {
                    @for (index, line) in (1..).zip(&lines) { text y=(index * CAPTION_LINE) font-size="18" fill="#24201c" { (line) } }
                    g transform={"translate(0 " (board_top) ")"} { (drawing(board)) }
                }
            }
        })
        .collect();
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={"0 0 " (WIDTH + 2 * margin) " " (y)} style="max-width:780px" font-family="sans-serif" {
            title { @if let Some((caption, _)) = boards.first() { (caption[0]) } }
            rect width="100%" height=(y) fill="#fff" {}
            @for panel in panels { (panel) }
        }
    };
    picture.into_string() + "\n"
}
