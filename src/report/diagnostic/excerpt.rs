//! The part of a record that a finding quotes.

use std::ops::Range;

use crate::record::Span;
use crate::words::plain::{brief, plain};

/// How many characters of a long line are kept on each side of the underlined part, and of that part.
const CONTEXT: usize = 60;

/// One line of a record, shortened and made safe to show.
pub(super) struct Excerpt {
    pub line: String,
    /// Byte offsets into `line`.
    pub underlined: Range<usize>,
}

impl Excerpt {
    /// The line on which a span of the text begins.
    pub fn around(text: &str, span: Span) -> Excerpt {
        let (before, rest) = text
            .split_at_checked(span.start as usize)
            .unwrap_or((text, ""));
        let (inside, after) = rest
            .split_at_checked(span.range().len())
            .unwrap_or((rest, ""));

        let mut line = end_of_last_line(before);
        let start = line.len();
        line.push_str(&start_of_first_line(inside));
        let underlined = start..line.len();
        if early_line_break(inside).is_none() {
            line.push_str(start_of_first_line(after).trim_end());
        }
        Excerpt { line, underlined }
    }
}

/// The offset of a line break within the part of the text that can be shown. A line may be huge, so no more is searched.
fn early_line_break(text: &str) -> Option<usize> {
    // A line that just fits is followed by two more characters, if it ends in CR LF.
    let mut shown = text.char_indices().take(CONTEXT + 2);
    let (at, _) = shown.find(|&(_, sign)| sign == '\n')?;
    Some(at)
}

fn start_of_first_line(text: &str) -> String {
    let end = early_line_break(text).unwrap_or(text.len());
    brief(text[..end].trim_end_matches('\r'), CONTEXT).into_owned()
}

fn end_of_last_line(text: &str) -> String {
    let mut start = text.len();
    for (at, sign) in text.char_indices().rev().take(CONTEXT) {
        if sign == '\n' {
            break;
        }
        start = at;
    }
    let shown = plain(&text[start..]);
    if start == 0 || text[..start].ends_with('\n') {
        shown.into_owned()
    } else {
        format!("…{shown}")
    }
}
