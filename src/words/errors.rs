//! Words for what cannot be read: a roll, a move, a position or a rule book.

use std::fmt;

use super::plain::{QUOTE_LIMIT, brief};
use crate::rules::{NotationError, OPTIONS, ParseError};
use crate::words::{Language, say};

/// How similar, from 0 to 1, a known word must be to a mistyped one to be suggested for it.
const SUGGESTED_ABOVE: f64 = 0.75;

/// Says what is wrong with a roll, a move, a position or a rule book as it was typed.
pub(crate) fn notation_error(language: Language, error: &NotationError) -> String {
    match error {
        NotationError::Dice(text) => say!(language, "bad-dice", text = brief(text, QUOTE_LIMIT)),
        NotationError::Move(text) => say!(language, "bad-move", text = brief(text, QUOTE_LIMIT)),
        NotationError::PositionShape => say!(language, "bad-position"),
        NotationError::Stack(text) => say!(language, "bad-stack", text = brief(text, QUOTE_LIMIT)),
        NotationError::TooManyCheckers(side) => {
            say!(language, "too-many-checkers", side = side.key())
        }
        NotationError::SharedPoint(point) => say!(
            language,
            "shared-point",
            white = point.number(),
            black = point.opposite().number()
        ),
        NotationError::EmptyBoard => say!(language, "empty-board"),
        NotationError::Book(text) => {
            unknown_word(language, "unknown-book", text, "", &["classic", "sport"])
        }
        NotationError::Option(text) => {
            let names = OPTIONS.map(|option| option.name);
            unknown_word(language, "unknown-option", text, "", &names)
        }
        NotationError::Value(index, text) => {
            let option = &OPTIONS[*index];
            let values: Vec<&str> = option.values.iter().map(|(value, _)| *value).collect();
            unknown_word(language, "unknown-value", text, option.name, &values)
        }
    }
}

/// Says that `word` is none of the `known` ones, and suggests the nearest. `option` is the one that
/// it is a value of, if any.
fn unknown_word(language: Language, id: &str, word: &str, option: &str, known: &[&str]) -> String {
    let word = brief(word, QUOTE_LIMIT);
    let message = say!(
        language,
        id,
        text = &*word,
        option = option,
        known = known.join(", ")
    );
    match nearest(&word, known) {
        Some(guess) => say!(language, "did-you-mean", message = message, guess = guess),
        None => message,
    }
}

/// The known word that a mistyped one is nearest to, if it is near.
fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let mut nearest = None;
    let mut highest = 0.0;
    for &candidate in known {
        let similarity = strsim::jaro_winkler(word, candidate);
        if similarity > SUGGESTED_ABOVE && similarity >= highest {
            nearest = Some(candidate);
            highest = similarity;
        }
    }
    nearest
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&notation_error(Language::English, &self.0))
    }
}

impl std::error::Error for ParseError {}
