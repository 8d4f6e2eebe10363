//! How sides, games and files are named in all reports for people.

use super::plain::{brief, plain};
use super::words::{Language, say};
use crate::replay::Game;
use crate::rules::Side;

pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// `White`, or `White (north)`.
pub(crate) fn who(side: Side, name: Option<&str>, language: Language) -> String {
    let side = say!(language, "side", side = side.key());
    name.map_or(side.clone(), |name| format!("{side} ({})", brief(name, 40)))
}

/// `game 1, north v south`.
pub(crate) fn game_title(game: &Game, language: Language) -> String {
    let title = say!(language, "game-number", game = game.number.to_string());
    let name = |side: Side| {
        game.player(side).map_or_else(
            || say!(language, "side", side = side.key()),
            |name| brief(name, 40).into(),
        )
    };
    let is_named = Side::BOTH
        .into_iter()
        .any(|side| game.player(side).is_some());
    if is_named {
        say!(
            language,
            "game-players",
            game = title,
            white = name(Side::White),
            black = name(Side::Black)
        )
    } else {
        title
    }
}

/// `club.txt`, or `season.xlsx[March]`.
pub(crate) fn file_name(file: &str, sheet: Option<&str>) -> String {
    let file = if file == "-" {
        "<stdin>".into()
    } else {
        plain(file)
    };
    sheet.map_or(file.to_string(), |sheet| {
        format!("{file}[{}]", plain(sheet))
    })
}

/// `club.txt:14`.
pub(crate) fn game_place(game: &Game) -> String {
    format!(
        "{}:{}",
        file_name(game.file, game.sheet),
        game.record.start.line
    )
}

/// `club.txt:14, game 1, north v south`.
pub(crate) fn game_heading(game: &Game, language: Language) -> String {
    format!("{}, {}", game_place(game), game_title(game, language))
}
