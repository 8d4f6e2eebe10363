//! Whether a block of text is the last of its file.

/// What may follow the text that the reader is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum More {
    Coming,
    /// The writer of a pipe has gone quiet, and waits for the verdict on a game that has its result.
    Paused,
    /// It has been quiet for long, so a game that might yet get another line is answered too.
    Idle,
    None,
}
