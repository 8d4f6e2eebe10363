//! A finding as the library shows it.

use crate::replay::{Code, Severity};
use crate::rules::{IllegalMove, Side};
use crate::words;
use crate::words::finding::{Attempt, Notation};

/// A language that findings can be worded in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// As [`Finding::message`] has it.
    English,
    /// In the words of Russian clubs.
    Russian,
}

/// Something wrong with a move or a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub(super) code: Code,
    pub(super) severity: Severity,
    english: String,
    russian: String,
    pub(super) turn: Option<u32>,
    pub(super) line: Option<u64>,
}

impl Finding {
    /// A finding that belongs to no record. `word` gives its message in a language.
    pub(super) fn new(
        code: Code,
        severity: Severity,
        word: impl Fn(words::Language) -> String,
    ) -> Finding {
        Finding {
            code,
            severity,
            english: word(words::Language::English),
            russian: word(words::Language::Russian),
            turn: None,
            line: None,
        }
    }

    /// An error whose message has no more in it than the side that made it.
    pub(super) fn of_side(code: Code, message_id: &str, side: Side) -> Finding {
        Finding::new(code, Severity::Error, |language| {
            words::say!(language, message_id, side = side.key())
        })
    }

    pub(super) fn of_move(illegal: IllegalMove, attempt: &Attempt) -> Finding {
        let code = Code::of(illegal);
        Finding::new(code, code.severity(attempt.situation.book), |language| {
            attempt
                .wording(
                    illegal,
                    Notation {
                        language,
                        ..Notation::ENGLISH
                    },
                )
                .message
        })
    }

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
        &self.english
    }

    /// The same sentence in a language.
    pub fn message_in(&self, language: Language) -> &str {
        match language {
            Language::English => &self.english,
            Language::Russian => &self.russian,
        }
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
            self.english
        )
    }
}
