//! The verdict on a game as JSON.

use std::num::NonZeroUsize;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

use super::finding::FindingJson;
use super::values::SideName;
use super::write::SCHEMA;
use crate::record::{Claim, Key};
use crate::replay::Game;
use crate::rules::{BySide, Outcome, Side};
use crate::stats::Money;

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
        if game.record.numeric_id
            && let Ok(number) = serde_json::from_str(id)
        {
            return Some(Id::Number(number));
        }
        Some(Id::Text(id))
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
    /// The score of a whole match, for a record that has only that. `result` is then null.
    #[serde(skip_serializing_if = "Option::is_none")]
    match_result: Option<MatchResult>,
    /// What the loser pays: the points times the stake. Left out if the game has no stake or no result.
    #[serde(skip_serializing_if = "Option::is_none")]
    money: Option<f64>,
    /// What the record claims.
    stated_result: Option<StatedResult>,
    /// No more than 100. Errors go before warnings.
    findings: Vec<FindingJson>,
    /// How many findings are not listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    more_findings: Option<NonZeroUsize>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct GameResult {
    /// `white`, `black`, or null in a draw.
    #[schemars(with = "Option<SideName>")]
    winner: Option<&'static str>,
    /// `oin`, `mars` or `draw`.
    kind: &'static str,
    /// Multiplied by the cube.
    points: u32,
    /// `bear-off`, `resignation`, `drop`, `forfeit`, or `reported` for a result with no moves to check.
    end: &'static str,
}

#[derive(Serialize, JsonSchema)]
struct MatchResult {
    white: u32,
    black: u32,
}

#[derive(Serialize, JsonSchema)]
struct StatedResult {
    #[schemars(with = "Option<SideName>")]
    winner: Option<&'static str>,
    /// `oin`, `mars`, `draw` or `koks`.
    kind: Option<&'static str>,
    points: Option<u32>,
}

impl<'a> GameLine<'a> {
    pub fn of(game: &Game<'a>) -> Self {
        GameLine::stating(game, game.judged.claim)
    }

    /// The verdict, with this claim as its `stated_result`.
    pub fn stating(game: &Game<'a>, claim: Option<Claim>) -> Self {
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
            result: judged.result.map(GameResult::of),
            match_result: judged.match_result.map(MatchResult::of),
            money: money(game),
            stated_result: claim.map(StatedResult::of),
            findings: FindingJson::all(game),
            more_findings: NonZeroUsize::new(judged.unlisted_findings()),
        }
    }
}

fn money(game: &Game) -> Option<f64> {
    let stake = Money::parse(game.tag(Key::Stake)?)?;
    let result = game.judged.result?;
    let points = result.winner.map_or(0, |_| result.points);
    Some(stake.times(points).amount())
}

impl GameResult {
    pub fn of(result: Outcome) -> GameResult {
        GameResult {
            winner: result.winner.map(Side::key),
            kind: result.kind.key(),
            points: result.points,
            end: result.end.key(),
        }
    }
}

impl MatchResult {
    fn of(BySide([white, black]): BySide<u32>) -> MatchResult {
        MatchResult { white, black }
    }
}

impl StatedResult {
    fn of(claim: Claim) -> StatedResult {
        StatedResult {
            winner: claim.winner.map(Side::key),
            kind: claim.kind_key(),
            points: claim.points,
        }
    }
}
