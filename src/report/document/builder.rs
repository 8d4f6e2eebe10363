//! Puts a report's blocks together in one language.

use super::block::{Bar, Chart, ReportBlock, ReportTable};
use crate::words::{Language, say};

/// A report that is being put together. Headings and columns are given by the ids of their messages, and a column's id
/// is given without its `column-`.
pub(crate) struct ReportBuilder {
    pub language: Language,
    /// How many rows a list of players or games may have.
    pub top: usize,
    pub blocks: Vec<ReportBlock>,
}

impl ReportBuilder {
    pub fn new(language: Language, top: Option<usize>) -> ReportBuilder {
        ReportBuilder {
            language,
            top: top.unwrap_or(usize::MAX),
            blocks: Vec::new(),
        }
    }

    /// The blocks, without the columns that say nothing or a table that has no others.
    pub fn without_empty_columns(mut self) -> Vec<ReportBlock> {
        self.blocks.retain_mut(|block| {
            let ReportBlock::Table(table) = block else {
                return true;
            };
            let had_figures = table.header.len() > table.word_columns;
            table.drop_empty_columns();
            !had_figures || table.header.len() > table.word_columns
        });
        self.blocks
    }

    pub fn push(&mut self, block: ReportBlock) {
        self.blocks.push(block);
    }

    pub fn heading(&mut self, id: &str) {
        self.push(ReportBlock::Heading(say!(self.language, id)));
    }

    pub fn subheading(&mut self, id: &str) {
        self.push(ReportBlock::Subheading(say!(self.language, id)));
    }

    pub fn lead(&mut self, text: String) {
        self.push(ReportBlock::Lead(text));
    }

    pub fn text(&mut self, text: String) {
        self.push(ReportBlock::Text(text));
    }

    /// Adds a table, unless it has no rows. The first `word_columns` hold words, and the rest figures.
    pub fn table(&mut self, columns: &[&str], word_columns: usize, rows: Vec<Vec<String>>) {
        let header = columns.iter().map(|id| self.column(id)).collect();
        self.headed_table(header, word_columns, rows);
    }

    /// The same, with the headings themselves and not their ids.
    pub fn headed_table(
        &mut self,
        header: Vec<String>,
        word_columns: usize,
        rows: Vec<Vec<String>>,
    ) {
        if rows.is_empty() {
            return;
        }
        self.push(ReportBlock::Table(ReportTable {
            header,
            rows,
            word_columns,
        }));
    }

    /// Adds a table of the first items, and says how many it leaves out.
    pub fn list<T>(
        &mut self,
        columns: &[&str],
        word_columns: usize,
        items: impl ExactSizeIterator<Item = T>,
        row: impl Fn(&T, Language) -> Vec<String>,
    ) {
        let count = items.len();
        let rows = items
            .take(self.top)
            .map(|item| row(&item, self.language))
            .collect();
        self.table(columns, word_columns, rows);
        if count > self.top {
            let left_out = count - self.top;
            self.text(say!(self.language, "more-rows", rows = left_out));
        }
    }

    /// Makes a bar for [`ReportBuilder::chart`].
    pub fn bar(&self, label: String, count: u64, expected: Option<f64>) -> Bar {
        Bar {
            label,
            count,
            shown: self.language.count(count),
            expected,
        }
    }

    pub fn chart(&mut self, label_column: &str, count_column: &str, bars: Vec<Bar>) {
        self.push(ReportBlock::Chart(Chart {
            label_heading: self.column(label_column),
            count_heading: self.column(count_column),
            bars,
        }));
    }

    pub fn column(&self, id: &str) -> String {
        say!(self.language, &format!("column-{id}"))
    }
}
