//! Words for what cannot be read: a position, a rule book, a file.

use std::{fmt, io};

use super::plain::{CAUSE_LIMIT, QUOTE_LIMIT, brief};
use super::words::{Language, say};
use crate::read::{ArchiveError, Foreign, ReadError};
use crate::rules::{NotationError, OPTIONS, ParseError};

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

/// The commonest errors of the system are translated, and the rest are quoted.
pub(crate) fn io_error(language: Language, error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => say!(language, "file-missing"),
        io::ErrorKind::PermissionDenied => say!(language, "file-forbidden"),
        _ => brief(&error.to_string(), CAUSE_LIMIT).into(),
    }
}

/// Says why a file gave no games, or not all of them.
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
        ReadError::Foreign(Foreign::Archive(kind)) => say!(
            language,
            "file-archive",
            kind = *kind,
            command = unpacking_command(kind)
        ),
        ReadError::Foreign(Foreign::Picture(kind)) => say!(language, "file-picture", kind = *kind),
        ReadError::Foreign(Foreign::OldOffice) => say!(language, "file-old-office"),
        ReadError::Foreign(Foreign::ExtremeGammon) => say!(language, "file-xg"),
        ReadError::Foreign(Foreign::Binary) => say!(language, "file-binary"),
        ReadError::Workbook(cause) => {
            say!(language, "file-workbook", cause = brief(cause, CAUSE_LIMIT))
        }
        ReadError::LargeWorkbook => say!(language, "file-large-workbook"),
        ReadError::Archive(error) => archive_error(language, *error),
    }
}

/// The command that writes the content of such an archive to standard output.
fn unpacking_command(extension: &str) -> &'static str {
    match extension {
        "rar" => "unrar p -inul",
        "xz" => "xz -dc",
        "bz2" => "bzip2 -dc",
        "zst" => "zstd -dc",
        // tar sees for itself whether the file is gzipped.
        _ => "tar -xOf",
    }
}

fn archive_error(language: Language, error: ArchiveError) -> String {
    match error {
        ArchiveError::Damaged => say!(language, "archive-damaged"),
        ArchiveError::Encrypted => say!(language, "archive-encrypted"),
        ArchiveError::UnknownMethod => say!(language, "archive-unknown-method"),
        ArchiveError::RepeatedNames => say!(language, "archive-repeated-names"),
        ArchiveError::HiddenFolder => say!(language, "archive-hidden-folder"),
        ArchiveError::LongList => say!(language, "archive-long-list"),
        ArchiveError::LargeDictionary => say!(language, "archive-large-dictionary"),
        ArchiveError::LargeCopy => say!(language, "archive-large-copy"),
        ArchiveError::NoRoom => say!(language, "archive-no-room"),
        ArchiveError::TooDeep => say!(language, "archive-too-deep"),
    }
}
