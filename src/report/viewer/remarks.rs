//! The remarks of a transcript, which reading passes over.

use crate::record::{Form, Record};

/// Each remark between the events of a game, with its offset.
pub(super) fn remarks(record: &Record) -> Vec<(u32, &str)> {
    let mut all = Vec::new();
    if record.form != Form::Transcript {
        return all;
    }
    let text = &record.text;
    let starts = record
        .events
        .iter()
        .skip(1)
        .map(|event| event.span.start as usize)
        .chain([text.len()]);
    for (event, next) in record.events.iter().zip(starts) {
        // A remark in brackets is a part of its turn.
        let gap = text
            .get(event.span.start as usize..next)
            .unwrap_or_default();
        all.extend(
            remarks_in(gap)
                .into_iter()
                .map(|remark| (event.span.start, remark)),
        );
    }
    all
}

/// `# to the end of the line`, `{in braces}`, `(in brackets)`, and a line that begins with `;`.
fn remarks_in(mut text: &str) -> Vec<&str> {
    let mut all = Vec::new();
    while let Some(start) = text.find(['#', '{', '(', ';']) {
        let (before, marked) = text.split_at(start);
        text = &marked[1..];
        let end = match marked.as_bytes()[0] {
            b'{' => '}',
            b'(' => ')',
            b';' if !before.ends_with('\n') => continue,
            _ => '\n',
        };
        let (inside, rest) = text.split_at(text.find(end).unwrap_or(text.len()));
        text = rest;
        // Brackets also hold a count, as in `24/21(x2)`, and a `;` line may hold a tag.
        if inside.chars().filter(|sign| sign.is_alphabetic()).count() > 1
            && !inside.trim_start().starts_with('[')
        {
            all.push(inside.trim());
        }
    }
    all
}
