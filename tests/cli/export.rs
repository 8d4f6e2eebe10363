use serde_json::{Value, json};

use crate::{HOSTILE, finding_examples, fixture, run};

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
    json!([game["turns"], game["result"], findings])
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
    assert_eq!(refused, ["syntax mat", "reset jsonl"]);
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
