use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::{HOSTILE, fixture, run};

/// Counts by name, made from the fixture's text alone. It is a plain transcript in which every segment is one die.
#[derive(Default)]
struct Counts(BTreeMap<String, i64>);

impl Counts {
    fn add(&mut self, name: String, count: impl TryInto<i64>) {
        *self.0.entry(name).or_default() += count.try_into().ok().unwrap();
    }

    fn get(&self, name: &str) -> i64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    fn game(&mut self, text: &str) {
        let tag = |name: &str| {
            text.split(&format!("[{name} \""))
                .nth(1)
                .unwrap()
                .split('"')
                .next()
                .unwrap()
        };
        let result: Vec<&str> = text
            .split("Result: ")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .collect();
        let (winner, loser, mars) = (
            tag(result[0]),
            tag(if result[0] == "White" {
                "Black"
            } else {
                "White"
            }),
            i64::from(result[2] == "mars"),
        );
        let turns: Vec<Vec<&str>> = text
            .lines()
            .filter(|line| line.starts_with(char::is_numeric))
            .map(|line| line.split(' ').collect())
            .collect();
        let (mut off, mut home) = (0, 0);
        for (index, turn) in turns.iter().enumerate() {
            let (name, mut dice) = (
                tag(turn[1]),
                [0, 2].map(|at| i64::from(turn[2].as_bytes()[at] - b'0')),
            );
            dice.sort();
            let steps = turn[3..].iter().filter_map(|step| step.split_once('/'));
            let steps: Vec<(i64, i64)> = steps
                .map(|(from, to)| (from.parse().unwrap(), to.parse().unwrap_or(0)))
                .collect();
            let lost = match steps[..] {
                _ if index + 1 == turns.len() => 0,
                _ if dice[0] == dice[1] => dice[0] * (4 - steps.len() as i64),
                [] => dice[0] + dice[1],
                [(from, to)] => dice[usize::from(from - to == dice[0] && to > 0)],
                _ => 0,
            };
            for (key, count) in [
                ("turns", 1),
                ("doubles", (dice[0] == dice[1]).into()),
                ("passes", steps.is_empty().into()),
                ("pips_lost", lost),
            ] {
                self.add(format!("{name} {key}"), count);
                self.add(key.into(), count);
            }
            dice.iter()
                .for_each(|face| self.add(format!("face {face}"), 1));
            self.add(
                format!(
                    "{} [{},{}]",
                    if index == 0 { "opening" } else { "roll" },
                    dice[1],
                    dice[0]
                ),
                1,
            );
            self.add(
                format!("opening [{},{}] wins", dice[1], dice[0]),
                index == 0 && name == winner,
            );
            off += steps
                .iter()
                .filter(|step| name == loser && step.1 == 0)
                .count();
            home += steps
                .iter()
                .filter(|step| name == loser && step.0 > 6 && step.1 <= 6)
                .count();
        }
        for (key, count) in [
            ("games", 1),
            ("mars", mars),
            ("oin", 1 - mars),
            ("first_mover_wins", (tag(turns[0][1]) == winner).into()),
        ] {
            self.add(key.into(), count);
        }
        self.add(format!("loser_off {off}"), 1);
        self.add(format!("not_home {}", 15 - home), mars);
        let won = [
            ("games", 1),
            ("wins", 1),
            ("mars_wins", mars),
            ("points_won", 1 + mars),
            ("net_points", 1 + mars),
        ];
        let lost = [
            ("games", 1),
            ("losses", 1),
            ("mars_losses", mars),
            ("points_lost", 1 + mars),
            ("net_points", -1 - mars),
        ];
        for (name, other, counts) in [(winner, loser, won), (loser, winner, lost)] {
            for (key, count) in counts {
                self.add(format!("{name} {key}"), count);
                self.add(format!("{name} v {other} {key}"), count);
            }
        }
    }
}

fn rows(table: &Value) -> &[Value] {
    table.as_array().filter(|rows| !rows.is_empty()).unwrap()
}

#[test]
fn each_figure_equals_a_count_made_apart_from_the_code() {
    let (season, mut counts) = (fixture("season.txt"), Counts::default());
    season
        .split("[Event")
        .skip(1)
        .for_each(|game| counts.game(game));
    let report = run("stats --format json", &season).json();
    let holds = |row: &Value, prefix: &str, keys: &str| {
        keys.split(' ').for_each(|key| {
            assert_eq!(
                row[key],
                counts.get(&format!("{prefix}{key}")),
                "{prefix}{key}"
            )
        })
    };
    let near = |figure: &Value, wanted: f64| {
        assert!(
            (figure.as_f64().unwrap() - wanted).abs() < 1e-4,
            "{figure} is not {wanted}"
        )
    };
    let results = "games wins losses mars_wins mars_losses points_won points_lost";

    holds(
        &report["overview"],
        "",
        "games turns oin mars draws first_mover_wins invalid unfinished",
    );
    near(
        &report["overview"]["turns_per_game"],
        counts.get("turns") as f64 / 24.0,
    );
    for player in rows(&report["players"]) {
        let name = format!("{} ", player["name"].as_str().unwrap());
        holds(
            player,
            &name,
            &format!("{results} net_points turns doubles passes pips_lost"),
        );
        near(
            &player["money"],
            50.0 * counts.get(&format!("{name}net_points")) as f64,
        );
        near(
            &player["points_per_game"],
            counts.get(&format!("{name}net_points")) as f64 / 12.0,
        );
    }
    assert_eq!(
        (
            rows(&report["players"]).len(),
            rows(&report["head_to_head"]).len()
        ),
        (4, 6)
    );
    for pair in rows(&report["head_to_head"]) {
        holds(
            pair,
            &format!(
                "{} v {} ",
                pair["player"].as_str().unwrap(),
                pair["opponent"].as_str().unwrap()
            ),
            results,
        );
    }
    for (table, key, first) in [
        (&report["mars"]["loser_off"], "loser_off", 0),
        (&report["mars"]["not_home"], "not_home", 0),
        (&report["dice"]["faces"], "face", 1),
    ] {
        rows(table).iter().zip(first..).for_each(|(count, index)| {
            assert_eq!(
                *count,
                counts.get(&format!("{key} {index}")),
                "{key} {index}"
            )
        });
    }
    near(
        &report["mars"]["mars_money"],
        100.0 * counts.get("mars") as f64,
    );
    // At each end of Wilson's interval, the observed rate lies 1.96 standard errors away.
    for bound in rows(&report["mars"]["interval"])
        .iter()
        .map(|bound| bound.as_f64().unwrap())
    {
        near(
            &json!(
                (counts.get("mars") as f64 / 24.0 - bound).abs()
                    / (bound * (1.0 - bound) / 24.0).sqrt()
            ),
            1.959_96,
        );
    }
    for opening in rows(&report["openings"]) {
        let roll = format!("opening {}", opening["dice"]);
        assert_eq!(
            json!([opening["games"], opening["wins"]]),
            json!([counts.get(&roll), counts.get(&format!("{roll} wins"))])
        );
    }
    assert_eq!(
        (&report["dice"]["rolls"], &report["dice"]["doubles"]),
        (&json!(counts.get("turns")), &json!(counts.get("doubles")))
    );
    let half_chi_square = rows(&report["dice"]["by_roll"]).iter().map(|roll| {
        let expected = (counts.get("turns") - 24) as f64
            / if roll["dice"][0] == roll["dice"][1] {
                36.0
            } else {
                18.0
            };
        (counts.get(&format!("roll {}", roll["dice"])) as f64 - expected).powi(2) / expected / 2.0
    });
    // With 20 degrees of freedom the tail is a Poisson sum of ten terms.
    let mean: f64 = half_chi_square.sum();
    near(
        &report["dice"]["p_value"],
        (0..10)
            .map(|k| (-mean).exp() * mean.powi(k) / (1..=k).map(f64::from).product::<f64>())
            .sum(),
    );
}

#[test]
fn games_that_are_left_out_are_listed_and_can_be_counted_as_unverified() {
    let games = "White: North\nBlack: b c\n65: 20/9\nResult: 2-0\nWhite: nor th\nBlack: B C\n65: 24/13\n\nWhite: NORTH\nMatch: 1\nResult: White wins";
    let figures = |report: &Value| {
        json!(
            [
                "games",
                "counted",
                "invalid",
                "unfinished",
                "unverified",
                "walkovers",
                "matches",
                "mars"
            ]
            .map(|key| &report["overview"][key])
        )
    };
    let report = run("stats --format json", games).json();
    assert_eq!(figures(&report), json!([3, 1, 1, 1, 0, 1, 1, 0]));
    assert_eq!(
        json!(
            rows(&report["left_out"])
                .iter()
                .map(|game| [&game["line"], &game["code"]])
                .collect::<Vec<_>>()
        ),
        json!([[1, "empty-point"], [5, "unfinished"]])
    );
    assert_eq!(
        report["violations"]["players"],
        json!([{"name": "North", "findings": 1, "codes": {"empty-point": 1}}])
    );
    let report = run("stats --format json --include-invalid", games).json();
    assert_eq!(figures(&report), json!([3, 2, 1, 1, 1, 1, 1, 1]));
    assert_eq!(
        (
            &report["players"][0]["name"],
            &report["players"][0]["points_won"]
        ),
        (&json!("North"), &json!(3))
    );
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
        insta::assert_snapshot!(
            language,
            run(
                &format!("stats fixtures/season.txt fixtures/club.txt --lang {language}"),
                ""
            )
            .out
        );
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
        assert!(out.contains(" 281") && out.contains("--top 0"));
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
            assert!(
                report.status == 0
                    && !report.out.is_empty()
                    && !report.out.contains("NaN")
                    && !report.out.contains("inf%"),
                "{}",
                report.out
            );
        }
    }
}

#[test]
fn a_hostile_name_stays_text() {
    let report = |format: &str| run(&format!("stats --format {format}"), HOSTILE).out;
    assert!(
        report("html").contains("&lt;script&gt;a|b")
            && !report("html").contains("<script")
            && !report("html").contains("http")
    );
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
