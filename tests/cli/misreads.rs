//! Whatever form a game comes in, a foul in it is never passed, and it is never read as another game in silence.

use nardy::{CheckedGame, Side, check};
use rand::RngExt;
use serde_json::Value;

use crate::games::{Game, either_side, play, random, side_name};
use crate::layouts::{
    LOGGED, TYPED, checker_rows, csv, event_rows, game_objects, interleaved, lines, turn_rows,
};

/// No game is shorter, so a foul can be made from any turn before this.
const SHORTEST_GAME: usize = 60;

fn is_same_game(checked: &CheckedGame, game: &Game) -> bool {
    checked.turns() as usize == game.turns.len()
        && checked
            .result()
            .is_some_and(|result| result.winner == Some(game.winner))
}

fn are_read_right(checked: &[CheckedGame], games: &[Game]) -> bool {
    checked.len() == games.len()
        && checked
            .iter()
            .zip(games)
            .all(|(checked, game)| checked.is_valid() && is_same_game(checked, game))
}

#[test]
fn an_illegal_turn_anywhere_in_any_form_is_found_in_its_own_game() {
    let random = &mut random(11);
    for layout in TYPED.iter().chain(&LOGGED) {
        for _ in 0..20 {
            let guilty = random.random_range(0..3);
            let mut games = Vec::new();
            for index in 0..3 {
                let starter = if layout.names_sides {
                    either_side(random)
                } else {
                    Side::White
                };
                let foul = if index == guilty {
                    Some(random.random_range(0..SHORTEST_GAME))
                } else {
                    None
                };
                games.push(play(index, starter, foul, random));
            }
            let checked = check((layout.write)(&games), None);
            assert_eq!(checked.len(), games.len(), "{}", layout.name);
            for (index, game) in games.iter().enumerate() {
                let findings = checked[index].findings();
                assert_eq!(
                    checked[index].is_valid(),
                    index != guilty,
                    "{}: {findings:?}",
                    layout.name
                );
                assert!(
                    is_same_game(&checked[index], game),
                    "{}: {findings:?}",
                    layout.name
                );
            }
        }
    }
}

/// Gives a field another name, or with `None` takes it out, at any depth.
fn change_field(value: &mut Value, field: &str, new_name: Option<&str>) {
    match value {
        Value::Array(entries) => {
            for entry in entries {
                change_field(entry, field, new_name);
            }
        }
        Value::Object(fields) => {
            if let (Some(removed), Some(name)) = (fields.remove(field), new_name) {
                fields.insert(name.into(), removed);
            }
            for inner in fields.values_mut() {
                change_field(inner, field, new_name);
            }
        }
        _ => {}
    }
}

struct Log {
    rows: fn(&[Game]) -> Vec<Value>,
    is_flat: bool,
    fields: &'static str,
    side_field: &'static str,
}

const LOGS: [Log; 4] = [
    Log {
        rows: turn_rows,
        is_flat: true,
        fields: "game_id ply player color roll move",
        side_field: "color",
    },
    Log {
        rows: checker_rows,
        is_flat: true,
        fields: "gameId turnNo white_id black_id user_id die1 die2 from_point to_point",
        side_field: "user_id",
    },
    Log {
        rows: event_rows,
        is_flat: false,
        fields: "game_id type side dice from to",
        side_field: "side",
    },
    Log {
        rows: game_objects,
        is_flat: false,
        fields: "id white black moves side dice steps from to",
        side_field: "side",
    },
];

#[test]
fn a_renamed_or_missing_field_never_gives_another_game_in_silence() {
    let random = &mut random(12);
    for log in LOGS {
        for field in log.fields.split(' ') {
            for new_name in [None, Some("xq"), Some("zone_b")] {
                // With no side anywhere, nothing is left that could say that Black began.
                let loses_sides = field == log.side_field && new_name.is_none();
                let first_starter = if loses_sides {
                    Side::White
                } else {
                    Side::Black
                };
                let games = [
                    play(0, first_starter, None, random),
                    play(1, Side::White, None, random),
                ];
                let mut rows = (log.rows)(&games);
                for row in &mut rows {
                    change_field(row, field, new_name);
                }
                let mut files = vec![lines(&rows, "")];
                if log.is_flat {
                    files.push(csv(&rows));
                }
                for file in files {
                    let checked = check(&file, None);
                    // A file with no games is an error of the command.
                    let is_said = checked.is_empty()
                        || checked
                            .iter()
                            .flat_map(CheckedGame::findings)
                            .any(|finding| finding.code() != "smaller-die");
                    let start = String::from_utf8_lossy(&file[..file.len().min(200)]);
                    assert!(
                        is_said || are_read_right(&checked, &games),
                        "{field} as {new_name:?}: {start}"
                    );
                }
            }
        }
    }
}

/// A log in which every game has its first turn before any has its second.
fn all_open_at_once(games: usize) -> String {
    let mut log = String::from("game_id,ply,dice,move\n");
    for (ply, turn) in ["6-5,24/13", "3-2,24/19"].into_iter().enumerate() {
        for game in 0..games {
            log += &format!("g{game},{},{turn}\n", ply + 1);
        }
    }
    log
}

#[test]
fn ten_thousand_games_may_be_open_at_once() {
    let checked = check(all_open_at_once(10_000), None);
    assert_eq!(checked.len(), 10_000);
    assert!(
        checked
            .iter()
            .all(|game| game.is_valid() && game.turns() == 2)
    );
    assert_eq!(checked[9_999].tag("Id"), Some("g9999"));
}

#[test]
fn past_that_the_message_says_to_sort_and_nobody_is_accused() {
    let checked = check(all_open_at_once(10_050), None);
    let findings = checked.iter().flat_map(CheckedGame::findings);
    let errors: Vec<_> = findings
        .filter(|finding| finding.code() != "unfinished")
        .collect();
    assert!(!errors.is_empty());
    assert!(
        errors.iter().all(|error| error.code() == "syntax"),
        "{:?}",
        errors[0]
    );
}

#[test]
fn an_id_that_comes_back_with_its_turns_starting_again_is_a_new_game() {
    let random = &mut random(13);
    let games = [0, 1, 0].map(|index| play(index, Side::Black, None, random));
    let mut rows = interleaved(turn_rows(&games[..2]));
    rows.extend(turn_rows(&games[2..]));
    assert!(are_read_right(&check(csv(&rows), None), &games));
}

/// Rows with the board before each roll, and no steps.
fn board_rows(game: &Game) -> String {
    let mut boards = [[0; 25]; 2];
    boards[0][24] = 15;
    boards[1][24] = 15;
    let mut rows = String::new();
    for turn in &game.turns {
        let row = serde_json::json!({
            "game": game.id,
            "player": side_name(turn.side),
            "dice": turn.dice,
            "board": {"white": boards[0][1..], "black": boards[1][1..]},
        });
        rows += &format!("{row}\n");
        let own = &mut boards[usize::from(turn.side == Side::Black)];
        for &[from, to] in &turn.steps {
            own[usize::from(from)] -= 1;
            own[usize::from(to)] += 1;
        }
    }
    rows
}

#[test]
fn a_log_of_boards_ends_with_a_move_of_the_side_on_roll_even_if_both_could_finish() {
    let mut random = random(7);
    let games: Vec<Game> = (0..60)
        .map(|index| play(index, Side::White, None, &mut random))
        .collect();
    let log: String = games.iter().map(board_rows).collect();
    assert!(are_read_right(&check(&log, None), &games));
}
