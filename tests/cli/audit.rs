//! What a server's developer does with a log: looks at how it is read, stores its layout, and audits it.

use serde_json::{Value, json};

use crate::games::{Game, either_side, play, random, side_name};
use crate::{fixture, folder, run, run_in};

/// A row for each step, under names that nardy does not know, with the games interleaved.
fn strange_log(games: &[Game]) -> String {
    let mut log = String::new();
    for game in games {
        let row = json!({"zq": game.id, "whitePlayer": game.white, "blackPlayer": game.black});
        log += &format!("{row}\n");
    }
    for index in 0..games.iter().map(|game| game.turns.len()).max().unwrap() {
        for game in games {
            let Some(turn) = game.turns.get(index) else {
                continue;
            };
            let mover = side_name(turn.side);
            log += &format!(
                "{}\n",
                json!({"zq": game.id, "wq": mover, "p": {"kq": turn.dice}})
            );
            for [from, to] in &turn.steps {
                let row = json!({"zq": game.id, "wq": mover, "p": {"aq": from, "bq": to}});
                log += &format!("{row}\n");
            }
        }
    }
    log
}

fn three_games() -> [Game; 3] {
    let random = &mut random(7);
    [0, 1, 2].map(|index| play(index, either_side(random), None, random))
}

fn codes(line: &Value) -> Vec<&str> {
    let findings = line["findings"].as_array().unwrap();
    findings
        .iter()
        .map(|finding| finding["code"].as_str().unwrap())
        .collect()
}

#[test]
fn fields_are_found_under_any_names() {
    let games = three_games();
    let checked = run("check --format jsonl", strange_log(&games));
    assert!(checked.err.contains("nardy inspect"), "{}", checked.err);
    let lines = checked.lines();
    assert_eq!(lines.len(), games.len());
    for (line, game) in lines.iter().zip(&games) {
        assert_eq!(line["id"], game.id);
        assert_eq!(line["white"], game.white);
        assert_eq!(line["turns"], game.turns.len());
        assert_eq!(line["result"]["winner"], side_name(game.winner));
    }
}

#[test]
fn with_the_layout_that_inspect_writes_one_turn_is_enough() {
    let mut games = three_games();
    let layout = run("inspect --format layout", strange_log(&games)).out;
    games[0].turns.truncate(1);
    games[0].turns[0].steps.pop();
    let short = strange_log(&games[..1]);
    let folder = folder(&[
        ("my.toml", layout.as_bytes()),
        ("short.jsonl", short.as_bytes()),
    ]);
    let with = run_in(folder.path(), "check short.jsonl --layout my.toml -f jsonl");
    assert_eq!(with.lines()[0]["turns"], 1, "{layout}");
    let without = run_in(folder.path(), "check short.jsonl");
    assert_eq!(without.status, 1, "{}", without.out);
}

#[test]
fn a_mistake_in_a_layout_gets_its_line_and_the_allowed_values() {
    let folder = folder(&[
        ("my.toml", b"form = \"objects\"\nnumbering = \"upwards\"\n"),
        ("log", b"{}"),
    ]);
    let refused = run_in(folder.path(), "check log --layout my.toml");
    assert_eq!(refused.status, 2);
    assert!(refused.err.contains("my.toml:2"), "{}", refused.err);
    assert!(refused.err.contains("rising-from-0"), "{}", refused.err);
}

/// The layouts in `fixtures/layouts/` are never rewritten, as users have stored ones like them.
#[test]
fn stored_layouts_still_read_their_files() {
    for name in ["log.jsonl", "typed.txt"] {
        let path = format!("fixtures/layouts/{name}");
        let lines = run(&format!("check {path} --layout {path}.toml -f jsonl"), "").lines();
        assert_eq!(lines.len(), 1, "{name}");
        assert_eq!(lines[0]["valid"], true, "{name}");
        assert_eq!(lines[0]["result"]["end"], "bear-off", "{name}");
    }
}

#[test]
fn deny_and_allow_decide_the_exit_status() {
    let status = |flags: &str, code: &str| {
        run(
            &format!("check {flags}"),
            fixture(&format!("findings/{code}.txt")),
        )
        .status
    };
    assert_eq!(status("", "ended-early"), 0);
    assert_eq!(status("--deny assumed,ended-early", "ended-early"), 1);
    assert_eq!(status("--deny ended-early", "assumed"), 0);
    assert_eq!(status("--strict", "assumed"), 1);
    assert_eq!(status("--strict --allow assumed", "assumed"), 0);
    assert_eq!(status("--allow head-limit", "head-limit"), 0);
    assert_eq!(status("--allow head-limit", "six-block"), 1);
    assert_eq!(status("--allow syntax", "syntax"), 2);
}

/// White bears off its last checker, and Black has borne off none.
fn last_turn(fields: &str) -> String {
    let moves = r#""moves": [{"color": "white", "dice": [6, 5], "steps": [[6, 0]]}]"#;
    format!("{{{fields}, \"position\": \"6 | 6x15\", {moves}}}\n")
}

#[test]
fn a_game_with_a_stake_has_its_money_and_a_number_is_never_ambiguous() {
    let log = last_turn(r#""id": "a", "stake": 1.125"#) + &last_turn(r#""id": "b""#);
    let lines = run("check -f jsonl", &log).lines();
    assert_eq!(lines[0]["money"], 2.25);
    assert_eq!(lines[1].get("money"), None);
    let again = run("check -f jsonl", run("export -f text", &log).out).lines();
    assert_eq!(again[0]["money"], 2.25);
}

#[test]
fn an_id_picks_its_game_and_stands_in_each_row_of_analyze() {
    let log = last_turn(r#""id": "a""#) + &last_turn(r#""id": "b""#);
    let rows = run("analyze --id b -f csv", log).out;
    let rows: Vec<&str> = rows.lines().collect();
    assert_eq!(rows.len(), 2, "{rows:?}");
    assert!(
        rows[0].ends_with(",id,best_value,value") && rows[1].ends_with(",b,2.0,2.0"),
        "{rows:?}"
    );
}

#[test]
fn a_score_object_in_a_match_is_the_score_of_the_match() {
    let log = last_turn(r#""match_length": 7, "score": {"white": 1, "black": 4}"#);
    let line = &run("export -f jsonl", log).lines()[0];
    assert_eq!(codes(line), [""; 0]);
    assert_eq!(line["tags"]["Score"], "1-4");
}

#[test]
fn a_field_may_give_the_first_player_black() {
    let log = last_turn(r#""player1": "north", "player2": "south", "player1Color": "black""#);
    let line = &run("check -f jsonl", log).lines()[0];
    assert_eq!([&line["white"], &line["black"]], ["south", "north"]);
}

/// White's first turn, with an event between its two steps.
fn turn_around(event: &str) -> String {
    let rows = [
        r#""type": "roll", "dice": [6, 5]"#,
        r#""type": "move", "from": 24, "to": 18"#,
        event,
        r#""type": "move", "from": 18, "to": 13"#,
    ];
    rows.map(|row| format!("{{\"game_id\": 1, \"color\": \"white\", {row}}}\n"))
        .concat()
}

#[test]
fn an_event_ends_a_game_only_if_its_whole_name_says_so() {
    for name in [
        "TIMEOUT_WARNING",
        "CONNECTION_DROPPED",
        "MOVE_REJECTED",
        "TURN_CONFIRMED",
    ] {
        let lines = run(
            "check -f jsonl",
            turn_around(&format!("\"type\": \"{name}\"")),
        )
        .lines();
        assert_eq!(codes(&lines[0]), ["unfinished"], "{name}");
    }
}

#[test]
fn a_table_below_json_lines_is_read() {
    let log =
        turn_around(r#""type": "ping""#) + "game_id,color,die1,die2,from,to\n2,white,3,1,24,20\n";
    let lines = run("check -f jsonl", log).lines();
    assert_eq!(lines.len(), 2);
    assert_eq!(lines[1]["turns"], 1);
}

#[test]
fn a_log_that_begins_in_mid_object_accuses_nobody() {
    let whole = turn_around(r#""type": "ping""#);
    for cut in 1..whole.find('\n').unwrap() {
        for line in run("check -f jsonl", &whole[cut..]).lines() {
            let is_harmless = |code: &&str| matches!(*code, "syntax" | "unfinished");
            assert!(
                codes(&line).iter().all(is_harmless),
                "{}: {line}",
                &whole[cut..]
            );
        }
    }
}

#[test]
fn a_winner_is_found_under_a_longer_name() {
    let log = last_turn(r#""white": "north", "black": "south", "winnerUserId": "south""#);
    assert_eq!(
        codes(&run("check -f jsonl", log).lines()[0]),
        ["wrong-result"]
    );
}

#[test]
fn a_wrapper_that_only_gives_a_type_is_taken_off() {
    let log = last_turn(r#""id": {"$oid": "65f1"}, "white": {"$numberLong": "5123456789"}"#);
    let line = run("check -f jsonl", log).lines().remove(0);
    assert_eq!([&line["id"], &line["white"]], ["65f1", "5123456789"]);
}

#[test]
fn a_time_with_a_decimal_comma_does_not_excuse_a_foul() {
    let table = "Side;Dice;Move;Zq, s\nWhite;6:5;24-18, 18-13;6,2\nBlack;4:2;24-20;2,4\n";
    assert_eq!(
        codes(&run("check -f jsonl", table).lines()[0])[0],
        "incomplete-move"
    );
}

#[test]
fn a_position_is_in_the_numbers_that_its_moves_fit() {
    for position in ["1x14 12 | 1x15", "24x14 13 | 24x15"] {
        let text = format!(
            "Numbering: rising\nPosition: {position}\nBlack 3-1: 1-4 4-5\nWhite 2-1: 12-14 1-2\n"
        );
        assert_eq!(
            codes(&run("check -f jsonl", &text).lines()[0]),
            ["unfinished"]
        );
        assert!(
            run("export -f text", &text)
                .out
                .contains("24x14 13 | 24x15")
        );
    }
}

#[test]
fn a_dump_of_any_length_gets_one_message_that_says_how_to_convert_it() {
    for rows in [10, 20_000] {
        let dump = "INSERT INTO moves VALUES(1001,1,'white','6-5','24/18 18/13');\n".repeat(rows);
        let checked = run("check", dump);
        assert_eq!(checked.out.matches("error[syntax]").count(), 1, "{rows}");
        assert!(checked.out.contains("sqlite3"), "{}", checked.out);
    }
}

#[test]
fn the_analysis_of_one_turn_has_the_id_of_its_game() {
    let line = run("analyze --turn 1 -f jsonl", last_turn(r#""id": 77"#))
        .lines()
        .remove(0);
    assert_eq!(line["id"], 77);
}
