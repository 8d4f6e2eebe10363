//! The parts of a finding's text.

/// A finding in words.
pub(crate) struct Wording {
    pub message: String,
    /// What is said beside the underlined text.
    pub label: Option<String>,
    /// How to write the text so that it is read.
    pub help: Option<String>,
}

impl Wording {
    pub(super) fn new(message: String) -> Wording {
        Wording {
            message,
            label: None,
            help: None,
        }
    }

    pub(super) fn with_label(message: String, label: String) -> Wording {
        Wording {
            message,
            label: Some(label),
            help: None,
        }
    }

    pub(super) fn with_help(message: String, help: String) -> Wording {
        Wording {
            message,
            label: None,
            help: Some(help),
        }
    }
}
