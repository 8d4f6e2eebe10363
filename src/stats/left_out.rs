//! The list of games that were not counted, and why.

use schemars::JsonSchema;
use serde::Serialize;

use super::merge::Merge;
use crate::replay::{Code, Game};

/// Past this, games that were left out are counted but not listed.
pub(super) const MAX_LISTED: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reason {
    Invalid,
    Unfinished,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct LeftOut {
    pub file: String,
    pub sheet: Option<String>,
    pub line: u64,
    pub game: u64,
    pub reason: Reason,
    /// The game's first error, or `unfinished`.
    #[schemars(with = "crate::replay::Code")]
    pub code: &'static str,
    /// Its errors are all proved slips.
    pub mendable: bool,
}

impl LeftOut {
    pub(super) fn of(game: &Game) -> LeftOut {
        let mut left_out = LeftOut {
            file: game.file.into(),
            sheet: game.sheet.map(Into::into),
            line: game.record.start.line,
            game: game.number,
            reason: Reason::Unfinished,
            code: Code::Unfinished.name(),
            mendable: game.judged.can_be_mended(),
        };
        let findings = &game.judged.findings;
        if let Some(error) = findings.iter().find(|finding| finding.is_error()) {
            left_out.reason = Reason::Invalid;
            left_out.code = error.code().name();
        }
        left_out
    }
}

impl Merge for Vec<LeftOut> {
    fn merge(&mut self, other: Self) {
        let room = MAX_LISTED - self.len();
        self.extend(other.into_iter().take(room));
    }
}
