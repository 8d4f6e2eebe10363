use serde_json::{Value, json};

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
    assert!(
        games
            .matches(r#""result":{"winner":"black","kind":"mars""#)
            .count()
            >= 35
    );
    let few: String = games.split_inclusive('\n').take(3).collect();
    let [one, four] =
        [1, 4].map(|threads| run(&format!("analyze --format jsonl -j{threads}"), &few));
    assert!(one.out == four.out);
    for game in one.lines() {
        assert!(
            number(&game["sides"]["black"]["error_rate"]) == 0.0
                && number(&game["sides"]["white"]["error_rate"]) > 0.005
        );
        let mars = &game["mars"];
        assert_eq!(
            json!([mars["side"], mars["to"], mars["opponent_plays"]]),
            json!(["white", 1.0, 0.0])
        );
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
        run("analyze --format jsonl", format!("Position: 6 | 1\n{turn}")).json()["sides"]["white"]["luck"]
            .clone()
    };
    assert_eq!(
        [luck("65: 6/off"), luck("21: 6/3")],
        [json!(0.5), json!(-1.5)]
    );
}

#[test]
fn a_mars_that_was_let_slip_names_the_play() {
    let game = run(
        "analyze --format jsonl --depth 2",
        "Position: 2x2 1x2 | 6x15\n21: 2/1 2/off\n31: 6/2\n21: 1/off(2)\n65: 6/off 6/1\n21: 1/off",
    )
    .json();
    assert_eq!(
        json!([
            game["mars"]["kind"],
            game["mars"]["side"],
            game["result"]["kind"]
        ]),
        json!(["let-slip", "white", "oin"])
    );
    assert_eq!(
        json!([game["analysis"][0]["grade"], game["analysis"][0]["best"]]),
        json!(["blunder", "2/off 1/off"])
    );
}

#[test]
fn an_illegal_move_is_named_and_not_rated() {
    let turn = &run("analyze --format jsonl --game 1", fixture("club.txt")).json()["analysis"][2];
    assert_eq!(
        json!([turn["grade"], turn["finding"], turn["loss"]]),
        json!(["illegal", "incomplete-move", null])
    );
    let text = run("analyze --game 1", fixture("club.txt")).out;
    assert!(
        text.contains("Turn 3 is illegal (incomplete-move)")
            && text.contains("a model's estimates")
    );
}

#[test]
fn the_reports_for_people_in_both_languages() {
    for (language, players) in [("en", "Players"), ("ru", "Игроки")] {
        let text = run(
            &format!("analyze --turns --lang {language}"),
            fixture("club.txt"),
        )
        .out;
        assert!(
            text.contains(players) && text.lines().all(|line| line.chars().count() <= 80),
            "{text}"
        );
        let page = run(
            &format!("analyze --format html --lang {language}"),
            format!("{HOSTILE}{}", fixture("club.txt")),
        )
        .out;
        assert!(
            page.contains("<polyline")
                && page.contains("class=\"board\"")
                && page.ends_with("</html>\n")
                && !page.contains("<script")
        );
    }
}
