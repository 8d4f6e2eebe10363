//! `moves --batch`: a referee that a game server keeps open. Every line gets one line back, at once.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::error::Done;
use super::options::SideArg;
use super::plays::{self, Settings};
use super::session::Session;
use super::stakes::StakeOptions;
use crate::api::{Finding, Game, GameError, numbered_steps, own_steps};
use crate::evaluator::Depth;
use crate::input::MAX_LINE_BYTES;
use crate::report::json::{self, GameResult, MoveFinding, MoveVerdict, MovesAnswer};
use crate::rules::{Dice, ParseError, Position, Side, Situation, Step};
use crate::words::Language;
use crate::words::finding::Attempt;

/// One line of the input.
#[derive(Deserialize)]
#[serde(expecting = "an object with `position` and `dice`")]
struct Question {
    position: String,
    dice: Option<Written<[u8; 2]>>,
    rules: Option<String>,
    side: Option<String>,
    starter: Option<String>,
    #[serde(rename = "move")]
    written: Option<Written<Vec<(u8, u8)>>>,
    steps: Option<Written<Vec<(u8, u8)>>>,
    partial: Option<bool>,
    /// These two ask for a rating if they are `true`. A server may have fields of its own by these names.
    rank: Option<Value>,
    cube: Option<Value>,
}

const KNOWN_FIELDS: [&str; 9] = [
    "id", "position", "dice", "rules", "side", "starter", "move", "steps", "partial",
];

/// The fields that are read only where a rating is asked for.
#[derive(Deserialize)]
struct RatingFields {
    depth: Option<u8>,
    #[serde(rename = "match")]
    match_length: Option<u32>,
    score: Option<[u32; 2]>,
    owner: Option<String>,
    cube_value: Option<u32>,
    crawford: Option<bool>,
    jacoby: Option<bool>,
}

const RATING_FIELDS: [&str; 7] = [
    "depth",
    "match",
    "score",
    "owner",
    "cube_value",
    "crawford",
    "jacoby",
];

impl RatingFields {
    /// `defaults` are those of the flags.
    fn stakes(&self, defaults: &StakeOptions) -> Result<StakeOptions, &'static str> {
        let owner = self
            .owner
            .as_deref()
            .map(|name| clap::ValueEnum::from_str(name, true));
        let owner: Option<SideArg> = owner
            .transpose()
            .map_err(|_| "`owner` must be \"white\" or \"black\"")?;
        let score = self.score.map(|[white, black]| format!("{white}-{black}"));
        let stakes = StakeOptions {
            owner: owner.or(defaults.owner),
            cube_value: self.cube_value.or(defaults.cube_value),
            // As in a record, a match of no length is a session for money.
            match_length: self
                .match_length
                .or(defaults.match_length)
                .filter(|&length| length > 0),
            score: score.or(defaults.score.clone()),
            crawford: self.crawford.unwrap_or(defaults.crawford),
            jacoby: self.jacoby.unwrap_or(defaults.jacoby),
        };
        if self.score.is_some() && self.match_length.or(defaults.match_length).is_none() {
            return Err("`score` needs `match`");
        }
        if stakes.crawford && (stakes.match_length.is_none() || stakes.owner.is_some()) {
            return Err("`crawford` needs `match`, and a cube with no `owner`");
        }
        if stakes.owner.is_none() && stakes.cube_value.is_some_and(|value| value > 1) {
            return Err("`cube_value` needs `owner`");
        }
        Ok(stakes)
    }
}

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
enum RequestLine {
    Whole,
    /// Only its beginning was kept.
    TooLong,
    EndOfInput,
}

/// Answers standard input to its end. `defaults` are what the flags give for the fields that a line leaves out.
pub(super) fn serve(defaults: Settings, stakes: &StakeOptions, session: &mut Session) -> Done {
    let mut input = io::stdin().lock();
    let mut buffer = Vec::new();
    let mut out = Vec::new();
    loop {
        let line = read_line(&mut input, &mut buffer)?;
        let text = buffer
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&buffer);
        let mut reply = match line {
            RequestLine::Whole => answer(text, defaults, stakes)
                .unwrap_or_else(|error| MovesAnswer::refusal(error.to_string())),
            RequestLine::TooLong => MovesAnswer::refusal("the line is longer than 1 MiB".into()),
            RequestLine::EndOfInput => return Ok(()),
        };
        if let Ok(Identity { id }) = serde_json::from_slice(text) {
            reply.id = id;
        }
        reply.unknown_fields = unknown_fields(text, defaults.rank.is_some());
        out.clear();
        json::write_line(&reply, &mut out);
        session.print(&out)?;
    }
}

fn unknown_fields(line: &[u8], ranks_unasked: bool) -> Vec<String> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_slice(line).unwrap_or_default();
    let switch = |name| fields.get(name).and_then(|value| value.get().parse().ok());
    let is_rated = switch("rank").unwrap_or(ranks_unasked) || switch("cube") == Some(true);
    let is_known = |name: &str| match name {
        "rank" => switch("rank").is_some(),
        "cube" => switch("cube").is_some(),
        _ => KNOWN_FIELDS.contains(&name) || (is_rated && RATING_FIELDS.contains(&name)),
    };
    fields
        .keys()
        .filter(|name| !is_known(name))
        .cloned()
        .collect()
}

/// Replaces the contents of `buffer` with the next line.
fn read_line(input: &mut impl BufRead, buffer: &mut Vec<u8>) -> io::Result<RequestLine> {
    buffer.clear();
    let mut limited = input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
    if limited.read_until(b'\n', buffer)? == 0 {
        return Ok(RequestLine::EndOfInput);
    }
    let is_cut = buffer.len() > MAX_LINE_BYTES && !buffer.ends_with(b"\n");
    if is_cut && input.skip_until(b'\n').is_ok() {
        return Ok(RequestLine::TooLong);
    }
    Ok(RequestLine::Whole)
}

fn answer(
    line: &[u8],
    defaults: Settings,
    stakes: &StakeOptions,
) -> Result<MovesAnswer<'static>, Box<dyn Error>> {
    let question: Question = serde_json::from_slice(line)?;
    let position: Position = question.position.parse()?;
    let mut settings = defaults;
    if let Some(rules) = question.rules {
        settings.book = rules.parse()?;
    }
    if let Some(name) = question.side {
        settings.side = side_named(&name).ok_or("`side` must be \"white\" or \"black\"")?;
    }
    let asks_for_cube = question.cube == Some(Value::Bool(true));
    let asks_for_rank = question.rank.and_then(|rank| rank.as_bool());
    settings.rank = None;
    if asks_for_cube || asks_for_rank.unwrap_or(defaults.rank.is_some()) {
        let rating: RatingFields = serde_json::from_slice(line)?;
        let stakes = rating.stakes(stakes)?;
        if asks_for_cube {
            return cube_answer(&position, settings, &stakes);
        }
        settings.cube = stakes.for_plays(settings.side, Language::English)?;
        settings.rank = Some(match rating.depth {
            None => defaults.rank.unwrap_or(Depth::One),
            Some(1) => Depth::One,
            Some(2) => Depth::Two,
            Some(_) => return Err("`depth` must be 1 or 2".into()),
        });
    }
    let dice = parse_dice(question.dice.ok_or("missing field `dice`")?)?;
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

fn cube_answer(
    position: &Position,
    settings: Settings,
    stakes: &StakeOptions,
) -> Result<MovesAnswer<'static>, Box<dyn Error>> {
    if position.finisher().is_some() {
        return Err("the game is over in this position".into());
    }
    let decision = stakes.cube_decision(position, settings, Language::English)?;
    Ok(MovesAnswer::of_cube(&decision))
}

pub(super) fn verdict(mut game: Game, attempt: &Attempt, is_partial: bool) -> MoveVerdict {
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
        Ok(warning) => MoveVerdict::of(
            attempt,
            &before,
            warning.as_ref().map(move_finding),
            Some(game.position()),
        ),
        Err(GameError::Illegal(finding)) => {
            MoveVerdict::of(attempt, &before, Some(move_finding(&finding)), None)
        }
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

fn move_finding(finding: &Finding) -> MoveFinding<'_> {
    MoveFinding {
        code: finding.code(),
        severity: finding.severity(),
        message: finding.message(),
    }
}
