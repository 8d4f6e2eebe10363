//! A JSON array on one line, which may be longer than any other line.

use crate::{folder, run, run_in};

const GAMES: usize = 3000;

/// About 3 MiB of games, each with an illegal move and a comma after a brace in the middle of it.
fn games() -> Vec<String> {
    let game = |id| {
        let event = "Кубок ".repeat(80);
        format!(
            r#"{{"id":{id},"event":"{event}","moves":[{{"dice":[6,5],"move":"24/13"}},{{"dice":[2,1],"move":"24/20"}}]}}"#
        )
    };
    (0..GAMES).map(game).collect()
}

#[test]
fn a_long_array_is_read_alike_on_any_number_of_threads_and_from_a_pipe() {
    let games = games();
    let text = format!("\u{feff} [{}]\r\n{}\n", games.join(" , "), games[0]);
    let files = folder(&[("a", text.as_bytes())]);
    let alone = run_in(files.path(), "check -f jsonl -j 1 a");
    let verdicts = alone.lines();
    assert_eq!(alone.status, 1, "{}", alone.err);
    assert_eq!(verdicts.len(), GAMES + 1);
    assert!(
        verdicts
            .iter()
            .all(|game| game["findings"][0]["code"] == "wrong-distance")
    );
    assert_eq!(verdicts[GAMES]["line"], 2);
    assert!(run_in(files.path(), "check -f jsonl -j 4 a").out == alone.out);
    let piped = run("check -f jsonl -j 4", &text).out;
    assert!(piped.replace(r#""file":"-""#, r#""file":"a""#) == alone.out);
}

#[test]
fn columns_count_on_across_the_cuts() {
    let text = format!("[{}]", games().join(","));
    let last = run("check -f jsonl -j 4", &text).lines().pop().unwrap();
    let before = &text[..text.rfind("24/20").unwrap()];
    assert_eq!(last["findings"][0]["column"], before.chars().count() + 1);
}

#[test]
fn a_mebibyte_with_no_place_to_cut_is_refused_after_the_games_before_it() {
    let text = format!(
        r#"[{},{{"event":"{}"}},{{}}]"#,
        games().join(","),
        "x".repeat(1 << 20)
    );
    let checked = run("check -f jsonl", text);
    assert!(
        checked.err.contains("a line is longer than the limit"),
        "{}",
        checked.err
    );
    assert_eq!(checked.status, 2);
    assert_eq!(checked.lines().len(), GAMES);
}

#[test]
fn a_long_line_that_is_not_json_is_not_cut() {
    let checked = run("check -f jsonl", "{a remark}, ".repeat(100_000));
    assert!(
        checked.err.contains("a line is longer than the limit"),
        "{}",
        checked.err
    );
}
