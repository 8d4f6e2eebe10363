//! A report for people as a list of blocks, and one renderer for each format. Renderers escape all text.

mod builder;
pub(crate) mod html;
pub(crate) mod markdown;
pub(crate) mod text;

use super::board::Board;
pub(crate) use builder::Builder;

pub(crate) enum Block {
    Heading(String),
    Subheading(String),
    /// The sentence that answers the question.
    Lead(String),
    Text(String),
    Table(Table),
    Chart(Chart),
    Board(Box<Board>),
    /// Only a page can show it.
    Graph(Graph),
}

pub(crate) struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many columns on the left hold words. The rest hold figures.
    pub words: usize,
}

/// A distribution.
pub(crate) struct Chart {
    /// What the labels are, and what is counted.
    pub header: [String; 2],
    pub bars: Vec<Bar>,
}

pub(crate) struct Bar {
    pub label: String,
    pub count: u64,
    pub shown: String,
    pub expected: Option<f64>,
}

/// Chances from 0 to 1 at the start and after each turn: White wins, White wins a mars, White loses a mars.
pub(crate) struct Graph {
    pub lines: [(String, Vec<f32>); 3],
    pub axis: String,
    /// Turns to point out.
    pub marks: Vec<usize>,
}

impl Chart {
    fn peak(&self) -> f64 {
        self.bars
            .iter()
            .map(|bar| (bar.count as f64).max(bar.expected.unwrap_or(0.0)))
            .fold(1.0, f64::max)
    }

    /// With bars of block characters, for formats that have no pictures.
    fn as_table(&self) -> Table {
        let peak = self.peak();
        let row = |bar: &Bar| {
            let eighths = (bar.count as f64 / peak * 8.0 * 36.0).ceil() as usize;
            let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
            vec![
                bar.label.clone(),
                bar.shown.clone(),
                "█".repeat(eighths / 8) + tip,
            ]
        };
        Table {
            header: self.header.iter().cloned().chain([String::new()]).collect(),
            rows: self.bars.iter().map(row).collect(),
            words: 0,
        }
    }
}

impl Table {
    /// Bars, which have no heading, grow from the left like words.
    fn is_left_aligned(&self, column: usize) -> bool {
        column < self.words || self.header[column].is_empty()
    }
}
