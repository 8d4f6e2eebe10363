//! Words for what cannot be read: a position, a rule book, a file.

use std::{fmt, io};

use super::plain::brief;
use super::words::{Language, say};
use crate::read::{Foreign, ReadError};
use crate::rules::{NotationError, OPTIONS, ParseError};

/// The known word that a mistyped one is nearest to, if it is near.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = known
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(word, candidate), candidate));
    scored
        .filter(|(similarity, _)| *similarity > 0.75)
        .max_by(|left, right| left.0.total_cmp(&right.0))
        .map(|(_, candidate)| candidate)
}

pub(crate) fn notation_error(language: Language, notation_error: &NotationError) -> String {
    let unknown = |id, text: &str, option: &str, known: &[&str]| {
        let text = brief(text, 40);
        let message = say!(
            language,
            id,
            text = &*text,
            option = option,
            known = known.join(", ")
        );
        match nearest(&text, known.iter().copied()) {
            Some(guess) => say!(language, "did-you-mean", message = message, guess = guess),
            None => message,
        }
    };
    match notation_error {
        NotationError::Dice(text) => say!(language, "bad-dice", text = brief(text, 40)),
        NotationError::Move(text) => say!(language, "bad-move", text = brief(text, 40)),
        NotationError::PositionShape => say!(language, "bad-position"),
        NotationError::Stack(text) => say!(language, "bad-stack", text = brief(text, 40)),
        NotationError::TooManyCheckers(side) => {
            say!(language, "too-many-checkers", side = side.key())
        }
        NotationError::SharedPoint(point) => {
            say!(
                language,
                "shared-point",
                white = point.number(),
                black = point.opposite().number()
            )
        }
        NotationError::EmptyBoard => say!(language, "empty-board"),
        NotationError::Book(text) => unknown("unknown-book", text, "", &["classic", "sport"]),
        NotationError::Option(text) => unknown(
            "unknown-option",
            text,
            "",
            &OPTIONS.map(|option| option.name),
        ),
        NotationError::Value(option, text) => {
            let values: Vec<&str> = OPTIONS[*option]
                .values
                .iter()
                .map(|(value, _)| *value)
                .collect();
            unknown("unknown-value", text, OPTIONS[*option].name, &values)
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&notation_error(Language::English, &self.0))
    }
}

impl std::error::Error for ParseError {}

pub(crate) fn io_error(language: Language, error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => say!(language, "file-missing"),
        io::ErrorKind::PermissionDenied => say!(language, "file-forbidden"),
        _ => brief(&error.to_string(), 200).into(),
    }
}

pub(crate) fn read_error(language: Language, error: &ReadError) -> String {
    match error {
        ReadError::Io(error) => io_error(language, error),
        ReadError::Gzip => say!(language, "file-gzip"),
        ReadError::LongLine => say!(language, "file-long-line"),
        ReadError::Empty => say!(language, "file-empty"),
        ReadError::NoGames => say!(language, "file-no-games"),
        ReadError::Hidden => say!(language, "file-hidden"),
        ReadError::Foreign(Foreign::Document(kind)) => {
            say!(language, "file-document", kind = *kind)
        }
        ReadError::Foreign(Foreign::Archive(kind)) => say!(language, "file-archive", kind = *kind),
        ReadError::Foreign(Foreign::Picture(kind)) => say!(language, "file-picture", kind = *kind),
        ReadError::Foreign(Foreign::OldOffice) => say!(language, "file-old-office"),
        ReadError::Foreign(Foreign::ExtremeGammon) => say!(language, "file-xg"),
        ReadError::Foreign(Foreign::Binary) => say!(language, "file-binary"),
        ReadError::Workbook(cause) => say!(language, "file-workbook", cause = brief(cause, 200)),
        ReadError::LargeWorkbook => say!(language, "file-large-workbook"),
    }
}
