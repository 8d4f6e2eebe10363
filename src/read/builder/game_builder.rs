//! Takes items one by one, gives each to its game, and hands finished games on.

use super::boundary::begins_game;
use super::carried::Carried;
use super::hints::Hints;
use super::open_game::{OpenGame, Shift, Stage};
use crate::read::item::{Heading, Item, Resemblance};
use crate::read::setup::setup;
use crate::read::{More, Records};
use crate::record::{Key, Place, Span};
use crate::rules::{BySide, Side};

/// All that the builder carries from one block of text to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::read) struct BuilderState {
    game: OpenGame,
    pub carried: Carried,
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

    #[inline(always)]
    pub fn hints(&self) -> Hints<'_> {
        Hints {
            game: &self.state.game,
            carried: &self.state.carried,
        }
    }

    #[inline]
    pub fn games_done(&self) -> usize {
        self.out.len()
    }

    /// Takes the next item. `offset` is where a game that begins with it begins in the block.
    ///
    /// It is inlined so that a caller which has a turn pays for nothing else.
    #[inline(always)]
    pub fn take(&mut self, offset: usize, item: Item) {
        if begins_game(&self.state.game, &item) {
            self.begin_game(offset, leaves_match(&item));
        }
        let game = &mut self.state.game;
        match item {
            Item::Turn(turn) => game.add_turn(&turn, self.shift),
            Item::Event(event) => game.add_event(event, self.shift),
            Item::RepeatedResult(event) => game.add_repeated_result(event, self.shift),
            Item::Tag(tag) => game.add_tag(&tag, self.shift),
            Item::Unread(unread) => game.add_unread(&unread, self.shift),
            Item::Heading(heading) => self.take_heading(offset, &heading),
            Item::Remark => game.trailer.open_remark = None,
            Item::OpenRemark(span) => game.trailer.open_remark = Some(self.shift.span(span)),
            Item::Gap => game.follows_gap = true,
            Item::End => self.end_game(offset),
        }
    }

    fn take_heading(&mut self, offset: usize, heading: &Heading) {
        let game = &mut self.state.game;
        match *heading {
            Heading::Game(number) => game.record.heading = Some(number),
            Heading::Match(length) => {
                let headers = self.state.carried.begin_match(&game.record.tags);
                headers.add(Key::Match, &length.to_string(), None);
                game.clear_tags();
            }
            Heading::Scores(scores, span) => self.take_score_line(scores, span),
            Heading::Result { .. } => {
                if game.has_turns() {
                    game.stage = Stage::Concluded;
                }
            }
            Heading::Row(row) => {
                if let Some(key) = row.game {
                    key.clone_into(&mut game.key);
                }
            }
            Heading::Whole => {
                game.is_whole = true;
                game.has_own_tags = true;
            }
            Heading::NewForm => {
                self.end_game(offset);
                self.state.carried = Carried::default();
            }
        }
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
        game.has_own_tags = true;
    }

    /// Comes when the block has been read as far as `offset`.
    pub fn finish(&mut self, offset: usize, more: More) {
        self.copy_text_until(offset);
        let is_awaited = more == More::Paused && self.state.game.stage == Stage::Concluded;
        if more == More::None || is_awaited {
            self.end_game(offset);
        }
    }

    fn copy_text_until(&mut self, offset: usize) {
        let end = offset.max(self.copied);
        let text = &self.text[self.copied..end];
        if self.state.game.stage != Stage::NoGame {
            self.state.game.add_text(text);
        }
        self.places.reached = self.places.reached.after(text);
        self.copied = end;
    }

    /// Ends the open game, if there is one, and begins the next.
    #[inline(never)]
    fn begin_game(&mut self, offset: usize, leaves_match: bool) {
        let notes = std::mem::take(&mut self.state.game.trailer.notes);
        let was_mat = self.state.game.record.mat;
        self.end_game(offset);
        if was_mat && leaves_match {
            self.state.carried.match_headers = None;
        }
        self.places.game_start = self.places.reached;
        self.shift = Shift((self.copied as u32).wrapping_neg());
        let game = &mut self.state.game;
        game.stage = Stage::Heading;
        for (name, value) in &notes {
            game.add_other_tag(name, value);
        }
    }

    fn end_game(&mut self, offset: usize) {
        self.copy_text_until(offset);
        let game = &mut self.state.game;
        game.finish();
        if game.is_worth_keeping() {
            self.state.carried.pass_through(game);
            game.record.setup = setup(&game.record.tags);
            game.record.start = self.places.game_start;
            self.out.take(&mut game.record);
        }
        game.clear();
    }
}

/// A tag that does not follow a `;` shows that a transcript has been put after a `.mat` match.
#[inline(always)]
fn leaves_match(item: &Item) -> bool {
    match item {
        Item::Tag(tag) => !tag.is_commented,
        Item::Unread(unread) => unread.resembles == Resemblance::Tag,
        _ => false,
    }
}
