//! Whether an exported game would be judged as its source was.
//!
//! The unusual games that each form cannot hold are too various to list, so such a game is read back and judged again.

use super::form::ExportForm;
use crate::replay::{Code, CubeMisuse, Finding, FindingKind, Game, Judged};
use crate::rules::{BySide, Ending, Outcome};

/// Whether the game was played to its end without a fault. Every form can hold such a game.
pub(super) fn is_ordinary(game: &Game) -> bool {
    let judged = game.judged;
    let is_harmless =
        |finding: &Finding| finding.code() == Code::SmallerDie || is_about_writing(finding);
    let is_played_out = judged
        .result
        .is_some_and(|result| result.end == Ending::BearOff);
    is_played_out && judged.findings.iter().all(is_harmless)
}

/// Whether it is a warning about the way that the source was written, which an export need not repeat.
fn is_about_writing(finding: &Finding) -> bool {
    match finding.kind {
        FindingKind::Assumed(_) | FindingKind::Cube(CubeMisuse::UnstatedCrawford) => true,
        // Only a result that a server logged is wrong without being an error.
        FindingKind::WrongResult { .. } => !finding.is_error(),
        _ => false,
    }
}

/// JSON has no `Game` lines, so there a wrong score of 0-0 looks like a new match.
pub(super) fn json_loses_score(game: &Game) -> bool {
    game.judged
        .findings
        .iter()
        .any(|finding| match finding.kind {
            FindingKind::WrongScore { written, .. } => written == BySide([0, 0]),
            _ => false,
        })
}

/// Whether `export` reads back as one game, with the same turns, result and findings as `game`.
pub(super) fn checks_alike(game: &Game, export: &[u8], form: ExportForm) -> bool {
    let records = crate::read::known_records(&String::from_utf8_lossy(export));
    let [record] = &records[..] else {
        return false;
    };
    let mut again = Judged::default();
    again.judge_in_match(record, None, game.judged.match_score);
    Essentials::of(game.judged, form) == Essentials::of(&again, form)
}

/// What an export must keep of the verdict on a game.
#[derive(PartialEq)]
struct Essentials {
    turns: u32,
    result: Option<Outcome>,
    match_result: Option<BySide<u32>>,
    /// The code and the turn of each finding, sorted.
    findings: Vec<(Code, Option<u32>)>,
}

impl Essentials {
    fn of(judged: &Judged, form: ExportForm) -> Essentials {
        let mut findings = Vec::new();
        for finding in judged.findings_as_written() {
            match finding.code() {
                // A score is wrong only beside other games, and this one is read back alone.
                Code::WrongScore => {}
                // An early `Wins` is how `.mat` writes a resignation.
                Code::EndedEarly if form == ExportForm::Mat => {}
                _ if is_about_writing(finding) => {}
                code => findings.push((code, finding.turn)),
            }
        }
        findings.sort();
        Essentials {
            turns: judged.turns,
            result: judged.result,
            match_result: judged.match_result,
            findings,
        }
    }
}
