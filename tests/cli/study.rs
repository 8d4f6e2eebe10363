//! A player's costliest plays, and the tests of the dice that a support ticket asks for.

use nardy::{Dice, Position, RuleBook, Side, legal_plays};
use rand::RngExt;

use crate::games::random;
use crate::{fixture, run};

#[test]
fn the_costliest_plays_are_those_of_the_whole_analysis() {
    let games = run(
        "simulate --games 4 --seed 2 --white best --black random",
        "",
    )
    .out;
    let mut losses = Vec::new();
    for game in run("analyze -f jsonl --depth 1", &games).lines() {
        let turns = game["analysis"].as_array().unwrap().iter();
        losses.extend(
            turns
                .filter(|turn| turn["side"] == "black")
                .filter_map(|turn| turn["loss"].as_f64()),
        );
    }
    losses.sort_by(|left, right| right.total_cmp(left));

    let games = games.replace("random black", "south");
    let study = |format: &str| {
        run(
            &format!("analyze --depth 1 --focus SOUTH --mistakes 5 -f {format}"),
            &games,
        )
    };
    let document = study("json").json();
    let listed = document["mistakes"].as_array().unwrap();
    assert_eq!(document["player"], "south");
    assert_eq!(
        listed
            .iter()
            .map(|play| play["loss"].as_f64().unwrap())
            .collect::<Vec<_>>(),
        losses[..5]
    );
    assert_eq!(study("jsonl").lines(), *listed);
    assert_eq!(study("csv").out.lines().count(), 6);
    assert!(study("text").out.contains("\n5. Turn "));
}

#[test]
fn a_name_that_nobody_has_gets_the_nearest() {
    let asked = run("analyze --focus nort", fixture("slip.txt"));
    assert!(
        asked.err.contains("The nearest name is `north`"),
        "{}",
        asked.err
    );
    assert_eq!(asked.status, 2);
}

#[test]
fn one_players_lost_games_are_a_biased_sample_for_both_commands() {
    let games = run("simulate --games 12 --seed 3", "").out;
    let lost: String = games
        .split("[Event")
        .filter(|game| game.contains("Result: White"))
        .map(|game| format!("[Event{game}"))
        .collect();
    assert_eq!(
        run("stats -f json", &lost).json()["dice"]["verdict"],
        "biased-sample"
    );
    for player in run("analyze --summary --depth 1 -f json", &lost).json()["players"]
        .as_array()
        .unwrap()
    {
        assert_eq!(player["luck_verdict"], "biased-sample");
    }
}

/// Games whose dice are fair but for a share of rolls that copy the one before.
fn games_with_copied_rolls(share: f64) -> String {
    let random = &mut random(41);
    let mut text = String::new();
    for _ in 0..8 {
        text += "[White \"north\"]\n[Black \"south\"]\n";
        let mut position = Position::START;
        let mut side = Side::White;
        let mut faces = [6, 5];
        while position.borne_off(side.opponent()) < 15 {
            if !random.random_bool(share) {
                faces = [(); 2].map(|()| random.random_range(1..=6));
            }
            let dice = Dice::new(faces[0], faces[1]).unwrap();
            let plays = legal_plays(&position, side, dice, RuleBook::CLASSIC);
            let play = &plays[random.random_range(0..plays.len())];
            text += &format!("{side:?} {dice}: {play}\n");
            position = play.position();
            side = side.opponent();
        }
    }
    text
}

#[test]
fn dice_that_repeat_the_roll_before_are_suspicious() {
    let dice = |share| run("stats -f json", games_with_copied_rolls(share)).json()["dice"].clone();
    let sticky = dice(0.115);
    assert_eq!(sticky["verdict"], "suspicious");
    assert!(sticky["repeats_p_value"].as_f64().unwrap() < 1e-9);
    assert_eq!(dice(0.0)["verdict"], "fair");
    assert!(
        run("stats --table dice", games_with_copied_rolls(0.115))
            .out
            .contains("repeat the roll before")
    );
}
