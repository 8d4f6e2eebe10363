//! What `fix` says of each mend.

use serde::{Deserialize, Serialize};

use super::labels::{file_name, game_heading, game_title, turn_name};
use crate::record::{Form, Mend, SlipKind};
use crate::replay::Game;
use crate::words::finding::{MendWords, with_other_rolls};
use crate::words::plain::{QUOTE_LIMIT, brief};
use crate::words::{Language, say};

/// One mend in words, for the case that it is made and for the case that it is left to the user.
#[derive(Serialize, Deserialize)]
pub(crate) struct MendNote {
    pub made: String,
    pub to_make: String,
}

impl MendNote {
    pub fn of(mend: &Mend, game: &Game, language: Language) -> MendNote {
        let words = MendWords::new(game, language, game.judged.numbering);
        let file = file_name(game.file, game.sheet);
        let turn = turn_name(game, mend.turn as u32 + 1, words.span(mend).end, language);
        let place = format!(
            "{file}:{}, {}, {turn}",
            words.place(mend).line,
            game_title(game, language)
        );
        let [made, to_make] = match mend.kind {
            SlipKind::Skip => ["fix-added", "fix-to-add"],
            SlipKind::Twice => ["fix-removed", "fix-to-remove"],
            _ => ["fix-changed", "fix-to-change"],
        };
        let sentence = |id: &str| {
            let claim = say!(
                language,
                id,
                written = words.written(mend),
                meant = words.meant(mend)
            );
            with_other_rolls(claim, &mend.meant, language)
        };
        let cell = cell_or_field(mend, game, words.place(mend).line, language)
            .map_or(String::new(), |cell| format!(", {cell}"));
        MendNote {
            made: format!("{place}: {}", sentence(made)),
            to_make: format!("{place}{cell}: {}", sentence(to_make)),
        }
    }
}

/// For each slip of a game whose mends tie, those mends.
pub(crate) fn ties(game: &Game, language: Language) -> Vec<String> {
    let words = MendWords::new(game, language, game.judged.numbering);
    let mut ties = Vec::new();
    for finding in game
        .judged
        .findings
        .iter()
        .filter(|finding| finding.is_slip())
    {
        if let Some(slip) = &finding.slip
            && !slip.is_proved()
        {
            ties.push(format!(
                "{}: {}",
                game_heading(game, language),
                words.help(slip)
            ));
        }
    }
    ties
}

/// Where the numbers to change stand in a workbook or in JSON. A mend of whole turns has only its line.
fn cell_or_field(mend: &Mend, game: &Game, line: u64, language: Language) -> Option<String> {
    let turn = game.record.written_turns()[mend.turn];
    let [meant] = &mend.meant[..] else {
        return None;
    };
    let offset = match mend.kind {
        SlipKind::Skip | SlipKind::Side => return None,
        _ if meant.dice.faces() != turn.faces => turn.span.start,
        _ => turn.move_start,
    };
    let before = game.record.text.get(..offset as usize)?;
    if game.record.form == Form::Json {
        let field = before[..before.rfind("\":")?].rsplit('"').next()?;
        return Some(say!(
            language,
            "fix-field",
            field = brief(field, QUOTE_LIMIT)
        ));
    }
    game.sheet?;
    // A sheet is read as CSV with semicolons. Every second part between quotes is inside a cell.
    let row = before.rsplit('\n').next()?;
    let column = row
        .split('"')
        .step_by(2)
        .map(|part| part.matches(';').count())
        .sum();
    Some(say!(
        language,
        "fix-cell",
        cell = format!("{}{line}", column_letters(column))
    ))
}

/// `A` for 0, and `AA` for 26.
fn column_letters(column: usize) -> String {
    const LETTERS: usize = 26;
    let last = char::from(b'A' + (column % LETTERS) as u8);
    if column < LETTERS {
        last.into()
    } else {
        format!("{}{last}", column_letters(column / LETTERS - 1))
    }
}
