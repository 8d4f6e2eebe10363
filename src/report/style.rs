//! How output for people looks, and how text is fitted to the width of a terminal.

use anstyle::Style;

use crate::words::Language;

/// The width of the terminal that text is laid out for.
pub(crate) const TEXT_WIDTH: usize = 80;

/// The user's choices for output that people read.
#[derive(Clone, Copy)]
pub(crate) struct OutputStyle {
    pub language: Language,
    pub colour: bool,
}

/// The style if the output has colour, and otherwise one that writes no codes.
pub(crate) fn if_coloured(style: Style, colour: bool) -> Style {
    if colour { style } else { Style::new() }
}

/// Breaks lines at spaces, but not at a no-break space, before a dash, or inside a short quoted example.
pub(crate) fn wrapped(text: &str, width: usize) -> String {
    let mut lines = String::with_capacity(text.len());
    let mut used = 0;
    let mut rest = text.trim_matches(' ');
    while !rest.is_empty() {
        let (word, after) = rest.split_at(first_break(rest, width));
        let length = word.chars().count();
        if used == 0 {
            used = length;
        } else if used + 1 + length <= width {
            lines.push(' ');
            used += 1 + length;
        } else {
            lines.push('\n');
            used = length;
        }
        lines.push_str(word);
        rest = after.trim_start_matches(' ');
    }
    lines.replace('\u{a0}', " ")
}

/// The offset of the first space at which a line may break, or else of the end of the text.
fn first_break(text: &str, width: usize) -> usize {
    let earliest = short_quote_end(text, width).unwrap_or(0);
    let may_break = |&at: &usize| text.as_bytes()[at] == b' ' && !text[at..].starts_with(" —");
    (earliest..text.len()).find(may_break).unwrap_or(text.len())
}

/// The offset of the closing mark, if the text begins with a quotation that is short enough to keep on one line.
fn short_quote_end(text: &str, width: usize) -> Option<usize> {
    let open = text.chars().next()?;
    let close = match open {
        '`' => '`',
        '«' => '»',
        _ => return None,
    };
    let inside = text[open.len_utf8()..].find(close)?;
    let longest = width * 2 / 3;
    if inside < longest {
        Some(open.len_utf8() + inside)
    } else {
        None
    }
}
