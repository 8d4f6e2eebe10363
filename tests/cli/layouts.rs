//! Ways to write games down: transcripts, sheets, `.mat`, and the logs of servers.

use nardy::Side;
use serde_json::{Value, json};

use crate::games::{BLOT, Game, Step, Turn, side_name};

pub struct Layout {
    pub name: &'static str,
    pub write: fn(&[Game]) -> Vec<u8>,
    /// Each turn says whose it is, so either side may begin.
    pub names_sides: bool,
}

const fn layout(name: &'static str, write: fn(&[Game]) -> Vec<u8>, names_sides: bool) -> Layout {
    Layout {
        name,
        write,
        names_sides,
    }
}

/// Those that `fix` writes back.
pub const TYPED: [Layout; 10] = [
    layout("plain", plain, true),
    layout("russian", russian, true),
    layout("one-board", one_board, true),
    layout("utf-16", utf16, true),
    layout("unsided", unsided, false),
    layout("two-columns", two_columns, false),
    layout("sheet", sheet, true),
    layout("mat", mat, false),
    layout("move-first", move_first, true),
    layout("side-columns", side_columns, false),
];

pub const LOGGED: [Layout; 9] = [
    layout("chat", chat, true),
    layout("turn-rows", |games| csv(&turn_rows(games)), true),
    layout("checker-rows", |games| csv(&checker_rows(games)), true),
    layout("turn-lines", |games| lines(&turn_rows(games), ""), true),
    layout(
        "event-lines",
        |games| lines(&event_rows(games), "2026-03-14T10:00:00Z INFO "),
        true,
    ),
    layout(
        "interleaved",
        |games| csv(&interleaved(turn_rows(games))),
        true,
    ),
    layout("game-lines", |games| lines(&game_objects(games), ""), true),
    layout(
        "wrapper",
        |games| {
            json!({"data": {"games": game_objects(games)}})
                .to_string()
                .into()
        },
        true,
    ),
    layout(
        "indented",
        |games| serde_json::to_vec_pretty(&game_objects(games)).unwrap(),
        true,
    ),
];

fn figure(number: u8) -> String {
    if number == BLOT {
        "?".into()
    } else {
        number.to_string()
    }
}

fn roll(turn: &Turn, divider: &str) -> String {
    turn.dice.map(figure).join(divider)
}

fn steps(steps: &[Step], arrow: &str, separator: &str, [off, pass]: [&str; 2]) -> String {
    let end = |point| {
        if point == 0 {
            off.into()
        } else {
            figure(point)
        }
    };
    let all: Vec<String> = steps.iter().map(|step| step.map(end).join(arrow)).collect();
    if all.is_empty() {
        pass.into()
    } else {
        all.join(separator)
    }
}

fn english(turn: &Turn) -> String {
    steps(&turn.steps, "/", " ", ["off", "pass"])
}

fn transcript(
    games: &[Game],
    line: impl Fn(&Game, &[Turn]) -> String,
    turns_a_line: usize,
) -> String {
    let mut text = String::new();
    for game in games {
        text += &format!("[White \"{}\"]\n[Black \"{}\"]\n\n", game.white, game.black);
        for turns in game.turns.chunks(turns_a_line) {
            text += &(line(game, turns) + "\n");
        }
        text += &format!("Result: {} wins\n\n", side_name(game.winner));
    }
    text
}

fn plain(games: &[Game]) -> Vec<u8> {
    let line = |_: &Game, turns: &[Turn]| {
        let turn = &turns[0];
        format!(
            "{}. {:?} {}: {}",
            turn.number,
            turn.side,
            roll(turn, "-"),
            english(turn)
        )
    };
    transcript(games, line, 1).into()
}

fn russian(games: &[Game]) -> Vec<u8> {
    let side = |side| {
        if side == Side::White {
            "Белые"
        } else {
            "Чёрные"
        }
    };
    let mut text = String::new();
    for game in games {
        text += &format!("Белые: {}\r\nЧёрные: {}\r\n", game.white, game.black);
        for turn in &game.turns {
            let written = steps(&turn.steps, "-", ", ", ["выброс", "пас"]);
            text += &format!(
                "{}) {} {} {written}\r\n",
                turn.number,
                side(turn.side),
                roll(turn, ":")
            );
        }
        text += &format!("Результат: {}\r\n\r\n", side(game.winner));
    }
    encoding_rs::WINDOWS_1251.encode(&text).0.into()
}

/// Both sides use White's numbers, and go by their names.
fn one_board(games: &[Game]) -> Vec<u8> {
    let line = |game: &Game, turns: &[Turn]| {
        let turn = &turns[0];
        let on_board = |point: u8| {
            if turn.side == Side::White || point == 0 || point > 24 {
                point
            } else {
                (point + 11) % 24 + 1
            }
        };
        let moved: Vec<Step> = turn.steps.iter().map(|step| step.map(on_board)).collect();
        format!(
            "{} {}: {}",
            game.player(turn.side),
            roll(turn, "-"),
            steps(&moved, "→", " ", ["off", "pass"])
        )
    };
    transcript(games, line, 1).into()
}

fn utf16(games: &[Game]) -> Vec<u8> {
    let text = format!("\u{feff}{}", String::from_utf8(plain(games)).unwrap());
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn unsided(games: &[Game]) -> Vec<u8> {
    transcript(
        games,
        |_, turns| format!("{}: {}", roll(&turns[0], "-"), english(&turns[0])),
        1,
    )
    .into()
}

fn two_columns(games: &[Game]) -> Vec<u8> {
    let line = |_: &Game, turns: &[Turn]| {
        let both: Vec<String> = turns
            .iter()
            .map(|turn| format!("{} {}", roll(turn, ":"), english(turn)))
            .collect();
        both.join("    ")
    };
    transcript(games, line, 2).into()
}

fn sheet(games: &[Game]) -> Vec<u8> {
    let mut text = String::from("Game,Turn,Side,Dice,Move,Winner\n");
    for game in games {
        for turn in &game.turns {
            let written = steps(&turn.steps, "/", ", ", ["off", "pass"]);
            text += &format!(
                "{},{},{:?},{},\"{written}\",{:?}\n",
                game.id,
                turn.number,
                turn.side,
                roll(turn, "-"),
                game.winner
            );
        }
    }
    text.into()
}

fn move_first(games: &[Game]) -> Vec<u8> {
    let mut text = String::from("Move;Note;Die 1;Die 2;Side;Game\n");
    for game in games {
        for turn in &game.turns {
            text += &format!(
                "\"{}\";\"a; b\";{};{:?};{}\n",
                english(turn),
                roll(turn, ";"),
                turn.side,
                game.id
            );
        }
    }
    text.into()
}

fn side_columns(games: &[Game]) -> Vec<u8> {
    let mut text = String::from("Game,White dice,White move,Black dice,Black move,Note\n");
    for game in games {
        for row in rows_of_two(game) {
            let of = |side| match row.iter().find(|turn| turn.side == side) {
                Some(turn) => format!("{},{}", roll(turn, "-"), english(turn)),
                None => ",".into(),
            };
            text += &format!("{},{},{},note\n", game.id, of(Side::White), of(Side::Black));
        }
    }
    text.into()
}

fn rows_of_two(game: &Game) -> impl Iterator<Item = &[Turn]> {
    game.turns
        .chunk_by(|left, right| left.side == Side::White && right.side == Side::Black)
}

/// White's turns stand in the left column and Black's in the right, so a missing one leaves a blank.
fn mat(games: &[Game]) -> Vec<u8> {
    let mut text = String::from(" 0 point match\n");
    for (index, game) in games.iter().enumerate() {
        text += &format!(
            "\n Game {}\n {}{index} : 0                {} : 0\n",
            index + 1,
            game.white,
            game.black
        );
        let written = |turn: &Turn| {
            format!(
                "{}: {}",
                roll(turn, ""),
                steps(&turn.steps, "/", " ", ["off", ""])
            )
        };
        for (row, number) in rows_of_two(game).zip(1..) {
            let of = |side| {
                row.iter()
                    .find(|turn| turn.side == side)
                    .map(written)
                    .unwrap_or_default()
            };
            text += format!("{number:3}) {:34}{}", of(Side::White), of(Side::Black)).trim_end();
            text.push('\n');
        }
    }
    text.into()
}

fn chat(games: &[Game]) -> Vec<u8> {
    let line = |game: &Game, turns: &[Turn]| {
        let turn = &turns[0];
        format!(
            "[14.03.2026, 21:45] {}: {:?} {} {}",
            game.player(turn.side),
            turn.side,
            roll(turn, "-"),
            english(turn)
        )
    };
    transcript(games, line, 1).into()
}

pub fn turn_rows(games: &[Game]) -> Vec<Value> {
    let mut rows = Vec::new();
    for game in games {
        for turn in &game.turns {
            rows.push(json!({"game_id": game.id, "ply": turn.number, "player": game.player(turn.side), "color": side_name(turn.side), "roll": roll(turn, "-"), "move": english(turn)}));
        }
    }
    rows
}

pub fn checker_rows(games: &[Game]) -> Vec<Value> {
    let mut rows = Vec::new();
    for game in games {
        for turn in &game.turns {
            let row = |[from, to]: [Option<u8>; 2]| json!({"gameId": game.id, "turnNo": turn.number, "white_id": game.white, "black_id": game.black, "user_id": game.player(turn.side), "die1": turn.dice[0], "die2": turn.dice[1], "from_point": from, "to_point": to});
            if turn.steps.is_empty() {
                rows.push(row([None, None]));
            }
            rows.extend(turn.steps.iter().map(|step| row(step.map(Some))));
        }
    }
    rows
}

pub fn event_rows(games: &[Game]) -> Vec<Value> {
    let mut rows = Vec::new();
    for game in games {
        for turn in &game.turns {
            let side = side_name(turn.side);
            rows.push(json!({"game_id": game.id, "type": "roll", "side": side, "dice": turn.dice}));
            for [from, to] in &turn.steps {
                rows.push(json!({"game_id": game.id, "type": "move", "side": side, "from": from, "to": to}));
            }
        }
    }
    rows
}

pub fn game_objects(games: &[Game]) -> Vec<Value> {
    let entry = |turn: &Turn| {
        let steps: Vec<Value> = turn
            .steps
            .iter()
            .map(|[from, to]| json!({"from": from, "to": to}))
            .collect();
        json!({"side": side_name(turn.side), "dice": turn.dice, "steps": steps})
    };
    let object = |game: &Game| json!({"id": game.id, "white": game.white, "black": game.black, "moves": game.turns.iter().map(entry).collect::<Vec<_>>()});
    games.iter().map(object).collect()
}

/// Every game's first turn, then every game's second, and so on.
pub fn interleaved(mut rows: Vec<Value>) -> Vec<Value> {
    rows.sort_by_key(|row| row["ply"].as_u64());
    rows
}

pub fn lines(rows: &[Value], prefix: &str) -> Vec<u8> {
    rows.iter()
        .flat_map(|row| format!("{prefix}{row}\n").into_bytes())
        .collect()
}

/// The first row has all the columns.
pub fn csv(rows: &[Value]) -> Vec<u8> {
    let columns: Vec<&str> = rows[0]
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str)
        .collect();
    let mut text = columns.join(",") + "\n";
    for row in rows {
        let cell = |column: &&str| match &row[column] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        text += &(columns.iter().map(cell).collect::<Vec<_>>().join(",") + "\n");
    }
    text.into()
}
