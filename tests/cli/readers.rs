//! A report fits its reader: a terminal, a club's wall, or one player.

use serde_json::Value;

use crate::run;

#[test]
fn a_terminal_gets_a_season_in_seventy_lines_and_the_names_of_the_rest() {
    for language in ["en", "ru"] {
        let games = "[White \"Heron\"]\n[Black \"Otter\"]\n1. 6-5: 24/18\n\n".repeat(30);
        let brief = run(
            &format!("stats fixtures/season.txt - --lang {language}"),
            games,
        )
        .out;
        assert!(brief.lines().count() <= 70, "{brief}");
        assert!(
            brief.contains("openings") && brief.trim_end().ends_with("all."),
            "{brief}"
        );
    }
    let all = run("stats fixtures/season.txt --table all", "").out;
    assert!(
        ["Head to head", "The 21 rolls", "Records"]
            .iter()
            .all(|heading| all.contains(heading))
    );
}

#[test]
fn a_handful_of_games_has_no_records_intervals_charts_or_noughts() {
    let games = run("simulate --games 1 --seed 1", "").out;
    for arguments in ["", "--table all", "-f markdown", "-f html"] {
        let report = run(&format!("stats {arguments}"), &games).out;
        for absent in [
            "interval",
            "Longest",
            "█",
            "<svg",
            "±",
            "Nothing to show",
            "Byes",
        ] {
            assert!(!report.contains(absent), "{absent} in {report}");
        }
    }
    let no_marses = run("stats", "Ann - Bob 1:0\n").out;
    assert!(
        no_marses.contains("Points") && !no_marses.contains("0–0"),
        "{no_marses}"
    );
}

#[test]
fn a_page_names_all_holders_and_no_folder() {
    let path = std::fs::canonicalize("fixtures").unwrap();
    let mut command = crate::command("stats -f markdown --lang ru");
    command.args([path.join("season.txt"), path.join("club.txt")]);
    let page = crate::finish(command, "").out;
    assert!(
        !page.contains("fixtures") && !page.contains(".txt"),
        "{page}"
    );
    assert!(
        page.contains("| north — south | incomplete-move (неполный ход) |"),
        "{page}"
    );
    let records = run("stats fixtures/season.txt --table records", "").out;
    let marses = records
        .lines()
        .skip_while(|line| !line.contains("Most marses given: 3"));
    let holders: String = marses.take(2).collect();
    assert!(
        holders.contains("Heron") && holders.contains("Raven"),
        "{records}"
    );
}

#[test]
fn a_players_page_has_the_figures_of_the_whole_club() {
    let club = run("stats -f json fixtures/season.txt", "").json();
    let is_otter = |player: &&Value| player["name"] == "Otter";
    let otter = club["players"]
        .as_array()
        .unwrap()
        .iter()
        .find(is_otter)
        .unwrap();
    let rating = format!("{:.0}", otter["rating"].as_f64().unwrap());
    for format in ["text", "markdown", "html"] {
        let page = run(
            &format!("stats fixtures/season.txt --focus otter -f {format}"),
            "",
        )
        .out;
        assert!(
            page.contains(&format!("Place {} of 12. Rating {rating}", otter["place"])),
            "{page}"
        );
    }
    let page = run("stats fixtures/season.txt --focus Otter", "").out;
    let last_month = page.lines().find(|line| line.contains("2026-05")).unwrap();
    assert!(last_month.contains(&rating), "{last_month}");
    insta::assert_snapshot!("otter", page);
}

#[test]
fn a_filter_owns_up_to_its_ratings_and_an_unknown_name_gets_the_nearest() {
    assert!(
        run("stats fixtures/season.txt --player Otter", "")
            .out
            .contains("only of the filtered games")
    );
    let unknown = run("stats fixtures/season.txt --focus Oter", "");
    assert!(
        unknown.status == 2 && unknown.err.contains("`Otter`"),
        "{}",
        unknown.err
    );
    assert_eq!(
        run("stats fixtures/season.txt --focus Otter -f json", "").status,
        2
    );
}
