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
    const COUNT: usize = Key::Id as usize + 1;

    pub fn player(side: Side) -> Key {
        match side {
            Side::White => Key::White,
            Side::Black => Key::Black,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Key::Event => "Event",
            Key::Date => "Date",
            Key::White => "White",
            Key::Black => "Black",
            Key::Rules => "Rules",
            Key::Stake => "Stake",
            Key::Match => "Match",
            Key::Score => "Score",
            Key::Crawford => "Crawford",
            Key::Position => "Position",
            Key::Numbering => "Numbering",
            Key::Id => "Id",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct TagEntry {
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
    entries: Vec<TagEntry>,
    /// For each key, its place in `entries`.
    known: [Option<u32>; Key::COUNT],
}

impl Tags {
    pub fn clear(&mut self) {
        self.text.clear();
        self.entries.clear();
        self.known = [None; Key::COUNT];
    }

    /// Adds a known tag, unless the game has it. `span` is `None` for a tag that is written elsewhere in the file.
    pub fn add(&mut self, key: Key, value: &str, span: Option<Span>) {
        if !self.has(key) {
            self.known[key as usize] = Some(self.entries.len() as u32);
            self.push(Some(key), "", value, span);
        }
    }

    /// Gives a tag that the game has another value, in the same place among the others.
    pub fn replace(&mut self, key: Key, value: &str) {
        if let Some(place) = self.known[key as usize] {
            self.push(Some(key), "", value, self.span(key));
            self.entries.swap_remove(place as usize);
        }
    }

    pub fn remove(&mut self, key: Key) {
        let Some(place) = self.known[key as usize].take() else {
            return;
        };
        self.entries.remove(place as usize);
        for later in self.known.iter_mut().flatten().filter(|own| **own > place) {
            *later -= 1;
        }
    }

    pub fn capacity(&self) -> usize {
        self.text.capacity() + self.entries.capacity() * size_of::<TagEntry>()
    }

    pub fn add_unknown(&mut self, name: &str, value: &str) {
        self.push(None, name, value, None);
    }

    fn push(&mut self, key: Option<Key>, name: &str, value: &str, span: Option<Span>) {
        let name_start = self.text.len() as u32;
        self.text.push_str(name);
        let value_start = self.text.len() as u32;
        self.text.push_str(value);
        let bounds = [name_start, value_start, self.text.len() as u32];
        self.entries.push(TagEntry { key, bounds, span });
    }

    #[inline]
    pub fn has(&self, key: Key) -> bool {
        self.known[key as usize].is_some()
    }

    fn entry(&self, key: Key) -> Option<&TagEntry> {
        Some(&self.entries[self.known[key as usize]? as usize])
    }

    fn tag(&self, entry: &TagEntry) -> Tag<'_> {
        let [name, value, end] = entry.bounds.map(|offset| offset as usize);
        Tag {
            key: entry.key,
            name: entry.key.map_or(&self.text[name..value], |key| key.name()),
            value: &self.text[value..end],
        }
    }

    /// A tag's value. An empty one and `?` say nothing.
    #[inline]
    pub fn get(&self, key: Key) -> Option<&str> {
        let [_, start, end] = self.entry(key)?.bounds;
        let value = &self.text[start as usize..end as usize];
        if matches!(value.trim_ascii(), "" | "?") {
            None
        } else {
            Some(value)
        }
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
