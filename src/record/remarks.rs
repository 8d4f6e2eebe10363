//! The remarks of a record, which reading passes over.

use super::{Action, Form, Record};

/// How `export` begins the remarks of a game or of a move in JSON.
const JSON_KEY: &str = "\"remarks\":";

pub(crate) struct Remark {
    /// The place of the event that it stands in or below. `None` above the first.
    pub event: Option<usize>,
    /// On one line.
    pub text: String,
}

impl Record {
    /// In the order of the text.
    pub fn remarks(&self) -> Vec<Remark> {
        let text = self.text.as_bytes();
        let has_any = match self.form {
            Form::Transcript => memchr::memchr3(b'#', b'{', b'(', text)
                .or(memchr::memchr(b';', text))
                .is_some(),
            Form::Json => memchr::memmem::find(text, JSON_KEY.as_bytes()).is_some(),
            Form::Table => false,
        };
        let mut all = Vec::new();
        if !has_any {
            return all;
        }
        // JSON may have a game's result above its moves.
        let mut starts: Vec<(usize, Option<usize>)> = vec![(0, None)];
        let events = self.events.iter().enumerate();
        starts.extend(events.map(|(index, event)| (event.span.start as usize, Some(index))));
        starts.sort_unstable();
        for (place, &(start, event)) in starts.iter().enumerate() {
            let end = starts.get(place + 1).map_or(text.len(), |next| next.0);
            let found = match self.form {
                Form::Json => in_json(self.text.get(start..end).unwrap_or_default()),
                _ => self.in_transcript(event, end),
            };
            let is_move = |&event: &usize| {
                !matches!(
                    self.events[event].action,
                    Action::Result(_) | Action::LoggedResult(_) | Action::Opening(_)
                )
            };
            let event = event.filter(|event| self.form != Form::Json || is_move(event));
            for remark in found {
                let text = remark.split_whitespace().collect::<Vec<_>>().join(" ");
                if !text.is_empty() {
                    all.push(Remark { event, text });
                }
            }
        }
        all
    }

    /// The remarks from an event, or from the start of the record, to the offset `end`.
    fn in_transcript(&self, event: Option<usize>, end: usize) -> Vec<String> {
        let part = |start: u32| self.text.get(start as usize..end).unwrap_or_default();
        let Some(event) = event.map(|index| &self.events[index]) else {
            // A sign inside a tag or a title begins no remark, so only whole lines count here.
            let mut found = Vec::new();
            let mut rest = part(0).trim_start_matches('\u{feff}').trim_start();
            while !rest.is_empty() {
                if let Some((remark, after)) = remark_at(rest, true, false) {
                    found.push(remark.into());
                    rest = after;
                }
                rest = rest
                    .split_once('\n')
                    .map_or("", |(_, below)| below.trim_start());
            }
            return found;
        };
        match event.action {
            Action::Turn(turn) => all_remarks(part(turn.move_start), true),
            // Its text is kept as it is.
            Action::Unreadable(_) => Vec::new(),
            _ => all_remarks(part(event.span.end), false),
        }
    }
}

fn in_json(text: &str) -> Vec<String> {
    let Some((_, value)) = text.split_once(JSON_KEY) else {
        return Vec::new();
    };
    let mut values = serde_json::Deserializer::from_str(value).into_iter();
    values.next().and_then(Result::ok).unwrap_or_default()
}

fn all_remarks(mut text: &str, is_of_turn: bool) -> Vec<String> {
    let mut found = Vec::new();
    while let Some(start) = text.find(['#', '{', '(', ';']) {
        let (before, marked) = text.split_at(start);
        text = &marked[1..];
        if let Some((remark, after)) = remark_at(marked, before.ends_with('\n'), is_of_turn) {
            found.push(remark.into());
            text = after;
        }
    }
    found
}

/// The remark that a text begins with, and the text from its closing sign on. It is `# to the end of the line`,
/// `{in braces}`, a line that begins with `;`, or beside a turn `(in brackets)`.
fn remark_at(text: &str, begins_line: bool, is_of_turn: bool) -> Option<(&str, &str)> {
    let until =
        |closing: char| text[1..].split_at(text[1..].find(closing).unwrap_or(text.len() - 1));
    match text.as_bytes().first()? {
        b'#' => Some(until('\n')),
        b'{' => Some(until('}')),
        // In `.mat` such a line may hold a tag or the result.
        b';' if begins_line => Some(until('\n'))
            .filter(|(line, _)| !line.contains('[') && !line.starts_with(" Result:")),
        // Brackets also hold a count, as in `24/21(x2)`.
        b'(' if is_of_turn => Some(until(')')).filter(|(inside, _)| {
            !inside.contains('\n') && inside.chars().filter(|sign| sign.is_alphabetic()).count() > 1
        }),
        _ => None,
    }
}
