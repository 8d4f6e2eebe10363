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
    let one = run("analyze --format jsonl --depth 1 -j1", &few);
    let four = run("analyze --format jsonl --depth 1 -j4", &few);
    assert!(one.out == four.out);
    for game in one.lines() {
        // The simulator guesses at the mars races that the analysis computes.
        assert!(number(&game["sides"]["black"]["error_rate"]) < 0.001);
        assert!(number(&game["sides"]["white"]["error_rate"]) > 0.005);
        let mars = &game["mars"];
        assert_eq!(mars["side"], "white");
        assert_eq!(mars["to"], 1.0);
        assert!(number(&mars["opponent_plays"]).abs() < 0.02);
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
        assert!(!page.contains("<script>a"));
    }
}

/// The answer of `moves` in JSON.
fn moves(position: &str, arguments: &str) -> Value {
    let mut command = crate::command(&format!("moves -f json {arguments}"));
    command.args(["--position", position]);
    crate::finish(command, "").json()
}

#[test]
fn a_mars_race_is_computed() {
    // White needs one roll more. Black has two checkers outside, so only a double can bear one off before that.
    let before_black = moves("2 1x3 | 8 7 6x4 5x4 4 3 1x3", "--dice 2-1 --rank");
    let chance = number(&before_black["plays"][0]["win_mars"]);
    assert!((chance - 5.0 / 6.0).abs() < 0.001, "{chance}");
}

#[test]
fn a_second_look_clears_some_plays_and_an_explicit_depth_does_not_take_it() {
    let marked = |arguments: &str| {
        let game = run(
            &format!("analyze -f jsonl --game 2 {arguments}"),
            fixture("club.txt"),
        )
        .json();
        let turns = game["analysis"].as_array().unwrap().iter();
        turns
            .map(|turn| turn["grade"] == "mistake" || turn["grade"] == "blunder")
            .collect::<Vec<_>>()
    };
    let glance = marked("--depth 1");
    let default = marked("");
    assert!(
        glance
            .iter()
            .zip(&default)
            .all(|(glance, default)| glance >= default)
    );
    assert_ne!(glance, default);
}

#[test]
fn a_rollout_is_seeded_and_finds_a_value_that_is_known() {
    let position = "13 1 | 6 5";
    let rollout = |arguments| {
        moves(
            position,
            &format!("--dice 2-1 --rank --rollout 200 {arguments}"),
        )
    };
    let answer = rollout("-j1");
    assert_eq!(answer, rollout("-j4"));
    assert_ne!(answer, rollout("--seed 1"));

    let play = &answer["plays"][0];
    assert_eq!(play["rollout"]["games"], 200);
    assert!(
        (0.001..0.2).contains(&number(&play["rollout"]["error"])),
        "{play}"
    );
    // With one checker on 7 after the play, White wins only if Black's last checker on 6 misses, and it then needs 7 pips.
    let play = &moves("10 | 6", "--dice 2-1 --rank --rollout 2000")["plays"][0];
    let exact = 2.0 * (9.0 / 36.0) * (23.0 / 36.0) - 1.0;
    assert!((number(&play["equity"]) - exact).abs() < 0.02, "{play}");
}

#[test]
fn one_turn_lists_its_candidates_with_the_play_that_was_made() {
    let answer = run(
        "analyze --game 1 --turn 4 --rollout 10 --candidates 1 -f json",
        fixture("club.txt"),
    )
    .json();
    let plays = answer["plays"].as_array().unwrap();
    let made: Vec<_> = plays.iter().filter(|play| play["played"] == true).collect();
    assert_eq!(made.len(), 1);
    assert_eq!(made[0]["rollout"]["games"], 10);
    assert_eq!(
        run("analyze --game 1 --turn 5", fixture("club.txt")).status,
        2
    );
}

#[test]
fn the_cube_is_exact_in_the_last_rolls() {
    let rate = |position, arguments| {
        let answer = moves(position, &format!("--cube {arguments}"));
        (
            answer["action"].as_str().unwrap().to_owned(),
            number(&answer["no_double"]),
            number(&answer["double_take"]),
        )
    };
    // A checker on 6 comes off with 27 throws of 36, and those on 5 and 2 with 19.
    assert_eq!(rate("6 | 1", ""), ("double-take".into(), 0.5, 1.0));
    assert_eq!(
        rate("5 2 | 1", "--owner white"),
        ("double-take".into(), 0.0556, 0.1111)
    );
    assert_eq!(rate("6 | 1", "--owner black").0, "no-double");
    // With two rolls each, the side on roll loses only if it misses a double and the other gets one.
    assert_eq!(
        rate("1x4 | 1x4", ""),
        ("double-pass".into(), 0.7222, 1.4444)
    );
    assert_eq!(rate("1x8 | 1x8", "").0, "double-take");
    assert_eq!(rate("1x3 | 12x15", "").0, "too-good");
    assert_eq!(rate("1x3 | 12x15", "--jacoby").0, "double-pass");
}

#[test]
fn the_score_of_a_match_changes_the_cube() {
    let action =
        |arguments| moves("24x15 | 24x15", &format!("--cube {arguments}"))["action"].clone();
    assert_eq!(action(""), "no-double");
    assert_eq!(action("--match 7 --score 4-6"), "double-take");
    // A trailer that needs an even number gains nothing by one point, so the leader drops at the least disadvantage.
    assert_eq!(action("--match 7 --score 3-6"), "double-pass");
    assert_eq!(action("--match 7 --score 3-6 --crawford"), "no-double");
    assert_eq!(action("--match 7 --score 6-3"), "no-double");
    assert_eq!(action("--match 100 --score 99-0"), "no-double");
}

#[test]
fn an_option_that_would_change_nothing_is_refused() {
    for (arguments, reason) in [
        ("--cube --depth 2", "cannot be used with"),
        ("--cube --rollout 10", "cannot be used with"),
        ("--dice 5-2 --match 5", "<--rank|--cube>"),
        ("--batch --owner white", "<--rank|--cube>"),
    ] {
        let done = run(&format!("moves {arguments}"), "");
        assert!(done.err.contains(reason), "{arguments}: {}", done.err);
    }
}

#[test]
fn a_double_can_be_missed_in_a_given_position_and_a_beaver_costs_twice() {
    let decisions = |events: &str| {
        run("analyze -f jsonl", format!("Position: 6 | 1\n{events}")).json()["cube"].clone()
    };
    let missed = &decisions("White 2-1: 6/3\nBlack doubles\nWhite drops\n")[0];
    assert_eq!(missed["made"], "no-double");
    assert_eq!(missed["loss"], 0.5);
    let beaver = &decisions("White doubles\nBlack beavers\nWhite 6-1: 6/off\n")[1];
    assert_eq!(beaver["made"], "beaver");
    assert_eq!(beaver["loss"], 1.0);
}

#[test]
fn a_game_of_only_a_double_and_a_drop_counts_for_its_players() {
    let game = "Position: 6x2 | 1\nWhite doubles\nBlack drops\n";
    let players = &run("analyze --summary -f json", game).json()["players"];
    assert_eq!(players[0]["cube_decisions"], 1);
    assert!(run("analyze", game).out.contains("White wins"));
}

#[test]
fn a_report_says_what_it_leaves_out_of_account() {
    let in_match = "Match: 7\nScore: 6-6\nWhite 6-5: 24/13\n";
    assert!(
        run("analyze", in_match)
            .out
            .contains("Plays are rated by their value")
    );
    let misused = "White 6-5: 24/13\nBlack doubles\nWhite takes\nBlack doubles\nWhite drops\n";
    assert!(run("analyze", misused).out.contains("The cube was misused"));
}

#[test]
fn doubles_drops_and_missed_doubles_are_graded_apart_from_the_checkers() {
    let game = run(
        "analyze -f jsonl",
        "White 6-5: 24/13\nBlack doubles\nWhite drops\n",
    )
    .json();
    assert_eq!(
        [&game["cube"][0]["made"], &game["cube"][1]["made"]],
        ["double", "drop"]
    );
    assert_eq!(
        [&game["cube"][0]["grade"], &game["cube"][1]["grade"]],
        ["blunder", "blunder"]
    );
    assert_eq!(game["sides"]["white"]["blunders"], 0);
    let text = "Position: 6x2 | 1x4\nWhite doubles\nBlack takes\nWhite 2-1: 6/3\nBlack 2-1: 1/off(2)\nWhite 2-1: 6/3\n";
    let missed = &run("analyze -f jsonl", text).json()["cube"][2];
    assert_eq!([&missed["made"], &missed["side"]], ["no-double", "black"]);
    let told = run("analyze", text).out.replace('\n', " ");
    assert!(told.contains("Black took: the right choice."), "{told}");
    assert!(told.contains("Black did not double: a blunder that cost"));
}

#[test]
fn a_player_who_gets_the_better_of_two_rolls_is_named() {
    use nardy::{Dice, Game, RuleBook, Side, legal_plays};
    use rand::RngExt;

    let random = &mut crate::games::random(61);
    let mut games = String::new();
    for _ in 0..60 {
        let mut game = Game::from_position(
            "6x3 5x3 4x3 | 6x3 5x3 4x3".parse().unwrap(),
            Side::Black,
            RuleBook::CLASSIC,
        );
        while let Some(side) = game.turn() {
            let mut face = || {
                (0..if side == Side::White { 2 } else { 1 })
                    .map(|_| random.random_range(1..=6))
                    .max()
                    .unwrap()
            };
            let dice = Dice::new(face(), face()).unwrap();
            game.play_text(
                dice,
                &legal_plays(&game.position(), side, dice, RuleBook::CLASSIC)[0].to_string(),
            )
            .unwrap();
        }
        games += &game.transcript();
    }
    let report = run("analyze --summary -f json", &games).json();
    let verdict = |name: &str| {
        report["players"]
            .as_array()
            .unwrap()
            .iter()
            .find(|player| player["name"] == name)
            .unwrap()["luck_verdict"]
            .clone()
    };
    assert_eq!([verdict("White"), verdict("Black")], ["suspicious", "fair"]);
    assert!(
        run("analyze --summary", &games)
            .out
            .contains("White's luck is")
    );
    assert_eq!(
        run("analyze --summary -f csv", &games).out.lines().count(),
        3
    );
    assert_eq!(
        run("analyze -f csv --game 1", fixture("club.txt"))
            .out
            .lines()
            .count(),
        5
    );
}
