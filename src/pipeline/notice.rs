//! What a run has to say about its files, apart from their games.

use crate::input::{ReadError, UnreadReason};

pub(crate) enum Notice {
    Unread(InputError),
    /// The file is in no known form, and was read by a layout that the search found for it.
    LayoutFound {
        file: String,
        sheet: Option<String>,
    },
    /// The file's results were taken from a cross-table, which has no rounds and no order.
    CrossTable {
        file: String,
        sheet: Option<String>,
    },
    /// The games of a hidden sheet were read, though whoever opens the workbook will not see them.
    HiddenSheet {
        file: String,
        sheet: String,
    },
    /// A sheet has something in it, such as a list of entrants, but no games of its own.
    SheetWithoutGames {
        file: String,
        sheet: String,
    },
}

/// A file that could not be read, or not to its end.
pub(crate) struct InputError {
    pub file: String,
    /// The line at which reading stopped.
    pub line: u64,
    pub error: ReadError,
    /// The file was found in a folder or an archive, and either holds no games, is in a format that nardy does not
    /// read, or is encrypted. That is no failure, unless the run is strict and the file may hold games.
    pub skipped: bool,
}

impl InputError {
    /// `is_found` says that the file lay in a folder or an archive, and was not named.
    pub fn new(file: String, is_found: bool, line: u64, error: ReadError) -> InputError {
        let may_be_skipped = match error.unread_reason() {
            None | Some(UnreadReason::UnsupportedFormat | UnreadReason::Encrypted) => true,
            Some(UnreadReason::Inaccessible | UnreadReason::Damaged | UnreadReason::PastLimit) => {
                false
            }
        };
        InputError {
            file,
            line,
            error,
            skipped: is_found && may_be_skipped,
        }
    }
}
