//! How output for people looks.

use crate::words::Language;

/// The width of the terminal that text is laid out for.
pub(crate) const TEXT_WIDTH: usize = 80;

/// The user's choices for output that people read.
#[derive(Clone, Copy)]
pub(crate) struct OutputStyle {
    pub language: Language,
    pub colour: bool,
}
