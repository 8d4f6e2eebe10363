//! The list of games that were not counted, and why.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

use super::merge::Merge;
use crate::replay::{Code, Game, Occasion};
use crate::rules::Side;

/// Past this, games that were left out are counted but not listed.
pub(super) const MAX_LISTED: usize = 1000;
const MAX_NAME_LETTERS: usize = 100;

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
    #[serde(skip)]
    pub players: [Option<String>; 2],
    #[serde(skip)]
    pub day: Option<Date>,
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
            players: Side::BOTH
                .map(|side| Some(game.player(side)?.chars().take(MAX_NAME_LETTERS).collect())),
            day: Occasion::of(game.record).day,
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
