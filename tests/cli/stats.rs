use serde_json::{Value, json};

use crate::text_counts::Counts;
use crate::{HOSTILE, fixture, run};

// The season has twelve players, who all meet once, for a stake.
const GAMES: f64 = 66.0;
const GAMES_A_PLAYER: f64 = 11.0;
const STAKE: f64 = 50.0;

/// The figures that a player and a pair both have.
const RESULTS: &str = "games wins losses mars_wins mars_losses points_won points_lost";

/// The report on `season.txt`, and the counts to hold it against.
struct Season {
    report: Value,
    counts: Counts,
}

impl Season {
    fn read() -> Season {
        let text = fixture("season.txt");
        Season {
            report: run("stats --format json", &text).json(),
            counts: Counts::of(&text),
        }
    }

    fn count(&self, name: &str) -> f64 {
        self.counts.get(name) as f64
    }

    /// Each of the row's `keys` must equal the count whose name is `prefix` and that key.
    fn assert_row(&self, row: &Value, prefix: &str, keys: &str) {
        for key in keys.split(' ') {
            let name = format!("{prefix}{key}");
            assert_eq!(row[key], self.counts.get(&name), "{name}");
        }
    }

    /// Each item of the list must equal the count whose name is `key` and its number, counting from `first`.
    fn assert_list(&self, list: &Value, key: &str, first: usize) {
        for (count, number) in rows(list).iter().zip(first..) {
            let name = format!("{key} {number}");
            assert_eq!(*count, self.counts.get(&name), "{name}");
        }
    }
}

/// The rows of a table, which must have some.
fn rows(table: &Value) -> &[Value] {
    let rows = table.as_array().unwrap();
    assert!(!rows.is_empty());
    rows
}

fn assert_near(figure: &Value, wanted: f64) {
    let gap = (figure.as_f64().unwrap() - wanted).abs();
    assert!(gap < 1e-4, "{figure} is not {wanted}");
}

#[test]
fn the_overview_equals_a_count_made_apart_from_the_code() {
    let season = Season::read();
    let overview = &season.report["overview"];
    let keys = "games turns oin mars draws first_mover_wins invalid unfinished";
    season.assert_row(overview, "", keys);
    assert_near(&overview["turns_per_game"], season.count("turns") / GAMES);
}

#[test]
fn the_players_and_pairs_equal_a_count_made_apart_from_the_code() {
    let season = Season::read();
    let players = rows(&season.report["players"]);
    assert_eq!(players.len(), 12);
    for player in players {
        let prefix = format!("{} ", player["name"].as_str().unwrap());
        season.assert_row(player, &prefix, RESULTS);
        season.assert_row(player, &prefix, "net_points turns doubles passes pips_lost");
        let net_points = season.count(&format!("{prefix}net_points"));
        assert_near(&player["money"], STAKE * net_points);
        assert_near(&player["points_per_game"], net_points / GAMES_A_PLAYER);
    }
    let pairs = rows(&season.report["head_to_head"]);
    assert_eq!(pairs.len(), 66);
    for pair in pairs {
        let player = pair["player"].as_str().unwrap();
        let opponent = pair["opponent"].as_str().unwrap();
        season.assert_row(pair, &format!("{player} v {opponent} "), RESULTS);
    }
}

#[test]
fn the_mars_figures_equal_a_count_made_apart_from_the_code() {
    let season = Season::read();
    let mars = &season.report["mars"];
    season.assert_list(&mars["loser_off"], "loser_off", 0);
    season.assert_list(&mars["not_home"], "not_home", 0);
    assert_near(&mars["mars_money"], 2.0 * STAKE * season.count("mars"));
    // At each end of Wilson's interval, the observed rate lies 1.96 standard errors away.
    let rate = season.count("mars") / GAMES;
    for bound in rows(&mars["interval"]) {
        let bound = bound.as_f64().unwrap();
        let standard_error = (bound * (1.0 - bound) / GAMES).sqrt();
        assert_near(&json!((rate - bound).abs() / standard_error), 1.959_96);
    }
}

#[test]
fn the_openings_equal_a_count_made_apart_from_the_code() {
    let season = Season::read();
    for opening in rows(&season.report["openings"]) {
        let name = format!("opening {}", opening["dice"]);
        assert_eq!(opening["games"], season.counts.get(&name));
        assert_eq!(opening["wins"], season.counts.get(&format!("{name} wins")));
    }
}

#[test]
fn the_dice_figures_equal_a_count_made_apart_from_the_code() {
    let season = Season::read();
    let dice = &season.report["dice"];
    season.assert_list(&dice["faces"], "face", 1);
    assert_eq!(dice["rolls"], season.counts.get("turns"));
    assert_eq!(dice["doubles"], season.counts.get("doubles"));
    // The first roll of each game is not tested.
    let tested = season.count("turns") - GAMES;
    let mut chi_square = 0.0;
    for roll in rows(&dice["by_roll"]) {
        let is_double = roll["dice"][0] == roll["dice"][1];
        let expected = if is_double {
            tested / 36.0
        } else {
            tested / 18.0
        };
        let seen = season.count(&format!("roll {}", roll["dice"]));
        chi_square += (seen - expected).powi(2) / expected;
    }
    assert_near(&dice["p_value"], chi_square_tail(chi_square));
}

/// With 20 degrees of freedom, the tail is the sum of the first ten terms of a Poisson distribution.
fn chi_square_tail(chi_square: f64) -> f64 {
    let mean = chi_square / 2.0;
    let mut term = (-mean).exp();
    let mut sum = 0.0;
    for next in 1..=10 {
        sum += term;
        term *= mean / f64::from(next);
    }
    sum
}

#[test]
fn games_that_are_left_out_are_listed_and_can_be_counted_as_unverified() {
    let games = "White: North\nBlack: b c\n65: 20/9\nResult: 2-0\nWhite: nor th\nBlack: B C\n65: 24/13\n\nWhite: NORTH\nMatch: 1\nResult: White wins";
    let keys = [
        "games",
        "counted",
        "invalid",
        "unfinished",
        "unverified",
        "walkovers",
        "matches",
        "mars",
    ];
    let figures = |report: &Value| keys.map(|key| report["overview"][key].clone());
    let report = run("stats --format json", games).json();
    assert_eq!(figures(&report), [3, 1, 1, 1, 0, 1, 1, 0]);
    let left_out = rows(&report["left_out"]);
    assert_eq!(left_out.len(), 2);
    assert_eq!(left_out[0]["line"], 1);
    assert_eq!(left_out[0]["code"], "empty-point");
    assert_eq!(left_out[1]["line"], 5);
    assert_eq!(left_out[1]["code"], "unfinished");
    assert_eq!(
        report["violations"]["players"],
        json!([{"name": "North", "findings": 1, "codes": {"empty-point": 1}}])
    );
    let report = run("stats --format json --include-invalid", games).json();
    assert_eq!(figures(&report), [3, 2, 1, 1, 1, 1, 1, 1]);
    assert_eq!(report["players"][0]["name"], "North");
    assert_eq!(report["players"][0]["points_won"], 3);
}

#[test]
fn a_sample_picked_by_its_results_gets_a_warning_and_no_accusation() {
    let games = run("simulate --games 1500 --seed 3", "").out;
    let verdict = |arguments: &str, games: &str| {
        let report = run(&format!("stats --format json {arguments}"), games).json();
        json!([report["dice"]["verdict"], report["dice"]["bias"]])
    };
    assert_eq!(verdict("", &games), json!(["fair", null]));
    assert_eq!(
        verdict("--mars", &games),
        json!(["biased-sample", "mars-only"])
    );
    let losses: String = games
        .split_inclusive("\n\n[Event")
        .filter(|game| game.contains("Black wins"))
        .collect();
    assert_eq!(verdict("", &losses), json!(["biased-sample", "one-sided"]));
    let without_passes: String = games
        .split_inclusive('\n')
        .filter(|line| !line.contains("pass"))
        .collect();
    assert_eq!(
        verdict("", &without_passes),
        json!(["biased-sample", "passes-left-out"])
    );
}

#[test]
fn the_text_in_both_languages() {
    for language in ["en", "ru"] {
        let arguments = format!("stats fixtures/season.txt fixtures/club.txt --lang {language}");
        insta::assert_snapshot!(language, run(&arguments, "").out);
    }
}

#[test]
fn hundreds_of_long_names_fit_eighty_columns_and_the_rest_is_owned_up_to() {
    let game = |index| {
        format!(
            "White: Константин Константинопольский-Задунайский {index}\nBlack: Владимир Владимирович Воскресенский\nResult: 2-0\n"
        )
    };
    for language in ["en", "ru"] {
        let out = run(
            &format!("stats --stake 1000000.5 --lang {language}"),
            (0..300).map(game).collect::<String>(),
        )
        .out;
        assert_eq!(out.lines().find(|line| line.chars().count() > 80), None);
        assert!(out.contains(" 281"));
        assert!(out.contains("--top 0"));
    }
}

#[test]
fn no_games_and_one_game_give_a_report_in_every_format() {
    for format in ["text", "json", "csv", "markdown", "html"] {
        for (filter, games) in [
            ("--game 2", "65: 24/13"),
            ("", "65: 24/13"),
            ("", "Result: 1-0"),
        ] {
            let report = run(&format!("stats --format {format} {filter}"), games);
            assert_eq!(report.status, 0, "{}", report.out);
            assert!(!report.out.is_empty(), "{}", report.out);
            assert!(!report.out.contains("NaN"), "{}", report.out);
            assert!(!report.out.contains("inf%"), "{}", report.out);
        }
    }
}

#[test]
fn a_hostile_name_stays_text() {
    let report = |format: &str| run(&format!("stats --format {format}"), HOSTILE).out;
    let page = report("html");
    assert!(page.contains("&lt;script&gt;a|b"));
    assert!(!page.contains("<script"));
    assert!(!page.contains("http"));
    assert!(report("markdown").contains("| &lt;script&gt;a\\|b |"));
    assert!(report("csv").contains("\n'=1+1"));
    assert!(report("csv --excel").contains(";-2;-2,0;"));
}

#[test]
fn tables_can_be_listed_before_or_after_the_files() {
    for arguments in [
        "--table mars dice fixtures/club.txt",
        "fixtures/club.txt --table mars,dice",
    ] {
        let report = run(&format!("stats --format json {arguments}"), "").json();
        assert_eq!(
            Vec::from_iter(report.as_object().unwrap().keys()),
            ["dice", "left_out", "mars", "schema"]
        );
    }
}

fn result_of(white: &str, black: &str, result: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\nResult: {result}\n\n")
}

#[test]
fn reported_games_count_in_the_standings_and_leave_the_figures_of_play_alone() {
    let season = fixture("season.txt");
    let games = format!("{season}\n{}", result_of("Lynx", "guest", "2-0").repeat(3));
    let before = run("stats --format json", &season).json();
    let after = run("stats --format json", &games).json();
    assert_eq!(after["overview"]["counted"], GAMES as u64 + 3);
    assert_eq!(after["overview"]["reported"], 3);
    let guest = rows(&after["players"])
        .iter()
        .find(|player| player["name"] == "guest")
        .unwrap();
    assert_eq!(
        [&guest["games"], &guest["reported"], &guest["points_lost"]],
        [3, 3, 6]
    );
    for figure in [
        "/overview/turns_per_game",
        "/overview/first_mover_win_rate",
        "/overview/walkovers",
        "/mars/loser_off",
        "/mars/not_home",
        "/dice",
        "/openings",
    ] {
        assert_eq!(after.pointer(figure), before.pointer(figure), "{figure}");
    }
    assert!(run("stats", &games).out.contains("Not checked: 3 games"));
    assert!(!run("stats", &season).out.contains("checked"));
}

#[test]
fn reported_games_neither_make_nor_hide_a_biased_sample() {
    let bias = |games: &str| run("stats --format json", games).json()["dice"]["bias"].clone();
    assert_eq!(bias(&result_of("a", "c", "2-0").repeat(25)), Value::Null);
    let wins = "[White \"a\"]\n[Black \"c\"]\n65: 24/13\nBlack resigns\n\n".repeat(3);
    assert_eq!(bias(&(wins + &result_of("e", "a", "1-0"))), "one-sided");
}

#[test]
fn a_match_result_counts_as_a_match_with_its_points_and_as_no_games() {
    let games = result_of("a", "c", "5-3") + &result_of("e", "a", "1-0");
    let report = run("stats --format json --stake 10", &games).json();
    let figures = |row: &Value, keys: &str| -> Value {
        keys.split(' ').map(|key| row[key].clone()).collect()
    };
    assert_eq!(
        figures(
            &report["overview"],
            "games counted unfinished matches match_results"
        ),
        json!([1, 1, 0, 1, 1])
    );
    assert_eq!(report["left_out"], json!([]));
    let keys = "name games points_won points_lost points_per_game matches_won match_results money";
    let players = rows(&report["players"]);
    assert_eq!(
        figures(&players[1], keys),
        json!(["a", 1, 5, 4, -1.0, 1, 1, 10.0])
    );
    assert_eq!(
        figures(&players[2], keys),
        json!(["c", 0, 3, 5, null, 0, 1, -20.0])
    );
    assert_eq!(
        figures(
            &report["head_to_head"][1],
            "player opponent games points_won points_lost"
        ),
        json!(["a", "c", 0, 5, 3])
    );
    let table = run("stats --format csv", &games);
    assert!(
        table
            .out
            .contains(",pips_lost,reported,match_results,place,rating\n")
    );
    assert_eq!(table.err, "");
}

#[test]
fn an_assumption_is_against_no_player() {
    let report = run("stats --format json", fixture("findings/assumed.txt")).json();
    assert_eq!(report["violations"]["codes"][0]["code"], "assumed");
    assert_eq!(report["violations"]["players"], json!([]));
}

#[test]
fn no_other_table_is_offered_when_no_game_passes_the_filter() {
    assert!(
        run("stats fixtures/season.txt", "")
            .out
            .contains("More with --table")
    );
    assert!(
        !run("stats fixtures/season.txt --player nobody", "")
            .out
            .contains("More with --table")
    );
}
