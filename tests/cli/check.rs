use crate::{HOSTILE, command, converse, finding_examples, finish, fixture, run};

#[test]
fn each_example_has_its_own_finding_and_no_other() {
    for example in finding_examples() {
        let checked = run("check --format jsonl --strict", example.text);
        let mut codes = Vec::new();
        for game in checked.lines() {
            for finding in game["findings"].as_array().unwrap() {
                codes.push(finding["code"].clone());
            }
        }
        assert_eq!(codes, [example.code]);
        assert_eq!(checked.status, 1);
    }
}

#[test]
fn the_messages_in_both_languages() {
    let unreadable = [
        "1. White 7-2: 24/15",
        "1. White: 24/13",
        "1. Ivan 6-5: 24/13",
        "65: 24/31",
        "65: 24/13\nresigns",
        "65: 24-18 18-13  3-1 24-20",
        "65: ???\n31: 24/20",
        "[White \"north",
        "Opening: even",
        "Result: who knows",
        "Numbering: mine\n65: 24/13",
        "Match: 5\nScore: two\n65: 24/13",
        "65: 24/13 {oops",
        "Rules: sport,head=three\n65: 24/13",
        "Position: 24x16 | 1",
        "65: 24/13\nhe left\n31: 24/20",
        "{\"moves\":3}",
        "{\"moves\":[{\"dice\":[1]}]}",
    ];
    for language in ["en", "ru"] {
        let texts = finding_examples()
            .into_iter()
            .map(|example| example.text)
            .chain(unreadable.map(String::from));
        let messages: Vec<String> = texts
            .map(|text| run(&format!("check --lang {language}"), text).out)
            .collect();
        insta::assert_snapshot!(language, messages.join("\n"));
    }
}

#[test]
fn people_see_the_records_numbering_and_programs_the_movers_own() {
    let game = "White 6-5: 1/12\nBlack 3-1: 13/17\nWhite 5-2: 12/17 1/3";
    assert!(run("check --format short", game).out.starts_with(
        "<stdin>:3:12: error[blocked-point]: White played 12/17, but the opponent holds point 17"
    ));
    let finding = &run("check --format jsonl", game).lines()[0]["findings"][0];
    assert_eq!(
        finding["message"],
        "White played 13/8, but the opponent holds point 8"
    );
    assert_eq!(finding["position"], "24x14 13 | 24x14 20");
}

#[test]
fn a_house_rule_is_named_only_where_it_clears_everything() {
    let game = "Position: 24x15 | 24x14 16\n55: 24/14(2)\n";
    let cleared = run("check --rules sport", game).out;
    assert!(cleared.ends_with("--rules classic would clear them.\n"));
    let with_another_fault = format!("{game}Game 2\n65: 24/18 24/19");
    let not_cleared = run("check --rules sport", with_another_fault).out;
    assert!(!not_cleared.contains("would clear them"));
}

#[test]
fn failing_leaves_passing_games_out_of_the_list_but_not_the_summary() {
    let checked = run("check --format json --failing", fixture("club.txt"));
    let document = checked.json();
    assert_eq!(checked.status, 1);
    assert_eq!(document["games"].as_array().unwrap().len(), 1);
    assert_eq!(document["summary"]["games"], 2);
    assert_eq!(document["summary"]["invalid"], 1);
    assert_eq!(run("check", "65: 24/13").status, 0);
}

#[test]
fn an_id_comes_back_as_it_was_sent_even_from_a_broken_game() {
    let games = "{\"id\":12345678901234567890123,\"moves\":[]}\n{\"moves\":7,\"id\":\"b\"}\n";
    let out = run("check --format jsonl", games).out;
    assert!(out.contains("\"id\":12345678901234567890123,"), "{out}");
    assert!(out.contains("\"id\":\"b\","), "{out}");
}

#[test]
fn a_game_on_a_slow_pipe_is_answered_before_the_next_comes() {
    let answers = converse(
        "check --format jsonl -j2",
        &[
            "1. White 6-5: 24/13\nResult: White wins",
            r#"{"id":"next","moves":[]}"#,
        ],
    );
    assert_eq!(answers[0]["turns"], 1);
    assert_eq!(answers[1]["id"], "next");
}

#[test]
fn no_control_code_of_a_record_reaches_the_terminal() {
    let game = HOSTILE.replace("24/13", "24/18 # \u{1b}[2J");
    for arguments in [
        "check",
        "check -f short",
        "check -f jsonl",
        "show",
        "analyze",
        "stats --include-invalid",
        "export -f text",
        "export -f mat",
        "export -f csv",
    ] {
        let out = run(arguments, &game).out;
        assert!(!out.is_empty(), "{arguments}: {out}");
        assert!(
            !out.contains(|sign: char| sign.is_control() && sign != '\n'),
            "{arguments}: {out}"
        );
    }
}

#[test]
fn colour_is_off_in_a_pipe_unless_asked_for() {
    assert!(!run("check", fixture("club.txt")).out.contains('\u{1b}'));
    assert!(
        run("check --color always", fixture("club.txt"))
            .out
            .contains('\u{1b}')
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_language_follows_the_system() {
    let mut russian = command("check");
    russian.env_remove("LANGUAGE").env("LC_ALL", "ru_RU.UTF-8");
    assert!(
        finish(russian, fixture("club.txt"))
            .out
            .starts_with("ошибка[incomplete-move]")
    );
}

#[test]
fn a_sheet_with_two_columns_keeps_its_own_numbers() {
    let sheet = "1. 6-5: 24/13   3-1: 24/20\n2. 2-1: 24/21   4-2: 24/20 24/22\n";
    assert!(run("check", sheet).out.contains("(game 1, row 2, Black)"));
    let table = "No;White;Black\n1;6-5: 24/13;3-1: 24/20\n2;2-1: 24/21;4-2: 24/20 24/22\n";
    assert!(run("check --lang ru", table).out.contains("ход 2 чёрных"));
}

#[test]
fn broken_json_is_explained_in_russian() {
    let out = run(
        "check --lang ru",
        "{\"id\":1,\"moves\":[{\"dice\" [6,5]}]}\n",
    )
    .out;
    assert!(out.contains("не хватает двоеточия"), "{out}");
}
