//! The games that were read but not counted.

use std::path::Path;

use super::cells::{Detail, code, day};
use crate::report::document::ReportBuilder;
use crate::report::labels::{file_name, player_name};
use crate::stats::{Figures, LeftOut};
use crate::words::{Language, say};

/// A brief report lists so many, and `nardy check` has them all.
const LISTED_IN_BRIEF: usize = 3;

/// A page goes to readers who do not have the files, so it gives each game's date and players.
pub(super) fn section(page: &mut ReportBuilder, figures: &Figures, detail: Detail, is_page: bool) {
    let language = page.language;
    let all = &figures.overview;
    let mut note = say!(
        language,
        "left-out",
        invalid = all.invalid - all.unverified,
        unfinished = all.unfinished
    );
    if all.mendable > 0 {
        note = format!(
            "{note} {}",
            say!(language, "left-out-mendable", count = all.mendable)
        );
    }
    page.text(note);
    let listed = if detail == Detail::Brief {
        LISTED_IN_BRIEF
    } else {
        usize::MAX
    };
    let games = figures.left_out.iter().take(listed);
    let unlisted = all.games - all.counted - games.len() as u64;
    if is_page {
        page.list(&["date", "game", "why"], 3, games, |game, language| {
            let date = game.day.map_or(String::new(), |date| day(date, language));
            vec![date, players(game, language), why(game, language)]
        });
    } else {
        page.list(&["where", "why", "game"], 3, games, |game, language| {
            let file = file_name(&game.file, game.sheet.as_deref());
            vec![
                format!("{file}:{}", game.line),
                why(game, language),
                game.game.to_string(),
            ]
        });
    }
    if unlisted > 0 && detail != Detail::Brief {
        page.text(say!(language, "left-out-more", games = unlisted));
    }
}

fn why(game: &LeftOut, language: Language) -> String {
    let code = code(game.code, language);
    if game.mendable {
        say!(language, "left-out-slip", code = code)
    } else {
        code
    }
}

/// A game with no names can be told only by its number, and the name of its file without the folders.
fn players(game: &LeftOut, language: Language) -> String {
    if let [Some(white), Some(black)] = &game.players {
        return say!(
            language,
            "record-players",
            winner = player_name(white),
            loser = player_name(black)
        );
    }
    let file = Path::new(&game.file)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let number = say!(language, "game-number", game = game.game.to_string());
    format!("{}, {number}", file_name(&file, game.sheet.as_deref()))
}
