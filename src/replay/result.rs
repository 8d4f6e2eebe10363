//! Scores a game once its events are over, and holds what the record claims against that.

use super::finding::{FindingKind, ResultMismatch};
use super::referee::Referee;
use crate::record::{Action, Claim, Event, Record, Span};
use crate::rules::{Dice, Ending, Outcome, Phase, ResultKind, Side};

/// What each result, resignation and forfeit of a record states.
fn claims(record: &Record) -> impl Iterator<Item = (Claim, &Event)> {
    record.events.iter().filter_map(|event| match event.action {
        Action::Result(claim) | Action::Concede(_, claim) => Some((claim, event)),
        _ => None,
    })
}

/// All of them as one. Where two differ, the first counts.
fn combined<'a>(claims: impl Iterator<Item = (Claim, &'a Event)>) -> Option<Claim> {
    claims.map(|(claim, _)| claim).reduce(Claim::or)
}

impl Referee<'_> {
    /// A resignation or a forfeit, whose size a later line may give. It is answer enough to a double.
    pub fn concede(&mut self, loser: Side, end: Ending) {
        if self.state.is_open() {
            self.offer = None;
            let claim = combined(claims(self.record)).unwrap_or_default();
            self.resign(loser, end, claim);
        }
    }

    /// It is a mars if the record says so, or gives twice the cube's value.
    fn resign(&mut self, loser: Side, end: Ending, claim: Claim) {
        let cube = self.state.cube;
        let mars = Outcome::win(loser.opponent(), ResultKind::Mars, cube, end);
        let gives_double = claim
            .points
            .is_some_and(|points| points > cube.value && self.points_agree(points, mars));
        let is_mars = claim.kind == Some(ResultKind::Mars) || gives_double;
        self.state.resign(
            loser,
            if is_mars {
                ResultKind::Mars
            } else {
                ResultKind::Oin
            },
            end,
        );
    }

    pub fn settle_result(&mut self) {
        let claims: Vec<(Claim, &Event)> = claims(self.record).collect();
        let results = claims
            .iter()
            .filter(|(_, event)| matches!(event.action, Action::Result(_)));
        self.judged.claim = combined(results.copied());
        if self.judged.stopped {
            return;
        }
        let all = combined(claims.iter().copied()).unwrap_or_default();
        if self.state.phase == Phase::LastRoll {
            self.play_unwritten_last_roll(all);
        }
        if self.state.is_open()
            && let Some(winner) = all.winner
            && let Some((_, event)) = claims.iter().find(|(claim, _)| claim.winner.is_some())
        {
            self.end_early(winner, all, event.span);
        }
        let Some(outcome) = self.state.outcome() else {
            let last = self.record.events.last();
            self.report(
                FindingKind::Unfinished,
                last.map_or(self.record.first_line(), |event| event.span),
            );
            return;
        };
        self.judged.result = Some(outcome);
        for &(claim, event) in &claims {
            if let Some(why) = self.mismatch(claim, outcome) {
                self.report(
                    FindingKind::WrongResult {
                        why,
                        claim,
                        outcome,
                    },
                    event.span,
                );
                break;
            }
        }
    }

    /// A record may leave the last roll out, so it is believed if some roll gives the result that it states.
    fn play_unwritten_last_roll(&mut self, claim: Claim) {
        let before = self.state;
        let as_it_stands = before.position.of(before.on_roll);
        let plays = Dice::ROLLS
            .into_iter()
            .flat_map(|dice| before.situation(dice).plays());
        for after in std::iter::once(as_it_stands).chain(plays.map(|play| play.after)) {
            let mut ended = before;
            ended.play(after);
            if ended
                .outcome()
                .is_some_and(|outcome| self.mismatch(claim, outcome).is_none())
            {
                self.state = ended;
                return;
            }
        }
        self.state.play(as_it_stands);
    }

    /// The record names a winner of a game that nobody has finished or given up.
    fn end_early(&mut self, winner: Side, claim: Claim, span: Span) {
        let is_walkover = self.judged.turns == 0 && self.unplayed.is_none();
        if claim.end.is_none() {
            self.close_offer();
            let is_usual_resignation = self.record.mat || self.unplayed.is_some();
            if !is_walkover && !is_usual_resignation {
                self.note(FindingKind::EndedEarly, span, None, Some(winner));
            }
        }
        let unstated_end = if is_walkover {
            Ending::Forfeit
        } else {
            Ending::Resignation
        };
        self.resign(winner.opponent(), claim.end.unwrap_or(unstated_end), claim);
    }

    /// A last game's points may be cut down to what the match needed.
    fn points_agree(&self, points: u32, outcome: Outcome) -> bool {
        let needed = match (self.judged.match_score, outcome.winner) {
            (Some(score), Some(winner)) => score.needed_by(winner),
            _ => None,
        };
        points == outcome.points || (points < outcome.points && needed == Some(points))
    }

    fn mismatch(&self, claim: Claim, outcome: Outcome) -> Option<ResultMismatch> {
        let claims_draw = claim.kind == Some(ResultKind::Draw);
        if claim.koks {
            return Some(ResultMismatch::Koks);
        }
        if (claim.winner.is_some() || claims_draw) && claim.winner != outcome.winner {
            return Some(ResultMismatch::Winner);
        }
        if claim.kind.is_some_and(|kind| kind != outcome.kind) {
            let loser_off = outcome
                .winner
                .map_or(0, |winner| self.judged.end.of(winner.opponent()).off());
            return Some(ResultMismatch::Kind(loser_off));
        }
        let has_wrong_points = claim
            .points
            .is_some_and(|points| !self.points_agree(points, outcome));
        if has_wrong_points && !claims_draw && !self.is_cube_misused {
            Some(ResultMismatch::Points)
        } else {
            None
        }
    }
}
