use crate::{fixture, run};

#[test]
fn every_game_checks_as_valid_and_finished_under_its_book() {
    let books = [
        "classic",
        "sport",
        "classic,block-release=home,last-roll=on",
        "sport,head=opposing-head,opening=reroll",
    ];
    for (book, format) in books
        .into_iter()
        .flat_map(|book| ["text", "jsonl", "mat"].map(|format| (book, format)))
    {
        let games = run(
            "check --format jsonl",
            run(
                &format!("simulate --games 150 --rules {book} --format {format}"),
                "",
            )
            .out,
        )
        .lines();
        assert_eq!(
            games
                .iter()
                .filter(|game| game["valid"] == true && game["result"]["end"] == "bear-off")
                .count(),
            150,
            "{book} {format}"
        );
    }
}

#[test]
fn a_seed_gives_the_same_games_on_every_platform_and_thread_count() {
    let turns = |text: &str| {
        text.lines()
            .filter(|line| line.starts_with(char::is_numeric))
            .collect::<Vec<_>>()
            .join("\n")
    };
    assert!(turns(&run("simulate --games 24 --seed 11", "").out) == turns(&fixture("season.txt")));
    let [one, four, other] = ["-j1", "-j4", "--seed 1"]
        .map(|arguments| run(&format!("simulate --games 300 {arguments}"), "").out);
    assert!(one == four && one != other);
}
