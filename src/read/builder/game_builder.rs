//! Takes items one by one, gives each to its game, and hands finished games on.

use super::boundary::begins_game;
use super::carried::Carried;
use super::hints::Hints;
use super::open_game::{OpenGame, Progress, Shift};
use super::shelf::{Closed, Shelf, Ticket};
use super::turn_run::TurnRun;
use crate::read::doubts::{doubt_names, doubt_starter};
use crate::read::item::{
    Heading, Item, Resemblance, RowHeading, RowKind, SectionHeading, TagStyle, TurnNumber,
};
use crate::read::setup::read_setup;
use crate::read::{More, Records};
use crate::record::{Form, Key, Place, Span, SyntaxError};
use crate::rules::{BySide, Side};

/// All that the builder carries from one block of text to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::read) struct BuilderState {
    game: Box<OpenGame>,
    /// The open game's place on the shelf, if it has been there.
    ticket: Option<Ticket>,
    shelf: Shelf,
    /// The current row belongs to a game that has been handed on already, and has no turn, so its items are dropped.
    is_ignoring_row: bool,
    pub carried: Carried,
}

impl BuilderState {
    /// Makes the first game reuse the buffers of `record`, which must be empty. Call it before any item is taken.
    pub fn build_in(&mut self, record: crate::record::Record) {
        self.game.record = record;
    }

    /// Whether games have had to wait for each other. Such a log cannot be read from the middle.
    pub fn is_in_log(&self) -> bool {
        self.shelf.was_used()
    }
}

#[derive(Default)]
pub(in crate::read) struct Places {
    /// Where the open game began.
    pub game_start: Place,
    /// The end of the text that has been given to games or passed over.
    pub reached: Place,
}

/// The builder at work on one block of text.
pub(in crate::read) struct GameBuilder<'a> {
    state: &'a mut BuilderState,
    places: &'a mut Places,
    text: &'a str,
    out: &'a mut Records,
    /// The text before this offset belongs to earlier games, or is already in the open one.
    copied: usize,
    shift: Shift,
}

impl<'a> GameBuilder<'a> {
    pub fn new(
        state: &'a mut BuilderState,
        places: &'a mut Places,
        text: &'a str,
        out: &'a mut Records,
    ) -> Self {
        let shift = Shift(state.game.bytes as u32);
        GameBuilder {
            state,
            places,
            text,
            out,
            copied: 0,
            shift,
        }
    }

    #[inline]
    pub fn hints(&self) -> Hints<'_> {
        Hints {
            game: &self.state.game,
            carried: &self.state.carried,
        }
    }

    #[inline]
    pub fn games_done(&self) -> usize {
        self.out.count()
    }

    /// Takes the next item. If the item opens a new game, that game's text begins at `offset` in the block.
    ///
    /// It is inlined so that a caller which has a turn pays for nothing else.
    #[inline(always)]
    pub fn take(&mut self, offset: usize, item: Item) {
        if let Item::Heading(Heading::Row(row)) = &item {
            self.turn_to_game(offset, row);
        }
        if self.state.is_ignoring_row && self.goes_on_ignoring(&item) {
            return;
        }
        if begins_game(&self.state.game, &item) {
            self.begin_game(offset, leaves_match(&item), matches!(item, Item::Tag(_)));
        }
        let game = &mut self.state.game;
        match item {
            Item::Turn(turn, written) => game.add_turn(&turn, written, self.shift),
            Item::MoreSteps(segments, span) => game.add_steps(segments, span, self.shift),
            Item::Undo => game.take_back_step(),
            Item::PassedOver(event) => game.add_passed_over(event, self.shift),
            Item::Assumption(what, span, unread) => {
                game.add_assumption(what, self.shift.span(span), unread)
            }
            Item::Event(event) => game.add_event(event, self.shift),
            Item::RepeatedResult(event) => game.add_repeated_result(event, self.shift),
            Item::Tag(tag) => game.add_tag(&tag, self.shift),
            Item::Unread(unread) => game.add_unread(&unread, self.shift),
            Item::Smudge(smudge) => game.add_smudge(&smudge, self.shift),
            Item::Heading(heading) => self.take_heading(offset, &heading),
            Item::Remark => game.trailer.open_remark = None,
            Item::OpenRemark(span) => game.trailer.open_remark = Some(self.shift.span(span)),
            Item::Gap => game.follows_gap = true,
            Item::End => self.end_game(offset),
        }
    }

    /// Starts the fast path for adding turns. `None` unless the open game is under way, is within its limits, and has
    /// no text after its last turn that the next turn would have to settle.
    #[inline]
    pub fn run_of_turns(&mut self) -> Option<TurnRun<'_>> {
        let game = &mut self.state.game;
        let needs_care =
            game.trailer.is_filled || game.record.too_large || self.state.is_ignoring_row;
        if game.stage != Progress::Playing || needs_care {
            return None;
        }
        Some(TurnRun::new(game, self.shift))
    }

    /// Whether a table's row with this key and turn number simply continues the open game. If so, the row is counted
    /// here, and the caller need not send a [`Heading::Row`] for it.
    #[inline]
    pub fn goes_on_with_row(&mut self, key: &[u8], number: Option<TurnNumber>) -> bool {
        let game = &self.state.game;
        let is_under_way = game.stage == Progress::Playing
            && game.record.form == Form::Table
            && !game.log.was_left
            && !self.state.is_ignoring_row;
        // A key is a few bytes, for which a loop is quicker than a call.
        let has_key = game.log.key.len() == key.len()
            && game
                .log
                .key
                .bytes()
                .zip(key)
                .all(|(own, &other)| own == other);
        let goes_on = is_under_way && has_key && number.is_none_or(|number| number.value > 1);
        if goes_on && !key.is_empty() {
            self.state.shelf.count_row();
        }
        goes_on
    }

    fn take_heading(&mut self, offset: usize, heading: &Heading) {
        let game = &mut self.state.game;
        match *heading {
            Heading::Game(number) => {
                game.record.heading = Some(number);
                if !game.has_own_names() {
                    game.set_tags_apart();
                }
            }
            Heading::Players {
                names,
                span,
                is_listed,
            } => {
                game.add_words(SyntaxError::Text, self.shift.span(span));
                game.note_first_name();
                if is_listed && !game.has_own_names() {
                    game.set_tags_apart();
                }
                let header = game.header_ahead();
                header.set_players(names);
                header.is_listed = is_listed;
            }
            Heading::Day(day) => {
                let header = game.header_ahead();
                header.title.add(Key::Date, day, None);
                header.set_apart.push(Key::Date);
            }
            Heading::Section(SectionHeading { round, length }) => {
                let section = &mut game.header_ahead().section;
                section.round = round.or(section.round);
                section.length = length.or(section.length);
            }
            Heading::Match(length) => {
                let headers = self.state.carried.begin_match(&game.record.tags);
                headers.add(Key::Match, &length.to_string(), None);
                game.clear_tags();
            }
            Heading::Scores(scores, span) => self.take_score_line(scores, span),
            Heading::Result { .. } => {
                if game.has_turns() {
                    game.stage = Progress::Concluded;
                }
            }
            Heading::Row(row) => self.take_row_heading(&row),
            Heading::Whole => {
                game.is_whole = true;
                game.header.has_own_tags = true;
            }
            Heading::NewForm => {
                self.end_game(offset);
                self.state.carried = Carried::default();
            }
        }
    }

    fn take_row_heading(&mut self, row: &RowHeading) {
        let game = &mut self.state.game;
        if let Some(key) = row.key
            && game.log.key.is_empty()
        {
            game.log.key = key.into();
        }
        for side in Side::BOTH {
            if let Some(id) = row.ids[side]
                && game.log.ids[side].is_empty()
            {
                game.log.ids[side] = id.into();
            }
        }
        game.log.was_left &= row.kind != RowKind::Turn;
        game.log.has_finish_row |= row.kind == RowKind::Finish;
        game.record.form = row.form;
        // A game in JSON takes no names from the one before, as a sheet's would.
        game.header.has_own_tags |= row.form == Form::Json;
    }

    /// Makes the game with a row's key the open one: puts another aside, and takes this one back if it waits.
    fn turn_to_game(&mut self, offset: usize, row: &RowHeading) {
        self.state.is_ignoring_row = false;
        let Some(key) = row.key else { return };
        if self.state.game.is_whole {
            return;
        }
        self.state.shelf.count_row();
        let open_key = &self.state.game.log.key;
        if open_key == key {
            return;
        }
        if !open_key.is_empty() {
            self.put_game_aside(offset);
        }
        if let Some((game, ticket)) = self.state.shelf.take_back(key) {
            self.end_game(offset);
            self.resume_game(game, ticket);
        } else if let Some(closed) = self.state.shelf.closed(key) {
            self.take_late_row(offset, row, closed);
        }
        self.release_games(false);
    }

    fn put_game_aside(&mut self, offset: usize) {
        self.copy_text_until(offset);
        let state = &mut *self.state;
        state.carried.pass_through(&mut state.game);
        state.game.record.start = self.places.game_start;
        state.game.log.was_left = true;
        state
            .shelf
            .put_aside(std::mem::take(&mut state.game), state.ticket.take());
    }

    fn resume_game(&mut self, mut game: Box<OpenGame>, ticket: Ticket) {
        if !game.record.too_large {
            game.record
                .jumps
                .push((game.bytes as u32, self.places.reached));
        }
        self.places.game_start = game.record.start;
        self.shift = Shift((game.bytes as u32).wrapping_sub(self.copied as u32));
        self.state.game = game;
        self.state.ticket = Some(ticket);
    }

    /// Takes a row whose game has been handed on already. If the row starts a game, the key is simply used again. If it
    /// has no turn and that game was finished, it is ignored. Any other row begins a record with the error
    /// [`SyntaxError::UnsortedLog`].
    fn take_late_row(&mut self, offset: usize, row: &RowHeading, closed: Closed) {
        let starts_afresh = match row.number {
            _ if row.kind == RowKind::Start => true,
            Some(number) => row.kind == RowKind::Turn && number.value <= 1,
            None => row.kind == RowKind::Turn && closed == Closed::Finished,
        };
        if starts_afresh {
            return;
        }
        if closed == Closed::Finished && row.kind != RowKind::Turn {
            self.state.is_ignoring_row = true;
            return;
        }
        self.begin_game(offset, false, false);
        let line = self.text[offset..].lines().next().unwrap_or_default();
        self.state.game.push_error(
            SyntaxError::UnsortedLog,
            Span {
                start: 0,
                end: line.len() as u32,
            },
        );
    }

    /// Whether an item is still part of the row that is being ignored, as its tags and its result are. The first item
    /// that is not ends the ignoring.
    #[cold]
    fn goes_on_ignoring(&mut self, item: &Item) -> bool {
        let is_of_row = match item {
            Item::Tag(tag) => matches!(tag.style, TagStyle::Field { .. }),
            Item::Heading(Heading::Row(_)) | Item::RepeatedResult(_) | Item::Assumption(..) => true,
            _ => false,
        };
        self.state.is_ignoring_row = is_of_row;
        is_of_row
    }

    fn take_score_line(&mut self, scores: BySide<(&str, u32)>, span: Span) {
        let game = &mut self.state.game;
        if self.state.carried.match_headers.is_none() {
            self.state.carried.begin_match(&game.record.tags);
        }
        let span = Some(self.shift.span(span));
        for side in Side::BOTH {
            game.record
                .tags
                .add(Key::player(side), scores[side].0, span);
        }
        let score = format!("{}-{}", scores[Side::White].1, scores[Side::Black].1);
        game.record.tags.add(Key::Score, &score, span);
        game.record.mat = true;
        game.header.has_own_tags = true;
    }

    /// Begins a record that is one result of a protocol, and lasts until [`Item::End`].
    pub fn begin_listed(&mut self, line_start: usize) {
        self.go_back_to(line_start);
        self.take(line_start, Item::Heading(Heading::Whole));
        self.state.game.record.is_of_protocol = true;
    }

    /// Lets the next game begin at the start of a line that the last game has had, as one line may list several.
    fn go_back_to(&mut self, line_start: usize) {
        if line_start < self.copied {
            let passed = &self.text.as_bytes()[line_start..self.copied];
            self.places.reached = Place {
                line: self.places.reached.line - bytecount::count(passed, b'\n') as u64,
                column: 1,
            };
            self.copied = line_start;
        }
    }

    /// Ends the work on this block, which has been read as far as `offset`. At the end of the file every game is handed
    /// on. At a pause on a pipe, a copy of a game that has its result may be.
    pub fn finish(&mut self, offset: usize, more: More) {
        self.copy_text_until(offset);
        let game = &self.state.game;
        match more {
            More::None => {
                self.end_game(offset);
                self.release_games(true);
            }
            // A result above an unfinished game may yet get its `Black resigns`, so that waits for a longer silence.
            More::Paused if game.stage == Progress::Concluded && game.looks_finished() => {
                self.answer_early()
            }
            More::Idle if game.stage == Progress::Concluded => self.answer_early(),
            _ => {}
        }
    }

    /// Hands on a copy of the open game, whose writer waits for the verdict. The game stays open, so that the pause
    /// changes nothing in how later lines are read.
    fn answer_early(&mut self) {
        let game = &mut self.state.game;
        if game.answered_with.is_some() || !self.state.shelf.is_empty() {
            return;
        }
        let mut copy = game.clone();
        game.answered_with = Some(game.record.events.len());
        copy.record.start = self.places.game_start;
        self.state.carried.clone().pass_through(&mut copy);
        hand_on(&mut copy, self.out);
    }

    fn copy_text_until(&mut self, offset: usize) {
        let end = offset.max(self.copied);
        let text = &self.text[self.copied..end];
        if self.state.game.stage != Progress::NoGame {
            self.state.game.add_text(text);
        }
        self.places.reached = self.places.reached.after(text);
        self.copied = end;
    }

    /// Ends the open game, if there is one, and begins the next.
    #[inline(never)]
    fn begin_game(&mut self, offset: usize, leaves_match: bool, is_at_tag: bool) {
        let before = &mut self.state.game;
        let notes = std::mem::take(&mut before.trailer.notes);
        let mut header = std::mem::take(&mut before.trailer.next_header);
        header.interrupts = is_at_tag
            && before.stage == Progress::Playing
            && !before.follows_gap
            && !before.looks_finished();
        let was_mat = before.record.mat;
        self.end_game(offset);
        if was_mat && leaves_match {
            self.state.carried.match_headers = None;
        }
        self.places.game_start = self.places.reached;
        self.shift = Shift((self.copied as u32).wrapping_neg());
        let game = &mut self.state.game;
        game.stage = Progress::Heading;
        game.header = header;
        for (name, value) in &notes {
            game.add_other_tag(name, value);
        }
    }

    fn end_game(&mut self, offset: usize) {
        self.copy_text_until(offset);
        let state = &mut *self.state;
        if !state.game.is_worth_keeping() {
            state.carried.take_stray_tags(&state.game);
            state.game.clear();
            return;
        }
        state.carried.pass_through(&mut state.game);
        state.game.record.start = self.places.game_start;
        if state.shelf.is_empty() {
            hand_on(&mut state.game, self.out);
            state.game.clear();
        } else {
            state
                .shelf
                .put_closed(std::mem::take(&mut state.game), state.ticket.take());
            self.release_games(false);
        }
    }

    fn release_games(&mut self, is_last: bool) {
        while let Some(mut game) = self.state.shelf.release(is_last) {
            hand_on(&mut game, self.out);
        }
    }
}

/// Completes a game's record, and adds it to the finished ones.
fn hand_on(game: &mut OpenGame, out: &mut Records) {
    if game.answered_with == Some(game.record.events.len()) {
        return;
    }
    game.finish();
    let record = &mut game.record;
    record.revises_last = game.answered_with.is_some();
    read_setup(record);

    let header = &game.header;
    if header.keeps_names {
        doubt_names(record, &header.unread);
    }
    doubt_starter(record, &header.unread, header.hint_of_starter.as_deref());
    out.take(record);
}

/// A tag that does not follow a `;` shows that a transcript has been put after a `.mat` match.
#[inline]
fn leaves_match(item: &Item) -> bool {
    match item {
        Item::Tag(tag) => !tag.is_commented,
        Item::Unread(unread) => unread.resembles == Resemblance::Tag,
        _ => false,
    }
}
