//! Reads a file by a layout, a block at a time.

use std::sync::Arc;

use super::across::tokenize_blocks;
use super::cuts::MarkRun;
use super::description::{Layout, Role, Structure};
use super::drafts::{Draft, Drafts, Passage, in_play};
use super::fields::RowMarker;
use super::game::{FileMemory, GameText, read_game};
use super::marks::{Fingerprint, Mark, MarkKind, lines};
use super::pattern::{Hole, unspaced_length};
use super::sheet::{Columns, next_row, tokenize_cells};
use super::spelling::Speller;
use super::walker::{FieldNames, LeafRow, Walker};
use super::wrapping::{next_line, tokenize_line};
use crate::read::builder::ROWS_OF_GRACE;
use crate::read::forms::Splitter;
use crate::read::{More, Records};
use crate::record::{Locator, MAX_GAME_BYTES, Place, Span};

/// In a file that may have several tables, finished games are held until the drafts take this many bytes, because a
/// later table may have their players' names.
const HELD_FOR_LATER_TABLES: usize = 8 << 20;
/// A game that has had no row for this many rows counts as abandoned. It is closed once the drafts take more than
/// [`HELD_BEHIND_AN_ABANDONED_GAME`] bytes.
const ROWS_OF_AN_ABANDONED_GAME: u64 = 50_000;
const HELD_BEHIND_AN_ABANDONED_GAME: usize = 24 << 20;
/// Past this, the oldest game is closed whatever its state.
const MAX_HELD: usize = 512 << 20;

pub(in crate::read) struct LayoutReader {
    /// The text that has not been made into rows.
    held: String,
    walker: Walker,
    columns: Columns,
    splitter: Splitter,
    gatherer: Gatherer,
}

/// Gives each line or row, as marks, to the draft of its game.
struct Gatherer {
    layout: Arc<Layout>,
    speller: Speller,
    row_marker: RowMarker,
    drafts: Drafts,
    memory: FileMemory,
    /// Where the next line or row begins.
    place: Place,
    tokens: Vec<Mark>,
    marks: Vec<Mark>,
}

impl LayoutReader {
    pub fn new(layout: Arc<Layout>) -> LayoutReader {
        LayoutReader {
            held: String::new(),
            walker: Walker::new(layout.depth()),
            columns: Columns::default(),
            splitter: Splitter::default(),
            gatherer: Gatherer {
                speller: Speller::new(&layout),
                row_marker: RowMarker::new(&layout),
                layout,
                drafts: Drafts::default(),
                memory: FileMemory::default(),
                place: Place::default(),
                tokens: Vec::new(),
                marks: Vec::new(),
            },
        }
    }

    pub fn layout(&self) -> &Arc<Layout> {
        &self.gatherer.layout
    }

    /// The line that reading has reached.
    pub fn line(&self) -> u64 {
        self.gatherer.place.line
    }

    /// Reads whole lines, and adds the games that they complete.
    pub fn feed(&mut self, text: &str, more: More, out: &mut Records) {
        let mut held = std::mem::take(&mut self.held);
        held += text;
        let layout = self.gatherer.layout.clone();
        let read = match (layout.form, layout.delimiter) {
            (Structure::Text, None) => self.read_lines(&held, more),
            (Structure::Objects, _) => self.read_objects(&held, more),
            _ => self.read_sheet(&held, more),
        };
        held.drain(..read);
        self.held = held;
        let first = out.count();
        self.gatherer.release(more, out);
        let games = &mut out[first..];
        games.sort_by_key(|record| (record.start.line, record.start.column));
        if layout.newest_first {
            games.reverse();
        }
    }

    /// Reads whole lines of text. Like `read_objects` and `read_sheet`, it returns how many bytes it has read.
    fn read_lines(&mut self, text: &str, more: More) -> usize {
        let mut start = 0;
        let gatherer = &mut self.gatherer;
        let is_wrapped = gatherer.layout.wrapped;
        while let Some(line) = next_line(text, start, is_wrapped, more) {
            gatherer.tokens.clear();
            tokenize_line(text, line, is_wrapped, &mut gatherer.tokens);
            gatherer.take_tokens(text, line);
            gatherer.place = match text[line.range()].strip_suffix('\n') {
                Some(_) if !is_wrapped => gatherer.place.next_line(),
                _ => gatherer.place.after(&text[line.range()]),
            };
            start = line.end as usize;
        }
        start
    }

    fn read_objects(&mut self, text: &str, more: More) -> usize {
        let gatherer = &mut self.gatherer;
        self.walker
            .walk(text, more == More::None, &mut |row, names| {
                gatherer.take_row(&row, names, text, &[])
            });
        let read = self.walker.row_start;
        self.walker.forget_finished_rows();
        read
    }

    fn read_sheet(&mut self, text: &str, more: More) -> usize {
        let gatherer = &mut self.gatherer;
        let layout = gatherer.layout.clone();
        let mut start = 0;
        let mut named = Vec::new();
        while let Some(row) = next_row(
            text,
            start,
            layout.delimiter.unwrap_or_default(),
            more,
            &mut self.splitter,
        ) {
            start = row.span.end as usize;
            if layout.form == Structure::Table {
                let is_header = self.columns.take_header(&row.cells, text);
                self.columns.name(
                    if is_header { &[] } else { &row.cells },
                    &mut self.walker.names,
                    &mut named,
                );
                let cells = &row.cells;
                self.walker
                    .walk_cells(text, &named, row.span, &mut |row, names| {
                        gatherer.take_row(&row, names, text, cells)
                    });
                continue;
            }
            if let Some(width) = layout.columns_per_block {
                gatherer.tokens.clear();
                tokenize_blocks(text, &row, width.into(), &mut gatherer.tokens);
                gatherer.take_tokens(text, row.span);
                gatherer.place = gatherer.place.after(&text[row.span.range()]);
                continue;
            }
            let width = layout.columns_per_game.map_or(usize::MAX, usize::from);
            for (lane, cells) in row.cells.chunks(width).enumerate() {
                if layout.columns_per_game.is_some() {
                    gatherer.drafts.turn_to(&format!("#{lane}"));
                }
                gatherer.tokens.clear();
                tokenize_cells(text, cells, row.span.end, &mut gatherer.tokens);
                gatherer.take_tokens(text, row.span);
            }
            gatherer.place = gatherer.place.after(&text[row.span.range()]);
        }
        start
    }
}

impl Gatherer {
    /// Takes a line of text, whose tokens have been made.
    fn take_tokens(&mut self, text: &str, span: Span) {
        self.marks.clear();
        let spelling = &self.layout.lines;
        for line in lines(&self.tokens) {
            let patterns = spelling.game.iter().chain(&spelling.player);
            let mut has_key = false;
            for (hole, span) in patterns.filter_map(|pattern| pattern.names(line)).flatten() {
                let name = &text[span.range()];
                if hole == Hole::Player {
                    let label = MarkKind::Label(Fingerprint::of(name));
                    self.marks.push(Mark::new(label, span));
                } else if hole == Hole::Game && !std::mem::replace(&mut has_key, true) {
                    self.drafts.turn_to(name);
                }
            }
            // A line that matches no pattern for a game's id may still contain the id of a game that is open.
            if !has_key && !spelling.game.is_empty() {
                let ids = (0..line.len()).filter(|&at| {
                    at == 0
                        || !line[at - 1].touches(&line[at])
                        || matches!(line[at - 1].kind, MarkKind::Sign('#' | '=' | '[' | '('))
                });
                let mut ids = ids
                    .map(|at| super::marks::span_of(&line[at..at + unspaced_length(&line[at..])]));
                if let Some(id) =
                    ids.find(|id| id.range().len() > 2 && self.drafts.knows(&text[id.range()]))
                {
                    self.drafts.turn_to(&text[id.range()]);
                }
            }
            self.speller.mark_line(line, &mut self.marks);
        }
        self.drafts.add(Passage {
            text,
            span,
            marks: &self.marks,
            place: self.place,
        });
    }

    /// Takes a row of named fields, and adds it to the draft of its game. `cells` are the row's cells if it is from a
    /// table, and otherwise empty. A table's row with no play and no game's id may be a title, and is marked as text.
    fn take_row(&mut self, row: &LeafRow, names: &FieldNames, text: &str, cells: &[Span]) {
        self.marks.clear();
        self.memory.senses.learn(names, &self.layout);
        let key = self.row_marker.mark(row, names, text, &mut self.marks);
        let has_keys = self.layout.has_field(Role::Game);
        if row.opens_game && key.is_none() {
            self.drafts.leave_game();
        }
        let is_of_game = |mark: &Mark| {
            mark.is_play() || matches!(mark.kind, MarkKind::Event(..) | MarkKind::Board(_))
        };
        let has_play = self.marks.iter().any(Mark::is_play);
        let is_talk =
            !cells.is_empty() && self.layout.depth() == 0 && !self.marks.iter().any(is_of_game);
        let is_in_first_table = !row
            .leaves
            .first()
            .is_some_and(|leaf| names.path(leaf.field).starts_with("table "));
        let is_key = |key: &Span| {
            !is_talk
                || self.layout.field_names(Role::Game).len() > 1
                || self.drafts.knows(&text[key.range()])
                || row.leaves.len() > 2
        };
        // A row that was made from parallel lists has its text in the row above, and so stays with that.
        let key = key.filter(is_key).filter(|_| !row.span.range().is_empty());
        match key {
            Some(key) => self.drafts.turn_to(&text[key.range()]),
            None if has_play => {}
            None => self
                .memory
                .people
                .note(&self.marks, text, &self.memory.senses, has_keys),
        }
        if is_talk && key.is_none() && is_in_first_table {
            self.marks.clear();
            tokenize_cells(text, cells, row.span.end, &mut self.marks);
            self.marks.push(Mark::empty(MarkKind::RowEnd, row.span.end));
        }
        self.drafts.add(Passage {
            text,
            span: row.span,
            marks: &self.marks,
            place: self.place,
        });
        self.place = self.place.after(&text[row.span.range()]);
    }

    /// Hands on the games that are whole, the oldest first.
    fn release(&mut self, more: More, out: &mut Records) {
        let layout = self.layout.clone();
        let has_tables = layout.field_names(Role::Game).len() > 1
            || (layout.depth() == 1 && layout.has_field(Role::Game));
        let mut renewed = 0;
        while let Some((draft, may_go_on)) = self.drafts.oldest() {
            let weight = self.drafts.weight;
            let idle_rows = self.drafts.rows - draft.last_row;
            let is_abandoned =
                idle_rows > ROWS_OF_AN_ABANDONED_GAME && weight > HELD_BEHIND_AN_ABANDONED_GAME;
            let is_closed = more == More::None || !may_go_on || is_abandoned || weight > MAX_HELD;
            if !is_closed
                && (layout.reorders_rows() || (has_tables && weight < HELD_FOR_LATER_TABLES))
            {
                return;
            }
            let marks = in_play(&draft.marks, &draft.text, &layout);
            let run = MarkRun {
                text: &draft.text,
                marks: &marks,
                layout: &layout,
                senses: &self.memory.senses,
            };
            let is_quiet = idle_rows > ROWS_OF_GRACE || more == More::Idle;
            let cuts = run.cuts(is_closed || is_quiet);
            let is_too_large = cuts.starts.is_empty() && draft.text.len() > MAX_GAME_BYTES;
            if is_closed || is_too_large || (is_quiet && cuts.is_last_over) {
                let ends = cuts.starts.iter().copied().chain([marks.len()]);
                read_games(draft, &marks, ends, &layout, &mut self.memory, out);
                drop(marks);
                self.drafts.take_oldest();
                continue;
            }
            // Marks that were made from boards have no place in the draft to cut at.
            let last_start = cuts
                .starts
                .last()
                .copied()
                .filter(|_| marks.len() == draft.marks.len() && !draft.has_parallel_lists);
            let Some(first) = last_start.filter(|_| renewed < ROWS_OF_GRACE) else {
                return;
            };
            let offset = read_games(
                draft,
                &marks,
                cuts.starts.iter().copied(),
                &layout,
                &mut self.memory,
                out,
            );
            let place = locator(draft).place(Span {
                start: offset,
                end: offset,
            });
            drop(marks);
            self.drafts
                .renew_oldest(|draft| draft.drop_start(first, offset, place));
            renewed += 1;
        }
    }
}

fn locator(draft: &Draft) -> Locator<'_> {
    Locator::in_text(&draft.text, draft.start, &draft.jumps)
}

/// Reads the games that end at these places among the marks, and gives the offset in the text at which the last ends.
fn read_games(
    draft: &Draft,
    marks: &[Mark],
    ends: impl Iterator<Item = usize>,
    layout: &Layout,
    memory: &mut FileMemory,
    out: &mut Records,
) -> u32 {
    let mut locator = locator(draft);
    let mut first = 0;
    let mut offset = 0;
    for end in ends {
        let own = &marks[first..end];
        let span = if layout.reorders_rows() || draft.has_parallel_lists {
            Span {
                start: 0,
                end: draft.text.len() as u32,
            }
        } else if end == marks.len() {
            Span {
                start: offset,
                end: draft.text.len() as u32,
            }
        } else {
            let ends = own.iter().rev().take(100).map(|mark| mark.span.end);
            Span {
                start: offset,
                end: ends.max().unwrap_or(offset).max(offset),
            }
        };
        let key = if layout.columns_per_game.is_some() {
            ""
        } else {
            &draft.key
        };
        let game = GameText {
            text: &draft.text,
            marks: own,
            key,
            span,
            start: locator.place(span),
        };
        if let Some(record) = read_game(&game, layout, memory, out) {
            let inside = draft
                .jumps
                .iter()
                .filter(|&&(at, _)| at > span.start && at < span.end);
            record.jumps = inside
                .map(|&(at, place)| (at - span.start, place))
                .collect();
        }
        first = end;
        offset = span.end;
    }
    offset
}
