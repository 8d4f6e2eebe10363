//! Tags and other headings, and which game each belongs to.

use super::More;
use super::draft::{Draft, Incomplete, NextLine};
use super::line::{Previous, Spot};
use crate::read::grammar::headings::{
    RawTag, TagStyle, bracketed_tag, game_heading, match_length, opening_throw, plain_tag,
    score_line,
};
use crate::read::grammar::phrase::phrase;
use crate::read::grammar::stray::{content, turn_marks};
use crate::read::grammar::tokens::{
    at_end, blank, number, skip, spaces, split_line, starts_with_digit, taken, text, trim,
};
use crate::read::grammar::words::{Word, word};
use crate::read::grammar::{Input, cells};
use crate::record::{Action, Key, MAX_GAME_BYTES, SyntaxError, folded};
use crate::rules::{BySide, Side};

/// How many `Round: 2` lines between two games are kept for the second.
const MAX_NOTES: usize = 10_000;

impl<'a> Draft<'a> {
    /// Reads a heading that is not in brackets, and gives the rest of the line.
    pub(super) fn heading(&mut self, body: Input<'a>, spot: &Spot<'a>) -> Option<Input<'a>> {
        if let Ok((rest, number)) = game_heading(body) {
            // `Game 2 - north v south` is a heading, and `Game 2,White,6-5,24/13` a row.
            let titled = matches!(rest, [b',' | b';' | b'\t', ..]) && turn_marks(content(rest)) > 0;
            if !titled && spot.number.is_none() {
                self.game_line(number, spot.start);
                return Some(if turn_marks(content(rest)) > 1 {
                    rest
                } else {
                    &rest[split_line(rest).0.len()..]
                });
            }
        }
        if let Ok((rest, length)) = match_length(body) {
            self.match_line(length, spot.start);
            return Some(rest);
        }
        self.unbracketed_tag(body, spot)
    }

    /// `White: north`, unless it may be a turn.
    pub(super) fn unbracketed_tag(
        &mut self,
        body: Input<'a>,
        spot: &Spot<'a>,
    ) -> Option<Input<'a>> {
        let (rest, tag) = plain_tag(body).ok().or_else(|| self.without_colon(body))?;
        let (marks, progress) = (|| turn_marks(tag.value), &self.parser.state.progress);
        let may_be_turn = match tag.word() {
            Word::Tag(Key::White | Key::Black) => {
                marks() > 1 || (marks() == 1 && starts_with_digit(tag.value))
            }
            Word::Tag(_) | Word::Result | Word::Opening => false,
            _ => {
                marks() + turn_marks(tag.name) > usize::from(!progress.played || progress.concluded)
                    || spot.number.is_some()
            }
        };
        let ends_a_move = spot.after == Previous::Turn && tag.word() != Word::Result;
        (!may_be_turn
            && !ends_a_move
            && self.tag(&tag, trim(taken(body, rest)), rest, spot).is_ok())
        .then_some(rest)
    }

    /// `Result 2-0` and `Opening 5-2`, if what follows the word can be read.
    fn without_colon(&self, body: Input<'a>) -> Option<(Input<'a>, RawTag<'a>)> {
        let (after, word) = word(body).ok()?;
        let value = content(skip(after, b"-"));
        let reads = match word {
            Word::Result => phrase(value, &self.names(), true).is_ok(),
            Word::Opening => opening_throw(value, &self.names()).is_ok(),
            _ => false,
        };
        let tag = RawTag {
            name: taken(body, after),
            value,
            style: TagStyle::Plain,
        };
        (reads && !matches!(after, [b',' | b';', ..]))
            .then(|| (&skip(after, b"-")[value.len()..], tag))
    }

    /// A line that begins with `;` is a tag, a row whose first cell is empty, or a comment.
    pub(super) fn semicolon_line(&mut self, input: Input<'a>, spot: &Spot<'a>) -> NextLine<'a> {
        let (line, next) = split_line(input);
        let body = spaces(&line[1..]);
        if body.contains(&b';')
            && let Some(next) = self.first_row(spot)
        {
            return next;
        }
        if let Ok((rest, tag)) = bracketed_tag(body).or_else(|_| plain_tag(body)) {
            // `; Result: a surprise` is only a remark.
            let is_remark = tag.style == TagStyle::Plain
                && match tag.word() {
                    Word::Tag(_) => turn_marks(tag.value) > 1,
                    Word::Opening => opening_throw(tag.value, &self.names()).is_err(),
                    Word::Result => phrase(tag.value, &self.names(), true).is_err(),
                    _ => false,
                };
            if !is_remark {
                self.tag(&tag, taken(body, rest), &input[line.len()..], spot)?;
            }
        }
        Ok(next)
    }

    /// Files a tag, which is written as `part` and followed by `rest`.
    pub(super) fn tag(
        &mut self,
        tag: &RawTag<'a>,
        part: Input<'a>,
        rest: Input<'a>,
        spot: &Spot<'a>,
    ) -> Result<(), Incomplete<'a>> {
        let value = tag.unescaped(self.as_str(tag.value));
        let heading_number = || {
            number(tag.value)
                .ok()
                .filter(|_| cells::integer(tag.value).is_some())
        };
        match tag.word() {
            Word::Result => self.result_tag(tag, part, rest, spot)?,
            Word::Opening => self.opening(tag, part, spot),
            Word::Game if tag.style == TagStyle::Cell && heading_number().is_some() => {
                self.game_line(heading_number().map_or(0, |(_, number)| number), spot.start);
            }
            Word::Tag(key) => {
                let repeated = self.record().tags.has(key);
                self.before_tag(repeated, spot);
                let span = self.span(if tag.value.is_empty() {
                    part
                } else {
                    tag.value
                });
                self.record().tags.add(key, &value, Some(span));
            }
            _ if tag.style == TagStyle::Bracketed => {
                let repeated = self
                    .progress()
                    .unknown_tags
                    .contains(&text(tag.name).to_lowercase());
                self.before_tag(repeated, spot);
                self.unknown_tag(text(tag.name), &value);
            }
            // `Note: a long think` must not cut a game in two.
            _ if self.progress().played => {
                let notes = &mut self.progress().notes;
                if notes.len() < MAX_NOTES && tag.value.len() < 1024 {
                    notes.push((text(tag.name).into(), value.into()));
                }
            }
            _ => {
                self.open(spot.start);
                self.unknown_tag(text(tag.name), &value);
            }
        }
        Ok(())
    }

    fn before_tag(&mut self, repeated: bool, spot: &Spot<'a>) {
        let state = &self.parser.state;
        let progress = &state.progress;
        let follows_walkover =
            progress.has_result && progress.after_blank_line && state.open.tags.has(Key::Black);
        if progress.played || repeated || follows_walkover {
            let leaves_match = state.open.mat && !spaces(spot.line).starts_with(b";");
            self.begin(spot.start);
            if leaves_match {
                self.parser.state.context.match_tags = None;
            }
        }
        self.open(spot.start);
        let too_far = self.offset(spot.start) as usize > MAX_GAME_BYTES;
        self.record().too_large |= too_far;
        let progress = self.progress();
        (progress.own_tags, progress.after_blank_line) = (true, false);
    }

    pub(super) fn broken_tag(&mut self, input: Input<'a>, spot: &Spot<'a>) {
        if !matches!(word(spaces(&input[1..])), Ok((_, Word::Result))) {
            self.before_tag(false, spot);
        }
        self.open(spot.start);
        self.flaw(SyntaxError::BadTag, trim(split_line(input).0));
    }

    pub(super) fn unknown_tag(&mut self, name: &str, value: &str) {
        let state = &mut self.parser.state;
        let has_room = !state.open.too_large && state.progress.bytes <= MAX_GAME_BYTES;
        if has_room && state.progress.unknown_tags.insert(name.to_lowercase()) {
            state.open.tags.add_unknown(name, value);
        }
    }

    fn result_tag(
        &mut self,
        tag: &RawTag<'a>,
        part: Input<'a>,
        rest: Input<'a>,
        spot: &Spot<'a>,
    ) -> Result<(), Incomplete<'a>> {
        let progress = &self.parser.state.progress;
        // After a gap, and with more tags right below, it heads the next game.
        if tag.style == TagStyle::Bracketed && progress.played && progress.after_blank_line {
            let (concluded, next) = (progress.concluded, split_line(rest).1);
            if next.is_empty()
                && self.more == More::Coming
                && spot.after == Previous::Nothing
                && !spot.in_cell
            {
                return Err(Incomplete(spot.start));
            }
            if concluded || skip(next, b";").starts_with(b"[") {
                self.begin(spot.start);
            }
        }
        self.open(spot.start);
        self.result(tag.value, part);
        Ok(())
    }

    /// Reads the value of a `Result`, which is written in `part`.
    pub(super) fn result(&mut self, value: Input<'a>, part: Input<'a>) {
        let mut input = trim(blank(value));
        let (says_nothing, written) = (
            [
                "*",
                "?",
                "-",
                "0-0",
                "unfinished",
                "не окончена",
                "не доиграна",
            ],
            self.as_str(input),
        );
        if input.is_empty()
            || says_nothing
                .iter()
                .any(|nothing| written.chars().map(folded).eq(nothing.chars()))
        {
            self.progress().concluded = self.progress().played;
            return;
        }
        while !at_end(input) {
            let read = phrase(input, &self.names(), true).map_err(|_| SyntaxError::BadResult);
            match read.and_then(|(rest, phrase)| Ok((rest, phrase.action(None)?))) {
                Ok((rest, (side, action))) => {
                    self.event(side, action, part);
                    input = rest;
                }
                Err(flaw) => {
                    self.flaw(flaw, value);
                    break;
                }
            }
        }
        self.progress().concluded = self.progress().played;
    }

    fn opening(&mut self, tag: &RawTag<'a>, part: Input<'a>, spot: &Spot<'a>) {
        if self.progress().played {
            self.begin(spot.start);
        }
        self.open(spot.start);
        let mut input = tag.value;
        if tag.style == TagStyle::Cell
            && let Some(dice) = cells::dice(input).and_then(|roll| roll.dice())
        {
            return self.event(None, Action::Opening(dice), part);
        }
        loop {
            match opening_throw(input, &self.names()) {
                Ok((rest, Some(dice))) => {
                    self.event(None, Action::Opening(dice), part);
                    input = skip(rest, b",;.\"");
                }
                Ok((_, None)) => return self.flaw(SyntaxError::BadDie, tag.value),
                Err(_) => return self.flaw(SyntaxError::BadOpening, part),
            }
            if at_end(input) {
                return;
            }
        }
    }

    pub(super) fn game_line(&mut self, number: u32, at: Input<'a>) {
        let state = &self.parser.state;
        let follows_walkover = state.progress.has_result && number > 1;
        if state.progress.played || state.open.heading.is_some() || follows_walkover {
            self.begin(at);
        }
        self.open(at);
        self.record().heading = Some(number);
    }

    /// `7 point match` makes the tags above it the headers of all the games below.
    fn match_line(&mut self, length: u32, at: Input<'a>) {
        if self.progress().played || self.record().mat {
            self.begin(at);
        }
        self.open(at);
        self.adopt_headers()
            .add(Key::Match, &length.to_string(), None);
        self.record().tags.clear();
        self.progress().unknown_tags.clear();
    }

    /// The names and scores under a `Game` line, which show that the game is in `.mat` columns.
    pub(super) fn scores<'i>(
        &self,
        input: Input<'i>,
        spot: &Spot,
    ) -> Option<BySide<(&'i str, u32)>> {
        let state = &self.parser.state;
        if state.open.heading.is_none()
            || state.progress.played
            || state.open.mat
            || spot.after != Previous::Nothing
        {
            return None;
        }
        let line = split_line(input).0;
        score_line(line).filter(|_| {
            state.context.match_tags.is_some() || memchr::memmem::find(line, b" : ").is_some()
        })
    }

    pub(super) fn score_line(&mut self, body: Input<'a>, spot: &Spot<'a>) -> Option<Input<'a>> {
        let (cells, line) = (self.scores(body, spot)?, split_line(body).0);
        if self.parser.state.context.match_tags.is_none() {
            self.adopt_headers();
        }
        let (span, record) = (Some(self.span(trim(line))), self.record());
        for side in Side::BOTH {
            // A file that has no names still needs something here.
            let name = cells[side].0;
            record.tags.add(
                Key::player(side),
                if name == side.title() { "" } else { name },
                span,
            );
        }
        record.tags.add(
            Key::Score,
            &format!("{}-{}", cells[Side::White].1, cells[Side::Black].1),
            span,
        );
        record.mat = true;
        self.progress().own_tags = true;
        Some(&body[line.len()..])
    }
}
