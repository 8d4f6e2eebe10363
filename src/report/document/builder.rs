//! Puts a report's blocks together in one language.

use super::{Bar, Block, Chart, Table};
use crate::report::words::{Language, say};

pub(crate) struct Builder {
    pub language: Language,
    /// How many rows a list of players or games may have.
    top: usize,
    pub blocks: Vec<Block>,
}

impl Builder {
    pub fn new(language: Language, top: Option<usize>) -> Builder {
        Builder {
            language,
            top: top.unwrap_or(usize::MAX),
            blocks: Vec::new(),
        }
    }

    pub fn heading(&mut self, id: &str) {
        self.blocks.push(Block::Heading(say!(self.language, id)));
    }

    pub fn subheading(&mut self, id: &str) {
        self.blocks.push(Block::Subheading(say!(self.language, id)));
    }

    pub fn lead(&mut self, text: String) {
        self.blocks.push(Block::Lead(text));
    }

    pub fn text(&mut self, text: String) {
        self.blocks.push(Block::Text(text));
    }

    /// `columns` are the ids of the headings without their `column-`, and the first `words` of them hold words.
    pub fn table(&mut self, columns: &[&str], words: usize, rows: Vec<Vec<String>>) {
        let header = columns
            .iter()
            .map(|column| say!(self.language, &format!("column-{column}")))
            .collect();
        self.blocks
            .extend((!rows.is_empty()).then_some(Block::Table(Table {
                header,
                rows,
                words,
            })));
    }

    /// A table of the first items, and how many it leaves out.
    pub fn list<T>(
        &mut self,
        columns: &[&str],
        words: usize,
        items: &[T],
        row: impl Fn(&T) -> Vec<String>,
    ) {
        self.table(
            columns,
            words,
            items.iter().take(self.top).map(row).collect(),
        );
        if items.len() > self.top {
            self.text(say!(
                self.language,
                "more-rows",
                rows = items.len() - self.top
            ));
        }
    }

    /// `bars` gives each label with its count, and the count to expect.
    pub fn chart(
        &mut self,
        columns: [&str; 2],
        bars: impl Iterator<Item = (String, u64, Option<f64>)>,
    ) {
        let bar = |(label, count, expected)| Bar {
            label,
            count,
            shown: self.language.count(count),
            expected,
        };
        let header = columns.map(|column| say!(self.language, &format!("column-{column}")));
        self.blocks.push(Block::Chart(Chart {
            header,
            bars: bars.map(bar).collect(),
        }));
    }
}
