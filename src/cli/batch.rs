//! `moves --batch`: a referee that a game server keeps open. Every line gets one line back, at once.

use std::error::Error;
use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::error::Done;
use super::plays::{self, Settings};
use super::session::Session;
use crate::api::own_steps;
use crate::read::input::MAX_LINE_BYTES;
use crate::report::finding::Attempt;
use crate::report::json::{self, MoveVerdict, MovesAnswer};
use crate::rules::{Dice, ParseError, Position, Side, Situation, write_move};

/// One line of the input.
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

/// A value that may be given in notation or as numbers.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "`dice` must be like [6,5] or \"6-5\", and `move` like \"24/18 18/13\" or [[24,18],[18,13]]"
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
    let mut verdict = None;
    if let Some(written) = question.written {
        let attempt = Attempt {
            situation: Situation::new(&position, settings.side, dice, settings.book),
            side: settings.side,
            steps: own_steps(&move_text(written))?,
        };
        verdict = Some(MoveVerdict::of(&attempt, &position));
    }
    let plays = plays::list(&position, dice, settings);
    Ok(MovesAnswer::new(&plays, verdict))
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

/// A move given as numbers is put into notation, so that both kinds are checked by one parser and get the same errors.
fn move_text(written: Written<Vec<[u8; 2]>>) -> String {
    match written {
        Written::Text(text) => text,
        Written::Numbers(segments) => {
            let mut text = Vec::new();
            write_move(segments, &mut text);
            String::from_utf8_lossy(&text).into()
        }
    }
}
