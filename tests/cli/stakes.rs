//! The cube and the plays are rated by what the game is played for.

use serde_json::{Value, json};

use crate::{command, finish, run};

fn answer(question: Value) -> Value {
    run("moves --batch", format!("{question}\n")).json()
}

#[track_caller]
fn assert_near(figure: &Value, expected: f64, margin: f64) {
    let figure = figure.as_f64().unwrap();
    assert!(
        (figure - expected).abs() <= margin,
        "{figure} is not {expected}"
    );
}

/// What each game's decisions about the cube were, as `white no-double`.
fn decisions(record: &str) -> Vec<Vec<String>> {
    let name = |entry: &Value| {
        format!(
            "{} {}",
            entry["side"].as_str().unwrap(),
            entry["made"].as_str().unwrap()
        )
    };
    let of_game = |game: &Value| game["cube"].as_array().unwrap().iter().map(name).collect();
    run("analyze -f jsonl", record)
        .lines()
        .iter()
        .map(of_game)
        .collect()
}

/// White is the favourite on the last roll and should double, if it may. It wins one point.
const LAST_ROLL: &str = "[Position \"5 2 | 1\"]\n1. White 5-2: 5/off 2/off\n";

fn match_game(score: &str, game: &str) -> String {
    format!("[White \"north\"]\n[Black \"south\"]\n[Match \"5\"]\n[Score \"{score}\"]\n{game}\n")
}

#[test]
fn a_bear_off_of_six_checkers_is_exact() {
    let cube = answer(json!({"position": "6 4x2 1 | 6 4 3x2", "cube": true}));
    assert_near(&cube["double_take"], 1.019, 0.0005);
    assert_eq!(
        [&cube["action"], &cube["exact"]],
        [&json!("double-pass"), &json!(true)]
    );
    // The best plays here do not always leave the checkers furthest ahead.
    let cube = answer(json!({"position": "5 3x2 2 1 | 6 4x2 1x2", "cube": true}));
    assert_near(&cube["no_double"], 0.866, 0.0001);
    assert_near(&cube["double_take"], 1.3836, 0.0001);
    let record = "[Position \"6 4x2 1 | 6 4 3x2\"]\nWhite doubles\nBlack drops\n";
    assert_eq!(
        run("analyze -f jsonl", record).lines()[0]["cube"][1]["loss"],
        0.0
    );
}

#[test]
fn a_last_roll_in_a_match_is_valued_by_the_score() {
    // White gets off with 19 throws of 36. After a take, the game decides the match.
    let cube = answer(json!({"position": "5 2 | 1", "cube": true, "match": 3, "score": [1, 1]}));
    let after_oin = 1.0 - 0.5 * (0.23 + 0.77 * 0.5);
    assert_near(&cube["no_double"], 2.0 / 36.0, 0.0001);
    assert_near(
        &cube["double_take"],
        2.0 / 36.0 / (2.0 * after_oin - 1.0),
        0.0001,
    );
}

#[test]
fn only_the_first_game_at_match_point_has_no_cube() {
    let doubled = "[Position \"5 2 | 1\"]\nWhite doubles\nBlack takes\n1. White 2-1: 5/2\n2. Black 2-1: 1/off\n";
    let record = [
        match_game("0-2", doubled),
        match_game("0-4", LAST_ROLL),
        match_game("1-4", LAST_ROLL),
    ]
    .concat();
    let expected = [
        vec!["white double", "black take"],
        vec![],
        vec!["white no-double"],
    ];
    assert_eq!(decisions(&record), expected);
    assert_eq!(decisions(&run("export -f mat", &record).out), expected);
    assert!(
        decisions(&match_game(
            "1-4",
            &format!("[Crawford \"On\"]\n{LAST_ROLL}")
        ))[0]
            .is_empty()
    );
}

#[test]
fn a_record_and_its_export_have_the_same_figures() {
    let record = match_game(
        "2-3",
        "[Position \"6 5 | 4 3\"]\nWhite doubles\nBlack takes\n1. White 6-5: 6/off 5/off\n",
    );
    let cube = |record: &str| run("analyze -f jsonl", record).lines()[0]["cube"].clone();
    assert_eq!(cube(&run("export -f mat", &record).out), cube(&record));
}

#[test]
fn a_double_in_a_later_game_shows_that_the_earlier_ones_had_a_cube() {
    // The remarks put the games into different blocks of the file.
    let first = match_game(
        "0-0",
        &format!("{LAST_ROLL}{}", "# a remark\n".repeat(3000)),
    );
    let second = match_game("1-0", "[Position \"1 | 1\"]\nWhite doubles\nBlack drops\n");
    assert_eq!(
        decisions(&(first.clone() + &second))[0],
        ["white no-double"]
    );
    assert!(
        decisions(&(first + &match_game("1-0", LAST_ROLL)))
            .concat()
            .is_empty()
    );
}

#[test]
fn a_trailer_who_waits_a_turn_loses_only_what_the_leader_could_then_drop() {
    let position = "24x14 13 | 24x14 13";
    let wait = |score| {
        let cube = answer(json!({"position": position, "cube": true, "match": 5, "score": score}));
        cube["double_take"].as_f64().unwrap().min(1.0) - cube["no_double"].as_f64().unwrap()
    };
    assert!(wait([2, 4]) < 0.02, "{}", wait([2, 4]));
}

#[test]
fn the_leader_drops_a_slightly_worse_game_if_that_costs_nothing() {
    let take = |score| {
        let start = json!({"position": "24x15 | 24x15", "cube": true, "match": 5, "score": score});
        answer(start)["double_take"].as_f64().unwrap()
    };
    // A trailer who needs four points or three must win two more games either way.
    assert!(take([1, 4]) > 1.0);
    assert!(take([2, 4]) < 1.0);
}

#[test]
fn a_resignation_is_graded_only_if_it_gives_too_much() {
    let ending = |position: &str, last: &str| {
        let record = format!("[Position \"{position}\"]\n1. White 2-1: 6/4 4/3\n{last}\n");
        run("analyze -f jsonl", record).lines()[0]["cube"].clone()
    };
    let hasty = &ending("6 | 5 2", "Black resigns")[0];
    assert_eq!([&hasty["made"], &hasty["grade"]], ["resign", "blunder"]);
    assert_near(&hasty["loss"], 2.0 * 19.0 / 36.0, 0.0001);
    assert_eq!(ending("6 | 6x5", "Black resigns"), json!([]));
    // Black has seen its roll, and a record that breaks off shows no resignation at all.
    assert_eq!(ending("6 | 5 2", "2. Black 2-1:\nBlack resigns"), json!([]));
    assert_eq!(ending("6 | 5 2", "Result: White wins"), json!([]));
}

#[test]
fn at_double_match_point_the_play_that_wins_most_is_best() {
    let game = run("simulate --games 3 --seed 4 --white best --black best", "").out;
    let turns = run("export --per turn", &game).lines();
    let mut differing = 0;
    for turn in turns.iter().step_by(3) {
        let mut question = json!({"position": turn["position"], "side": turn["side"], "dice": turn["dice"], "rank": true});
        let for_money = answer(question.clone())["plays"][0].clone();
        question["match"] = json!(5);
        question["score"] = json!([4, 4]);
        let plays = answer(question)["plays"].as_array().unwrap().clone();
        let win = |play: &Value| play["win"].as_f64().unwrap();
        assert!(plays.iter().all(|play| win(play) <= win(&plays[0])));
        assert_near(&plays[0]["value"], 2.0 * win(&plays[0]) - 1.0, 0.0003);
        differing += usize::from(plays[0]["move"] != for_money["move"]);
        assert!(for_money.get("value").is_none());
    }
    assert!(differing > 0);

    let at_match_point = game.replace("[White", "[Match \"1\"]\n[White");
    for turn in run("analyze -f jsonl", at_match_point).lines()[0]["analysis"]
        .as_array()
        .unwrap()
    {
        assert_near(
            &turn["value"],
            2.0 * turn["win"].as_f64().unwrap() - 1.0,
            0.0003,
        );
    }
}

#[test]
fn a_batch_answers_as_the_flags_do_and_leaves_a_servers_own_fields_alone() {
    let position = "6x3 5x3 4x2 | 6x3 5x3 4x3";
    let by_flags = |flags: &str| {
        let mut moves = command(&format!("moves -f json --match 7 --score 3-5 {flags}"));
        moves.args(["--position", position]);
        finish(moves, "").json()
    };
    let cube =
        json!({"position": position, "match": 7, "score": [3, 5], "cube": true, "owner": "white"});
    assert_eq!(answer(cube), by_flags("--cube --owner white"));
    let rank = json!({"position": position, "match": 7, "score": [3, 5], "dice": [2, 1], "rank": true, "depth": 2});
    assert_eq!(answer(rank), by_flags("--dice 2-1 --rank --depth 2"));

    let own = answer(json!({"position": position, "dice": [2, 1], "match": "m-17", "cube": 2}));
    assert_eq!(own["unknown_fields"], json!(["cube", "match"]));
    assert!(own["plays"].is_array());
    assert!(
        answer(json!({"position": position, "cube": true, "match": 5, "score": [5, 0]}))["error"]
            .is_string()
    );
}
