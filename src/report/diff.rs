//! A unified diff of a file that is given line by line, in which nothing of the record can act on a terminal.

use std::collections::VecDeque;

use diffy::{DiffOptions, HunkRange, Line};

use super::labels::file_name;
use crate::words::plain::plain;

const CONTEXT_LINES: usize = 3;
/// Changes that never leave a gap between them are cut into hunks of about this size.
const MAX_HUNK_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(crate) struct Diff {
    /// It is printed before the first hunk.
    heading: String,
    old: Version,
    new: Version,
    /// The last lines that did not change, which may be wanted as context.
    kept: VecDeque<String>,
}

/// One side of the hunk that is being gathered.
#[derive(Default)]
struct Version {
    lines_above: usize,
    text: String,
}

impl Version {
    /// The start and the length of some of its lines, as a hunk's heading has them.
    fn range(&self, lines: HunkRange) -> String {
        let start = self.lines_above + lines.start();
        match lines.len() {
            1 => start.to_string(),
            count => format!("{start},{count}"),
        }
    }
}

impl Diff {
    pub fn new(file: &str) -> Diff {
        let name = file_name(file, None);
        Diff {
            heading: format!("--- {name}\n+++ {name}\n"),
            ..Diff::default()
        }
    }

    /// Takes a line that stays, or a few lines that change, and gives the hunks that are complete.
    pub fn add(&mut self, old: &str, new: &str) -> String {
        let mut hunks = String::new();
        let [old, new] = &[old, new].map(with_line_feeds);
        if old != new {
            if self.old.text.len() > MAX_HUNK_BYTES {
                hunks = self.finish();
            }
            self.add_context(self.kept.len());
            self.old.text += old;
            self.new.text += new;
            return hunks;
        }
        self.kept.push_back(old.clone());
        if self.kept.len() > 2 * CONTEXT_LINES {
            hunks = self.finish();
            self.kept.pop_front();
            self.old.lines_above += 1;
            self.new.lines_above += 1;
        }
        hunks
    }

    fn add_context(&mut self, lines: usize) {
        for line in self.kept.drain(..lines.min(self.kept.len())) {
            self.old.text += &line;
            self.new.text += &line;
        }
    }

    /// The hunks that have been gathered.
    pub fn finish(&mut self) -> String {
        if self.old.text == self.new.text {
            return String::new();
        }
        self.add_context(CONTEXT_LINES);
        let mut shown = std::mem::take(&mut self.heading);
        let patch = DiffOptions::new()
            .set_context_len(CONTEXT_LINES)
            .create_patch(&self.old.text, &self.new.text);
        // The library's own text would count the lines from the start of this part.
        for hunk in patch.hunks() {
            let old = self.old.range(hunk.old_range());
            let new = self.new.range(hunk.new_range());
            shown += &format!("@@ -{old} +{new} @@\n");
            shown.extend(hunk.lines().iter().map(shown_line));
        }
        for version in [&mut self.old, &mut self.new] {
            version.lines_above += version.text.lines().count();
            version.text.clear();
        }
        shown
    }
}

fn shown_line(line: &Line<str>) -> String {
    let (mark, text) = match *line {
        Line::Context(text) => (' ', text),
        Line::Delete(text) => ('-', text),
        Line::Insert(text) => ('+', text),
    };
    let end = if text.ends_with('\n') {
        ""
    } else {
        "\n\\ No newline at end of file\n"
    };
    format!("{mark}{}{end}", harmless(text))
}

/// A line with its tabs and its line end, and with no other control codes.
fn harmless(line: &str) -> String {
    let content = line.trim_end_matches(['\r', '\n']);
    let parts: Vec<_> = content.split('\t').map(plain).collect();
    parts.join("\t") + &line[content.len()..]
}

/// A terminal would print lines that end in a lone carriage return one over another.
fn with_line_feeds(lines: &str) -> String {
    if lines.contains('\n') {
        lines.into()
    } else {
        lines.replace('\r', "\n")
    }
}
