//! A finding as the library shows it.

use crate::replay::{Code, Severity};

/// Something wrong with a move or a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub(super) code: Code,
    pub(super) severity: Severity,
    pub(super) message: String,
    pub(super) turn: Option<u32>,
    pub(super) line: Option<u64>,
}

impl Finding {
    /// The stable name of the kind of fault, such as `head-limit`. Later releases may add codes.
    pub fn code(&self) -> &'static str {
        self.code.name()
    }

    /// Whether it makes the move illegal or the game invalid.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// A sentence in English, with points in the mover's own numbering. Its wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// In a record, the turn that it is about, from 1.
    pub fn turn(&self) -> Option<u32> {
        self.turn
    }

    /// In a record, its line, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

/// `error[head-limit]: White took 2 checkers from the head, but may take only 1`.
impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "{}[{}]: {}",
            self.severity.key(),
            self.code(),
            self.message
        )
    }
}
