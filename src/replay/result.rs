//! Scores a game once its events are over, and holds what the record claims against that.

use super::finding::{FindingKind, ResultMismatch};
use super::referee::Referee;
use crate::record::{Action, Claim, Event, Key, Span, SyntaxError};
use crate::rules::{BySide, Cube, Dice, Ending, Outcome, Phase, ResultKind, Side};

/// What each result, resignation and forfeit among these events states.
fn claims<'a>(events: impl Iterator<Item = &'a Event>) -> impl Iterator<Item = (Claim, &'a Event)> {
    events.filter_map(|event| match event.action {
        Action::Result(claim) | Action::LoggedResult(claim) | Action::Concede(_, claim) => {
            Some((claim, event))
        }
        _ => None,
    })
}

/// Merges the claims into one. Where two state the same thing differently, the first counts.
fn combined<'a>(claims: impl Iterator<Item = (Claim, &'a Event)>) -> Option<Claim> {
    claims.map(|(claim, _)| claim).reduce(Claim::or)
}

impl Referee<'_> {
    /// A resignation or a forfeit, whose size a later line may give. It is answer enough to a double.
    pub fn concede(&mut self, loser: Side, end: Ending) {
        if self.state.is_open() {
            self.offer = None;
            let claim = combined(claims(self.record.events.iter())).unwrap_or_default();
            self.resign(loser, end, claim);
        }
    }

    /// Ends the game by a resignation or a forfeit. It counts as a mars if `claim` says so or gives the points of one,
    /// and the loser has borne nothing off.
    fn resign(&mut self, loser: Side, end: Ending, claim: Claim) {
        let cube = self.state.cube;
        let mars = self.state.win(loser.opponent(), ResultKind::Mars, end);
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
        let claims: Vec<(Claim, &Event)> = claims(self.statements.iter().copied()).collect();
        let results = claims
            .iter()
            .filter(|(_, event)| matches!(event.action, Action::Result(_)));
        self.judged.claim = combined(results.copied());
        if self.judged.stopped || self.settle_match_result() {
            return;
        }
        let all = combined(claims.iter().copied()).unwrap_or_default();
        if self.state.phase == Phase::LastRoll {
            self.play_unwritten_last_roll(all);
        }
        if self.state.is_open() && self.is_only_reported(all) {
            self.judged.claim = Some(all);
            self.report_result(all, claims[0].1.span);
            return;
        }
        if self.state.is_open()
            && let Some(winner) = all.winner
            && let Some((_, event)) = claims.iter().find(|(claim, _)| claim.winner.is_some())
        {
            // A result that a server noted counts as stated where the game has no other.
            self.judged.claim.get_or_insert(all);
            self.end_early(winner, all, event.span);
        }
        let Some(outcome) = self.state.outcome() else {
            self.report(FindingKind::Unfinished, self.record.last_span());
            return;
        };
        self.judged.result = Some(outcome);
        let is_walkover = outcome.end == Ending::Forfeit && self.judged.turns == 0;
        self.judged.is_whole_match = is_walkover && self.is_listed_match();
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
                if matches!(event.action, Action::LoggedResult(_)) {
                    self.only_warn();
                }
                break;
            }
        }
    }

    /// Settles a record that states the score of a whole match, such as `5:3`, and says whether this record does. If it
    /// has turns too, the score is reported as unreadable, because no single game can end so.
    fn settle_match_result(&mut self) -> bool {
        let score_of = |event: &Event| match event.action {
            Action::MatchResult(score) => Some((score, event.span)),
            _ => None,
        };
        let Some((score, span)) = self.statements.iter().copied().find_map(score_of) else {
            return false;
        };
        if self.judged.turns > 0 {
            self.report(FindingKind::Syntax(SyntaxError::BadResult), span);
            self.stop();
        } else {
            self.report_match(score, span);
        }
        true
    }

    /// Takes the score of a whole match, and holds it against the length and any winner who is named.
    fn report_match(&mut self, score: BySide<u32>, span: Span) {
        self.judged.match_result = Some(score);
        self.judged.is_whole_match = true;
        let length = self.match_length();
        let winners =
            length.map(|length| score.0.iter().filter(|&&points| points >= length).count());
        let mut named = claims(self.record.events.iter())
            .filter_map(|(claim, event)| Some((claim.winner?, event.span)));
        match (length, winners) {
            (Some(length), Some(2)) => self.report(FindingKind::BothWon(score, length), span),
            (Some(length), Some(0)) => {
                self.report(FindingKind::MatchUnfinished(score, length), span)
            }
            _ => {
                if let Some((winner, span)) =
                    named.find(|&(winner, _)| score[winner] < score[winner.opponent()])
                {
                    self.report(FindingKind::WrongMatchWinner(score, winner), span);
                }
            }
        }
    }

    /// `None` outside a match, and in a money session.
    pub fn match_length(&self) -> Option<u32> {
        let length = self.judged.match_score?.length;
        (length > 0).then_some(length)
    }

    /// Whether a result with no moves is that of a whole match, and not of one game in it. The record must state a
    /// length of its own and have no `Game` line, no `Score` tag and no `.mat` layout, each of which marks one game.
    fn is_listed_match(&self) -> bool {
        let record = self.record;
        let is_of_game = record.heading.is_some()
            || record.tags.has(Key::Score)
            || record.mat
            || record.setup.keeps_length;
        self.match_length().is_some() && !is_of_game
    }

    /// Whether the record only states a result, of a game that was played but not written down. It must have no turns,
    /// and must give a score or a kind of win, or say that it is reported. A winner alone means a walkover. In `.mat`
    /// every win has its points, so there points alone do not count.
    fn is_only_reported(&self, claim: Claim) -> bool {
        let has_play =
            self.judged.turns > 0 || self.unplayed.is_some() || self.state.cube != Cube::CENTRED;
        let is_decided = claim.winner.is_some() || claim.kind == Some(ResultKind::Draw);
        let has_size = claim.kind.is_some() || (claim.points.is_some() && !self.record.mat);
        let says_so = claim.end == Some(Ending::Reported) || (claim.end.is_none() && has_size);
        !has_play && is_decided && says_so && !claim.koks
    }

    /// Takes the result of a record with no moves, as that of a game or of a whole match. With nothing to replay, it is
    /// checked only against the match's length and the record's other claims.
    fn report_result(&mut self, claim: Claim, span: Span) {
        let (Some(winner), false) = (claim.winner, claim.kind == Some(ResultKind::Draw)) else {
            self.judged.result = Some(Outcome {
                end: Ending::Reported,
                ..Outcome::DRAW
            });
            return;
        };
        let kind = claim.kind.unwrap_or(if claim.points == Some(2) {
            ResultKind::Mars
        } else {
            ResultKind::Oin
        });
        // In `1-0, mars` the score only says who won.
        let points = claim.points.unwrap_or(0).max(kind.points());
        let outcome = Outcome {
            winner: Some(winner),
            kind,
            points,
            end: Ending::Reported,
        };
        // A mars is the result of one game, unless it is enough to win the match.
        let is_of_game = claim.kind.is_some() && Some(points) < self.match_length();
        // In `.mat` every record has a number and a score before it.
        let is_whole_mat_match = self.record.mat
            && self.record.setup.score == Some(BySide([0, 0]))
            && self
                .match_length()
                .is_some_and(|length| points >= length && points > ResultKind::Mars.points());
        let is_of_match = (self.is_listed_match() || is_whole_mat_match) && !is_of_game;
        let is_no_games = !points.is_power_of_two() && self.match_length().is_none();
        if is_no_games || (is_of_match && claim.points.is_some()) {
            let score = BySide::from_fn(|side| if side == winner { points } else { 0 });
            self.report_match(score, span);
            return;
        }
        self.judged.is_whole_match = is_of_match;
        self.judged.result = Some(outcome);
        let names_another = |(other, _): (Claim, &Event)| other.winner == Some(winner.opponent());
        if claims(self.record.events.iter()).any(names_another) {
            let claim = Claim {
                winner: Some(winner.opponent()),
                ..claim
            };
            self.report(
                FindingKind::WrongResult {
                    why: ResultMismatch::Winner,
                    claim,
                    outcome,
                },
                span,
            );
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
    fn end_early(&mut self, winner: Side, mut claim: Claim, span: Span) {
        // A table of results may hold a game's moves too.
        claim.end.take_if(|end| *end == Ending::Reported);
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
