use serde_json::{Value, json};

use crate::{HOSTILE, finding_examples, fixture, folder, run, run_in};

/// What must survive an export of each game in a text.
fn verdicts(text: &str) -> Vec<Value> {
    let games = run("check --format jsonl", text).lines();
    games.iter().map(verdict).collect()
}

/// A game's turns, its result, and the code and the turn of each finding.
fn verdict(game: &Value) -> Value {
    let mut findings = Vec::new();
    for finding in game["findings"].as_array().unwrap() {
        findings.push([&finding["code"], &finding["turn"]]);
    }
    json!([
        game["turns"],
        game["result"],
        game["match_result"],
        findings
    ])
}

#[test]
fn every_export_checks_the_same_as_its_source_or_says_that_it_cannot() {
    let unusual = [
        (
            "cube",
            "65: 12/1\nBlack doubles to 2\nWhite takes\n31: 24/20\nBlack resigns mars",
        ),
        ("forfeit", "65: 24/13\nBlack loses on time"),
        (
            "mat",
            "1 point match\nGame 1\na : 0    c : 0\n1) 65: 24/13    31: ???\n   Wins 1 point",
        ),
        ("walkover", "White: a\nResult: 0-2"),
        (
            "reset",
            "5 point match\nGame 1\na : 0    c : 0\n   Wins 1 point\nGame 2\na : 0    c : 0\n   Wins 1 point",
        ),
    ];
    let examples = finding_examples();
    let season = fixture("season.txt");
    let mut sources: Vec<(&str, &str)> = Vec::new();
    for example in &examples {
        sources.push((&example.code, &example.text));
    }
    sources.extend(unusual);
    sources.push(("season", &season));
    sources.push(("hostile", HOSTILE));
    let mut refused = Vec::new();
    for (name, source) in sources {
        for format in ["jsonl", "text", "mat"] {
            let export = run(&format!("export --format {format}"), source);
            if !export.err.is_empty() {
                refused.push(format!("{name} {format}"));
            } else if name == "assumed" {
                assert!(!verdicts(&export.out).is_empty());
            } else if !(name == "ended-early" && format == "mat") {
                assert_eq!(
                    verdicts(&export.out),
                    verdicts(source),
                    "{name} as {format}:\n{}",
                    export.out
                );
            }
        }
    }
    assert_eq!(
        refused,
        [
            "step-order jsonl",
            "step-order text",
            "step-order mat",
            "syntax mat",
            "reset jsonl"
        ]
    );
}

#[test]
fn a_typed_game_comes_out_as_a_clean_transcript() {
    let typed =
        "Белые: \"a\" \\ b\nRound: 2\nРозыгрыш: 5-2\nб. 6:5 1-7-12  ч. 3:1 1-5\nРезультат: белые";
    let clean = "[White \"\\\"a\\\" \\\\ b\"]\n[Round \"2\"]\n[Rules \"classic\"]\n\nOpening: White 5, Black 2\n\
                 1. White 6-5: 24/18 18/13\n2. Black 3-1: 24/20\nResult: White wins\n\n";
    assert_eq!(run("export --format text", typed).out, clean);
    assert_eq!(run("export --format text", clean).out, clean);
}

#[test]
fn a_turns_row_has_the_position_before_it() {
    let row = &run("export --per turn", fixture("club.txt")).lines()[2];
    assert_eq!(row["player"], "north");
    assert_eq!(row["move"], "13/8");
    assert_eq!(row["position"], "24x14 13 | 24x14 19");
    assert_eq!(row["white_pips"], 349);
    assert_eq!(row["legal_plays"], 4);
    assert_eq!(row["finding"], "incomplete-move");
}

#[test]
fn rows_of_turns_read_back_also_as_written_for_excel() {
    for arguments in [
        "export --per turn --format csv",
        "export --per turn --format csv --excel",
    ] {
        assert_eq!(
            verdicts(&run(arguments, fixture("season.txt")).out),
            verdicts(&fixture("season.txt"))
        );
    }
}

#[test]
fn no_cell_becomes_a_formula_or_in_excel_a_date() {
    assert!(run("export --format csv", HOSTILE).out.contains(",'=1+1"));
    let excel = run(
        "export --per turn --format csv --excel",
        "[White \"1-2\"]\n65: 24/13",
    )
    .out;
    assert!(excel.starts_with("\u{feff}file;game;"), "{excel}");
    assert!(excel.contains(";'1-2;6–5;false;24→13;"), "{excel}");
}

const WHOLE_FORMATS: [&str; 3] = ["text", "jsonl", "mat"];

/// An export that must come with no note.
fn export(format: &str, source: &str) -> String {
    let export = run(&format!("export --format {format}"), source);
    assert_eq!(export.err, "", "{source}\nas {format}");
    export.out
}

fn assert_survives(source: &str) {
    for format in WHOLE_FORMATS {
        let export = export(format, source);
        assert_eq!(
            verdicts(&export),
            verdicts(source),
            "{source}\nas\n{export}"
        );
    }
}

/// The game's result survives, and its export has no findings.
fn assert_loses_only_its_warning(source: &str) {
    let before = &run("check --format jsonl", source).lines()[0];
    assert_eq!(before["findings"][0]["severity"], "warning", "{source}");
    for format in WHOLE_FORMATS {
        let export = export(format, source);
        let after = &run("check --format jsonl", &export).lines()[0];
        assert_eq!(after["result"], before["result"], "{export}");
        assert_eq!(after["valid"], true, "{export}");
    }
}

#[test]
fn beavers_and_the_jacoby_rule_survive() {
    for source in [
        "65: 24/13\nBlack doubles\nWhite beavers\n31: 24/20\nBlack resigns mars",
        "65: 24/13\nBlack doubles\nWhite beavers\nBlack takes\n31: 24/20\nWhite doubles\nBlack drops",
        "65: 24/13\nBlack doubles\nWhite beavers\nBlack drops",
        "[Jacoby \"On\"]\n65: 24/13\nBlack resigns mars",
        "[Jacoby \"On\"]\n[Position \"1 | 6x15\"]\n21: 1/off\nResult: White wins mars",
    ] {
        assert_eq!(run("check --strict", source).status, 0, "{source}");
        assert_survives(source);
    }
    let mars = "[Jacoby \"On\"]\n[Position \"1 | 6x15\"]\n21: 1/off\nResult: White wins mars";
    assert!(export("mat", mars).contains("Wins 1 point\n"));
}

/// Games with no turns, of which the second has no names.
const RESULTS: [&str; 10] = [
    "[White \"a\"]\n[Black \"c\"]\nResult: White wins mars\n",
    "[Event \"cup\"]\nResult: 0-1\n",
    "[White \"a\"]\n[Black \"c\"]\nResult: White wins oin 4 points\n",
    "[White \"a\"]\n[Black \"c\"]\nResult: draw\n",
    "[White \"a\"]\n[Black \"c\"]\nResult: 5-3\n",
    "[White \"a\"]\n[Black \"c\"]\nResult: 0-5\n",
    "[White \"a\"]\n[Black \"c\"]\nResult: Black wins\n",
    "[White \"a\"]\n[Black \"c\"]\nWhite forfeits mars\n",
    "[White \"a\"]\n[Black \"c\"]\nWhite resigns\n",
    "0 point match\nGame 1\na : 0    c : 0\n   Wins 2 points\n",
];

#[test]
fn reported_games_match_results_and_walkovers_survive() {
    for source in RESULTS {
        assert_survives(source);
    }
}

#[test]
fn games_with_no_turns_keep_their_own_tags_when_merged() {
    let played = "[Date \"2026-03-14\"]\n[White \"e\"]\n[Black \"f\"]\n65: 24/13\nBlack resigns\n";
    let summary = |games: Vec<Value>| -> Vec<Value> {
        let brief = |game: &Value| json!([game["white"], game["black"], verdict(game)]);
        games.iter().map(brief).collect()
    };
    for source in RESULTS {
        let files = folder(&[
            ("1", source.as_bytes()),
            ("2", played.as_bytes()),
            ("3", source.as_bytes()),
        ]);
        let expected = summary(run_in(files.path(), "check -f jsonl .").lines());
        for format in WHOLE_FORMATS {
            let export = run_in(files.path(), &format!("export -f {format} .")).out;
            assert_eq!(
                summary(run("check -f jsonl", &export).lines()),
                expected,
                "{export}"
            );
            assert_eq!(
                run("export --since 2026-01-01 -f jsonl", &export).lines()[0]["white"],
                "e"
            );
        }
    }
}

#[test]
fn a_match_result_has_a_field_and_two_columns() {
    let source = "White: a\nBlack: c\nResult: 5-3";
    let line = &run("check --format jsonl", source).lines()[0];
    assert_eq!(line["match_result"], json!({"white": 5, "black": 3}));
    assert_eq!(line["result"], Value::Null);
    let table = export("csv", source);
    assert!(table.contains(",findings,match_white,match_black\n"));
    assert!(table.ends_with(",5,3\n"), "{table}");
    assert_eq!(verdicts(&table), verdicts(source));
    assert!(!export("jsonl", "65: 24/13").contains("match_result"));
}

#[test]
fn a_roll_before_a_resignation_is_not_written_as_a_pass() {
    let source = "0 point match\nGame 1\na : 0    c : 0\n1) 65: 24/13    42:\n   Wins 1 point";
    assert_survives(source);
    assert!(!export("text", source).contains("pass"));
}

#[test]
fn a_logged_result_never_becomes_an_error() {
    let last_turn = r#""moves":[{"side":"white","dice":[2,1],"move":"1/off"}]"#;
    assert_loses_only_its_warning(&format!(
        r#"{{"position":"1 | 6x15",{last_turn},"winner":"black"}}"#
    ));
    assert_loses_only_its_warning(&format!(
        r#"{{"position":"6 1 | 6x14",{},"result":"White wins mars"}}"#,
        r#""moves":[{"side":"white","dice":[2,1],"move":"6/3"},{"side":"black","action":"resign"}]"#
    ));
    assert_loses_only_its_warning(
        r#"{"moves":[{"side":"white","dice":[6,5],"move":"24/13"}],"winner":"black"}"#,
    );
}

#[test]
fn a_match_neither_gains_the_crawford_rule_nor_is_left_out_for_it() {
    assert_survives("[Match \"3\"]\n[Score \"2-0\"]\n65: 24/13\nBlack doubles\nWhite drops");
    assert_loses_only_its_warning(
        "3 point match\nGame 1\na : 2    c : 0\n1) 65: 24/13    Doubles => 2\n2) Drops    Wins 1 point",
    );
}

#[test]
fn in_mat_a_win_stands_beside_a_drop() {
    let mat = export("mat", "65: 24/13\nBlack doubles\nWhite drops");
    assert!(
        mat.contains("  2)  Drops                       Wins 1 point\n"),
        "{mat}"
    );
}

#[test]
fn players_named_by_numbers_survive() {
    let game = "[White \"17\"]\n[Black \"42\"]\n1. White 6-5: 24/13\nBlack resigns\n\n";
    let source = game.repeat(50);
    assert_survives(&source);
    let last = &run("check --format jsonl", export("mat", &source)).lines()[49];
    assert_eq!([&last["white"], &last["black"]], ["17", "42"]);
}

#[test]
fn no_name_of_a_tag_reads_back_as_something_else() {
    let game = |tags: Value| {
        let moves =
            json!([{"dice": [6, 5], "move": "24/13"}, {"side": "black", "action": "resign"}]);
        json!({"white": "a", "tags": tags, "moves": moves}).to_string()
    };
    assert_survives(&game(
        json!({"White:": "c", "Opening:": "?", "1]": "x", "1[": "y", "Game": "2"}),
    ));
    let source = game(json!({"Result:": "0-2"}));
    assert_survives(&source);
    let again = run("export", export("text", &source)).json();
    assert_eq!(again["tags"]["Result:"], "0-2");
}

/// A match in which White wins an oin, a mars, an oin and a mars, and whose second game was played earlier.
fn long_match() -> String {
    let mut text = String::new();
    for (score, day, turn, size) in [
        (0, 5, "65: 24/13", "oin"),
        (1, 1, "31: 24/20", "mars"),
        (3, 5, "65: 24/13", "oin"),
        (4, 5, "21: 24/21", "mars"),
    ] {
        text += &format!(
            "[Date \"2026-03-0{day}\"]\n[White \"a\"]\n[Black \"c\"]\n[Match \"9\"]\n[Score \"{score}-0\"]\n\
             {turn}\nBlack resigns {size}\n\n"
        );
    }
    text
}

#[test]
fn a_filtered_or_merged_export_gains_no_wrong_score() {
    let whole = long_match();
    let rest = &whole[whole.rfind("[Date").unwrap()..];
    let files = folder(&[("whole", whole.as_bytes()), ("rest", rest.as_bytes())]);
    assert_eq!(run_in(files.path(), "check .").status, 0);
    for arguments in [
        "whole --mars",
        "whole --since 2026-03-02",
        "whole --dedupe",
        "whole rest --player a",
        "whole whole --game 2",
    ] {
        for format in ["text", "mat", "jsonl"] {
            let export = run_in(files.path(), &format!("export -f {format} {arguments}")).out;
            assert_eq!(run("check", &export).status, 0, "{arguments}:\n{export}");
        }
        let lines = run_in(files.path(), &format!("export {arguments}")).lines();
        let is_marked = |line: &Value| line["new_match"] == true;
        assert!(lines.iter().any(is_marked), "{arguments}");
    }
    assert!(!export("jsonl", &whole).contains("new_match"));
}

#[test]
fn the_turn_after_an_unreadable_one_has_the_next_number() {
    let turns = "1. White 6-5: 24/13\n2. Black 3-x: 24/20\n3. White 2-1: 24/21\n";
    let exported = run("export -f text", turns).out;
    assert!(exported.contains(turns), "{exported}");
}
