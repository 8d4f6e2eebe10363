//! Flat rows of games and of turns, for jq, pandas or DuckDB.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::record::{Key, date};
use crate::replay::Game;
use crate::report::json::{Id, SCHEMA};
use crate::rules::{Side, Situation, written};

pub(super) const GAME_COLUMNS: &[&str] = &[
    "file", "sheet", "game", "line", "id", "event", "date", "white", "black", "rules", "valid",
    "turns", "winner", "kind", "points", "end", "errors", "warnings", "findings",
];

pub(super) fn game_row(game: &Game) -> Value {
    let (judged, result) = (game.judged, game.judged.result);
    let errors = judged
        .findings
        .iter()
        .filter(|finding| finding.is_error())
        .count();
    let codes: Vec<&str> = judged
        .findings
        .iter()
        .map(|finding| finding.code().name())
        .collect();
    json!({
        "file": game.file, "sheet": game.sheet, "game": game.number, "line": game.record.start.line, "id": game.tag(Key::Id),
        "event": game.tag(Key::Event),
        "date": game.tag(Key::Date).map(|text| date(text).map_or(text.into(), |day| day.to_string())),
        "white": game.player(Side::White), "black": game.player(Side::Black), "rules": judged.book.to_string(),
        "valid": judged.is_valid(), "turns": judged.turns,
        "winner": result.and_then(|result| result.winner).map(Side::key), "kind": result.map(|result| result.kind.key()),
        "points": result.map(|result| result.points), "end": result.map(|result| result.end.key()),
        "errors": errors, "warnings": codes.len() - errors, "findings": codes.join(" "),
    })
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
];

/// One judged turn.
#[derive(Serialize, JsonSchema)]
pub(crate) struct TurnRow<'a> {
    schema: u8,
    file: &'a str,
    game: u64,
    id: Option<Id<'a>>,
    turn: u32,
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
    finding: Option<&'static str>,
}

impl<'a> TurnRow<'a> {
    pub fn all(game: &Game<'a>) -> impl Iterator<Item = TurnRow<'a>> {
        let mut findings = game
            .judged
            .findings
            .iter()
            .filter(|finding| finding.turn.is_some())
            .peekable();
        game.turns().map(move |turn| {
            let mut legal_plays = 0;
            Situation::new(&turn.before, turn.side, turn.dice, game.judged.book)
                .each_play(|_| legal_plays += 1);
            while findings
                .next_if(|finding| finding.turn < Some(turn.number))
                .is_some()
            {}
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
                finding: turn
                    .finding
                    .or(findings.next_if(|finding| finding.turn == Some(turn.number)))
                    .map(|finding| finding.code().name()),
            }
        })
    }
}
