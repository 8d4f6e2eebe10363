//! Rates a game's doubles, takes and drops, the doubles that it missed, and its resignation.

use super::grade::{Grade, NOTABLE_LOSS};
use super::stakes::{cube_state, grades_cube};
use crate::evaluator::{Chances, CubeDecision, Evaluator, Stakes, cube_decision_by_rolls};
use crate::record::Action;
use crate::replay::{Code, Game};
use crate::rules::{Ending, GameState, Phase, Position, Side};

/// A side with a smaller chance to win never should double for money, so its turn is not looked at more closely.
const LEAST_CHANCE_TO_DOUBLE: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CubeMove {
    NoDouble,
    Double,
    Take,
    Beaver,
    Drop,
    /// With what playing on was worth to the side, and what it gave.
    Resign {
        play_on: f64,
        conceded: f64,
    },
}

pub(crate) struct CubeReview {
    /// The turn that it comes before.
    pub turn: u32,
    pub side: Side,
    pub made: CubeMove,
    /// From the side of the one that doubles, or might have.
    pub decision: CubeDecision,
}

impl CubeReview {
    /// In units of the cube's value before the double.
    pub fn loss(&self) -> f64 {
        let decision = &self.decision;
        let loss = match self.made {
            CubeMove::NoDouble => decision.doubled() - decision.no_double,
            CubeMove::Double => decision.no_double - decision.doubled(),
            CubeMove::Take => decision.double_take - CubeDecision::DOUBLE_PASS,
            // The stake doubles again, and the cube stays where a take would leave it.
            CubeMove::Beaver => 2.0 * decision.double_take - decision.doubled(),
            CubeMove::Drop => CubeDecision::DOUBLE_PASS - decision.double_take,
            CubeMove::Resign { play_on, conceded } => play_on - conceded,
        };
        loss.max(0.0)
    }

    pub fn grade(&self) -> Grade {
        Grade::of_loss(self.loss() as f32)
    }
}

/// In the order of play. A turn with no double is among them only if a double was right, and a resignation only if it gave
/// too much. `rolls` has for each turn the mover's chances after its best play of each roll.
pub(super) fn review_cube(
    game: &Game,
    rolls: &[[Chances; 21]],
    evaluator: &mut Evaluator,
) -> Vec<CubeReview> {
    let mut reviewer = Reviewer {
        game,
        evaluator,
        state: GameState::new(
            game.judged.start,
            game.judged.first_mover.unwrap_or(Side::White),
            game.judged.book,
        ),
        turn: 1,
        reviews: Vec::new(),
    };
    let mut turns = game.turns().zip(rolls);
    let mut has_unplayed_roll = false;
    for (event, act) in game.events() {
        let is_past_judging = game.judged.stopped && reviewer.turn > game.judged.turns;
        if !reviewer.state.is_open() || is_past_judging {
            break;
        }
        match event.action {
            Action::Double(_) => reviewer.double(act.side),
            Action::Take => reviewer.answer(act.side, CubeMove::Take, GameState::take),
            Action::Beaver(_) => reviewer.answer(act.side, CubeMove::Beaver, GameState::beaver),
            Action::Drop => reviewer.answer(act.side, CubeMove::Drop, GameState::drop),
            Action::Turn(_) | Action::Unplayed => {
                let played = if event.action == Action::Unplayed {
                    None
                } else {
                    turns.next()
                };
                let Some((turn, by_roll)) = played else {
                    has_unplayed_roll = true;
                    break;
                };
                reviewer.no_double(act.side, by_roll);
                let Some(after) = turn.after else { break };
                reviewer.state.withdraw_double();
                reviewer.state.on_roll = act.side;
                reviewer.state.play(after.of(act.side));
                reviewer.turn += 1;
            }
            _ => {}
        }
    }
    reviewer.resignation(has_unplayed_roll);
    let mut reviews = reviewer.reviews;
    if !grades_cube(game) {
        reviews.retain(|review| matches!(review.made, CubeMove::Resign { .. }));
    }
    reviews
}

/// Goes through a game's events.
struct Reviewer<'r, 'e> {
    game: &'r Game<'r>,
    evaluator: &'r mut Evaluator<'e>,
    state: GameState,
    /// The turn that comes next.
    turn: u32,
    reviews: Vec<CubeReview>,
}

impl Reviewer<'_, '_> {
    fn note(&mut self, side: Side, made: CubeMove, decision: CubeDecision) {
        self.reviews.push(CubeReview {
            turn: self.turn,
            side,
            made,
            decision,
        });
    }

    /// The decision on the double that has been offered before this turn, if one has.
    fn offer(&self) -> Option<CubeDecision> {
        let last = self.reviews.last().filter(|last| last.turn == self.turn)?;
        Some(last.decision)
    }

    fn decision_of(&mut self, side: Side) -> CubeDecision {
        let position = self.state.position;
        let cube = cube_state(self.game, self.state.cube, side);
        self.evaluator.cube_decision(
            position.of(side),
            position.of(side.opponent()),
            self.state.book,
            cube,
        )
    }

    fn double(&mut self, side: Side) {
        let decision = self.decision_of(side);
        self.note(side, CubeMove::Double, decision);
        self.state.on_roll = side;
        self.state.double(side);
    }

    fn answer(&mut self, side: Side, made: CubeMove, apply: fn(&mut GameState)) {
        if let (Some(decision), Phase::Doubled(_)) = (self.offer(), self.state.phase) {
            self.note(side, made, decision);
            apply(&mut self.state);
        }
    }

    fn no_double(&mut self, side: Side, by_roll: &[Chances; 21]) {
        let cube = cube_state(self.game, self.state.cube, side);
        // Nobody may double before a game's first roll, but a given position is in the middle of one.
        let is_under_way = self.turn > 1 || self.game.judged.start != Position::START;
        let is_hopeless = matches!(cube.stakes, Stakes::Money { .. })
            && Chances::over_rolls(*by_roll).win < LEAST_CHANCE_TO_DOUBLE;
        if !is_under_way || self.offer().is_some() || !cube.is_alive() || is_hopeless {
            return;
        }
        let position = self.state.position;
        let decision = cube_decision_by_rolls(
            by_roll,
            position.of(side),
            position.of(side.opponent()),
            cube,
        );
        if decision.doubled() > decision.no_double + f64::from(NOTABLE_LOSS) {
            self.note(side, CubeMove::NoDouble, decision);
        }
    }

    /// `has_unplayed_roll` says that the side on roll threw the dice before the end.
    fn resignation(&mut self, has_unplayed_roll: bool) {
        let judged = self.game.judged;
        let Some((winner, result)) = judged
            .result
            .and_then(|result| Some((result.winner?, result)))
        else {
            return;
        };
        // A record that only breaks off, or has no moves, does not show the position in which its game ended.
        let shows_position =
            !judged.has(Code::EndedEarly) && (judged.turns > 0 || judged.start != Position::START);
        if result.end != Ending::Resignation || !shows_position || !self.state.is_open() {
            return;
        }
        let side = winner.opponent();
        let is_doubled = matches!(self.state.phase, Phase::Doubled(_));
        // Where nothing says who is on roll, the side that resigns is given the benefit of the doubt.
        let is_on_roll = self.state.on_roll == side
            && (judged.turns > 0 || is_doubled || self.game.record.setup.starter == Some(side));
        let decision = self.decision_of(if is_on_roll { side } else { winner });
        let cube = cube_state(self.game, self.state.cube, side);
        let for_side_on_roll = if is_doubled {
            decision.doubled()
        } else {
            decision.best()
        };
        let mut play_on = if is_on_roll {
            for_side_on_roll
        } else {
            -for_side_on_roll
        };
        if has_unplayed_roll {
            play_on = self.after_worst_roll(side);
        }
        let conceded = cube.value_of_losing(result.points.into());
        if play_on > conceded + f64::from(NOTABLE_LOSS) {
            self.note(side, CubeMove::Resign { play_on, conceded }, decision);
        }
    }

    /// The value for a side after the roll that is worst for it, whoever throws. The record keeps no roll that was not
    /// played, and it may have been that one.
    fn after_worst_roll(&mut self, side: Side) -> f64 {
        let mover = self.state.on_roll;
        let [mine, theirs] = [mover, mover.opponent()].map(|side| self.state.position.of(side));
        let cube = cube_state(self.game, self.state.cube, mover);
        let by_roll = self
            .evaluator
            .after_each_roll(mine, theirs, self.state.book);
        let sign = if mover == side { 1.0 } else { -1.0 };
        let values =
            by_roll.map(|chances| sign * f64::from(cube.value_of_play(chances, mine, theirs)));
        values.into_iter().fold(f64::MAX, f64::min)
    }
}
