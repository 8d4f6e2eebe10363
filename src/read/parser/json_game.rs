//! One game in JSON. Values are taken raw, so that findings can point at them, and go through the grammar of text.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::draft::Draft;
use super::turn::Fault;
use crate::read::grammar::headings::{RawTag, TagStyle};
use crate::read::grammar::json::{bytes, mark, pair, string, unquoted};
use crate::read::grammar::tokens::{split_line, taken, trim};
use crate::read::grammar::words::{Verb, Word, whole_word};
use crate::read::grammar::{Input, Parsed, cells};
use crate::record::{Action, Claim, Event, Key, Segment, Span, SyntaxError, Turn};
use crate::rules::{Dice, Ending, Side};

type Raw<'a> = Option<&'a RawValue>;

#[derive(Deserialize)]
#[serde(
    bound(deserialize = "'de: 'a"),
    expecting = "a game, as an object with `moves`"
)]
pub(super) struct Game<'a> {
    #[serde(alias = "Moves", alias = "MOVES")]
    moves: Vec<Move<'a>>,
    #[serde(alias = "Id", alias = "ID")]
    id: Raw<'a>,
    #[serde(alias = "White", alias = "WHITE")]
    white: Raw<'a>,
    #[serde(alias = "Black", alias = "BLACK")]
    black: Raw<'a>,
    #[serde(alias = "Rules", alias = "RULES")]
    rules: Raw<'a>,
    #[serde(alias = "Position", alias = "POSITION")]
    position: Raw<'a>,
    numbering: Raw<'a>,
    event: Raw<'a>,
    date: Raw<'a>,
    stake: Raw<'a>,
    #[serde(alias = "Tags", alias = "TAGS")]
    tags: Option<BTreeMap<String, Raw<'a>>>,
    #[serde(alias = "Opening", alias = "OPENING")]
    opening: Raw<'a>,
    #[serde(
        alias = "statedResult",
        alias = "Stated_Result",
        alias = "STATED_RESULT"
    )]
    stated_result: Raw<'a>,
}

#[derive(Deserialize)]
#[serde(
    bound(deserialize = "'de: 'a"),
    expecting = "a move, as an object with `side`, `dice` and `steps`"
)]
struct Move<'a> {
    #[serde(alias = "Side", alias = "SIDE")]
    side: Raw<'a>,
    #[serde(alias = "Dice", alias = "DICE")]
    dice: Raw<'a>,
    #[serde(alias = "Steps", alias = "STEPS")]
    steps: Raw<'a>,
    /// The move as text, which serves where there are no steps.
    #[serde(rename = "move")]
    text: Raw<'a>,
    #[serde(alias = "Action", alias = "ACTION")]
    action: Raw<'a>,
    value: Option<u32>,
    kind: Raw<'a>,
    points: Option<u32>,
    unreadable: Raw<'a>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Stated<'a> {
    winner: Raw<'a>,
    kind: Raw<'a>,
    points: Option<u32>,
}

/// What is worth saving of a game that cannot be read.
#[derive(Deserialize)]
struct Identity<'a> {
    #[serde(borrow)]
    id: Raw<'a>,
}

fn dice(raw: &RawValue) -> Result<Dice, Fault<'_>> {
    let written = || cells::dice(unquoted(raw)).map(|roll| roll.faces.into());
    let (first, second) = pair(bytes(raw))
        .ok()
        .map(|(_, faces)| faces)
        .or_else(written)
        .ok_or((SyntaxError::JsonMove, bytes(raw)))?;
    Dice::new(first, second).ok_or((SyntaxError::BadDie, bytes(raw)))
}

impl<'a> Draft<'a> {
    /// Reads one whole object into the open game, and says whether it could.
    pub(super) fn json_object(&mut self, object: Input<'a>) -> bool {
        let error = match serde_json::from_str(self.as_str(object)) {
            Ok(game) => {
                self.json_game(&game);
                return true;
            }
            Err(error) => error,
        };
        if let Ok(Identity { id }) = serde_json::from_str(self.as_str(object)) {
            self.json_tag(Key::Id, id);
        }
        let line = object
            .split(|&byte| byte == b'\n')
            .nth(error.line().saturating_sub(1))
            .filter(|line| !line.is_empty());
        let line = self.as_str(line.unwrap_or(split_line(object).0));
        let culprit = line
            .char_indices()
            .take_while(|(at, _)| *at < error.column().max(1) || error.column() == 0)
            .last();
        let (at, letter) = culprit.unwrap_or_default();
        let words = error.to_string();
        self.record().json_error = words
            .rsplit_once(" at line ")
            .map_or(&*words, |(words, _)| words)
            .chars()
            .take(200)
            .collect();
        self.progress().own_tags = true;
        self.flaw(
            SyntaxError::Json,
            line.as_bytes()
                .get(at..at + letter.len_utf8())
                .unwrap_or(trim(object)),
        );
        false
    }

    fn json_tag(&mut self, key: Key, raw: Raw<'a>) {
        let Some(raw) = raw.filter(|_| !self.parser.state.open.tags.has(key)) else {
            return;
        };
        let (span, record) = (self.span(bytes(raw)), self.record());
        record.tags.add(key, &string(raw), Some(span));
        record.numeric_id |= key == Key::Id && matches!(bytes(raw), [b'0'..=b'9' | b'-', ..]);
    }

    pub(super) fn json_game(&mut self, game: &Game<'a>) {
        self.progress().own_tags = true;
        let Game {
            event,
            date,
            white,
            black,
            rules,
            stake,
            position,
            numbering,
            id,
            ..
        } = *game;
        let keys = [
            Key::Event,
            Key::Date,
            Key::White,
            Key::Black,
            Key::Rules,
            Key::Stake,
            Key::Position,
            Key::Numbering,
            Key::Id,
        ];
        for (key, raw) in keys.into_iter().zip([
            event, date, white, black, rules, stake, position, numbering, id,
        ]) {
            self.json_tag(key, raw);
        }
        for (name, raw) in game.tags.iter().flatten() {
            match (
                RawTag {
                    name: name.as_bytes(),
                    value: b"",
                    style: TagStyle::Plain,
                }
                .word(),
                *raw,
            ) {
                (Word::Tag(key), raw) => self.json_tag(key, raw),
                (Word::Result, Some(raw)) if game.stated_result.is_none() => {
                    self.result(unquoted(raw), bytes(raw))
                }
                (Word::Result | Word::Opening, _) | (_, None) => {}
                (_, Some(raw)) => self.unknown_tag(name, &string(raw)),
            }
        }
        // A server may leave out the empty steps of a pass. If no move has any, they go by another name.
        let has_steps = game
            .moves
            .iter()
            .any(|entry| entry.steps.or(entry.text).is_some());
        let mut read = |reading: &dyn Fn(&mut Self) -> Result<(), Fault<'a>>| {
            if let Err((flaw, part)) = reading(self) {
                self.flaw(flaw, part);
            }
        };
        game.opening
            .into_iter()
            .for_each(|raw| read(&|draft| draft.json_opening(raw)));
        game.moves
            .iter()
            .for_each(|entry| read(&|draft| draft.json_move(entry, has_steps)));
        game.stated_result
            .into_iter()
            .for_each(|raw| read(&|draft| draft.json_result(raw)));
    }

    fn json_opening(&mut self, raw: &'a RawValue) -> Result<(), Fault<'a>> {
        let throws: Vec<&RawValue> = match dice(raw) {
            Err((SyntaxError::JsonMove, part)) => {
                serde_json::from_str(raw.get()).map_err(|_| (SyntaxError::BadOpening, part))?
            }
            _ => vec![raw],
        };
        throws.into_iter().try_for_each(|throw| {
            dice(throw).map(|dice| self.event(None, Action::Opening(dice), bytes(throw)))
        })
    }

    fn json_side(&self, raw: Raw<'a>) -> Result<Option<Side>, Fault<'a>> {
        let side = |raw: &'a RawValue| match bytes(raw) {
            b"\"white\"" => Ok(Side::White),
            b"\"black\"" => Ok(Side::Black),
            other => match self.names().side(trim(string(raw).as_bytes())) {
                Ok(([], side)) => Ok(side),
                _ => Err((SyntaxError::UnknownSide, other)),
            },
        };
        raw.map(side).transpose()
    }

    fn json_claim(
        &self,
        winner: Option<Side>,
        kind: Raw<'a>,
        points: Option<u32>,
    ) -> Result<Claim, Fault<'a>> {
        let claim = Claim {
            winner,
            points,
            ..Claim::default()
        };
        match kind.map(|raw| (whole_word(string(raw).as_bytes()), raw)) {
            None => Ok(claim),
            Some((Word::Kind(kind), _)) => Ok(Claim {
                kind: Some(kind),
                ..claim
            }),
            Some((Word::Koks, _)) => Ok(Claim {
                koks: true,
                ..claim
            }),
            Some((_, raw)) => Err((SyntaxError::BadResult, bytes(raw))),
        }
    }

    fn json_result(&mut self, raw: &'a RawValue) -> Result<(), Fault<'a>> {
        if bytes(raw).starts_with(b"\"") {
            self.result(unquoted(raw), bytes(raw));
            return Ok(());
        }
        let stated: Stated =
            serde_json::from_str(raw.get()).map_err(|_| (SyntaxError::BadResult, bytes(raw)))?;
        let claim = self.json_claim(self.json_side(stated.winner)?, stated.kind, stated.points)?;
        if claim != Claim::default() {
            self.event(None, Action::Result(claim), bytes(raw));
        }
        Ok(())
    }

    fn json_move(&mut self, entry: &Move<'a>, has_steps: bool) -> Result<(), Fault<'a>> {
        let side = self.json_side(entry.side)?;
        if let Some(line) = entry.unreadable {
            return Err((SyntaxError::Text, unquoted(line)));
        }
        let Some(rolled) = entry.dice else {
            return self.json_action(entry, side);
        };
        let (dice, first_segment) = (dice(rolled)?, self.segment_count());
        let written = entry
            .steps
            .or(entry.text)
            .or(has_steps.then_some(rolled))
            .ok_or((SyntaxError::JsonMove, bytes(rolled)))?;
        match bytes(written) {
            _ if std::ptr::eq(written, rolled) => {}
            [b'[', steps @ ..] => {
                self.json_steps(steps.trim_ascii_start())
                    .map_err(|_| (SyntaxError::JsonMove, bytes(written)))?
                    .1
            }
            _ => self.whole_move(unquoted(written))?,
        }
        let (rolled, written) = (self.span(bytes(rolled)), self.span(bytes(written)));
        let turn = Turn {
            dice,
            first_segment,
            end_segment: self.segment_count(),
            move_start: written.start,
        };
        let span = Span {
            start: rolled.start.min(written.start),
            end: written.end,
        };
        self.push_turn(
            Event {
                action: Action::Turn(turn),
                side,
                span,
            },
            None,
        );
        Ok(())
    }

    fn json_steps(&mut self, mut input: Input<'a>) -> Parsed<'a, ()> {
        while input != b"]" {
            let (rest, (from, to)) = pair(input)?;
            let step = Segment::new(from, to, self.span(taken(input, rest).trim_ascii_end()));
            self.record().segments.push(step);
            input = mark(rest, b',').map_or(rest, |(rest, ())| rest);
        }
        Ok((input, ()))
    }

    fn json_action(&mut self, entry: &Move<'a>, side: Option<Side>) -> Result<(), Fault<'a>> {
        let Some(raw) = entry.action else {
            let span = entry
                .steps
                .or(entry.side)
                .map_or(Span { start: 0, end: 1 }, |raw| self.span(bytes(raw)));
            self.push(Event {
                action: Action::Unreadable(SyntaxError::JsonMove),
                side,
                span,
            });
            return Ok(());
        };
        let concede = |end| {
            let winner = side.ok_or((SyntaxError::NoSide, bytes(raw)))?.opponent();
            Ok(Action::Concede(
                end,
                self.json_claim(Some(winner), entry.kind, entry.points)?,
            ))
        };
        let action = match whole_word(string(raw).as_bytes()) {
            Word::Verb(Verb::Doubles) => Action::Double(entry.value),
            Word::Verb(Verb::Takes) => Action::Take,
            Word::Verb(Verb::Drops) => Action::Drop,
            Word::Verb(Verb::Resigns) => concede(Ending::Resignation)?,
            Word::Verb(Verb::Forfeits) => concede(Ending::Forfeit)?,
            _ => return Err((SyntaxError::JsonMove, bytes(raw))),
        };
        self.event(side, action, bytes(raw));
        Ok(())
    }
}
