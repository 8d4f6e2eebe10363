//! The JSON that the commands write. The schemas are made from these types, and their comments are its descriptions.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

use super::check::Summary;
use super::finding::{Attempt, Notation, wording};
use super::words::Language;
use crate::evaluator::Chances;
use crate::record::{Key, Locator};
use crate::replay::{Code, Finding, FindingKind, Game, HouseRules, Severity};
use crate::rules::{BySide, Play, Position, Side, written};

pub(crate) const SCHEMA: u8 = 1;

/// Appends a value. JSON lets DEL and the C1 controls stand, but a terminal would obey them, so they are escaped too.
pub(crate) fn write(value: &impl Serialize, out: &mut Vec<u8>) {
    let start = out.len();
    serde_json::to_writer(&mut *out, value)
        .expect("these types have only string keys, and memory does not fail");
    if memchr::memchr2(0x7f, 0xc2, &out[start..]).is_some() {
        let text = String::from_utf8_lossy(&out.split_off(start)).into_owned();
        for sign in text.chars() {
            let escaped = if sign.is_control() {
                format!("\\u{:04x}", u32::from(sign))
            } else {
                sign.into()
            };
            out.extend_from_slice(escaped.as_bytes());
        }
    }
}

pub(crate) fn write_line(value: &impl Serialize, out: &mut Vec<u8>) {
    write(value, out);
    out.push(b'\n');
}

/// Four places are more than an estimate deserves.
pub(super) fn rounded(value: impl Into<f64>) -> f64 {
    (value.into() * 1e4).round() / 1e4 + 0.0
}

/// A record's `id`: a number if it was one in JSON, and otherwise a string.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Id<'a> {
    Text(&'a str),
    Number(#[schemars(with = "f64")] &'a RawValue),
}

impl<'a> Id<'a> {
    pub fn of(game: &Game<'a>) -> Option<Id<'a>> {
        let id = game.tag(Key::Id)?;
        Some(
            game.record
                .numeric_id
                .then(|| serde_json::from_str(id).ok())
                .flatten()
                .map_or(Id::Text(id), Id::Number),
        )
    }
}

/// The verdict on one game.
#[derive(Serialize, JsonSchema)]
pub(crate) struct GameLine<'a> {
    schema: u8,
    /// `-` for standard input.
    file: &'a str,
    /// In a workbook, the sheet. `line` is then its row.
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<&'a str>,
    /// Its place in the file, from 1.
    game: u64,
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id<'a>>,
    white: Option<&'a str>,
    black: Option<&'a str>,
    /// The rule book that it was judged by.
    rules: String,
    /// No finding is an error.
    valid: bool,
    /// The rolls that were played or passed, as far as the game was judged.
    turns: u32,
    /// The replay's.
    result: Option<GameResult>,
    /// What the record claims.
    stated_result: Option<StatedResult>,
    findings: Vec<FindingJson>,
}

#[derive(Serialize, JsonSchema)]
struct GameResult {
    /// `white`, `black`, or null in a draw.
    winner: Option<&'static str>,
    /// `oin`, `mars` or `draw`.
    kind: &'static str,
    /// Multiplied by the cube.
    points: u32,
    /// `bear-off`, `resignation`, `drop` or `forfeit`.
    end: &'static str,
}

#[derive(Serialize, JsonSchema)]
struct StatedResult {
    winner: Option<&'static str>,
    /// `oin`, `mars`, `draw` or `koks`.
    kind: Option<&'static str>,
    points: Option<u32>,
}

#[derive(Default, Serialize, JsonSchema)]
struct FindingJson {
    code: &'static str,
    /// `error` or `warning`.
    severity: &'static str,
    turn: Option<u32>,
    side: Option<&'static str>,
    line: Option<u64>,
    column: Option<u64>,
    /// In English, and in the mover's own numbering.
    message: String,
    /// How to write a line so that it is read.
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    /// Before the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dice: Option<[u8; 2]>,
    /// All of them, the nearest to the written move first.
    #[serde(skip_serializing_if = "Option::is_none")]
    legal_plays: Option<Vec<String>>,
    /// Values of `--rules` under which this is no error.
    #[serde(skip_serializing_if = "Option::is_none")]
    allowed_by: Option<Vec<String>>,
}

impl FindingJson {
    #[must_use]
    fn with_move(self, attempt: &Attempt, position: &Position) -> FindingJson {
        let legal_plays = Some(
            attempt
                .situation
                .nearest_plays(&attempt.steps)
                .iter()
                .map(|play| written(&play.steps))
                .collect(),
        );
        FindingJson {
            position: Some(position.to_string()),
            dice: Some(attempt.situation.dice.faces()),
            legal_plays,
            ..self
        }
    }
}

fn findings(game: &Game) -> Vec<FindingJson> {
    let (house_rules, mut locator) = (HouseRules::of(game), Locator::new(game.record));
    let describe = |finding: &Finding| {
        let (place, words) = (
            locator.place(finding.span),
            wording(finding, game, Language::English, BySide::default()),
        );
        let books: Vec<String> = house_rules
            .clearing(finding)
            .iter()
            .map(ToString::to_string)
            .collect();
        let json = FindingJson {
            code: finding.code().name(),
            severity: finding.severity.key(),
            turn: finding.turn,
            side: finding.side.map(Side::key),
            line: Some(place.line),
            column: Some(place.column),
            message: words.message,
            help: words.help,
            allowed_by: (!books.is_empty()).then_some(books),
            ..FindingJson::default()
        };
        match (&finding.kind, Attempt::of(finding, game)) {
            (FindingKind::Move { position, .. }, Some(attempt)) => {
                json.with_move(&attempt, position)
            }
            _ => json,
        }
    };
    game.judged.findings.iter().map(describe).collect()
}

impl<'a> GameLine<'a> {
    pub fn of(game: &Game<'a>) -> Self {
        let judged = game.judged;
        GameLine {
            schema: SCHEMA,
            file: game.file,
            sheet: game.sheet,
            game: game.number,
            line: game.record.start.line,
            id: Id::of(game),
            white: game.player(Side::White),
            black: game.player(Side::Black),
            rules: judged.book.to_string(),
            valid: judged.is_valid(),
            turns: judged.turns,
            result: judged.result.map(|result| GameResult {
                winner: result.winner.map(Side::key),
                kind: result.kind.key(),
                points: result.points,
                end: result.end.key(),
            }),
            stated_result: judged.claim.map(|claim| StatedResult {
                winner: claim.winner.map(Side::key),
                kind: claim.kind_key(),
                points: claim.points,
            }),
            findings: findings(game),
        }
    }
}

/// All of `check --format json`. It is written a game at a time, so this type only gives the schema.
#[derive(JsonSchema)]
#[expect(dead_code)]
pub(crate) struct CheckDocument<'a> {
    schema: u8,
    games: Vec<GameLine<'a>>,
    summary: Summary,
}

/// The mover's chances after a play.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ChancesJson {
    /// Expected points without the cube, from -2 to 2.
    equity: f64,
    /// Includes `win_mars`.
    win: f64,
    win_mars: f64,
    lose_mars: f64,
}

impl From<Chances> for ChancesJson {
    fn from(chances: Chances) -> Self {
        let Chances {
            win,
            win_mars,
            lose_mars,
        } = chances;
        ChancesJson {
            equity: rounded(chances.equity()),
            win: rounded(win),
            win_mars: rounded(win_mars),
            lose_mars: rounded(lose_mars),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct PlayJson {
    #[serde(rename = "move")]
    written: String,
    /// In the mover's own numbering, with 0 for off.
    steps: Vec<[u8; 2]>,
    /// After the play.
    position: String,
    /// With `--rank`.
    #[serde(flatten)]
    chances: Option<ChancesJson>,
}

impl PlayJson {
    pub fn new(play: &Play, after: Position, chances: Option<Chances>) -> PlayJson {
        let steps = play.steps.iter().map(|step| step.numbers()).collect();
        PlayJson {
            written: written(&play.steps),
            steps,
            position: after.to_string(),
            chances: chances.map(Into::into),
        }
    }
}

/// The answer of `moves`, and of `moves --batch` to one line.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct MovesAnswer<'a> {
    pub schema: u8,
    /// As in the question.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Value>")]
    pub id: Option<&'a RawValue>,
    /// Why the line could not be answered. There are no plays then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// For a line with a `move`.
    #[serde(flatten)]
    pub verdict: Option<MoveVerdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plays: Option<Vec<PlayJson>>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct MoveVerdict {
    legal: bool,
    /// A legal move can have a warning.
    finding: Option<FindingJson>,
}

impl MoveVerdict {
    pub fn of(attempt: &Attempt, position: &Position) -> MoveVerdict {
        let Some(illegal) = attempt.situation.judge(&attempt.steps).illegal else {
            return MoveVerdict {
                legal: true,
                finding: None,
            };
        };
        let (code, message) = (
            Code::of(illegal),
            attempt.wording(illegal, Notation::ENGLISH).message,
        );
        let (severity, side) = (
            code.severity(attempt.situation.book),
            Some(attempt.side.key()),
        );
        let finding = FindingJson {
            code: code.name(),
            severity: severity.key(),
            side,
            message,
            ..FindingJson::default()
        };
        MoveVerdict {
            legal: severity == Severity::Warning,
            finding: Some(finding.with_move(attempt, position)),
        }
    }
}
