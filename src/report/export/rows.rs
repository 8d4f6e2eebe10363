//! Flat rows of games and of turns, for jq, pandas or DuckDB.

use std::iter::Peekable;
use std::slice::Iter;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::record::{Key, date};
use crate::replay::{Code, Finding, Game, PlayedTurn};
use crate::report::json::{Id, SCHEMA, SideName};
use crate::rules::{Side, Situation, written};

pub(super) const GAME_COLUMNS: &[&str] = &[
    "file",
    "sheet",
    "game",
    "line",
    "id",
    "event",
    "date",
    "white",
    "black",
    "rules",
    "valid",
    "turns",
    "winner",
    "kind",
    "points",
    "end",
    "errors",
    "warnings",
    "findings",
    "match_white",
    "match_black",
];

/// An object with a value for each of [`GAME_COLUMNS`].
pub(super) fn game_row(game: &Game) -> Value {
    let judged = game.judged;
    let result = judged.result;
    let findings = &judged.findings;
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    let codes: Vec<&str> = findings.iter().map(code_name).collect();
    json!({
        "file": game.file,
        "sheet": game.sheet,
        "game": game.number,
        "line": game.record.start.line,
        "id": game.tag(Key::Id),
        "event": game.tag(Key::Event),
        "date": game.tag(Key::Date).map(iso_date),
        "white": game.player(Side::White),
        "black": game.player(Side::Black),
        "rules": judged.book.to_string(),
        "valid": judged.is_valid(),
        "turns": judged.turns,
        "winner": result.and_then(|result| result.winner).map(Side::key),
        "kind": result.map(|result| result.kind.key()),
        "points": result.map(|result| result.points),
        "end": result.map(|result| result.end.key()),
        "errors": errors,
        "warnings": findings.len() - errors,
        "findings": codes.join(" "),
        "match_white": judged.match_result.map(|score| score[Side::White]),
        "match_black": judged.match_result.map(|score| score[Side::Black]),
    })
}

fn code_name(finding: &Finding) -> &'static str {
    finding.code().name()
}

/// Such as `2026-03-14`. A date that cannot be read stays as it is.
fn iso_date(written: &str) -> String {
    match date(written) {
        Ok(day) => day.to_string(),
        Err(_) => written.into(),
    }
}

pub(super) const TURN_COLUMNS: &[&str] = &[
    "file",
    "game",
    "id",
    "turn",
    "side",
    "player",
    "dice",
    "is_double",
    "move",
    "position",
    "white_pips",
    "black_pips",
    "legal_plays",
    "finding",
    "position_after",
    "white_off",
    "black_off",
    "winner",
];

/// One judged turn.
#[derive(Serialize, JsonSchema)]
pub(crate) struct TurnRow<'a> {
    schema: u8,
    file: &'a str,
    game: u64,
    id: Option<Id<'a>>,
    turn: u32,
    #[schemars(with = "SideName")]
    side: &'static str,
    player: Option<&'a str>,
    dice: [u8; 2],
    is_double: bool,
    #[serde(rename = "move")]
    written: String,
    /// Before the move, as are the pips.
    position: String,
    white_pips: u16,
    black_pips: u16,
    /// How many there were. A forced pass is one.
    legal_plays: u32,
    /// The code of the finding about the move, or else of the first about the turn.
    #[schemars(with = "Option<Code>")]
    finding: Option<&'static str>,
    /// Null if the written move leaves no possible position, and then so are the checkers off.
    position_after: Option<String>,
    /// After the move.
    white_off: Option<u8>,
    black_off: Option<u8>,
    /// Of the whole game. Null if it has no result, or is a draw.
    #[schemars(with = "Option<SideName>")]
    winner: Option<&'static str>,
}

impl<'a> TurnRow<'a> {
    /// A row for each judged turn of a game.
    pub fn all(game: &Game<'a>) -> impl Iterator<Item = TurnRow<'a>> {
        // Findings come in the order of their turns, so one pass over them serves all the rows.
        let mut findings = game.judged.findings.iter().peekable();
        game.turns().map(move |turn| {
            let first_about_turn = advance_to(turn.number, &mut findings);
            TurnRow::new(game, &turn, turn.finding.or(first_about_turn))
        })
    }

    fn new(game: &Game<'a>, turn: &PlayedTurn, finding: Option<&Finding>) -> TurnRow<'a> {
        let situation = Situation::new(&turn.before, turn.side, turn.dice, game.judged.book);
        let mut legal_plays = 0;
        situation.each_play(|_| legal_plays += 1);
        TurnRow {
            schema: SCHEMA,
            file: game.file,
            game: game.number,
            id: Id::of(game),
            turn: turn.number,
            side: turn.side.key(),
            player: game.player(turn.side),
            dice: turn.dice.faces(),
            is_double: turn.dice.is_double(),
            written: written(&turn.steps),
            position: turn.before.to_string(),
            white_pips: turn.before.pips(Side::White),
            black_pips: turn.before.pips(Side::Black),
            legal_plays,
            finding: finding.map(code_name),
            position_after: turn.after.map(|after| after.to_string()),
            white_off: turn.after.map(|after| after.borne_off(Side::White)),
            black_off: turn.after.map(|after| after.borne_off(Side::Black)),
            winner: game
                .judged
                .result
                .and_then(|result| result.winner)
                .map(Side::key),
        }
    }
}

/// Skips the findings about earlier turns or about none, and takes the first about this turn.
fn advance_to<'a>(turn: u32, findings: &mut Peekable<Iter<'a, Finding>>) -> Option<&'a Finding> {
    let is_earlier = |finding: &&Finding| finding.turn.is_none_or(|number| number < turn);
    while findings.peek().is_some_and(is_earlier) {
        findings.next();
    }
    findings.next_if(|finding| finding.turn == Some(turn))
}
