use serde_json::Value;

use crate::{HOSTILE, fixture, run};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn the_network_crushes_random_play_and_knows_who_played_better() {
    let games = run(
        "simulate --games 40 --seed 9 --black best --format jsonl",
        "",
    )
    .out;
    let marses = games.matches(r#""result":{"winner":"black","kind":"mars""#);
    assert!(marses.count() >= 35);
    let few: String = games.split_inclusive('\n').take(3).collect();
    let one = run("analyze --format jsonl -j1", &few);
    let four = run("analyze --format jsonl -j4", &few);
    assert!(one.out == four.out);
    for game in one.lines() {
        assert_eq!(number(&game["sides"]["black"]["error_rate"]), 0.0);
        assert!(number(&game["sides"]["white"]["error_rate"]) > 0.005);
        let mars = &game["mars"];
        assert_eq!(mars["side"], "white");
        assert_eq!(mars["to"], 1.0);
        assert_eq!(mars["opponent_plays"], 0.0);
        // Random play is what loses this mars, and the model's own inconsistency must be small beside it.
        assert!(
            number(&mars["own_plays"]) > 0.2 + 2.0 * number(&mars["other"]).abs(),
            "{mars}"
        );
    }
}

#[test]
fn luck_is_exact_in_the_bear_off() {
    // A last checker on 6 misses with 9 throws of 36 and then loses, so its side's equity before the roll is 0.5.
    let luck = |turn: &str| {
        let game = run("analyze --format jsonl", format!("Position: 6 | 1\n{turn}")).json();
        number(&game["sides"]["white"]["luck"])
    };
    assert_eq!(luck("65: 6/off"), 0.5);
    assert_eq!(luck("21: 6/3"), -1.5);
}

#[test]
fn a_mars_that_was_let_slip_names_the_play() {
    let game = run(
        "analyze --format jsonl --depth 2",
        "Position: 2x2 1x2 | 6x15\n21: 2/1 2/off\n31: 6/2\n21: 1/off(2)\n65: 6/off 6/1\n21: 1/off",
    )
    .json();
    assert_eq!(game["mars"]["kind"], "let-slip");
    assert_eq!(game["mars"]["side"], "white");
    assert_eq!(game["result"]["kind"], "oin");
    assert_eq!(game["analysis"][0]["grade"], "blunder");
    assert_eq!(game["analysis"][0]["best"], "2/off 1/off");
}

#[test]
fn an_illegal_move_is_named_and_not_rated() {
    let turn = &run("analyze --format jsonl --game 1", fixture("club.txt")).json()["analysis"][2];
    assert_eq!(turn["grade"], "illegal");
    assert_eq!(turn["finding"], "incomplete-move");
    assert_eq!(turn["loss"], Value::Null);
    let text = run("analyze --game 1", fixture("club.txt")).out;
    assert!(text.contains("Turn 3 is illegal (incomplete-move)"));
    assert!(text.contains("a model's estimates"));
}

#[test]
fn the_reports_for_people_in_both_languages() {
    for (language, players) in [("en", "Players"), ("ru", "Игроки")] {
        let text = run(
            &format!("analyze --turns --lang {language}"),
            fixture("club.txt"),
        )
        .out;
        assert!(text.contains(players), "{text}");
        assert!(
            text.lines().all(|line| line.chars().count() <= 80),
            "{text}"
        );
        let page = run(
            &format!("analyze --format html --lang {language}"),
            format!("{HOSTILE}{}", fixture("club.txt")),
        )
        .out;
        assert!(page.contains("<polyline"));
        assert!(page.contains("class=\"board\""));
        assert!(page.ends_with("</html>\n"));
        assert!(!page.contains("<script"));
    }
}
