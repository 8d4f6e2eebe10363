//! Cuts JSON, `key=value` lines and the cells of a table into rows of named values.
//!
//! `serde_json` cannot do this job: a row must keep the place of each value, a document of any size is read a block at
//! a time, and programs print their objects in many ways that are not quite JSON.

use rustc_hash::FxHashMap;

use super::marks::{Fingerprint, unescaped};
use crate::record::{MAX_GAME_BYTES, Span};

/// A file with more fields than this has data for keys. The rest share one name.
const MAX_FIELDS: usize = 4096;
const MAX_NESTING: usize = 32;
const MAX_KEY_BYTES: usize = 120;

/// A column, or a path into an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct FieldId(pub u16);

/// The names of the fields that a file has had so far.
#[derive(Clone)]
pub(super) struct FieldNames {
    paths: Vec<String>,
    by_key: FxHashMap<(FieldId, Fingerprint), FieldId>,
}

impl Default for FieldNames {
    fn default() -> Self {
        FieldNames {
            paths: vec![String::new()],
            by_key: FxHashMap::default(),
        }
    }
}

impl FieldNames {
    pub const ROOT: FieldId = FieldId(0);

    pub fn path(&self, field: FieldId) -> &str {
        &self.paths[usize::from(field.0)]
    }

    pub fn len(&self) -> usize {
        self.paths.len()
    }

    #[inline]
    pub fn child(&mut self, parent: FieldId, key: &str) -> FieldId {
        let entry = (parent, Fingerprint::of(key));
        match self.by_key.get(&entry) {
            Some(&known) => known,
            None if self.paths.len() >= MAX_FIELDS => FieldNames::ROOT,
            None => {
                let field = FieldId(self.paths.len() as u16);
                let parent = self.path(parent);
                let dot = if parent.is_empty() || key.starts_with('[') {
                    ""
                } else {
                    "."
                };
                let key: String = unescaped(key).chars().take(MAX_KEY_BYTES).collect();
                self.paths.push(format!("{parent}{dot}{key}"));
                self.by_key.insert(entry, field);
                field
            }
        }
    }
}

/// A value with no fields of its own: a number, a text without its quotes, or a list of such.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    pub field: FieldId,
    /// Tells apart the objects of a list.
    pub element: u16,
    pub span: Span,
}

/// A line, or an object of a list. An object that has rows in it is itself a row before them and one after.
pub(super) struct Row<'r> {
    pub leaves: &'r [Leaf],
    pub span: Span,
    /// It begins the object that holds a list of the deepest rows, and so begins a game.
    pub opens_game: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Container {
    Object,
    List,
    /// A list of unlike things, such as `["move", {...}]`. Each is named by its place.
    Tuple,
}

#[derive(Clone, Copy)]
struct Frame {
    container: Container,
    field: FieldId,
    /// In how many lists it lies.
    lists: usize,
    element: u16,
    is_row: bool,
    /// How many values with no key it has had.
    unnamed: usize,
}

/// Where the walk stands. Offsets are into the text that the caller holds.
#[derive(Clone)]
pub(super) struct Walker {
    pub names: FieldNames,
    /// The objects of lists down to this depth are rows.
    depth: usize,
    /// The line itself is always the first.
    frames: Vec<Frame>,
    /// The key that awaits its value.
    key: Option<Span>,
    leaves: Vec<Leaf>,
    elements: u16,
    opens_game: bool,
    /// Where the row at hand began, and how far it has been read.
    pub row_start: usize,
    at: usize,
}

const LINE: Frame = Frame {
    container: Container::Object,
    field: FieldNames::ROOT,
    lists: 0,
    element: 0,
    is_row: true,
    unnamed: 0,
};

type Sink<'s> = dyn FnMut(Row, &FieldNames) + 's;

fn span(start: usize, end: usize) -> Span {
    Span {
        start: start as u32,
        end: end as u32,
    }
}

impl Walker {
    pub fn new(depth: usize) -> Walker {
        Walker {
            names: FieldNames::default(),
            depth,
            frames: vec![LINE],
            key: None,
            leaves: Vec::new(),
            elements: 0,
            opens_game: depth == 1,
            row_start: 0,
            at: 0,
        }
    }

    /// Comes when the caller has dropped the text before the row at hand.
    pub fn forget_finished_rows(&mut self) {
        let dropped = std::mem::take(&mut self.row_start);
        self.at -= dropped;
        let spans = self.leaves.iter_mut().map(|leaf| &mut leaf.span);
        for span in spans.chain(&mut self.key) {
            span.start = span.start.saturating_sub(dropped as u32);
            span.end = span.end.saturating_sub(dropped as u32);
        }
    }

    /// Walks on through the text. Unless it `is_last`, a value that may go on past its end is left for the next call.
    pub fn walk(&mut self, text: &str, is_last: bool, sink: &mut Sink) {
        let may_wait = !is_last && text.len() - self.row_start < MAX_GAME_BYTES;
        self.walk_values(text, may_wait, sink);
        if !may_wait {
            self.at = text.len();
            self.flush(sink);
        }
    }

    /// A row of a table, whose cells may have objects in them.
    pub fn walk_cells(
        &mut self,
        text: &str,
        cells: &[(FieldId, Span)],
        row: Span,
        sink: &mut Sink,
    ) {
        self.row_start = row.start as usize;
        for &(field, cell) in cells {
            self.at = cell.end as usize;
            self.take_text(field, cell, text, sink);
        }
        self.at = row.end as usize;
        self.end_line(sink);
    }

    fn walk_values(&mut self, text: &str, may_wait: bool, sink: &mut Sink) {
        let bytes = text.as_bytes();
        while let Some(&byte) = bytes.get(self.at) {
            let start = self.at;
            self.at += 1;
            let is_read = match byte {
                b'\n' => self.take_line_end(bytes, may_wait, sink),
                b' ' | b'\t' | b'\r' | b':' | b'=' | b'>' | b'|' | b';' => Some(()),
                b',' => {
                    self.key = None;
                    Some(())
                }
                b'{' | b'[' | b'(' => self.open(start, text, may_wait, sink),
                b'}' | b']' | b')' => {
                    self.close(sink);
                    Some(())
                }
                b'"' | b'\'' | b'\\' => self.take_quoted(start, text, may_wait, sink),
                _ => {
                    self.take_bare(start, text);
                    Some(())
                }
            };
            if is_read.is_none() {
                self.at = start;
                return;
            }
        }
    }

    fn top(&mut self) -> &mut Frame {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    /// A line that is cut short must not swallow those below it. `None` if the next line has to be seen.
    fn take_line_end(&mut self, bytes: &[u8], may_wait: bool, sink: &mut Sink) -> Option<()> {
        if self.frames.len() > 1 && self.at == bytes.len() && may_wait {
            return None;
        }
        if self.frames.len() == 1 || !goes_on_below(bytes, self.at - 1) {
            self.end_line(sink);
        }
        Some(())
    }

    fn end_line(&mut self, sink: &mut Sink) {
        self.flush(sink);
        self.frames.clear();
        self.frames.push(LINE);
        self.key = None;
        self.opens_game = self.depth == 1;
    }

    fn flush(&mut self, sink: &mut Sink) {
        if self.row_start < self.at {
            let row = Row {
                leaves: &self.leaves,
                span: span(self.row_start, self.at),
                opens_game: std::mem::take(&mut self.opens_game),
            };
            sink(row, &self.names);
        }
        self.leaves.clear();
        self.row_start = self.at;
    }

    /// The field of the next value: by its key, or else by its place.
    fn next_field(&mut self, text: &str) -> FieldId {
        let frame = *self.top();
        if let Some(key) = self.key.take() {
            return self.names.child(frame.field, &text[key.range()]);
        }
        if frame.container == Container::List {
            return frame.field;
        }
        self.top().unnamed += 1;
        const PLACES: [&str; 12] = [
            "#1", "#2", "#3", "#4", "#5", "#6", "#7", "#8", "#9", "#10", "#11", "#12",
        ];
        self.names
            .child(frame.field, PLACES.get(frame.unnamed).unwrap_or(&"#"))
    }

    fn push_leaf(&mut self, field: FieldId, span: Span) {
        let element = self.top().element;
        self.leaves.push(Leaf {
            field,
            element,
            span,
        });
    }

    fn open(&mut self, start: usize, text: &str, may_wait: bool, sink: &mut Sink) -> Option<()> {
        let bytes = text.as_bytes();
        let container = match flat_length(&bytes[start..]) {
            Flatness::Unclosed(length) if start + length == bytes.len() && may_wait => return None,
            Flatness::Flat(length) | Flatness::Unclosed(length) => {
                let field = self.next_field(text);
                self.at = start + length;
                self.push_leaf(field, span(start, self.at));
                return Some(());
            }
            Flatness::HasKeys if bytes[start] != b'[' => Container::Object,
            Flatness::HasKeys => container_of_list(&bytes[self.at..]),
        };
        if self.frames.len() == MAX_NESTING {
            return Some(());
        }
        let parent = *self.top();
        let entry_key = self.key.take_if(|key| is_id(&text[key.range()]));
        let is_entry = entry_key.is_some() || parent.container == Container::List;
        let mut frame = Frame {
            container,
            is_row: false,
            unnamed: 0,
            ..parent
        };
        if is_entry {
            self.begin_entry(&mut frame, start, entry_key, sink);
        } else if self.key.is_some() || parent.container == Container::Tuple {
            frame.field = self.next_field(text);
        }
        self.frames.push(frame);
        if let Some(key) = entry_key {
            let field = self.names.child(frame.field, "#key");
            self.push_leaf(field, key);
        }
        Some(())
    }

    /// An object of a list, or of a map whose keys are ids.
    fn begin_entry(&mut self, frame: &mut Frame, start: usize, key: Option<Span>, sink: &mut Sink) {
        frame.lists += 1;
        frame.is_row = frame.lists <= self.depth;
        let brackets = if frame.is_row { "[]" } else { "[*]" };
        frame.field = self.names.child(frame.field, brackets);
        self.elements = self.elements.wrapping_add(1);
        frame.element = self.elements;
        if frame.is_row {
            let at = self.at;
            self.at = key.map_or(start, |key| key.start as usize);
            self.flush(sink);
            self.at = at;
            self.opens_game |= frame.lists + 1 == self.depth;
        }
    }

    fn close(&mut self, sink: &mut Sink) {
        self.key = None;
        if self.frames.len() > 1 && self.frames.pop().is_some_and(|frame| frame.is_row) {
            self.flush(sink);
        }
    }

    fn take_quoted(
        &mut self,
        start: usize,
        text: &str,
        may_wait: bool,
        sink: &mut Sink,
    ) -> Option<()> {
        let bytes = text.as_bytes();
        let Some((inside, end)) = quoted(bytes, start) else {
            let is_cut = bytes[start] == b'"' && !bytes[start..].contains(&b'\n');
            return if is_cut && may_wait { None } else { Some(()) };
        };
        self.at = end;
        let names_next_value = || {
            let next = bytes[end..].strip_prefix(b",").unwrap_or_default();
            next.trim_ascii_start().starts_with(b"\"value\"")
        };
        if self.key.is_none() && key_sign_follows(&bytes[end..]) {
            self.key = Some(inside);
        } else if self.key.is_some_and(|key| &text[key.range()] == "key")
            && names_next_value()
            && !self.top().is_row
        {
            // In `{"key":"die","value":6}` the name of a field is itself a value.
            let outer = self.frames[self.frames.len().saturating_sub(2)];
            let field = self.names.child(outer.field, &text[inside.range()]);
            *self.top() = Frame {
                field,
                container: Container::Object,
                is_row: false,
                ..outer
            };
            self.key = None;
        } else {
            let field = self.next_field(text);
            self.take_text(field, inside, text, sink);
        }
        Some(())
    }

    /// A text is a leaf, unless it has an object in it.
    fn take_text(&mut self, field: FieldId, value: Span, text: &str, sink: &mut Sink) {
        if !holds_fields(&text.as_bytes()[value.range()]) {
            self.push_leaf(field, value);
            return;
        }
        let after = self.at;
        let parent = *self.top();
        // What is inside must not be able to close what is around it.
        let inner = vec![Frame {
            field,
            unnamed: 0,
            ..parent
        }];
        let outer = std::mem::replace(&mut self.frames, inner);
        self.frames[0].container = Container::Object;
        self.at = value.start as usize;
        self.walk_inside(&text[..value.end as usize], sink);
        self.frames = outer;
        self.key = None;
        self.at = after;
    }

    /// Line ends in a text part nothing.
    fn walk_inside(&mut self, text: &str, sink: &mut Sink) {
        while self.at < text.len() {
            let rest = &text.as_bytes()[self.at..];
            let end = self.at + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
            self.walk_values(&text[..end], false, sink);
            self.at = end + 1;
        }
    }

    /// A key or a value with no quotes. After `key=`, a value goes on over spaces until the next key.
    fn take_bare(&mut self, start: usize, text: &str) {
        let bytes = text.as_bytes();
        let is_in_line = self.frames.len() == 1;
        let mut end = bare_end(bytes, start, is_in_line);
        let is_key = |start: usize, end: usize| {
            let is_name = !bytes[start].is_ascii_digit() && bytes[start] != b'-';
            is_name && (key_sign_follows(&bytes[end..]) || opens_object(&bytes[end..]))
        };
        if is_key(start, end) {
            // In `dice=Dice(...)` the second word is only a type.
            let is_type = self.key.is_some() || self.top().container == Container::List;
            if !is_type || key_sign_follows(&bytes[end..]) {
                self.key = Some(span(start, end));
            }
            self.at = end;
            return;
        }
        while self.key.is_some()
            && let [b' ', next, ..] = bytes[end..]
            && !ends_bare(next)
        {
            let further = bare_end(bytes, end + 1, is_in_line);
            if is_key(end + 1, further) {
                break;
            }
            end = further;
        }
        self.at = end;
        let field = self.next_field(text);
        self.push_leaf(field, span(start, end));
    }
}

#[inline]
fn ends_bare(byte: u8) -> bool {
    byte <= b' ' || b",|{}[]()\"=".contains(&byte)
}

/// On a line of `key=value`, `dice=6,5` and `moves=24/21(2)` are each one value.
fn bare_end(bytes: &[u8], start: usize, is_in_line: bool) -> usize {
    let mut end = start + 1;
    while let Some(&byte) = bytes.get(end) {
        let follows_digit = bytes[end - 1].is_ascii_digit();
        let digit_follows = bytes.get(end + 1).is_some_and(u8::is_ascii_digit);
        let is_inside = match byte {
            b':' => bytes[start].is_ascii_digit(),
            b';' => digit_follows,
            b',' | b'(' | b'|' => is_in_line && digit_follows && bytes[start].is_ascii_digit(),
            b')' => is_in_line && follows_digit,
            b'\\' => bytes.get(end + 1) == Some(&b'u'),
            _ => !ends_bare(byte),
        };
        if !is_inside {
            break;
        }
        end += 1;
    }
    end
}

/// What follows the name of a type, as in `Move(from=1)` or `Move[from=1]`.
fn opens_object(rest: &[u8]) -> bool {
    matches!(rest, [b'(' | b'{', ..] | [b'[', b'a'..=b'z', ..])
}

fn key_sign_follows(rest: &[u8]) -> bool {
    matches!(rest, [b':' | b'=', ..] | [b' ', b':' | b'=', ..])
}

/// The inside of a quoted text, and where it ends. In a string or a cell each quote is written `\"` or `""`.
#[inline]
fn quoted(bytes: &[u8], start: usize) -> Option<(Span, usize)> {
    let quote: &[u8] = match bytes[start..] {
        [b'\\', b'"', ..] => b"\\\"",
        [b'\\', ..] => return None,
        [b'"', b'"', next, ..] if !matches!(next, b',' | b'}' | b']' | ..=b' ') => b"\"\"",
        [b'"', ..] => b"\"",
        _ => b"'",
    };
    let inside = start + quote.len();
    let mut at = inside;
    loop {
        let rest = bytes.get(at..)?;
        match rest.first()? {
            &first if first == quote[0] && rest.starts_with(quote) => {
                return Some((span(inside, at), at + quote.len()));
            }
            b'\n' => return None,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// Whether a text is an object or a line of `key=value`, or ends with an object.
#[inline]
fn holds_fields(value: &[u8]) -> bool {
    const SHORTEST: usize = 7;
    if value.len() < SHORTEST {
        return false;
    }
    let has_object = memchr::memchr(b'{', value)
        .is_some_and(|at| matches!(flat_length(&value[at..]), Flatness::HasKeys));
    let is_key_sign = |&at: &usize| at > 0 && value[at - 1].is_ascii_alphanumeric();
    let is_arrow = |&at: &usize| matches!(value.get(at + 1), Some(b'>' | b'='));
    let keys = memchr::memchr_iter(b'=', value).filter(|at| is_key_sign(at) && !is_arrow(at));
    has_object || keys.count() > 1
}

enum Flatness {
    /// It has only values, as `[6,5]`, `[[24,18]]` and `{"24":15}` have. With its length.
    Flat(usize),
    HasKeys,
    /// With the length of what is there.
    Unclosed(usize),
}

/// What the brackets that begin the text hold.
fn flat_length(bytes: &[u8]) -> Flatness {
    let mut open = 0;
    let mut is_in_text = false;
    let mut ends_with_letter = false;
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'\n' if at + 1 < bytes.len() && !goes_on_below(bytes, at) => {
                return Flatness::Unclosed(at);
            }
            // Doubled quotes count once.
            b'"' if at == 0
                || bytes[at - 1] != b'"'
                || matches!(bytes.get(at + 1), Some(b',' | b']')) && is_in_text =>
            {
                is_in_text = !is_in_text
            }
            b'"' | b'\'' | b'\\' | b' ' => {}
            b':' | b'='
                if !is_in_text && (ends_with_letter || container_follows(&bytes[at + 1..])) =>
            {
                return Flatness::HasKeys;
            }
            b'{' | b'[' | b'(' if !is_in_text => open += 1,
            b'}' | b']' | b')' if !is_in_text => {
                open -= 1;
                if open == 0 {
                    return Flatness::Flat(at + 1);
                }
            }
            b'0'..=b'9' => {}
            // The `T` of a timestamp is no key.
            b'T' if bytes[at - 1].is_ascii_digit() => {}
            _ => ends_with_letter = byte.is_ascii_alphabetic() || !byte.is_ascii() || byte == b'_',
        }
    }
    Flatness::Unclosed(bytes.len())
}

fn container_follows(rest: &[u8]) -> bool {
    matches!(rest.trim_ascii_start(), [b'{' | b'[', ..])
}

/// `inside` follows the `[` of a list that has keys somewhere in it.
fn container_of_list(inside: &[u8]) -> Container {
    let inside = inside.trim_ascii_start();
    match inside {
        [b'{' | b'[' | b'(' | b'%', ..] => Container::List,
        [b'"' | b'\'' | b'\\' | b'0'..=b'9', ..] => Container::Tuple,
        // `[Move(from=1, ...)]` is a list, and `[game=7]` is not.
        [_, ..] if opens_object(&inside[bare_end(inside, 0, false)..]) => Container::List,
        _ => Container::Object,
    }
}

/// Whether brackets that are open at this line end go on in the next line, as in JSON that is laid out for people.
fn goes_on_below(bytes: &[u8], line_end: usize) -> bool {
    const LOOKED_BACK: usize = 16;
    let before = bytes[line_end.saturating_sub(LOOKED_BACK)..line_end].trim_ascii_end();
    matches!(before.last(), Some(b',' | b'[' | b'{' | b'('))
        || matches!(
            bytes.get(line_end + 1),
            Some(b' ' | b'\t' | b'}' | b']' | b')' | b',')
        )
}

/// Whether a key is data, as `-OLm0001x`, `17` and `turn_12` are, and `player1` and `d2` are not.
fn is_id(key: &str) -> bool {
    let stem = key.trim_end_matches(['0', '1', '2', '_']);
    let is_numbered_field = key.len() <= stem.len() + 2
        && ["p", "player", "user", "seat", "d", "die", "dice"]
            .iter()
            .any(|name| stem.eq_ignore_ascii_case(name));
    key.starts_with('-') || (key.bytes().any(|byte| byte.is_ascii_digit()) && !is_numbered_field)
}
