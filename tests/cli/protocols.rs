//! Protocols, read by their shape. Each result is counted or is a finding.

use serde_json::Value;

use crate::run;

/// Such as `Ann 5:3 Bob`, `Ann walkover Bob`, `Ann bye` or `syntax`, for each record in turn.
fn results(text: &str) -> Vec<String> {
    let told = |game: &Value| {
        let [white, black] = ["white", "black"].map(|side| game[side].as_str().unwrap_or("?"));
        let (result, score) = (&game["result"], &game["match_result"]);
        let points = |side: &str| {
            if result["winner"] == side {
                result["points"].as_u64().unwrap()
            } else {
                0
            }
        };
        if let Some(code) = game["findings"][0]["code"].as_str() {
            code.into()
        } else if black == "BYE" {
            format!("{white} bye")
        } else if result["end"] == "forfeit" && result["winner"] == "white" {
            format!("{white} walkover {black}")
        } else if result["end"] == "forfeit" {
            format!("{black} walkover {white}")
        } else if score.is_object() {
            format!("{white} {}:{} {black}", score["white"], score["black"])
        } else {
            format!(
                "{white} game {}:{} {black}",
                points("white"),
                points("black")
            )
        }
    };
    run("export -f jsonl", text)
        .lines()
        .iter()
        .map(told)
        .collect()
}

fn tags(text: &str, name: &str) -> Vec<String> {
    let games = run("export -f jsonl", text).lines();
    games
        .iter()
        .map(|game| game["tags"][name].as_str().unwrap_or("").into())
        .collect()
}

#[test]
fn every_ordinary_line_of_results_is_counted() {
    let cases: [(&str, &[&str]); 19] = [
        ("Барс / Волк   7-3   Барс", &["Барс 7:3 Волк"]),
        ("Сова получает 10 часов, Филин 5", &[]),
        ("Общий счёт 7:4 в пользу ГСК", &[]),
        ("Барс-Волк 5:3", &["Барс 5:3 Волк"]),
        ("Барс — Волк 5:0 тех.", &["Барс walkover Волк"]),
        ("Барс — Волк -:+", &["Волк walkover Барс"]),
        ("Барс — Волк: Барс не явился", &["Волк walkover Барс"]),
        (
            "Барс — Волк 1:0, 0:2, 2:0 = 3:2",
            &[
                "Барс game 1:0 Волк",
                "Барс game 0:2 Волк",
                "Барс game 2:0 Волк",
            ],
        ),
        ("Барс — Волк 2:0 500р", &["Барс game 2:0 Волк"]),
        (
            "Стол 3, 18:30: Барс (1500) 3 : 5 Волк (Тверь)",
            &["Барс 3:5 Волк"],
        ),
        ("Барс 5 — Волк 3", &["Барс 5:3 Волк"]),
        (
            "Барс — Волк 5:3; Лис — Рысь 2:5",
            &["Барс 5:3 Волк", "Лис 2:5 Рысь"],
        ),
        ("Барс — Волк 5:3, хотя проигрывал 0:3", &["Барс 5:3 Волк"]),
        ("Барс — Волк, победил Волк 5:3", &["Барс 3:5 Волк"]),
        ("Волк проиграл Сове 5:3", &["Волк 3:5 Сова"]),
        (
            "Барс — Волк\n2:0\n0:1",
            &["Барс game 2:0 Волк", "Барс game 0:1 Волк"],
        ),
        ("Барс — свободен", &["Барс bye"]),
        ("Барс — Волк, неявка", &["syntax"]),
        ("Барс — Волк: перенесён", &["unfinished"]),
    ];
    for (line, wanted) in cases {
        let text =
            format!("Кубок клуба\nТур 1\nСова — Филин 5:4\n{line}\n\nГлавный судья: Дятел\n");
        assert_eq!(results(&text)[1..], *wanted, "{line}");
    }
}

#[test]
fn a_result_whose_name_is_a_word_of_protocols_is_not_lost_in_silence() {
    for line in ["Win - Cid 5:1", "a - Cid 5:1"] {
        let text = format!("Matches to 5\nAnn - Bob 5:4\nCid - Dan 3:5\n{line}\nBob - Dan 5:0\n");
        assert_eq!(
            results(&text),
            ["Ann 5:4 Bob", "Cid 3:5 Dan", "syntax", "Bob 5:0 Dan"],
            "{line}"
        );
    }
}

#[test]
fn entrants_places_and_signatures_are_no_results() {
    let text = "Club cup - spring\n1. Ann - Leeds - 1500\n2. Bob - York - 1400\n3. Cy - York - 1300\n\
                Round 1\nAnn def. Bob 5-3\nRound 2\nCy w/o Ann\n\
                Final standings\n1. Ann 1-1 5:3\npoints: Ann 5 / Bob 3 / Cy 0\nArbiter - Dee\n";
    assert_eq!(results(text), ["Ann 5:3 Bob", "Cy walkover Ann"]);
    let entrants = run(
        "check",
        "№;ФИО;Город;Рейтинг\n1;Волк;Тверь;1417\n2;Лис;Тверь;1434\n3;Ёж;Омск;1451\n",
    );
    assert!(entrants.err.contains("no games"), "{}", entrants.out);
}

#[test]
fn names_keep_their_small_words_hyphens_and_commas() {
    let text = "дядя Жора - Тер-Акопов 5:3\nТер-Акопов - Лис 5:1\nЛис-дядя Жора 0:5 тех.\n";
    assert_eq!(
        results(text),
        [
            "дядя Жора 5:3 Тер-Акопов",
            "Тер-Акопов 5:1 Лис",
            "дядя Жора walkover Лис"
        ]
    );
    let text = "Round 1\n1  Lee, Anna  (0)  5 - 3  (0)  Kim, Bo\nRound 2\n1  Kim, Bo  (0)  5 - 1  (1)  Lee, Anna\n";
    assert_eq!(
        results(text),
        ["Lee, Anna 5:3 Kim, Bo", "Kim, Bo 5:1 Lee, Anna"]
    );
}

#[test]
fn a_declined_name_that_stands_nowhere_else_is_owned_up_to() {
    assert_eq!(
        results("Тур 1\nРябов обыграл Ивана Лосева 5:3\n"),
        ["assumed"]
    );
}

#[test]
fn a_table_is_read_by_its_shape_whatever_its_headings() {
    let wanted = ["Ann 5:3 Bob", "Cy 1:5 Ann", "Bob 5:0 Cy"];
    for text in [
        "qq;ww;ee;rr\n1;Ann;5:3;Bob\n2;Cy;1:5;Ann\n3;Bob;5:0;Cy\n",
        "Ann,5,3,Bob\nCy,1,5,Ann\nBob,5,0,Cy\n",
        "Ann\tLeeds\tBob\tYork\t5-3\nCy\tYork\tAnn\tLeeds\t1-5\nBob\tYork\tCy\tYork\t5-0\n",
        "Round;Name;Pts;Result;Pts;Name\n1;Ann;0;5:3;0;Bob\n2;Cy;0;1:5;1;Ann\n3;Bob;0;5:0;0;Cy\n",
        "Тур;Пара;Итог;Дальше\n1;Ann - Bob;5:3;Ann\n2;Cy - Ann;1:5;Ann\n3;Bob-Cy;5:0;Bob\n",
        "Тур;Игрок;Соперник;Победитель, счёт\n1;Ann;Bob;Ann 5-3\n2;Cy;Ann;Ann 5-1\n3;Bob;Cy;Bob 5-0\n",
    ] {
        assert_eq!(results(text), wanted, "{text}");
    }
}

#[test]
fn merged_cells_hold_for_all_their_rows() {
    let text = "Тур;Игрок 1;Игрок 2;Счёт\n1;Ann;Bob;2:0\n;;;0:1\n;Cy;;+\n2;Cy;Ann;1:0\n";
    assert_eq!(
        results(text),
        [
            "Ann game 2:0 Bob",
            "Ann game 0:1 Bob",
            "Cy bye",
            "Cy game 1:0 Ann"
        ]
    );
    assert_eq!(tags(text, "Round"), ["1", "1", "1", "2"]);
}

#[test]
fn a_cross_table_gives_each_result_once() {
    let grid = "№;Name;1;2;3\n1;Ann;X;5:3;+\n2;Bob;3:5;X;2:5\n3;Cy;-;5:2;X\n";
    assert_eq!(
        results(grid),
        ["Ann 5:3 Bob", "Bob 2:5 Cy", "Ann walkover Cy"]
    );
    assert_eq!(results(&grid.replace("5:2", "5:4"))[1], "syntax");
    assert_eq!(results(&grid.replace(';', "  ")), results(grid));
    let with_list = format!("{grid}\nAnn - Bob 5:3\nBob - Cy 2:5\nAnn - Cy +:-\n");
    assert_eq!(results(&with_list).len(), 3);
    let points = ";Ann;Bob;Cy\nAnn;X;1;0\nBob;0;X;2\nCy;1;0;X\n";
    assert_eq!(
        results(points),
        ["Ann game 1:0 Bob", "Bob game 2:0 Cy", "Ann game 0:1 Cy"]
    );
}

#[test]
fn each_result_has_its_round_and_its_length() {
    let text = "Матчи до 5 очков, финал до 7\n3-й тур\nA1 - B1 5:0\n1/2 финала\nA1 - C1 5:4\nЗа 3 место\nB1 - C1 5:2\nФинал\nA1 - D1 8:6\n";
    assert_eq!(tags(text, "Round"), ["3", "1/2", "third place", "final"]);
    assert_eq!(tags(text, "Match"), ["5", "5", "5", "7"]);
}

#[test]
fn a_listed_score_is_held_against_its_length_and_its_winner() {
    let text = "Матч до 7 очков\nAnn — Bob 8:0\nBob — Ann 7:7\nAnn — Cy 7:1\nCy — Bob 4:3\n";
    assert_eq!(
        results(text),
        ["Ann 8:0 Bob", "wrong-score", "Ann 7:1 Cy", "unfinished"]
    );
    assert_eq!(
        results("Игрок 1;Игрок 2;Счёт;Победитель\nAnn;Bob;5:3;Bob\n"),
        ["wrong-result"]
    );
}

#[test]
fn a_protocol_may_have_score_sheets_below_it() {
    let text = "Матчи до 3 очков\nТур 1\nБарс-Волк 3:1\nСова — свободен\n1/2 финала\nЛис — Рысь +:-\n\n\
                Белые: Лис\nЧёрные: Сова\n1. 6-5: 24/13\nЧёрные сдаются\n";
    assert_eq!(
        results(text),
        [
            "Барс 3:1 Волк",
            "Сова bye",
            "Лис walkover Рысь",
            "Лис game 1:0 Сова"
        ]
    );
    assert_eq!(tags(text, "Round"), ["1", "1", "1/2", ""]);
}

#[test]
fn a_bye_is_no_game() {
    let check = run("check --strict -f jsonl fixtures/swiss.txt", "");
    let numbers: Vec<u64> = check
        .lines()
        .iter()
        .map(|game| game["game"].as_u64().unwrap())
        .collect();
    assert_eq!((check.status, numbers), (0, (1..=9).collect()));
}

#[test]
fn inspect_counts_a_protocols_results_and_headings() {
    let file = run("inspect -f json fixtures/swiss.txt", "").json();
    assert_eq!(
        (&file["read_by"], &file["games"]),
        (&"protocol".into(), &9.into())
    );
    let count = |role: &str| {
        let mut lines = file["lines"].as_array().unwrap().iter();
        lines.find(|kind| kind["role"] == role).unwrap()["count"]
            .as_u64()
            .unwrap()
    };
    assert_eq!([count("result"), count("statement")], [12, 4]);
}

#[test]
fn a_winners_name_after_the_score_is_no_opponent() {
    let text = "1   Ann   Bob   7:3   Ann\n2   Eve   Max   5:7   Max\n3   Bob   Max   7:6   Bob\n4   Ann   Eve   7:2   Ann\n";
    assert_eq!(
        results(text),
        ["Ann 7:3 Bob", "Eve 5:7 Max", "Bob 7:6 Max", "Ann 7:2 Eve"]
    );
}

#[test]
fn several_byes_may_share_a_line() {
    let text = "Round 1\nAnn 5:3 Bob\nByes: Eve, Max and Zoe\nRound 2\nAnn 5:1 Eve\nMax 2:5 Zoe\n";
    assert_eq!(results(text)[1..4], ["Eve bye", "Max bye", "Zoe bye"]);
    assert_eq!(results(text).len(), 6);
}

#[test]
fn a_game_with_unreadable_moves_is_no_protocol() {
    let rolls = ["4-1", "6-5", "3-1", "2-3", "5-3", "4-4", "1-2"];
    for (turns, before) in [(5, ""), (40, ""), (40, "White ")] {
        let line = |turn: usize| format!("{}. {before}{}: a-b, b-f\n", turn + 1, rolls[turn % 7]);
        let text: String = (0..turns).map(line).collect();
        assert_eq!(results(&text), ["syntax"], "{text}");
    }
    assert_eq!(
        results("5:3 Ann - Bob\n2:5 Bob - Eve\n5:1 Eve - Ann\n"),
        ["Ann 5:3 Bob", "Bob 2:5 Eve", "Eve 5:1 Ann"]
    );
}

#[test]
fn a_long_protocol_is_read_to_its_end() {
    let mut text = String::from("Round;Name;Score;Name\n");
    for row in 0..7000 {
        text += &format!(
            "{};p{}x;5:3;p{}x\n",
            row / 50 + 1,
            row % 100,
            (row + 1) % 100
        );
    }
    let games = run("check -f jsonl", &text).lines();
    assert_eq!(games.len(), 7000);
    assert_eq!(
        (&games[6999]["line"], &games[6999]["white"]),
        (&7001.into(), &"p99x".into())
    );
}

#[test]
fn a_winner_whom_the_listed_games_contradict_is_a_finding() {
    let list = |winner| {
        let others = "Ann - Cid 2:0\nBob - Cid 0:1\nCid - Dan 1:0\n";
        results(&format!(
            "{others}Ann - Bob 2:0, 1:0, 0:1, winner {winner}\n"
        ))
    };
    assert_eq!(list("Ann").len(), 6);
    assert_eq!(list("Bob")[3..], ["syntax"]);
}

#[test]
fn a_long_list_is_read_as_its_start_is() {
    for lines in [
        "Ann - Bob 5:3\nBob - Cid 2:5\n",
        "Ann - Bob 5:3\nBob - Cid 8:0\n",
    ] {
        let start = results(&lines.repeat(2));
        assert_eq!(results(&lines.repeat(400)), vec![start; 200].concat());
    }
}
