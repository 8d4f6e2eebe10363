//! Gives each slip one finding, in the place of those of all the turns that it spoils.
//!
//! Every finding is still the referee's. A slip's is the first error that the game has when all other slips are mended.

use std::rc::Rc;

use super::graph::{Choice, Decision};
use super::recent::remembered;
use super::script::Script;
use super::search::cheapest_ways;
use crate::record::{Action, Mend, Numbering, Record, SlipKind};
use crate::replay::{Code, Finding, FindingKind, Judged, Mending, Slip};
use crate::rules::BySide;

/// How many slips that look legal on their own turn are searched for in one game.
const MAX_HIDDEN_SLIPS: u32 = 3;
/// Beyond the first, one mend is believed for so many turns. With more, the mends would be writing the game.
const TURNS_A_MEND: usize = 10;
/// A game with more slips and fouls than this is not explained.
const MAX_FAULTS: usize = 40;
/// Where more mends than this would explain a foul, nearly any would, and none is worth offering.
const MAX_OFFERS: usize = 3;

/// The faults of a game, in the order of play.
pub(super) struct Explanation {
    decisions: Rc<[Decision]>,
    numbering: BySide<Numbering>,
}

/// Whether mends are looked for that could only be offered.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Offers {
    Wanted,
    /// It saves a search in each game that has only fouls.
    Unwanted,
}

/// Tells the slips among a game's errors from the fouls.
#[inline]
pub(crate) fn find_slips(record: &mut Record, judged: &mut Judged, offers: Offers) {
    if judged.findings.is_empty() || (offers != Offers::Wanted && can_have_gone_on(judged)) {
        return;
    }
    match explain(record, judged) {
        Ok(explanation) => explanation.report(record, judged),
        Err(mending) => judged.mending = mending,
    }
}

/// Whether a turn is at fault, and all the other turns are there to test a mend.
fn is_worth_a_search(record: &Record, judged: &Judged) -> bool {
    let is_of_turn = |error: &Finding| error.turn.is_some() && error.code() != Code::CubeMisuse;
    let unreadable = record
        .events
        .iter()
        .filter(|event| matches!(event.action, Action::Unreadable(_)));
    (judged.errors().any(is_of_turn) || !record.smudges.is_empty())
        && !judged.is_foreign()
        && record.setup.unreadable.is_empty()
        && unreadable.count() == record.smudges.len()
}

pub(super) fn explain(record: &Record, judged: &Judged) -> Result<Explanation, Mending> {
    if !is_worth_a_search(record, judged) {
        return Err(Mending::NotTried);
    }
    let script = Script::of(record, judged);
    let hidden = if can_have_gone_on(judged) {
        1
    } else {
        MAX_HIDDEN_SLIPS
    };
    let decisions = remembered(&script, hidden, || {
        let graph = cheapest_ways(&script, hidden)?;
        let decisions = graph
            .explanation(&script, MAX_FAULTS)
            .ok_or(Mending::NoMend)?;
        Ok(decisions.into())
    })?;
    let guesses = chosen_mends(&decisions).filter(|mend| mend.kind != SlipKind::Blot);
    if guesses.count() > 1 + script.turns.len() / TURNS_A_MEND {
        return Err(Mending::NoMend);
    }
    Ok(Explanation {
        decisions,
        numbering: script.numbering,
    })
}

/// Whether each written position can exist. The stated result is not asked: a sheet may award the mars that a foul
/// escaped, or stop before the last turns, and neither shows that the foul was not played.
fn can_have_gone_on(judged: &Judged) -> bool {
    !judged.stopped
}

fn chosen_mends(decisions: &[Decision]) -> impl Iterator<Item = &Mend> {
    decisions
        .iter()
        .filter_map(|decision| decision.choice.mend())
}

fn is_same(left: &Finding, right: &Finding) -> bool {
    left.code() == right.code() && left.span.start == right.span.start
}

/// A record with some mends, and the verdict on it.
struct MendedGame {
    record: Record,
    judged: Judged,
}

impl MendedGame {
    fn has(&self, finding: &Finding) -> bool {
        self.judged.findings.iter().any(|own| is_same(own, finding))
    }

    /// One of its findings, made to speak of the record as it is written.
    fn hand_over(&self, finding: &Finding, written: &mut Record) -> Finding {
        let mut finding = finding.clone();
        if let Some(turn) = &mut finding.turn {
            let turns = written.written_turns();
            *turn = 1 + turns.partition_point(|turn| turn.span.end <= finding.span.start) as u32;
        }
        if let FindingKind::Move { turn, .. } = &mut finding.kind {
            let segments = self.record.segments_of(turn);
            turn.first_segment = written.segments.len() as u32;
            written.segments.extend_from_slice(segments);
            turn.end_segment = written.segments.len() as u32;
        }
        finding
    }
}

impl Explanation {
    /// The game with all its mends but one.
    fn trial(&self, left_out: Option<&Mend>, record: &Record, judged: &Judged) -> MendedGame {
        let mends = chosen_mends(&self.decisions);
        let mends: Vec<&Mend> = mends.filter(|&mend| Some(mend) != left_out).collect();
        let mut trial = MendedGame {
            record: record.mended(&mends, self.numbering),
            judged: Judged::default(),
        };
        trial
            .judged
            .judge_in_match(&trial.record, Some(judged.book), judged.match_score);
        trial
    }

    fn report(&self, record: &mut Record, judged: &mut Judged) {
        judged.mending = Mending::Explained;
        if chosen_mends(&self.decisions).next().is_some() {
            let findings = self.findings(record, judged);
            if can_have_gone_on(judged) {
                // Nothing is proved, so every accusation stays, and only gains its offer.
                for mut offer in findings {
                    if let Some(mut slip) = offer.slip.take()
                        && let Some(own) =
                            judged.findings.iter_mut().find(|own| is_same(own, &offer))
                    {
                        slip.may_have_stood = true;
                        own.slip = Some(slip);
                    }
                }
            } else if findings.iter().any(Finding::is_error) {
                judged.as_written = std::mem::replace(&mut judged.findings, findings);
                judged.numbering = self.numbering;
            }
        }
        self.offer_mends_of_fouls(judged);
    }

    fn findings(&self, record: &mut Record, judged: &Judged) -> Vec<Finding> {
        let mended = self.trial(None, record, judged);
        let mut findings = Vec::new();
        for finding in &judged.findings {
            // A match's score is held against the games before, which a trial knows nothing of.
            if finding.code() == Code::WrongScore || (!finding.is_error() && mended.has(finding)) {
                findings.push(finding.clone());
            }
        }
        for error in mended.judged.errors() {
            findings.push(mended.hand_over(error, record));
        }
        for decision in self.decisions.iter() {
            let Choice::Mend(mend) = &decision.choice else {
                continue;
            };
            let unmended = self.trial(Some(mend), record, judged);
            let Some(error) = unmended.judged.errors().find(|error| !mended.has(error)) else {
                continue;
            };
            let mut mends = vec![mend.clone()];
            mends.extend(decision.rivals.iter().filter_map(Choice::mend).cloned());
            let has_foul_for_rival = decision.rivals.iter().any(|rival| rival.mend().is_none());
            // One foul can lead to more, as when a checker is forgotten outside the home and others are borne off.
            let may_have_stood = has_foul_for_rival || can_have_gone_on(&unmended.judged);
            let mut finding = unmended.hand_over(error, record);
            finding.slip = Some(Box::new(Slip {
                mends,
                may_have_stood,
            }));
            findings.push(finding);
        }
        findings.sort_by_key(Finding::place_in_list);
        findings
    }

    /// A move after which the game goes on stays an accusation, whatever mend would explain it too.
    fn offer_mends_of_fouls(&self, judged: &mut Judged) {
        for decision in self.decisions.iter() {
            let Choice::Stood(index) = decision.choice else {
                continue;
            };
            let mends: Vec<Mend> = decision
                .rivals
                .iter()
                .filter_map(Choice::mend)
                .cloned()
                .collect();
            let is_accusation = |finding: &&mut Finding| {
                finding.is_error()
                    && finding.turn == Some(index as u32 + 1)
                    && finding.slip.is_none()
                    && finding.code() != Code::CubeMisuse
            };
            if (1..=MAX_OFFERS).contains(&mends.len())
                && let Some(finding) = judged.findings.iter_mut().find(is_accusation)
            {
                finding.slip = Some(Box::new(Slip {
                    mends,
                    may_have_stood: true,
                }));
            }
        }
    }
}
