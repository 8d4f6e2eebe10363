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

fn xlsx_text(text: &str) -> String {
    format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)
}

/// What is read of a cell's XML in an `.xlsx` sheet, where it is a game's `Event`.
fn xlsx_event(cell: &str) -> Value {
    let mut rows = format!("<row>{}{cell}</row>", xlsx_text("Event"));
    for row in GAME_ROWS {
        rows += &format!("<row>{}</row>", row.map(xlsx_text).concat());
    }
    event_of(xlsx(&rows))
}

fn xlsx(rows: &str) -> Vec<u8> {
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let link = |kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(
            r#"<Relationships><Relationship Id="a" Type="{kinds}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let root = link("officeDocument", "xl/workbook.xml");
    let links = link("worksheet", "worksheets/a.xml");
    let book = br#"<workbook><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>"#;
    zip(&[
        ("_rels/.rels", root.as_bytes()),
        ("xl/workbook.xml", book),
        ("xl/_rels/workbook.xml.rels", links.as_bytes()),
        ("xl/worksheets/a.xml", sheet.as_bytes()),
    ])
}

/// An `.ods` workbook of these rows, with the XML of `cells` in the place of the cell `?`.
fn ods<const WIDTH: usize>(rows: &[[&str; WIDTH]], cells: &str) -> Vec<u8> {
    let stand_in =
        r#"<table:table-cell office:value-type="string"><text:p>?</text:p></table:table-cell>"#;
    workbook(&[sheet("A", "", rows).replace(stand_in, cells)])
}

/// What is read of a cell's XML in an `.ods` sheet, where it is a game's `Event`.
fn ods_event(cell: &str) -> Value {
    event_of(ods(&[["Event", "?"], GAME_ROWS[0], GAME_ROWS[1]], cell))
}

/// The cells after a game's only turn, as the warning that it is unfinished quotes them.
fn cells_after_turn(workbook: Vec<u8>) -> String {
    let out = run("check", workbook).out;
    let (_, after) = out.split_once("6-5;24/13;").expect(&out);
    after.lines().next().unwrap().into()
}

fn event_of(workbook: Vec<u8>) -> Value {
    run("export -f jsonl", workbook).json()["tags"]["Event"].clone()
}

#[test]
fn a_line_break_stays_inside_its_cell() {
    let cell = r#"<c t="inlineStr"><is><t>a&#13;&#10;b&#10;c</t></is></c>"#;
    assert_eq!(xlsx_event(cell), "a\u{b}b\u{b}c");
    let cell = r#"<table:table-cell office:value-type="string"><text:p>a</text:p><text:p>b</text:p></table:table-cell>"#;
    assert_eq!(ods_event(cell), "a\u{b}b");
}

#[test]
fn an_xlsx_formula_shows_its_value_or_else_itself() {
    let cells = [
        ("<c><f>B2</f><v/></c>", json!("=B2")),
        (r#"<c t="str"><f>B3</f><v></v></c>"#, Value::Null),
        ("<c><f>B4</f><v>7</v></c>", json!("7")),
        (r#"<c t="e"><f>B5</f><v>#REF!</v></c>"#, json!("#REF!")),
        ("<c><f>B6</f></c>", json!("=B6")),
    ];
    for (cell, shown) in &cells {
        assert_eq!(xlsx_event(cell), *shown, "{cell}");
    }
    let [header, turn, _] = GAME_ROWS.map(|row| row.map(xlsx_text).concat());
    let cells = cells.map(|(cell, _)| cell).concat();
    let rows = format!("<row>{header}</row><row>{turn}{cells}</row>");
    assert_eq!(cells_after_turn(xlsx(&rows)), "=B2;;7;#REF!;=B6");
}

#[test]
fn an_ods_formula_shows_its_value_or_else_itself() {
    let bare = r#"<table:table-cell table:formula="of:=[.B2]"/>"#;
    let empty = r#"<table:table-cell table:formula="of:=[.B3]"><text:p/></table:table-cell>"#;
    let seven = r#"<table:table-cell table:formula="of:=[.B4]" office:value-type="float" office:value="7"/>"#;
    assert_eq!(ods_event(bare), "=[.B2]");
    assert_eq!(ods_event(empty), Value::Null);
    assert_eq!(ods_event(seven), "7");
    let rows = [["Dice", "Move", ""], ["6-5", "24/13", "?"]];
    let in_a_row = |cells: &[&str]| cells_after_turn(ods(&rows, &cells.concat()));
    assert_eq!(in_a_row(&[bare, seven, bare]), "=[.B2];7;=[.B2]");
    assert_eq!(in_a_row(&[empty, seven]), ";7");
}
