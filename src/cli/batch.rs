//! `moves --batch`: a referee that a game server keeps open. Every line gets one line back, at once.

use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::moves::{as_json, plays};
use super::session::{Done, Session};
use crate::api::own_steps;
use crate::evaluator::Depth;
use crate::read::input::MAX_LINE_BYTES;
use crate::report::finding::Attempt;
use crate::report::json::{self, MoveVerdict, MovesAnswer, SCHEMA};
use crate::rules::{Dice, ParseError, Position, RuleBook, Side, Situation, write_move};

/// What the flags give for the fields that a line leaves out.
pub(super) struct Defaults {
    pub side: Side,
    pub book: RuleBook,
    pub rank: Option<Depth>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `position` and `dice`")]
struct Question {
    position: String,
    dice: Written<[u8; 2]>,
    rules: Option<String>,
    side: Option<String>,
    #[serde(rename = "move")]
    written: Option<Written<Vec<[u8; 2]>>>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "`dice` must be like [6,5] or \"6-5\", and `move` like \"24/18 18/13\" or [[24,18],[18,13]]"
)]
enum Written<T> {
    Text(String),
    Numbers(T),
}

#[derive(Deserialize)]
struct Identity<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
}

fn answer(
    line: &[u8],
    defaults: &Defaults,
) -> Result<MovesAnswer<'static>, Box<dyn std::error::Error>> {
    let question: Question = serde_json::from_slice(line)?;
    let position: Position = question.position.parse()?;
    let dice: Dice = match question.dice {
        Written::Text(text) => text.parse()?,
        Written::Numbers([first, second]) => format!("{first}-{second}").parse()?,
    };
    let book = question
        .rules
        .map_or(Ok::<_, ParseError>(defaults.book), |rules| rules.parse())?;
    let named = |name: String| {
        Side::BOTH
            .into_iter()
            .find(|side| name.eq_ignore_ascii_case(side.key()))
    };
    let side = question
        .side
        .map_or(Some(defaults.side), named)
        .ok_or("`side` must be \"white\" or \"black\"")?;
    let situation = Situation::new(&position, side, dice, book);
    let text = question.written.map(|written| match written {
        Written::Text(text) => text,
        Written::Numbers(segments) => {
            let mut text = Vec::new();
            write_move(segments, &mut text);
            String::from_utf8_lossy(&text).into()
        }
    });
    let verdict = text.map(|text| own_steps(&text)).transpose()?.map(|steps| {
        MoveVerdict::of(
            &Attempt {
                situation,
                side,
                steps,
            },
            &position,
        )
    });
    Ok(MovesAnswer {
        verdict,
        plays: as_json(&plays(&situation, defaults.rank), &position, side),
        ..MovesAnswer::default()
    })
}

pub(super) fn serve(defaults: Defaults, session: &mut Session) -> Done {
    let (mut input, mut line, mut out) = (io::stdin().lock(), Vec::new(), Vec::new());
    loop {
        line.clear();
        out.clear();
        if input
            .by_ref()
            .take(MAX_LINE_BYTES as u64 + 1)
            .read_until(b'\n', &mut line)?
            == 0
        {
            return Ok(());
        }
        let too_long = line.len() > MAX_LINE_BYTES
            && !line.ends_with(b"\n")
            && input.skip_until(b'\n').is_ok();
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);

        let answered = if too_long {
            Err("the line is longer than 1 MiB".into())
        } else {
            answer(line, &defaults)
        };
        let answered = answered.unwrap_or_else(|error| MovesAnswer {
            error: Some(error.to_string()),
            ..MovesAnswer::default()
        });
        let id = serde_json::from_slice(line)
            .ok()
            .and_then(|Identity { id }| id);
        json::write_line(
            &MovesAnswer {
                schema: SCHEMA,
                id,
                ..answered
            },
            &mut out,
        );
        session.print(&out)?;
    }
}
