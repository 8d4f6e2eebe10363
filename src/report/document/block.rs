//! The parts that a report is made of.

use crate::report::board::Board;

/// How many characters the tallest bar of a chart takes in text.
const LONGEST_BAR: f64 = 36.0;
/// The end of a bar in text, by how many eighths of a character it fills.
const BAR_TIPS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

pub(crate) enum ReportBlock {
    Heading(String),
    Subheading(String),
    /// The sentence that answers the question.
    Lead(String),
    Text(String),
    /// A terminal begins each on a line of its own, and a page runs them on.
    Sentences(Vec<String>),
    Table(ReportTable),
    Chart(Chart),
    Bracket(Bracket),
    /// Markdown leaves it out.
    Board(Box<Board>),
    /// A part of a page that is made already, and that only HTML shows.
    Markup(maud::Markup),
    /// Only HTML shows it, so a table has the same figures.
    Lines(LineChart),
}

pub(crate) struct ReportTable {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many columns on the left hold words. The rest hold figures.
    pub word_columns: usize,
}

impl ReportTable {
    /// Bars, which have no heading, grow from the left like words.
    pub(super) fn is_left_aligned(&self, column: usize) -> bool {
        column < self.word_columns || self.header[column].is_empty()
    }

    /// Drops the columns that say nothing: figures that are all nought, and words that are all missing.
    pub(super) fn drop_empty_columns(&mut self) {
        for column in (0..self.header.len()).rev() {
            let is_word = column < self.word_columns;
            let says_nothing = |row: &Vec<String>| {
                let is_nought = row[column]
                    .chars()
                    .all(|sign| "0.,–% \u{a0}".contains(sign));
                row[column].is_empty() || (is_nought && !is_word)
            };
            if self.rows.iter().all(says_nothing) {
                self.header.remove(column);
                for row in &mut self.rows {
                    row.remove(column);
                }
                self.word_columns -= usize::from(is_word);
            }
        }
    }
}

/// The matches of a knock-out.
pub(crate) struct Bracket {
    /// The headings for the round, the winner, the loser and the score, where it is shown as a table.
    pub header: [String; 4],
    pub rounds: Vec<BracketRound>,
}

pub(crate) struct BracketRound {
    pub title: String,
    pub matches: Vec<[Seat; 2]>,
    /// It leads to no other round, as the match for third place does not.
    pub is_aside: bool,
}

/// One player of a match.
pub(crate) struct Seat {
    pub name: String,
    pub points: String,
    pub has_won: bool,
}

impl Bracket {
    /// For formats that have no pictures. The final comes first.
    pub(super) fn as_table(&self) -> ReportTable {
        let mut rows = Vec::new();
        for round in self.rounds.iter().rev() {
            for (index, [first, second]) in round.matches.iter().enumerate() {
                let [winner, loser] = if second.has_won {
                    [second, first]
                } else {
                    [first, second]
                };
                rows.push(vec![
                    if index == 0 {
                        round.title.clone()
                    } else {
                        String::new()
                    },
                    winner.name.clone(),
                    loser.name.clone(),
                    format!("{}:{}", winner.points, loser.points),
                ]);
            }
        }
        ReportTable {
            header: self.header.to_vec(),
            rows,
            word_columns: 3,
        }
    }
}

/// A distribution, drawn as bars.
pub(crate) struct Chart {
    /// What the labels of the bars are.
    pub label_heading: String,
    /// What is counted.
    pub count_heading: String,
    pub bars: Vec<Bar>,
}

pub(crate) struct Bar {
    pub label: String,
    pub count: u64,
    /// The count as the report's language writes it.
    pub shown: String,
    /// The count to expect by chance.
    pub expected: Option<f64>,
}

impl Chart {
    /// The greatest count, real or expected, and at least 1.
    pub(super) fn peak(&self) -> f64 {
        let mut peak = 1.0_f64;
        for bar in &self.bars {
            peak = peak.max(bar.count as f64).max(bar.expected.unwrap_or(0.0));
        }
        peak
    }

    /// The chart with bars of block characters, for formats that have no pictures.
    pub(super) fn as_table(&self) -> ReportTable {
        let peak = self.peak();
        let mut rows = Vec::new();
        for bar in &self.bars {
            let drawn = text_bar(bar.count as f64 / peak);
            rows.push(vec![bar.label.clone(), bar.shown.clone(), drawn]);
        }
        ReportTable {
            header: vec![
                self.label_heading.clone(),
                self.count_heading.clone(),
                String::new(),
            ],
            rows,
            word_columns: 0,
        }
    }
}

/// A bar whose length is this share of the longest.
fn text_bar(share: f64) -> String {
    let parts = BAR_TIPS.len();
    let eighths = (share * parts as f64 * LONGEST_BAR).ceil() as usize;
    "█".repeat(eighths / parts) + BAR_TIPS[eighths % parts]
}

/// How White's chances went during a game.
pub(crate) struct ChancesGraph {
    pub win: Curve,
    pub win_mars: Curve,
    pub lose_mars: Curve,
    /// The caption under the turns' numbers.
    pub axis: String,
    /// Turns to point out.
    pub marks: Vec<usize>,
}

pub(crate) struct Curve {
    pub name: String,
    /// From 0 to 1, at the start and after each turn.
    pub chances: Vec<f32>,
}

/// Some figures over time.
pub(crate) struct LineChart {
    pub labels: Vec<String>,
    pub lines: Vec<ChartLine>,
    /// The value that is neither good nor bad, which the axis always has.
    pub level: i64,
}

pub(crate) struct ChartLine {
    pub name: String,
    /// One for each label.
    pub values: Vec<i64>,
}
