//! Matches across their games and their records, and the standings that come of them.

use serde_json::{Value, json};

use crate::{fixture, run, run_in};

const SHEET: &str = "Тур: 1\nБелые: Барс\nЧёрные: Волк\nМатч до 3 очков\nКроуфорд: да\nСтавка: 10\n\n\
                     Партия 1\nСчёт 0:0\n1. 6-5: 24/13\nЧёрные сдаются, марс\n\n\
                     Партия 2\nСчёт: 2:0\n1. 6-4: 24/14\nЧёрные сдаются\n";

fn codes(arguments: &str, text: &str) -> Vec<Value> {
    let games = run(&format!("check -f jsonl {arguments}"), text).lines();
    games
        .iter()
        .map(|game| game["findings"][0]["code"].clone())
        .collect()
}

/// Each row of a table as these of its fields.
fn columns(table: &Value, fields: &str) -> Value {
    let row = |row: &Value| {
        fields
            .split(' ')
            .map(|field| row[field].clone())
            .collect::<Value>()
    };
    table.as_array().unwrap().iter().map(row).collect()
}

fn places(arguments: &str, text: &str) -> Value {
    let stats = run(&format!("stats -f json --table matches {arguments}"), text).json();
    columns(&stats["matches"], "place name")
}

#[test]
fn a_header_holds_for_all_the_games_of_its_match_and_no_more() {
    let doubled = SHEET.replace("24/14\n", "24/14\nЧёрные удваивают\nБелые принимают\n");
    assert_eq!(codes("", &doubled), [json!(null), json!("cube-misuse")]);
    assert_eq!(codes("", &SHEET.replace("2:0", "1:0"))[1], "wrong-score");
    let one_more = format!("{SHEET}\nПартия 3\n1. 6-3: 24/15\nЧёрные сдаются\n");
    let games = run("export -f jsonl", &one_more).lines();
    assert_eq!(
        columns(&json!(games), "white valid"),
        json!([["Барс", true], ["Барс", true], ["Барс", true]])
    );
    assert!(games[1]["tags"]["Match"].is_string() && games[2]["tags"]["Match"].is_null());
}

#[test]
fn nobody_doubles_before_an_opening_throw_that_is_played() {
    let game =
        "Opening: White 5, Black 2\nWhite doubles\nBlack takes\n1. 5-2: 24/17\nBlack resigns\n";
    assert_eq!(codes("--rules sport", game), ["cube-misuse"]);
    assert_eq!(codes("", game), [Value::Null]);
}

#[test]
fn mat_has_habits_of_its_own() {
    let start = "; [Jacobi rule \"True\"]\n 0 point match\n\n Game 1\n ann : 0                              1 : 0\n  1) 65: 24/13                        31: 24/20\n";
    let given_up =
        format!("{start}  2) Drops\n                                      Wins 1 points\n");
    let game = run("check -f jsonl", &given_up).json();
    assert_eq!(
        (&game["valid"], &game["result"]["end"]),
        (&json!(true), &json!("resignation"))
    );
    let game = run(
        "check -f jsonl",
        format!("{start}  2) 42: 24/18\n     Wins 1 point\n"),
    )
    .json();
    assert_eq!(game["result"]["winner"], "white");
    let mars = run(
        "check -f jsonl",
        "Jacobi rule: True\n1. 6-5: 24/13\nBlack resigns mars\n",
    )
    .json();
    assert_eq!(mars["result"]["points"], 1);
}

#[test]
fn a_row_and_its_sheet_count_once_in_either_order() {
    for (row, status) in [("3:0", 0), ("3:1", 1)] {
        let folder = tempfile::tempdir().unwrap();
        let protocol = format!(
            "Матчи до 3\nСтавка: 10\nТур 1\nВолк — Барс {}\nТур 2\nБарс — Волк 1:3\n",
            row.chars().rev().collect::<String>()
        );
        std::fs::write(folder.path().join("protocol.txt"), protocol).unwrap();
        std::fs::write(folder.path().join("sheet.txt"), SHEET).unwrap();
        for files in ["protocol.txt sheet.txt", "sheet.txt protocol.txt"] {
            let check = run_in(folder.path(), &format!("check -f short {files}"));
            assert_eq!(
                (check.status, check.out.matches("wrong-score").count()),
                (status, status as usize),
                "{}",
                check.out
            );
            let stats = run_in(folder.path(), &format!("stats -f json {files}")).json();
            assert_eq!(
                columns(&stats["matches"], "name won lost points_won"),
                json!([["Барс", 1, 1, 4], ["Волк", 1, 1, 3]])
            );
            assert_eq!(
                columns(
                    &stats["players"],
                    "games matches_won match_results points_won money"
                ),
                json!([[2, 1, 1, 4, 10.0], [2, 1, 1, 3, -10.0]])
            );
            assert_eq!(stats["overview"]["matches"], 2);
        }
    }
}

#[test]
fn a_swiss_goes_by_wins_then_buchholz() {
    let stats = run("stats -f json fixtures/swiss.txt", "").json();
    assert_eq!(
        columns(
            &stats["matches"],
            "place name played won lost byes buchholz berger median_buchholz points_won points_lost"
        ),
        json!([
            [1, "Heron", 3, 3, 0, 0, 6, 6, 2, 15, 10],
            [2, "Marten", 3, 2, 1, 0, 5, 2, 1, 13, 6],
            [3, "Bison", 3, 2, 1, 0, 5, 2, 1, 15, 9],
            [4, "Otter", 3, 2, 1, 0, 5, 2, 1, 8, 9],
            [5, "Raven", 3, 1, 2, 1, 4, 0, 4, 2, 6],
            [6, "Lynx", 3, 1, 2, 1, 4, 0, 4, 4, 10],
            [7, "Wolf", 3, 1, 2, 1, 4, 0, 4, 3, 10],
        ])
    );
    // Otter played two matches, and a walkover is not rated.
    let otter = stats["ratings"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["name"] == "Otter");
    assert_eq!(otter.unwrap()["games"], 2);
}

#[test]
fn the_match_between_two_decides_before_points_unless_another_order_is_asked_for() {
    let text =
        "Ann - Bob 5:4\nCy - Dee 5:4\nAnn - Cy 5:4\nBob - Dee 5:0\nAnn - Dee 0:5\nBob - Cy 5:0\n";
    assert_eq!(
        places("", text),
        json!([[1, "Ann"], [2, "Bob"], [3, "Cy"], [4, "Dee"]])
    );
    assert_eq!(
        places("--tiebreak net-points", text),
        json!([[1, "Bob"], [2, "Ann"], [3, "Dee"], [4, "Cy"]])
    );
    assert_eq!(
        places("--tiebreak buchholz", text),
        json!([[1, "Ann"], [1, "Bob"], [3, "Cy"], [3, "Dee"]])
    );
    assert_eq!(
        places("--tiebreak berger", text),
        json!([[1, "Ann"], [2, "Bob"], [3, "Dee"], [4, "Cy"]])
    );
}

#[test]
fn a_knock_out_goes_by_the_round_reached() {
    let wanted = json!([[1, "Ann"], [2, "Cy"], [3, "Dee"], [4, "Bob"]]);
    let named =
        "Semi-finals\nAnn - Bob 7:6\nCy - Dee 7:0\nFinal\nAnn - Cy 7:6\n3rd place\nBob - Dee 6:7\n";
    assert_eq!(places("", named), wanted);
    assert_eq!(
        places(
            "",
            "Ann - Bob 7:6\nCy - Dee 7:0\nBob - Dee 6:7\nAnn - Cy 7:6\n"
        ),
        wanted
    );
    let no_third = places("", "Ann - Bob 7:6\nCy - Dee 7:0\nAnn - Cy 7:6\n");
    assert_eq!(
        no_third,
        json!([[1, "Ann"], [2, "Cy"], [3, "Bob"], [3, "Dee"]])
    );
    let play_off = format!("{}\nFinal\nHeron - Marten 2:5\n", fixture("swiss.txt"));
    assert_eq!(
        places("", &play_off).as_array().unwrap()[..3],
        [
            json!([1, "Marten"]),
            json!([2, "Heron"]),
            json!([3, "Bison"])
        ]
    );
}

#[test]
fn an_export_keeps_the_standings() {
    let standings =
        |text: &str| run("stats -f json --table matches", text).json()["matches"].clone();
    let wanted = standings(&fixture("swiss.txt"));
    for format in ["jsonl", "text", "mat", "csv"] {
        let exported = run(&format!("export -f {format} fixtures/swiss.txt"), "").out;
        assert_eq!(standings(&exported), wanted, "{exported}");
    }
}

#[test]
fn accents_that_stand_apart_make_no_other_player() {
    let stats = run(
        "stats -f json",
        "Андрей - Zoë 5:3\nZoe\u{308} - Андреи\u{306} 5:1\n",
    )
    .json();
    assert_eq!(columns(&stats["matches"], "played"), json!([[2], [2]]));
}

#[test]
fn a_protocol_for_people_in_both_languages() {
    for language in ["en", "ru"] {
        let report = run(&format!("stats fixtures/swiss.txt --lang {language}"), "").out;
        insta::assert_snapshot!(format!("swiss-{language}"), report);
    }
}
