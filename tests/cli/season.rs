//! The standings, the ratings, the trend and the records, held against counts made apart from the code.

use rand::RngExt;
use serde_json::{Value, json};

use crate::games::random;
use crate::{fixture, folder, run, run_in, turn_lines};

fn report(arguments: &str, games: &str) -> Value {
    run(&format!("stats -f json {arguments}"), games).json()
}

fn column(table: &Value, key: &str) -> Vec<Value> {
    table
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row[key].clone())
        .collect()
}

const SPRING: &str = "\
Date,White,Black,Score
2026-03-01,ann,bob,2:0
2026-03-08,ann,cat,1:0
2026-04-05,bob,ann,1:0
2026-04-12,cat,dan,1:0
2026-04-19,dan,bob,0:1
";

#[test]
fn equal_players_share_a_place_and_wins_part_those_with_equal_points() {
    let players = &report(
        "",
        "White,Black,Score\npa,pc,1:0\npe,pf,1:0\npg,ph,2:0\npi,pj,1:0\npi,pk,1:0",
    )["players"];
    assert_eq!(column(players, "name")[..4], ["pi", "pg", "pa", "pe"]);
    assert_eq!(column(players, "place"), [1, 2, 3, 3, 5, 5, 5, 5, 9]);
}

#[test]
fn the_cross_table_the_trend_and_the_runs() {
    let figures = report("", SPRING);
    let points = json!([
        [null, 2, 1, null],
        [1, null, null, 1],
        [0, null, null, 1],
        [null, 0, 0, null]
    ]);
    assert_eq!(
        figures["cross_table"],
        json!({"players": ["ann", "bob", "cat", "dan"], "points": points})
    );
    let trend = &figures["trend"];
    assert_eq!(column(trend, "month"), ["2026-03", "2026-04"]);
    assert_eq!(column(trend, "games"), [2, 3]);
    assert_eq!(column(trend, "mars_rate"), [0.5, 0.0]);
    assert_eq!(column(&trend[0]["leaders"], "net_points"), [3, -2, -1, 0]);
    assert_eq!(column(&trend[1]["leaders"], "net_points"), [2, 0, 0, -2]);
    let longest_run = json!({"record": "winning-run", "value": 2, "name": "ann", "opponent": null, "file": "-", "sheet": null, "line": 2});
    assert_eq!(figures["records"][0], longest_run);
}

#[test]
fn the_longest_game_is_the_one_with_the_most_lines() {
    let season = fixture("season.txt");
    let longest = season
        .split("[Event")
        .max_by_key(|game| turn_lines(game).len())
        .unwrap();
    let records = &report("", &season)["records"];
    let record = records
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["record"] == "longest-game")
        .unwrap();
    assert_eq!(record["value"], turn_lines(longest).len());
    let from_its_line: Vec<&str> = season
        .lines()
        .skip(record["line"].as_u64().unwrap() as usize)
        .collect();
    assert_eq!(
        turn_lines(from_its_line.join("\n").split("[Event").next().unwrap()).len(),
        turn_lines(longest).len()
    );
}

#[test]
fn ratings_find_known_strengths_although_the_strong_mostly_meet_the_strong() {
    let truth = [1300.0, 1380.0, 1460.0, 1540.0, 1620.0, 1700.0];
    let random = &mut random(31);
    let mut lines = Vec::new();
    for _ in 0..6000 {
        let first = random.random_range(0..truth.len() - 1);
        let second = if random.random_bool(0.9) {
            first + 1
        } else {
            truth.len() - 1
        };
        let chance = 1.0 / (1.0 + 10_f64.powf((truth[second] - truth[first]) / 400.0));
        lines.push(format!(
            "p{first},p{second},{}",
            if random.random_bool(chance) {
                "1:0"
            } else {
                "0:1"
            }
        ));
    }
    let ratings = |lines: &[String]| {
        report(
            "--table ratings",
            &format!("White,Black,Score\n{}", lines.join("\n")),
        )["ratings"]
            .clone()
    };
    let found = ratings(&lines);
    for (row, truth) in found.as_array().unwrap().iter().zip(truth.iter().rev()) {
        assert!(
            (row["rating"].as_f64().unwrap() - truth).abs() < 30.0,
            "{row} is not {truth}"
        );
    }
    assert_eq!(column(&found, "name"), ["p5", "p4", "p3", "p2", "p1", "p0"]);
    lines.reverse();
    assert_eq!(ratings(&lines), found);
}

#[test]
fn an_unbeaten_player_stays_finite_and_groups_that_never_met_are_named() {
    let games = "ann - bob 1:0\n".repeat(30) + "cat - dan 1:0\n";
    let ratings = &report("", &games)["ratings"];
    assert!(
        ratings[0]["rating"]
            .as_f64()
            .is_some_and(|rating| (1600.0..2100.0).contains(&rating))
    );
    assert_eq!(column(ratings, "group"), [1, 2, 2, 1]);
    assert!(run("stats", &games).out.contains("2 groups that never met"));
}

#[test]
fn one_person_has_one_row_unless_names_are_exact() {
    // The second `Север` begins with a Latin C.
    let games = "White,Black,Score\nЁж,Север,1:0\nЕж,Cевер,1:0\n";
    assert_eq!(
        column(&report("", games)["players"], "name"),
        ["Ёж", "Север"]
    );
    assert_eq!(
        column(&report("--exact-names", games)["players"], "games"),
        [1, 1, 1, 1]
    );
    assert_eq!(run("export --player Еж", games).lines().len(), 2);
}

#[test]
fn the_line_that_a_note_suggests_joins_the_two_names() {
    for other in ["Lee Anna", "A. Lee", "Anna Lea"] {
        let games =
            format!("White,Black,Score\nAnna Lee,Bob,1:0\nAnna Lee,Bob,1:0\n{other},Bob,1:0\n");
        let line = format!("Anna Lee = {other}");
        assert!(run("stats -f json", &games).err.contains(&line), "{other}");
        let files = folder(&[("games", games.as_bytes()), ("aliases", line.as_bytes())]);
        let joined = run_in(files.path(), "stats -f json games --aliases aliases");
        assert_eq!(column(&joined.json()["players"], "games"), [3, 3]);
        assert_eq!(joined.err, "");
    }
}

#[test]
fn a_bad_line_of_aliases_is_named() {
    let files = folder(&[
        ("games", SPRING.as_bytes()),
        ("aliases", b"ann = a\n\nbob = a\n"),
    ]);
    let refused = run_in(files.path(), "stats games --aliases aliases");
    assert_eq!(refused.status, 2);
    assert!(refused.err.contains("aliases:3: `a`"), "{}", refused.err);
}

#[test]
fn copies_and_games_with_no_names_are_owned_up_to() {
    let games = fixture("season.txt").repeat(2) + "[Event \"x\"]\n65: 24/13\nBlack resigns\n";
    let figures = report("", &games);
    assert_eq!(
        [
            &figures["overview"]["repeats"],
            &figures["overview"]["unnamed"]
        ],
        [66, 1]
    );
    assert_eq!(
        figures["cross_table"]["players"].as_array().unwrap().len(),
        12
    );
    assert_eq!(report("--dedupe", &games)["overview"]["repeats"], 0);
}

#[test]
fn unix_times_are_dates() {
    let games = "Date,White,Black,Score\n1773446400,ann,bob,1:0\n1773532800000,ann,bob,1:0\n";
    assert_eq!(report("--until 2026-03-14", games)["overview"]["games"], 1);
    assert_eq!(report("--since 2026-03-14", games)["overview"]["games"], 2);
}

#[test]
fn the_page_opens_with_the_standings_and_names_nobodys_dice_unasked() {
    let page = run("stats fixtures/season.txt -f markdown --title Spring", "").out;
    assert!(page.starts_with("# Spring\n"));
    assert_eq!(
        page.lines().find(|line| line.starts_with("## ")),
        Some("## Standings")
    );
    assert!(!page.contains("Verdict"));
    assert!(
        run("stats fixtures/season.txt -f markdown --table dice", "")
            .out
            .contains("Verdict")
    );
}

#[test]
fn players_past_the_first_thousand_are_counted_like_the_first() {
    const PLAYERS: usize = 1500;
    let mut games = String::from("Date,White,Black,Score\n");
    for _ in 0..2 {
        for player in 0..PLAYERS {
            games += &format!("2026-03-01,p{player},p{},2:0\n", (player + 1) % PLAYERS);
        }
    }
    games += &"2026-04-01,p1400,p7,1:0\n".repeat(3);
    let figures = report("", &games);
    assert_eq!(figures["players"].as_array().unwrap().len(), PLAYERS);
    assert_eq!(
        figures["head_to_head"].as_array().unwrap().len(),
        PLAYERS + 1
    );
    let leader = &figures["players"][0];
    assert_eq!(
        [
            &leader["games"],
            &leader["mars_wins"],
            &leader["net_points"]
        ],
        [7, 2, 3]
    );
    assert_eq!(column(&figures["trend"][1]["leaders"], "net_points")[0], 3);
    let run = &figures["records"][0];
    assert_eq!(run["name"], "p1400");
    assert_eq!([&run["value"], &run["line"]], [4, PLAYERS + 1400 + 2]);
}
