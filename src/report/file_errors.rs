//! Words for why a file cannot be read or written.

use std::io;

use crate::input::{ArchiveError, Foreign, ReadError};
use crate::words::plain::{CAUSE_LIMIT, brief};
use crate::words::{Language, say};

/// The commonest errors of the system are translated, and the rest are quoted.
pub(crate) fn io_error(language: Language, error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => say!(language, "file-missing"),
        io::ErrorKind::PermissionDenied => say!(language, "file-forbidden"),
        io::ErrorKind::StorageFull => say!(language, "file-no-room"),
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
        ReadError::ByProduct => say!(language, "file-by-product"),
        ReadError::IsOutput => say!(language, "file-is-output"),
        ReadError::BrokenLink => say!(language, "file-broken-link"),
        ReadError::SecondName => say!(language, "file-second-name"),
        ReadError::Foreign(Foreign::Document("xml")) => say!(language, "file-xml"),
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
