//! Scores a game once its events are over, and holds what the record claims against that.

use super::referee::{Phase, Referee};
use super::{FindingKind, ResultMismatch};
use crate::record::{Action, Claim, Event, Span};
use crate::rules::{Dice, Ending, Outcome, ResultKind, Side, Situation};

impl Referee<'_> {
    pub fn settle_result(&mut self) {
        let claim = |event: &Event| match event.action {
            Action::Result(claim) | Action::Concede(_, claim) => Some((claim, *event)),
            _ => None,
        };
        let claims: Vec<(Claim, Event)> = self.record.events.iter().filter_map(claim).collect();
        let results = claims
            .iter()
            .filter(|(_, event)| matches!(event.action, Action::Result(_)));
        self.judged.claim = results.map(|(claim, _)| *claim).reduce(Claim::or);
        let all = claims
            .iter()
            .map(|(claim, _)| *claim)
            .fold(Claim::default(), Claim::or);

        let outcome = match (self.phase, all.winner) {
            (Phase::Stopped, _) => return,
            (Phase::LastRoll, _) => self.without_last_roll(all),
            (Phase::Over(Ending::BearOff, winner), _) => self.played_out(winner),
            (Phase::Over(Ending::Drop, winner), _) => {
                Outcome::win(winner, ResultKind::Oin, self.doubling.cube, Ending::Drop)
            }
            (Phase::Over(end, winner), _) => self.conceded(winner, end, all),
            (Phase::Playing, Some(winner)) => {
                let span = claims
                    .iter()
                    .find(|(claim, _)| claim.winner.is_some())
                    .map(|(_, event)| event.span);
                self.ended_early(winner, all, span.unwrap_or_default())
            }
            (Phase::Playing, None) => {
                let span = self
                    .record
                    .events
                    .last()
                    .map_or(self.record.first_line(), |event| event.span);
                return self.report(FindingKind::Unfinished, span, None, None);
            }
        };
        self.judged.result = Some(outcome);
        let wrong = claims.iter().find_map(|&(claim, event)| {
            Some((self.contradiction(claim, outcome)?, claim, event.span))
        });
        if let Some((why, claim, span)) = wrong {
            self.report(
                FindingKind::WrongResult {
                    why,
                    claim,
                    outcome,
                },
                span,
                None,
                None,
            );
        }
    }

    fn played_out(&self, winner: Side) -> Outcome {
        let loser = self.judged.end.of(winner.opponent());
        if loser.finished() {
            Outcome::DRAW
        } else {
            Outcome::win(
                winner,
                ResultKind::against(loser),
                self.doubling.cube,
                Ending::BearOff,
            )
        }
    }

    /// A record may leave the last roll out, so it is believed if some roll gives the result that it states.
    fn without_last_roll(&self, claim: Claim) -> Outcome {
        let (winner, cube) = (self.on_roll.opponent(), self.doubling.cube);
        let as_it_stands = self.played_out(winner);
        let plays = Dice::ROLLS.into_iter().flat_map(|dice| {
            Situation::new(&self.judged.end, self.on_roll, dice, self.judged.book).plays()
        });
        let mut possible = plays.map(|play| match play.after {
            after if after.finished() => Outcome::DRAW,
            after => Outcome::win(winner, ResultKind::against(after), cube, Ending::BearOff),
        });
        let stated = |outcome: &Outcome| self.contradiction(claim, *outcome).is_none();
        if stated(&as_it_stands) {
            as_it_stands
        } else {
            possible.find(stated).unwrap_or(as_it_stands)
        }
    }

    fn ended_early(&mut self, winner: Side, claim: Claim, span: Span) -> Outcome {
        let is_walkover = self.judged.turns == 0 && self.unplayed.is_none();
        if claim.end.is_none() {
            self.close_offer();
            if !is_walkover && !self.record.mat && self.unplayed.is_none() {
                self.report(FindingKind::EndedEarly, span, None, Some(winner));
            }
        }
        self.conceded(
            winner,
            claim.end.unwrap_or(if is_walkover {
                Ending::Forfeit
            } else {
                Ending::Resignation
            }),
            claim,
        )
    }

    fn conceded(&self, winner: Side, end: Ending, claim: Claim) -> Outcome {
        let cube = self.doubling.cube;
        let mars = Outcome::win(winner, ResultKind::Mars, cube, end);
        let gives_double = claim
            .points
            .is_some_and(|points| points > cube.value && self.points_agree(points, mars));
        let may_be_mars = self.judged.end.of(winner.opponent()).off() == 0;
        if may_be_mars && (claim.kind == Some(ResultKind::Mars) || gives_double) {
            mars
        } else {
            Outcome::win(winner, ResultKind::Oin, cube, end)
        }
    }

    /// A last game's points may be cut down to what the match needed.
    fn points_agree(&self, points: u32, outcome: Outcome) -> bool {
        let needed = self
            .judged
            .match_score
            .zip(outcome.winner)
            .and_then(|(match_score, winner)| match_score.needed_by(winner));
        points == outcome.points || (points < outcome.points && needed == Some(points))
    }

    fn contradiction(&self, claim: Claim, outcome: Outcome) -> Option<ResultMismatch> {
        let loser_off = outcome
            .winner
            .map_or(0, |winner| self.judged.end.of(winner.opponent()).off());
        let claims_draw = claim.kind == Some(ResultKind::Draw);
        if claim.koks {
            Some(ResultMismatch::Koks)
        } else if (claim.winner.is_some() || claims_draw) && claim.winner != outcome.winner {
            Some(ResultMismatch::Winner)
        } else if claim.kind.is_some_and(|kind| kind != outcome.kind) {
            Some(ResultMismatch::Kind(loser_off))
        } else {
            let wrong = |&points: &u32| {
                !claims_draw && !self.doubling.misused && !self.points_agree(points, outcome)
            };
            claim.points.filter(wrong).map(|_| ResultMismatch::Points)
        }
    }
}
