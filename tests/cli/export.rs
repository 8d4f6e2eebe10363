use serde_json::{Value, json};

use crate::{HOSTILE, finding_examples, fixture, run};

/// Each game's turns, result and findings.
fn verdicts(text: &str) -> Vec<Value> {
    let verdict = |game: &Value| {
        let findings: Vec<_> = game["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|finding| [&finding["code"], &finding["turn"]])
            .collect();
        json!([game["turns"], game["result"], findings])
    };
    run("check --format jsonl", text)
        .lines()
        .iter()
        .map(verdict)
        .collect()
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
    let mut sources = finding_examples();
    sources.extend(unusual.map(|(name, text)| (name.into(), text.into())));
    sources.extend([
        ("season".into(), fixture("season.txt")),
        ("hostile".into(), HOSTILE.into()),
    ]);
    let mut refused = Vec::new();
    for (name, source) in &sources {
        for format in ["jsonl", "text", "mat"] {
            let export = run(&format!("export --format {format}"), source);
            if !export.err.is_empty() {
                refused.push(format!("{name} {format}"));
            } else if (name.as_str(), format) != ("ended-early", "mat") {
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
    let seen = [
        "player",
        "move",
        "position",
        "white_pips",
        "legal_plays",
        "finding",
    ]
    .map(|key| row[key].clone());
    assert_eq!(
        json!(seen),
        json!([
            "north",
            "13/8",
            "24x14 13 | 24x14 19",
            349,
            4,
            "incomplete-move"
        ])
    );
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
    assert!(
        excel.starts_with("\u{feff}file;game;") && excel.contains(";'1-2;6–5;false;24→13;"),
        "{excel}"
    );
}
