//! Words for a game's result, and for a stated result that is wrong.

use super::text::Wording;
use crate::record::Claim;
use crate::replay::ResultMismatch;
use crate::rules::{Ending, Outcome};
use crate::words::{Language, say};

/// Such as "White wins a mars (2 points) by resignation".
pub(crate) fn outcome(result: Outcome, language: Language) -> String {
    let Some(winner) = result.winner else {
        return say!(language, "outcome-draw");
    };
    // Bearing off is the usual way to win, and goes without saying.
    let end = match result.end {
        Ending::BearOff => "none",
        other => other.key(),
    };
    say!(
        language,
        "outcome",
        side = winner.key(),
        kind = result.kind.key(),
        points = result.points,
        end = end
    )
}

/// Says how the record's `claim` differs from the `result` on the board.
pub(super) fn wrong_result(
    why: ResultMismatch,
    claim: &Claim,
    result: Outcome,
    language: Language,
) -> Wording {
    let message = match why {
        ResultMismatch::Koks => say!(language, "result-koks"),
        ResultMismatch::Winner => match claim.winner {
            Some(winner) => say!(language, "result-winner", side = winner.key()),
            None => say!(language, "result-draw"),
        },
        ResultMismatch::Kind(off) => {
            let kind = claim.kind.map_or("", |kind| kind.key());
            say!(language, "result-kind", kind = kind, off = off)
        }
        ResultMismatch::Points => {
            let stated = claim.points.unwrap_or(0);
            say!(
                language,
                "result-points",
                stated = stated,
                points = result.points
            )
        }
    };
    let label = say!(language, "result-label", result = outcome(result, language));
    Wording::with_label(message, label)
}
