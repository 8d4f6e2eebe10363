//! Why a command can stop early.

use std::io;

pub(super) enum CommandError {
    /// The arguments are wrong, and this is what to tell the user.
    Usage(String),
    /// The output could not be written.
    Write(io::Error),
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        CommandError::Write(error)
    }
}

/// How a command ended.
pub(super) type Done = Result<(), CommandError>;
