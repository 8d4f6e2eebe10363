//! The mend of a slip as JSON.

use schemars::JsonSchema;
use serde::Serialize;

use crate::record::{Mend, SlipKind};
use crate::replay::{Game, Slip};
use crate::rules::BySide;
use crate::words::Language;
use crate::words::finding::MendWords;

/// How many of the mends that tie with the first are listed.
const MAX_TIES: usize = 20;

#[derive(Serialize, JsonSchema)]
pub(super) struct FixJson {
    /// The game cannot have gone on as written, and this is the one smallest mend.
    proved: bool,
    /// The game can have gone on as written, so the finding stays an accusation.
    may_have_stood: bool,
    /// `point`, `shift`, `backwards`, `part`, `die`, `skip`, `twice`, `swap`, `side` or `blot`.
    kind: &'static str,
    /// Where the slip was made. For a skipped turn, these are of the turn after it.
    line: u64,
    turn: u64,
    /// In the mover's own numbering. It is empty for a skipped turn, and `meant` is for one that was written twice.
    written: String,
    meant: String,
    /// Rolls that make the same move as that of `meant`.
    #[serde(skip_serializing_if = "Option::is_none")]
    other_rolls: Option<Vec<[u8; 2]>>,
    /// Up to 20 other mends that are as small.
    #[serde(skip_serializing_if = "Option::is_none")]
    ties: Option<Vec<FixJson>>,
}

impl FixJson {
    pub fn of(slip: &Slip, game: &Game) -> Option<FixJson> {
        let words = MendWords::new(game, Language::English, BySide::default());
        let (first, others) = slip.mends.split_first()?;
        let mut fix = FixJson::of_mend(first, slip, &words);
        if !others.is_empty() {
            let ties = others.iter().take(MAX_TIES);
            fix.ties = Some(
                ties.map(|mend| FixJson::of_mend(mend, slip, &words))
                    .collect(),
            );
        }
        Some(fix)
    }

    fn of_mend(mend: &Mend, slip: &Slip, words: &MendWords) -> FixJson {
        let rolls = mend.meant.iter().flat_map(|turn| &turn.other_rolls);
        let rolls: Vec<[u8; 2]> = rolls.map(|roll| roll.faces()).collect();
        FixJson {
            proved: slip.is_proved(),
            may_have_stood: slip.may_have_stood,
            kind: kind_key(mend.kind),
            line: words.place(mend).line,
            turn: mend.turn as u64 + 1,
            written: words.written(mend),
            meant: words.meant(mend),
            other_rolls: if rolls.is_empty() { None } else { Some(rolls) },
            ties: None,
        }
    }
}

fn kind_key(kind: SlipKind) -> &'static str {
    match kind {
        SlipKind::Point => "point",
        SlipKind::Shift => "shift",
        SlipKind::Backwards => "backwards",
        SlipKind::Part => "part",
        SlipKind::Die => "die",
        SlipKind::Skip => "skip",
        SlipKind::Twice => "twice",
        SlipKind::Swap => "swap",
        SlipKind::Side => "side",
        SlipKind::Blot => "blot",
    }
}
