//! A board drawn in text.

use anstyle::AnsiColor;

use super::view::{Board, DrawnStack, STACK_HEIGHT};
use crate::report::style::if_coloured;
use crate::rules::{BySide, Point, Side};
use crate::words::say;

const BORDER: &str = "+-------------------------+-------------------------+\n";
/// A cell with nothing in it. All cells are as wide as this.
const BLANK_CELL: &str = "    ";
const EMPTY_POINT: &str = "   .";
const POINTS_A_ROW: usize = 12;
const POINTS_A_QUARTER: usize = 6;
/// Enough for most drawings, so that the text seldom has to grow.
const USUAL_BYTES: usize = 1024;

impl Board {
    /// A drawing in which each point shows a count, such as `W3`.
    pub fn compact_text(&self, colour: bool) -> String {
        Drawing::new(self, 1, colour).draw()
    }

    /// A drawing in which each point shows a stack of checkers.
    pub fn stacked_text(&self, colour: bool) -> String {
        Drawing::new(self, STACK_HEIGHT, colour).draw()
    }
}

/// How one side's checkers are written. A count goes between the two parts.
struct Symbol {
    /// The code that starts the colour, and the side's initial.
    opening: String,
    /// The code that ends the colour.
    closing: String,
}

impl Symbol {
    fn new(board: &Board, side: Side, colour: bool) -> Symbol {
        let hue = match side {
            Side::White => AnsiColor::Yellow,
            Side::Black => AnsiColor::Cyan,
        };
        let paint = if_coloured(hue.on_default().bold(), colour);
        let initial = say!(board.notation.language, "initial", side = side.key());
        Symbol {
            opening: format!("{paint}{initial}"),
            closing: format!("{paint:#}"),
        }
    }
}

struct Drawing<'a> {
    board: &'a Board,
    /// How many lines a stack may take.
    height: u8,
    symbols: BySide<Symbol>,
}

impl Drawing<'_> {
    fn new(board: &Board, height: u8, colour: bool) -> Drawing<'_> {
        let symbols = BySide::from_fn(|side| Symbol::new(board, side, colour));
        Drawing {
            board,
            height,
            symbols,
        }
    }

    fn draw(&self) -> String {
        // From left to right, the viewer's points are 13 to 24 along the top, and 12 to 1 along the bottom.
        let top: Vec<Point> = Point::all().skip(POINTS_A_ROW).collect();
        let bottom: Vec<Point> = Point::all().rev().skip(POINTS_A_ROW).collect();
        let mut text = String::with_capacity(USUAL_BYTES);
        self.numbers_line(&top, &mut text);
        text.push_str(BORDER);
        for level in 1..=self.height {
            self.checkers_line(&top, level, &mut text);
        }
        if self.height > 1 {
            // No stack reaches this level, so the line parts the upper stacks from the lower ones.
            self.checkers_line(&top, self.height + 1, &mut text);
        }
        for level in (1..=self.height).rev() {
            self.checkers_line(&bottom, level, &mut text);
        }
        text.push_str(BORDER);
        self.numbers_line(&bottom, &mut text);
        for side in Side::BOTH {
            let symbol = &self.symbols[side];
            let summary = self.board.summary(side);
            text.extend(["  ", &symbol.opening, &symbol.closing, " ", &summary, "\n"]);
        }
        text
    }

    fn numbers_line(&self, points: &[Point], text: &mut String) {
        line(points, ' ', text, |point, text| {
            let number = self.board.notation.numbering.number(point);
            pad(digit_count(number), text);
            push_number(number, text);
        });
    }

    /// `level` counts from 1 at the edge of the board.
    fn checkers_line(&self, points: &[Point], level: u8, text: &mut String) {
        line(points, '|', text, |point, text| {
            match self.board.stack(point) {
                Some(stack) if level <= stack.count.min(self.height) => {
                    self.checker(stack, level, text)
                }
                _ if level == 1 => text.push_str(EMPTY_POINT),
                _ => text.push_str(BLANK_CELL),
            }
        });
    }

    fn checker(&self, stack: DrawnStack, level: u8, text: &mut String) {
        let symbol = &self.symbols[stack.side];
        let is_last = level == self.height;
        if is_last && (self.height == 1 || stack.count > self.height) {
            pad(1 + digit_count(stack.count), text);
            text.push_str(&symbol.opening);
            push_number(stack.count, text);
        } else {
            pad(1, text);
            text.push_str(&symbol.opening);
        }
        text.push_str(&symbol.closing);
    }
}

/// Writes a cell for each point, with `edge` at both ends of the line and at the bar.
fn line(points: &[Point], edge: char, text: &mut String, cell: impl Fn(Point, &mut String)) {
    text.push(edge);
    for quarter in points.chunks(POINTS_A_QUARTER) {
        for &point in quarter {
            cell(point, text);
        }
        text.push(' ');
        text.push(edge);
    }
    text.truncate(text.trim_end().len());
    text.push('\n');
}

/// Begins a cell whose content takes `used` columns on its right.
fn pad(used: usize, text: &mut String) {
    text.push_str(&BLANK_CELL[used..]);
}

fn digit_count(number: u8) -> usize {
    if number < 10 { 1 } else { 2 }
}

/// Writes a number below 100. Every illegal move gets a board, so this is worth doing without `format!`.
fn push_number(number: u8, text: &mut String) {
    if number >= 10 {
        text.push(char::from(b'0' + number / 10));
    }
    text.push(char::from(b'0' + number % 10));
}
