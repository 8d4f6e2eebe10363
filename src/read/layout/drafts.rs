//! Drafts: the text and the marks of each game that is not yet whole, kept apart where games are interleaved.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use super::across::MIN_CELLS_OF_TURNS;
use super::boards::read_boards;
use super::description::{Layout, Role};
use super::marks::{Mark, MarkKind};
use crate::record::{Place, Span};

/// The rows that have one key, or a stretch of a file that has no keys. It may hold several games, one after another.
#[derive(Clone, Default)]
pub(super) struct Draft {
    pub key: String,
    pub text: String,
    pub start: Place,
    /// The offsets at which the text goes on from another place in the file.
    pub jumps: Vec<(u32, Place)>,
    /// Their spans are offsets into the text.
    pub marks: Vec<Mark>,
    pub has_play: bool,
    /// Its marks are not in the order of its text, so the text cannot be cut between two games.
    pub has_parallel_lists: bool,
    /// The number in the file, from 1, of the last line or row that was added to this draft.
    pub last_row: u64,
}

impl Draft {
    pub fn weight(&self) -> usize {
        size_of::<Draft>() + self.text.len() + self.marks.len() * size_of::<Mark>()
    }

    /// Drops the marks before `first`, and their text. `place` is where the rest begins, at `offset`.
    pub fn drop_start(&mut self, first: usize, offset: u32, place: Place) {
        self.marks.drain(..first);
        self.text.drain(..offset as usize);
        self.start = place;
        for mark in &mut self.marks {
            mark.span = mark.span.moved_back(offset);
        }
        self.jumps.retain(|&(at, _)| at > offset);
        for (at, _) in &mut self.jumps {
            *at -= offset;
        }
    }
}

/// The marks in the order of play, with the steps that their boards show.
pub(super) fn in_play<'m>(marks: &'m [Mark], text: &str, layout: &Layout) -> Cow<'m, [Mark]> {
    let mut marks = Cow::Borrowed(marks);
    if layout.columns_per_block.is_some() {
        marks = Cow::Owned(unfolded(&marks));
    } else if layout.reorders_rows() {
        marks = Cow::Owned(reordered(&marks, text, layout));
    }
    if layout.has_field(Role::Board) {
        marks = Cow::Owned(read_boards(&marks, text, layout));
    }
    marks
}

/// Puts the blocks of columns one under another, in each run of rows that have play.
fn unfolded(marks: &[Mark]) -> Vec<Mark> {
    let rows: Vec<&[Mark]> = marks
        .chunk_by(|_, next| next.kind != MarkKind::Block(0))
        .collect();
    // Where turns run across, a row may have only their numbers or their sides.
    let is_far_block = |mark: &Mark| matches!(mark.kind, MarkKind::Block(block) if usize::from(block) + 2 >= MIN_CELLS_OF_TURNS);
    let has_play = |row: &[Mark]| row.iter().any(|mark| mark.is_play() || is_far_block(mark));
    let mut out = Vec::with_capacity(marks.len());
    for run in rows.chunk_by(|above, below| has_play(above) && has_play(below)) {
        let parts = run
            .iter()
            .flat_map(|row| row.chunk_by(|_, next| !matches!(next.kind, MarkKind::Block(_))));
        let mut parts: Vec<&[Mark]> = parts.collect();
        parts.sort_by_key(|part| match part[0].kind {
            MarkKind::Block(block) => block,
            _ => 0,
        });
        // Each part begins with its block and a line end.
        out.extend(parts.into_iter().flat_map(|part| part.iter().skip(2)));
    }
    out
}

fn reordered(marks: &[Mark], text: &str, layout: &Layout) -> Vec<Mark> {
    let has_rows = marks
        .last()
        .is_some_and(|last| last.kind == MarkKind::RowEnd);
    let end = if has_rows {
        MarkKind::RowEnd
    } else {
        MarkKind::LineEnd
    };
    let mut rows: Vec<&[Mark]> = marks.split_inclusive(|mark| mark.kind == end).collect();
    if layout.newest_first {
        rows.reverse();
    }
    if layout.order.is_some() {
        // A row with no such field stays below the row above it. Shorter numbers are smaller, and times are all as long.
        let mut value = "";
        let mut keyed = Vec::with_capacity(rows.len());
        for row in rows {
            let own = row.iter().find(|mark| mark.kind == MarkKind::Order);
            value = own.map_or(value, |mark| mark.text(text));
            keyed.push(((value.len(), value), row));
        }
        keyed.sort_by_key(|&(value, _)| value);
        // A queue may deliver a row twice.
        let written = |row: &[Mark]| {
            row.iter()
                .filter(|mark| mark.is_play())
                .map(|mark| mark.kind)
                .collect::<Vec<_>>()
        };
        let is_unique =
            keyed.chunk_by(|left, right| left.0 == right.0).count() * 4 > keyed.len() * 3;
        keyed.dedup_by(|later, earlier| {
            is_unique
                && later.0 == earlier.0
                && !written(later.1).is_empty()
                && written(later.1) == written(earlier.1)
        });
        rows = keyed.into_iter().map(|(_, row)| row).collect();
    }
    rows.concat()
}

/// The drafts of a file, in the order in which they began.
#[derive(Clone, Default)]
pub(super) struct Drafts {
    by_ticket: BTreeMap<u64, Draft>,
    by_key: HashMap<String, u64>,
    /// The draft that a row with no key goes to.
    current: Option<u64>,
    tickets: u64,
    pub rows: u64,
    pub weight: usize,
}

/// A line or a row of a file.
pub(super) struct Passage<'a> {
    /// The text that `span` and the spans of `marks` are offsets into.
    pub text: &'a str,
    pub span: Span,
    pub marks: &'a [Mark],
    pub place: Place,
}

impl Drafts {
    /// Makes the next row with no key begin a draft, unless the current one has no play yet.
    pub fn leave_game(&mut self) {
        if self
            .current()
            .is_some_and(|draft| draft.has_play || !draft.key.is_empty())
        {
            self.current = None;
        }
    }

    fn current(&self) -> Option<&Draft> {
        self.by_ticket.get(&self.current?)
    }

    pub fn knows(&self, key: &str) -> bool {
        self.by_key.contains_key(key)
    }

    pub fn turn_to(&mut self, key: &str) {
        let current = self.current();
        if current.is_some_and(|draft| draft.key == key) {
            return;
        }
        // What stood above the first row with a key is that game's.
        let is_heading = current.is_some_and(|draft| draft.key.is_empty() && !draft.has_play);
        if let Some(&ticket) = self.by_key.get(key) {
            self.current = Some(ticket);
            return;
        }
        if !is_heading {
            self.current = None;
        }
        let ticket = self.ticket_of_current();
        self.by_key.insert(key.into(), ticket);
        self.by_ticket.entry(ticket).or_default().key = key.into();
    }

    fn ticket_of_current(&mut self) -> u64 {
        if self.current.is_none() {
            self.tickets += 1;
            self.weight += Draft::default().weight();
        }
        *self.current.get_or_insert(self.tickets)
    }

    /// Adds a passage to the current draft.
    pub fn add(&mut self, passage: Passage) {
        let ticket = self.ticket_of_current();
        let draft = self.by_ticket.entry(ticket).or_default();
        let weight_before = draft.weight();
        let offset = draft.text.len() as u32;
        if draft.text.is_empty() {
            draft.start = passage.place;
        } else if draft.last_row != self.rows {
            draft.jumps.push((offset, passage.place));
        }
        self.rows += 1;
        draft.last_row = self.rows;
        draft.text.push_str(&passage.text[passage.span.range()]);
        let shift = passage.span.start.wrapping_sub(offset);
        draft.marks.extend(passage.marks.iter().map(|mark| Mark {
            span: mark.span.moved_back(shift),
            ..*mark
        }));
        draft.has_parallel_lists |= passage.span.range().is_empty();
        draft.has_play = draft.has_play || passage.marks.iter().any(Mark::is_play);
        self.weight += draft.weight() - weight_before;
    }

    /// The oldest draft, and whether more rows can come to it.
    pub fn oldest(&self) -> Option<(&Draft, bool)> {
        let (&ticket, draft) = self.by_ticket.first_key_value()?;
        Some((draft, self.current == Some(ticket) || !draft.key.is_empty()))
    }

    pub fn take_oldest(&mut self) -> Option<Draft> {
        let (ticket, draft) = self.by_ticket.pop_first()?;
        self.by_key.remove(&draft.key);
        self.weight -= draft.weight();
        self.current.take_if(|current| *current == ticket);
        Some(draft)
    }

    /// Applies `change` to the oldest draft, and moves that draft to the back of the queue. A key under which game
    /// follows game, such as a room's id, then does not hold up the other drafts.
    pub fn renew_oldest(&mut self, change: impl FnOnce(&mut Draft)) {
        let Some((ticket, mut draft)) = self.by_ticket.pop_first() else {
            return;
        };
        self.weight -= draft.weight();
        change(&mut draft);
        self.weight += draft.weight();
        self.tickets += 1;
        if self.current == Some(ticket) {
            self.current = Some(self.tickets);
        }
        if let Some(own) = self.by_key.get_mut(&draft.key) {
            *own = self.tickets;
        }
        self.by_ticket.insert(self.tickets, draft);
    }
}
