use crate::{run, turn_lines};

#[test]
fn every_game_checks_as_valid_and_finished_under_its_book() {
    let books = [
        "classic",
        "sport",
        "classic,block-release=home,last-roll=on",
        "sport,head=opposing-head,opening=reroll",
    ];
    for book in books {
        for format in ["text", "jsonl", "mat"] {
            let arguments = format!("simulate --games 150 --rules {book} --format {format}");
            let games = run("check --format jsonl", run(&arguments, "").out).lines();
            let played_out = games
                .iter()
                .filter(|game| game["valid"] == true && game["result"]["end"] == "bear-off");
            assert_eq!(played_out.count(), 150, "{book} {format}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_games_on_every_platform_and_thread_count() {
    let season = run("simulate --games 24 --seed 11", "").out;
    let turns = turn_lines(&season);
    assert_eq!(
        [turns[0], turns[turns.len() - 1]],
        ["1. White 3-6: 24/18 18/15", "94. Black 4-6: 1/off"]
    );
    let one_thread = run("simulate --games 300 -j1", "").out;
    let four_threads = run("simulate --games 300 -j4", "").out;
    let other_seed = run("simulate --games 300 --seed 1", "").out;
    assert!(one_thread == four_threads);
    assert!(one_thread != other_seed);
}
