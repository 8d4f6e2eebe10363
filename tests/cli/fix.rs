use serde_json::json;

use crate::{fixture, run, run_for_bytes};

/// White's second turn is `13/8 24/22`. The last turn takes a checker from each of those points.
pub const GAME: &str = "1. White 6-5: 24/18 18/13\n2. Black 3-2: 24/21 21/19\n3. White 5-2: 13/8 24/22\n4. Black 2-1: 19/18 24/22\n5. White 4-1: 8/4 22/21\n";

pub fn with_slip() -> String {
    GAME.replace("13/8", "13/9")
}

pub fn mended() -> String {
    GAME.replace(
        "13/8 24/22",
        "13/8 24/22  # nardy fix: was White 5-2: 13/9 24/22",
    )
}

#[test]
fn a_slip_has_one_finding_which_keeps_its_code_and_gains_its_fix() {
    let checked = run("check -f jsonl", with_slip());
    let verdict = &checked.lines()[0];
    assert_eq!(checked.status, 1);
    assert_eq!(
        [&verdict["valid"], &verdict["turns"]],
        [&json!(false), &json!(5)]
    );
    assert_eq!(verdict["findings"].as_array().unwrap().len(), 1);
    assert_eq!(verdict["findings"][0]["code"], "wrong-distance");
    let fix = json!({"kind": "point", "proved": true, "may_have_stood": false, "line": 3, "turn": 3, "written": "5-2: 13/9 24/22", "meant": "5-2: 13/8 24/22"});
    assert_eq!(verdict["findings"][0]["fix"], fix);
}

#[test]
fn the_messages_in_both_languages() {
    let records = [
        fixture("slip.txt"),
        GAME.replace("3. White 5-2: 13/8 24/22\n", ""),
        GAME.replace("4. Black", "4. White"),
        GAME.replace("5-2", "6-2"),
        GAME.replace("13/8", "13/?").replace("3-2", "?-2"),
    ];
    for language in ["en", "ru"] {
        let mut messages = String::new();
        for record in &records {
            let fixed = run(&format!("fix --diff --lang {language}"), record);
            messages += &[
                run(&format!("check --lang {language}"), record).out,
                fixed.out,
                fixed.err,
            ]
            .join("\n");
        }
        insta::assert_snapshot!(language, messages);
    }
}

#[test]
fn only_the_mended_turn_changes_and_it_says_what_was_written() {
    let fixed = run("fix", with_slip());
    assert_eq!(fixed.out, mended());
    assert_eq!(fixed.status, 0);
}

#[test]
fn line_ends_and_a_damaged_byte_elsewhere_stay() {
    for line_end in ["\r\n", "\r"] {
        let file = |text: String| {
            [
                b"# \xff\x00\xfe".as_slice(),
                ("\n".to_owned() + &text).replace('\n', line_end).as_bytes(),
            ]
            .concat()
        };
        assert_eq!(
            run_for_bytes("fix --encoding windows-1251", file(with_slip())),
            file(mended())
        );
    }
}

#[test]
fn a_wrong_die_is_only_offered() {
    let record = GAME.replace("5-2", "6-2");
    let fixed = run("fix", &record);
    assert_eq!(fixed.out, record);
    assert_eq!(fixed.status, 1);
    assert!(
        run("fix --unproved", &record)
            .out
            .contains("3. White 5-2: 13/8 24/22  # nardy fix: was White 6-2")
    );
    let violations = &run("stats -f json", &record).json()["violations"];
    assert_eq!(violations["players"][0]["codes"]["wrong-distance"], 1);
}

#[test]
fn mends_that_tie_are_listed_and_none_is_made() {
    let record = "White 6-5: 24/18 18/13\nBlack 3-2: 24/21 21/19\nWhite 5-2: 13/8 ?/?\n";
    let fix = &run("check -f jsonl", record).lines()[0]["findings"][0]["fix"];
    assert_eq!(fix["proved"], false);
    assert_eq!(
        [&fix["meant"], &fix["ties"][0]["meant"]],
        ["5-2: 13/8 24/22", "5-2: 13/8 8/6"]
    );
    assert_eq!(run("fix --unproved", record).out, record);
}

#[test]
fn all_unreadable_tokens_of_a_game_are_reported_at_once() {
    let record = GAME
        .replace("18/13", "18/x3")
        .replace("13/8", "13/88")
        .replace("2-1", "2-9");
    let verdict = &run("check -f jsonl", record).lines()[0];
    let lines: Vec<_> = verdict["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| finding["line"].clone())
        .collect();
    assert_eq!(lines, [1, 3, 4]);
}

#[test]
fn json_gets_a_list_by_field_and_export_writes_the_mended_game() {
    let json = run("export", with_slip()).out;
    let fixed = run("fix", &json);
    assert_eq!(fixed.status, 1);
    assert_eq!(fixed.out, "");
    assert!(
        fixed
            .err
            .contains("turn 3, field `steps`: change `5-2: 13/9 24/22` to `5-2: 13/8 24/22`"),
        "{}",
        fixed.err
    );
    let exported = run("export --fix -f text", &json);
    assert!(exported.out.contains(GAME), "{}", exported.out);
    assert!(exported.err.contains("1 slip in 1 game"));
}

#[test]
fn a_workbook_with_nothing_to_mend_comes_back_byte_for_byte() {
    let workbook = std::fs::read("fixtures/workbook.xlsx").unwrap();
    assert!(run_for_bytes("fix", &workbook) == workbook);
}

#[test]
fn stats_counts_a_slip_against_nobody_and_with_fix_counts_its_game() {
    let record = fixture("slip.txt");
    let figures = run("stats -f json", &record).json();
    assert_eq!(
        figures["violations"],
        json!({"codes": [], "players": [], "slips": 1})
    );
    assert_eq!(figures["left_out"][0]["mendable"], true);
    assert_eq!(
        run("stats -f json --fix", &record).json()["overview"]["counted"],
        1
    );
    let analysed = run("analyze -f jsonl --fix", &record);
    assert_eq!(analysed.lines()[0]["valid"], true);
    assert!(analysed.err.contains("1 slip in 1 game"));
}

#[test]
fn a_missing_turn_goes_into_its_empty_cells_and_the_others_stay_in_their_columns() {
    let sheet = "White dice,White move,Black dice,Black move,Note\n6-5,24/18 18/13,3-2,24/21 21/19,a\n5-2,13/8 24/22,,,b\n4-1,8/4 22/21,4-3,14/10 18/15,c\n";
    assert_eq!(
        run("fix", sheet).out,
        sheet.replace(",,,b", ",6-5,24/18 19/14,b")
    );
}

#[test]
fn a_stated_mars_does_not_prove_that_an_early_bear_off_was_a_slip() {
    let record = "[Position \"2 1x2 | 9 2 1x13\"]\nBlack 2-1: 9/7 1/off\nWhite 6-6: 2/off 1/off 1/off\nResult: White wins mars\n";
    let verdict = &run("check -f jsonl", record).lines()[0];
    let accusation = &verdict["findings"][0];
    assert_eq!(accusation["code"], "early-bear-off");
    assert_eq!(accusation["fix"]["meant"], "2-1: 9/7 2/1");
    assert_eq!(accusation["fix"]["may_have_stood"], true);
    assert_eq!(run("fix", record).out, record);
}

#[test]
fn a_step_that_is_written_backwards_is_turned_round() {
    for written in ["8/13 24/22", "8/13 22/24"] {
        let record = GAME.replace("13/8 24/22", written);
        let fix = &run("check -f jsonl", &record).lines()[0]["findings"][0]["fix"];
        assert_eq!(
            [&fix["kind"], &fix["meant"]],
            ["backwards", "5-2: 13/8 24/22"]
        );
        assert_eq!(
            run("fix", &record).out,
            mended().replace("13/9 24/22", written)
        );
    }
}

#[test]
fn a_row_for_each_checker_gets_its_cells_changed_and_no_new_row() {
    let log = "ply,color,die1,die2,from,to\n1,white,6,5,24,18\n1,white,6,5,18,13\n2,black,3,2,24,21\n2,black,3,2,21,19\n\
               3,white,5,2,13,\"8\"\n3,white,5,2,24,22\n4,black,2,1,19,18\n4,black,2,1,24,22\n5,white,4,1,8,4\n5,white,4,1,22,21\n";
    assert_eq!(run("fix", log.replace("\"8\"", "\"9\"")).out, log);
    assert_eq!(
        run("fix --unproved", log.replace("white,5,2", "white,6,2")).out,
        log
    );

    let lacking = log.replace("3,white,5,2,24,22\n", "");
    let fixed = run("fix", &lacking);
    assert_eq!(fixed.out, lacking);
    assert!(fixed.err.contains("Make those by hand"), "{}", fixed.err);
}

#[test]
fn two_rows_that_bear_off_from_one_point_are_no_repeated_turn() {
    let log = "[Position \"1x2 | 6x2\"]\nside;roll;move\nwhite;5-2;1/off\nwhite;5-2;1/off\n";
    assert_eq!(run("check", log).status, 0);
    assert_eq!(run("fix --unproved", log).out, log);
}

#[test]
fn short_games_that_are_alike_get_the_mends_that_each_would_get_alone() {
    let turns = [
        "6-5: 24/18 18/14",
        "6-4: 24/18 18/13",
        "6-5: 24/18",
        "6-5: 24/18 18/14",
    ];
    let games = turns.map(|turn| format!("[White \"north\"]\n1. White {turn}\n\n"));
    let fix_of = |verdict: &serde_json::Value| verdict["findings"][0]["fix"]["meant"].clone();
    let together = run("check -j1 -f jsonl", games.concat()).lines();
    for (game, verdict) in games.iter().zip(&together) {
        assert!(fix_of(verdict).is_string());
        assert_eq!(
            fix_of(verdict),
            fix_of(&run("check -f jsonl", game).lines()[0])
        );
    }
}
