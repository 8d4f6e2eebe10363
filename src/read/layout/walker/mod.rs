//! Cuts JSON, `key=value` lines and the cells of a table into rows of named values.
//!
//! `serde_json` cannot do this job: a row must keep the place of each value, a document of any size is read a block at
//! a time, and programs print their objects in many ways that are not quite JSON.

mod extents;
mod names;
mod parallel;

use super::marks::{FieldId, span};
use crate::record::{MAX_GAME_BYTES, Span};
use extents::{
    Container, Flatness, bare_end, container_of_list, ends_bare, flat_length, goes_on_below,
    holds_fields, is_id, key_sign_follows, opens_object, quoted,
};
use parallel::take_parallel_lists;

pub(super) use names::{FieldNames, Leaf};

const MAX_NESTING: usize = 32;

/// A line, or an object of a list. An object that has rows in it is itself a row before them and one after.
pub(in crate::read::layout) struct LeafRow<'r> {
    pub leaves: &'r [Leaf],
    pub span: Span,
    /// It begins the object that holds a list of the deepest rows, and so begins a game.
    pub opens_game: bool,
}

#[derive(Clone, Copy)]
struct OpenContainer {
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
pub(in crate::read::layout) struct Walker {
    pub names: FieldNames,
    /// The objects of lists down to this depth are rows.
    depth: usize,
    /// The objects and lists that are open, outermost first. The first is always [`LINE`], which stands for the line.
    frames: Vec<OpenContainer>,
    /// The key that awaits its value.
    key: Option<Span>,
    leaves: Vec<Leaf>,
    elements: u16,
    opens_game: bool,
    /// Where the row at hand began, and how far it has been read.
    pub row_start: usize,
    at: usize,
}

const LINE: OpenContainer = OpenContainer {
    container: Container::Object,
    field: FieldNames::ROOT,
    lists: 0,
    element: 0,
    is_row: true,
    unnamed: 0,
};

type Sink<'s> = dyn FnMut(LeafRow, &FieldNames) + 's;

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

    /// Moves all offsets back, so that the current row begins at 0. Call it when the text before `row_start` is
    /// dropped.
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
            self.flush(text, sink);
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
        self.end_line(text, sink);
    }

    fn walk_values(&mut self, text: &str, may_wait: bool, sink: &mut Sink) {
        let bytes = text.as_bytes();
        while let Some(&byte) = bytes.get(self.at) {
            let start = self.at;
            self.at += 1;
            let is_read = match byte {
                b'\n' => self.take_line_end(text, may_wait, sink),
                b' ' | b'\t' | b'\r' | b':' | b'=' | b'>' | b'|' | b';' => Some(()),
                b',' => {
                    self.key = None;
                    Some(())
                }
                b'{' | b'[' | b'(' => self.open(start, text, may_wait, sink),
                b'}' | b']' | b')' => {
                    self.close(text, sink);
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

    fn top(&mut self) -> &mut OpenContainer {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    /// A line that is cut short must not swallow those below it. `None` if the next line has to be seen.
    fn take_line_end(&mut self, text: &str, may_wait: bool, sink: &mut Sink) -> Option<()> {
        let bytes = text.as_bytes();
        if self.frames.len() > 1 && self.at == bytes.len() && may_wait {
            return None;
        }
        if self.frames.len() == 1 || !goes_on_below(bytes, self.at - 1) {
            self.end_line(text, sink);
        }
        Some(())
    }

    fn end_line(&mut self, text: &str, sink: &mut Sink) {
        self.flush(text, sink);
        self.frames.clear();
        self.frames.push(LINE);
        self.key = None;
        self.opens_game = self.depth == 1;
    }

    fn flush(&mut self, text: &str, sink: &mut Sink) {
        if self.row_start < self.at {
            let rows_of_lists = take_parallel_lists(&mut self.leaves, text);
            let row = LeafRow {
                leaves: &self.leaves,
                span: span(self.row_start, self.at),
                opens_game: std::mem::take(&mut self.opens_game) || !rows_of_lists.is_empty(),
            };
            sink(row, &self.names);
            for leaves in &rows_of_lists {
                let row = LeafRow {
                    leaves,
                    span: span(self.at, self.at),
                    opens_game: false,
                };
                sink(row, &self.names);
            }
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
        let mut frame = OpenContainer {
            container,
            is_row: false,
            unnamed: 0,
            ..parent
        };
        if is_entry {
            self.begin_entry(&mut frame, start, entry_key, text, sink);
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
    fn begin_entry(
        &mut self,
        frame: &mut OpenContainer,
        start: usize,
        key: Option<Span>,
        text: &str,
        sink: &mut Sink,
    ) {
        frame.lists += 1;
        frame.is_row = frame.lists <= self.depth;
        let brackets = if frame.is_row { "[]" } else { "[*]" };
        frame.field = self.names.child(frame.field, brackets);
        self.elements = self.elements.wrapping_add(1);
        frame.element = self.elements;
        if frame.is_row {
            let at = self.at;
            self.at = key.map_or(start, |key| key.start as usize);
            self.flush(text, sink);
            self.at = at;
            self.opens_game |= frame.lists + 1 == self.depth;
        }
    }

    fn close(&mut self, text: &str, sink: &mut Sink) {
        self.key = None;
        if self.frames.len() > 1 && self.frames.pop().is_some_and(|frame| frame.is_row) {
            self.flush(text, sink);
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
            *self.top() = OpenContainer {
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
        let inner = vec![OpenContainer {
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

    /// Walks the fields inside a string or a cell. A line end in it does not end the row.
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
