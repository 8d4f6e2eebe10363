//! A game's tags, known and unknown, in the order written.

use super::Span;
use crate::rules::Side;

/// The tags that mean something to a replay or a report. A `Result` tag is an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Event,
    Date,
    White,
    Black,
    Rules,
    Stake,
    Match,
    Score,
    Crawford,
    Position,
    Numbering,
    Id,
}

impl Key {
    /// What a game with no tags of its own keeps from the game before.
    pub const INHERITED: [Key; 6] = [
        Key::Event,
        Key::Date,
        Key::White,
        Key::Black,
        Key::Rules,
        Key::Stake,
    ];

    pub fn player(side: Side) -> Key {
        match side {
            Side::White => Key::White,
            Side::Black => Key::Black,
        }
    }

    pub fn name(self) -> &'static str {
        const NAMES: [&str; 12] = [
            "Event",
            "Date",
            "White",
            "Black",
            "Rules",
            "Stake",
            "Match",
            "Score",
            "Crawford",
            "Position",
            "Numbering",
            "Id",
        ];
        NAMES[self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    key: Option<Key>,
    /// Offsets into [`Tags::text`]: the name, the value, the end.
    bounds: [u32; 3],
    span: Option<Span>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tag<'a> {
    pub key: Option<Key>,
    pub name: &'a str,
    pub value: &'a str,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tags {
    text: String,
    entries: Vec<Entry>,
    /// For each key, its place in `entries`.
    known: [Option<u32>; 12],
}

impl Tags {
    pub fn clear(&mut self) {
        self.text.clear();
        self.entries.clear();
        self.known = [None; 12];
    }

    /// Adds a known tag, unless the game has it. `span` is `None` for a tag that is written elsewhere in the file.
    pub fn add(&mut self, key: Key, value: &str, span: Option<Span>) {
        if !self.has(key) {
            self.known[key as usize] = Some(self.entries.len() as u32);
            self.push(Some(key), "", value, span);
        }
    }

    pub fn add_unknown(&mut self, name: &str, value: &str) {
        self.push(None, name, value, None);
    }

    fn push(&mut self, key: Option<Key>, name: &str, value: &str, span: Option<Span>) {
        let bounds = ["", name, value].map(|part| {
            self.text.push_str(part);
            self.text.len() as u32
        });
        self.entries.push(Entry { key, bounds, span });
    }

    pub fn has(&self, key: Key) -> bool {
        self.known[key as usize].is_some()
    }

    fn entry(&self, key: Key) -> Option<&Entry> {
        Some(&self.entries[self.known[key as usize]? as usize])
    }

    fn tag(&self, entry: &Entry) -> Tag<'_> {
        let [name, value, end] = entry.bounds.map(|offset| offset as usize);
        Tag {
            key: entry.key,
            name: entry.key.map_or(&self.text[name..value], |key| key.name()),
            value: &self.text[value..end],
        }
    }

    /// A tag's value. An empty one and `?` say nothing.
    pub fn get(&self, key: Key) -> Option<&str> {
        let [_, start, end] = self.entry(key)?.bounds;
        Some(&self.text[start as usize..end as usize])
            .filter(|value| !matches!(value.trim_ascii(), "" | "?"))
    }

    pub fn player(&self, side: Side) -> Option<&str> {
        self.get(Key::player(side))
    }

    pub fn span(&self, key: Key) -> Option<Span> {
        self.entry(key)?.span
    }

    pub fn iter(&self) -> impl Iterator<Item = Tag<'_>> {
        self.entries.iter().map(|entry| self.tag(entry))
    }
}

/// A letter without its case. Russians write ё and е for each other.
pub(crate) fn folded(letter: char) -> char {
    match letter {
        'ё' | 'Ё' => 'е',
        'А'..='Я' => char::from_u32(u32::from(letter) + 32).unwrap_or(letter),
        _ if letter.is_ascii() => letter.to_ascii_lowercase(),
        _ => letter.to_lowercase().next().unwrap_or(letter),
    }
}

/// What is the same in all spellings of one name that differ only in case or spacing.
pub(crate) fn name_key(name: &str) -> String {
    let mut key = name.to_lowercase();
    key.retain(|letter| !letter.is_whitespace());
    key
}
