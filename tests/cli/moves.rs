use serde_json::{Value, json};

use crate::{command, converse, finish, run};

#[test]
fn perft_counts() {
    assert_eq!(run("moves --perft 1", "").out, "22\n");
    assert_eq!(run("moves --perft 2", "").out, "491\n");
    assert_eq!(run("moves --perft 3", "").out, "35808\n");
    assert_eq!(run("moves --perft 3 --rules sport", "").out, "35387\n");
    let mut middle = command("moves --perft 2");
    middle.args(["--position", "24x3 5x4 4x3 2x2 1x3 | 22x6 21x4 19x3 15x2"]);
    assert_eq!(finish(middle, "").out, "14051\n");
}

#[test]
fn the_plays_of_a_roll() {
    let play = json!({"move": "24/18 18/13", "steps": [[24, 18], [18, 13]], "position": "24x15 | 24x14 13"});
    assert_eq!(
        run("moves --dice 6-5 --side black --format json", "").json(),
        json!({"schema": 1, "plays": [play]})
    );
}

#[test]
fn a_batch_answers_each_line_at_once_and_outlives_bad_ones() {
    let answers = converse(
        "moves --batch",
        &[
            r#"{"id":1,"position":"24x15 | 24x15","dice":[6,5],"move":"24/18 24/19"}"#,
            r#"{"id":"b","position":"24x15 | 24x15","dice":[6,7]}"#,
            "not json",
            r#"{"position":"3 | 24x15","dice":"6-1","rules":"sport","move":[[3,0]]}"#,
        ],
    );
    assert_eq!(answers[0]["id"], 1);
    assert_eq!(answers[0]["legal"], false);
    assert_eq!(answers[0]["finding"]["code"], "head-limit");
    assert_eq!(answers[1]["id"], "b");
    assert!(answers[1]["error"].as_str().unwrap().contains("not a roll"));
    assert!(answers[2]["error"].is_string());
    assert_eq!(answers[3]["legal"], true);
    assert_eq!(answers[3]["finding"], Value::Null);
}

#[test]
fn ranking_saves_a_mars_by_bringing_the_last_checker_home() {
    for depth in [1, 2] {
        let answer = run(
            &format!("moves --batch --rank --depth {depth}"),
            r#"{"position":"9 4x7 2x7 | 1x2","dice":[4,3]}"#,
        )
        .json();
        let plays = answer["plays"].as_array().unwrap();
        assert_eq!(plays[0]["position"], "6 4x6 2x7 | 1x2");
        assert_eq!(plays[0]["lose_mars"], 0.0);
        assert_eq!(plays.len(), 3, "{answer}");
        assert!(plays[2]["lose_mars"].as_f64() > Some(0.9), "{answer}");
    }
}

#[test]
fn a_bad_value_is_wrong_usage_and_names_its_flag() {
    for (arguments, complaint) in [
        ("--dice 7-1", "--dice: `7-1` is not a roll"),
        (
            "--dice 6-1 --position 24x16|24",
            "--position: White has more than 15 checkers",
        ),
        ("--dice 6-1 --rules sprot", "Did you mean `sport`?"),
    ] {
        let refused = run(&format!("moves {arguments}"), "");
        assert_eq!(refused.status, 2, "{}", refused.err);
        assert!(refused.out.is_empty(), "{}", refused.err);
        assert!(refused.err.contains(complaint), "{}", refused.err);
    }
}
