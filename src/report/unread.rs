//! The files that may hold games and could not be read, for `check`'s summary.

use schemars::JsonSchema;
use serde::Serialize;

use crate::input::UnreadReason;
use crate::pipeline::InputError;

/// Past this many, files are only counted, so that memory does not grow with the input.
const MAX_LISTED: usize = 1000;

#[derive(Clone, Default, Serialize, JsonSchema)]
pub(crate) struct UnreadFiles {
    /// How many files that may hold games could not be read to their end.
    #[serde(rename = "unread")]
    pub count: u64,
    /// The first 1,000 of them.
    #[serde(rename = "unread_files")]
    listed: Vec<UnreadFile>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct UnreadFile {
    file: String,
    /// `unsupported-format`, `encrypted`, `damaged`, `inaccessible` or `past-limit`.
    reason: &'static str,
}

impl UnreadFiles {
    /// Adds a file, unless it is known to hold no games.
    pub fn add(&mut self, input_error: InputError) {
        let Some(reason) = input_error.error.unread_reason() else {
            return;
        };
        self.count += 1;
        if self.listed.len() < MAX_LISTED {
            self.listed.push(UnreadFile {
                file: input_error.file,
                reason: key(reason),
            });
        }
    }
}

fn key(reason: UnreadReason) -> &'static str {
    match reason {
        UnreadReason::UnsupportedFormat => "unsupported-format",
        UnreadReason::Encrypted => "encrypted",
        UnreadReason::Damaged => "damaged",
        UnreadReason::Inaccessible => "inaccessible",
        UnreadReason::PastLimit => "past-limit",
    }
}
