//! `moves --batch`: a referee that a game server keeps open. Every line gets one line back, at once.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::error::Done;
use super::plays::{self, Settings};
use super::session::Session;
use crate::api::{Game, GameError, numbered_steps, own_steps};
use crate::read::input::MAX_LINE_BYTES;
use crate::report::finding::Attempt;
use crate::report::json::{self, GameResult, MoveVerdict, MovesAnswer};
use crate::rules::{Dice, ParseError, Position, Side, Situation, Step};

/// One line of the input.
#[derive(Deserialize)]
#[serde(expecting = "an object with `position` and `dice`")]
struct Question {
    position: String,
    dice: Written<[u8; 2]>,
    rules: Option<String>,
    side: Option<String>,
    starter: Option<String>,
    #[serde(rename = "move")]
    written: Option<Written<Vec<(u8, u8)>>>,
    steps: Option<Written<Vec<(u8, u8)>>>,
    partial: Option<bool>,
}

const KNOWN_FIELDS: [&str; 9] = [
    "id", "position", "dice", "rules", "side", "starter", "move", "steps", "partial",
];

/// A value that may be given in notation or as numbers.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "`dice` must be like [6,5] or \"6-5\", and `move` or `steps` like \"24/18 18/13\" or [[24,18],[18,13]]"
)]
enum Written<T> {
    Text(String),
    Numbers(T),
}

/// A question's `id` is read apart from the rest, so that even a faulty question gets it back.
#[derive(Deserialize)]
struct Identity<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
}

/// What came of reading a line.
enum Line {
    Whole,
    /// Only its beginning was kept.
    TooLong,
    EndOfInput,
}

/// Answers standard input to its end. `defaults` are what the flags give for the fields that a line leaves out.
pub(super) fn serve(defaults: Settings, session: &mut Session) -> Done {
    let mut input = io::stdin().lock();
    let mut buffer = Vec::new();
    let mut out = Vec::new();
    loop {
        let line = read_line(&mut input, &mut buffer)?;
        let text = buffer
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&buffer);
        let mut reply = match line {
            Line::Whole => answer(text, defaults)
                .unwrap_or_else(|error| MovesAnswer::refusal(error.to_string())),
            Line::TooLong => MovesAnswer::refusal("the line is longer than 1 MiB".into()),
            Line::EndOfInput => return Ok(()),
        };
        if let Ok(Identity { id }) = serde_json::from_slice(text) {
            reply.id = id;
        }
        if let Ok(fields) = serde_json::from_slice::<BTreeMap<String, IgnoredAny>>(text) {
            reply.unknown_fields = fields
                .into_keys()
                .filter(|name| !KNOWN_FIELDS.contains(&name.as_str()))
                .collect();
        }
        out.clear();
        json::write_line(&reply, &mut out);
        session.print(&out)?;
    }
}

/// Replaces the contents of `buffer` with the next line.
fn read_line(input: &mut impl BufRead, buffer: &mut Vec<u8>) -> io::Result<Line> {
    buffer.clear();
    let mut limited = input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
    if limited.read_until(b'\n', buffer)? == 0 {
        return Ok(Line::EndOfInput);
    }
    let is_cut = buffer.len() > MAX_LINE_BYTES && !buffer.ends_with(b"\n");
    if is_cut && input.skip_until(b'\n').is_ok() {
        return Ok(Line::TooLong);
    }
    Ok(Line::Whole)
}

fn answer(line: &[u8], defaults: Settings) -> Result<MovesAnswer<'static>, Box<dyn Error>> {
    let question: Question = serde_json::from_slice(line)?;
    let position: Position = question.position.parse()?;
    let dice = parse_dice(question.dice)?;
    let mut settings = defaults;
    if let Some(rules) = question.rules {
        settings.book = rules.parse()?;
    }
    if let Some(name) = question.side {
        settings.side = side_named(&name).ok_or("`side` must be \"white\" or \"black\"")?;
    }
    let starter = match question.starter {
        Some(name) => side_named(&name).ok_or("`starter` must be \"white\" or \"black\"")?,
        // Under `last-roll=on`, a side that is asked to move after the other has finished is having its last roll.
        None => position.finisher().unwrap_or(Side::White),
    };
    let game = Game::resumed(position, settings.side, starter, settings.book);
    let is_partial = question.partial == Some(true);
    let steps = match (steps_of(question.written)?, steps_of(question.steps)?) {
        (Some(one), Some(other)) if one != other => {
            return Err("`move` and `steps` differ: send only one".into());
        }
        (None, None) if is_partial => Some(Vec::new()),
        (one, other) => one.or(other),
    };
    let mut plays = plays::list(&position, dice, settings, None);
    let Some(steps) = steps else {
        return Ok(MovesAnswer::new(&plays, None));
    };
    if game.outcome().is_some() {
        plays.clear();
    }
    let attempt = Attempt {
        situation: Situation::new(&position, settings.side, dice, settings.book),
        side: settings.side,
        steps,
    };
    Ok(MovesAnswer::new(
        &plays,
        Some(verdict(game, &attempt, is_partial)),
    ))
}

fn verdict(mut game: Game, attempt: &Attempt, is_partial: bool) -> MoveVerdict {
    let dice = attempt.situation.dice;
    let before = game.position();
    let mut next_steps = None;
    if is_partial {
        let following = game
            .steps_after(dice, attempt.steps.clone())
            .unwrap_or_default();
        if !following.is_empty()
            && let Ok(checkers) = attempt.situation.mine.after_segments(&attempt.steps)
        {
            return MoveVerdict::of_start(before.with(attempt.side, checkers), &following);
        }
        next_steps = Some(Vec::new());
    }
    let mut verdict = match game.play_steps(dice, attempt.steps.clone()) {
        Ok(warning) => MoveVerdict::of(attempt, &before, warning.as_ref(), Some(game.position())),
        Err(GameError::Illegal(finding)) => MoveVerdict::of(attempt, &before, Some(&finding), None),
        Err(GameError::Unreadable(_)) => MoveVerdict::of(attempt, &before, None, None),
    };
    verdict.result = game.outcome().map(GameResult::of);
    verdict.next_steps = next_steps;
    verdict
}

fn parse_dice(written: Written<[u8; 2]>) -> Result<Dice, ParseError> {
    match written {
        Written::Text(text) => text.parse(),
        Written::Numbers([first, second]) => format!("{first}-{second}").parse(),
    }
}

fn side_named(name: &str) -> Option<Side> {
    Side::BOTH
        .into_iter()
        .find(|side| name.eq_ignore_ascii_case(side.key()))
}

fn steps_of(written: Option<Written<Vec<(u8, u8)>>>) -> Result<Option<Vec<Step>>, ParseError> {
    match written {
        None => Ok(None),
        Some(Written::Text(text)) => own_steps(&text).map(Some),
        Some(Written::Numbers(pairs)) => numbered_steps(&pairs).map(Some),
    }
}
