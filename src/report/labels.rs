//! How sides, games, matches, grades, files and rule books are named in all reports.

use crate::analysis::{CubeMove, Grade, is_crawford_game};
use crate::record::{Action, Turn};
use crate::replay::Game;
use crate::rules::{Outcome, RuleBook, Side};
use crate::words::finding::outcome;
use crate::words::plain::{QUOTE_LIMIT, brief, plain};
use crate::words::{Language, say};

/// The text with its first letter in upper case.
pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// A player's name, made safe to show and cut to a length that fits.
pub(crate) fn player_name(name: &str) -> String {
    brief(name, QUOTE_LIMIT).into_owned()
}

/// `White`, or `White (north)`.
pub(crate) fn who(side: Side, name: Option<&str>, language: Language) -> String {
    let side = say!(language, "side", side = side.key());
    match name {
        Some(name) => format!("{side} ({})", player_name(name)),
        None => side,
    }
}

/// `game 1, north v south`.
pub(crate) fn game_title(game: &Game, language: Language) -> String {
    let title = say!(language, "game-number", game = game.number.to_string());
    if game.player(Side::White).is_none() && game.player(Side::Black).is_none() {
        return title;
    }
    let white = name_or_side(game, Side::White, language);
    let black = name_or_side(game, Side::Black, language);
    say!(
        language,
        "game-players",
        game = title,
        white = white,
        black = black
    )
}

/// `turn 7`, or `row 4, Black` on a sheet with two columns. `place` is the offset of a part of that turn.
pub(crate) fn turn_name(game: &Game, turn: u32, place: u32, language: Language) -> String {
    let written = game
        .events()
        .find(|(event, _)| (event.span.start..=event.span.end).contains(&place));
    if let Some((event, act)) = written
        && let Action::Turn(Turn { row: row @ 1.., .. }) = event.action
        && game.record.has_two_turns_a_row()
    {
        return say!(language, "row-number", row = row, side = act.side.key());
    }
    say!(language, "turn-number", turn = turn)
}

fn name_or_side(game: &Game, side: Side, language: Language) -> String {
    match game.player(side) {
        Some(name) => player_name(name),
        None => say!(language, "side", side = side.key()),
    }
}

/// `club.txt`, or `season.xlsx[March]`.
pub(crate) fn file_name(file: &str, sheet: Option<&str>) -> String {
    let file = if file == "-" {
        "<stdin>".into()
    } else {
        plain(file)
    };
    match sheet {
        Some(sheet) => format!("{file}[{}]", plain(sheet)),
        None => file.into_owned(),
    }
}

/// `club.txt:14`.
pub(crate) fn game_place(game: &Game) -> String {
    let file = file_name(game.file, game.sheet);
    format!("{file}:{}", game.record.start.line)
}

/// The same without the folders, which are nothing to the readers of a page.
pub(crate) fn place_on_page(game: &Game) -> String {
    let file = game.file.rsplit(['/', '\\']).next().unwrap_or_default();
    game_place(&Game { file, ..*game })
}

/// `club.txt:14, game 1, north v south`.
pub(crate) fn game_heading(game: &Game, language: Language) -> String {
    format!("{}, {}", game_place(game), game_title(game, language))
}

pub(crate) fn no_such_turn(game: &Game, turn: u32, language: Language) -> String {
    say!(
        language,
        "usage-turn",
        game = game_heading(game, language),
        turn = turn,
        turns = game.judged.turns
    )
}

/// `White wins a mars (2 points).`
pub(crate) fn result_sentence(result: Outcome, language: Language) -> String {
    capital(&outcome(result, language)) + "."
}

/// `--rules sport`, with a space at which no line breaks.
pub(crate) fn rules_flag(book: RuleBook) -> String {
    format!("--rules\u{a0}{book}")
}

/// `Match to 5. The score is north 4, south 2. This is the Crawford game.`
pub(crate) fn match_before(game: &Game, language: Language) -> Option<String> {
    let before = game
        .judged
        .match_score
        .filter(|before| before.length > 0 && !game.judged.is_whole_match)?;
    let [white, black] = Side::BOTH.map(|side| {
        let name = name_or_side(game, side, language);
        format!("{name} {}", before.score[side])
    });
    let crawford = if is_crawford_game(game) { "yes" } else { "no" };
    Some(say!(
        language,
        "match-before",
        length = before.length,
        white = white,
        black = black,
        crawford = crawford
    ))
}

/// `north wins the match 5-2.`, if the game ends it.
pub(crate) fn match_after(game: &Game, language: Language) -> Option<String> {
    let result = game.judged.result?;
    let score = game.judged.match_score?.won_by(result)?;
    let winner = result.winner?;
    let points = format!("{}-{}", score[winner], score[winner.opponent()]);
    Some(say!(
        language,
        "match-after",
        name = name_or_side(game, winner, language),
        score = points
    ))
}

/// A grade as JSON and the catalogues name it.
pub(super) fn grade_key(grade: Grade) -> &'static str {
    match grade {
        Grade::Forced => "forced",
        Grade::Good => "good",
        Grade::Mistake => "mistake",
        Grade::Blunder => "blunder",
        Grade::Illegal => "illegal",
    }
}

pub(super) fn cube_move_key(made: CubeMove) -> &'static str {
    match made {
        CubeMove::NoDouble => "no-double",
        CubeMove::Double => "double",
        CubeMove::Take => "take",
        CubeMove::Beaver => "beaver",
        CubeMove::Drop => "drop",
        CubeMove::Resign { .. } => "resign",
    }
}
