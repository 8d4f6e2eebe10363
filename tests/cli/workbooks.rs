//! Sheets that are hidden, hold no games, or only speak of the games on other sheets.

use std::fmt::Display;

use nardy::Side;
use serde_json::{Value, json};

use crate::files::zip;
use crate::games::{Game, play, random, side_name};
use crate::run;

const GAME_ROWS: [[&str; 2]; 3] = [["Dice", "Move"], ["6-5", "24/13"], ["3-1", "24/20"]];

fn sheet<const WIDTH: usize>(name: &str, style: &str, rows: &[[impl Display; WIDTH]]) -> String {
    let mut xml = format!(r#"<table:table table:name="{name}" table:style-name="{style}">"#);
    for row in rows {
        xml += "<table:table-row>";
        for text in row {
            xml += &format!(
                r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
            );
        }
        xml += "</table:table-row>";
    }
    xml + "</table:table>"
}

fn workbook(content: &[String]) -> Vec<u8> {
    zip(&[
        (
            "mimetype",
            b"application/vnd.oasis.opendocument.spreadsheet",
        ),
        ("META-INF/manifest.xml", b""),
        ("content.xml", content.concat().as_bytes()),
    ])
}

#[test]
fn a_hidden_sheet_is_read_and_one_without_games_is_skipped_each_with_a_note() {
    let content = [
        r#"<style:style style:name="hidden"><style:table-properties table:display="false"/></style:style>"#.into(),
        sheet("March", "shown", &GAME_ROWS),
        sheet("Prizes", "shown", &[["Cup", "silver"]]),
        sheet("Blank", "hidden", &GAME_ROWS[..0]),
        sheet("April", "hidden", &GAME_ROWS),
    ];
    let checked = run("check -f jsonl", workbook(&content));
    let notes: Vec<&str> = checked.err.lines().collect();
    assert_eq!(
        notes,
        [
            "note: skipped <stdin>[Prizes]: the sheet holds no games",
            "note: <stdin>[April] is a hidden sheet. Its games are read like any others",
        ]
    );
    assert_eq!(checked.lines().len(), 2);
}

/// A game's turns, with no players.
fn sheet_of_moves(game: &Game) -> String {
    let mut rows = vec![["Side", "Dice", "Move"].map(String::from)];
    for turn in &game.turns {
        let steps: Vec<String> = turn
            .steps
            .iter()
            .map(|[from, to]| format!("{from}/{to}"))
            .collect();
        let dice = format!("{}-{}", turn.dice[0], turn.dice[1]);
        rows.push([side_name(turn.side).into(), dice, steps.join(" ")]);
    }
    sheet(&game.id, "shown", &rows)
}

fn players_and_turns(content: &[String]) -> Vec<Value> {
    let lines = run("check -f jsonl", workbook(content)).lines();
    lines
        .iter()
        .map(|line| json!([line["white"], line["black"], line["turns"]]))
        .collect()
}

#[test]
fn a_sheet_of_details_gives_the_players_of_the_one_game() {
    let game = play(0, Side::Black, None, &mut random(3));
    let details = [
        ["White", "North"],
        ["Black", "South"],
        ["Winner", side_name(game.winner)],
    ];
    let content = [sheet("Details", "shown", &details), sheet_of_moves(&game)];
    assert_eq!(
        players_and_turns(&content),
        [json!(["North", "South", game.turns.len()])]
    );
}

#[test]
fn a_sheet_of_results_gives_the_players_only_if_the_games_end_as_it_says() {
    let random = &mut random(4);
    let games = [0, 1].map(|index| play(index, Side::White, None, random));
    let played = games.each_ref().map(|game| {
        let moves = workbook(&[sheet_of_moves(game)]);
        run("check -f jsonl", moves).lines().remove(0)["result"].clone()
    });
    let row = |game: &Game, winner: Side, result: &Value| {
        [
            &game.white,
            &game.black,
            game.player(winner),
            result["kind"].as_str().unwrap(),
        ]
        .map(String::from)
    };
    let with_first_winner = |winner: Side| {
        let rows = [
            ["White", "Black", "Winner", "Win type"].map(String::from),
            row(&games[0], winner, &played[0]),
            row(&games[1], games[1].winner, &played[1]),
        ];
        let summary = sheet("Summary", "shown", &rows);
        players_and_turns(&[
            summary,
            sheet_of_moves(&games[0]),
            sheet_of_moves(&games[1]),
        ])
    };
    let named = games
        .each_ref()
        .map(|game| json!([game.white, game.black, game.turns.len()]));
    assert_eq!(with_first_winner(games[0].winner), named);
    assert_eq!(with_first_winner(games[0].winner.opponent()).len(), 4);
}
