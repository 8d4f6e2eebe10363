//! Rates a game's doubles, takes and drops, and the doubles that it missed.

use super::grade::{Grade, NOTABLE_LOSS};
use crate::evaluator::{CubeDecision, CubeState, Evaluator, Holder, Stakes};
use crate::record::Action;
use crate::replay::{Code, Game};
use crate::rules::{GameState, Phase, Position, Side};

/// A side with a smaller chance to win never should double for money, so its turn is not looked at more closely.
const LEAST_CHANCE_TO_DOUBLE: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CubeMove {
    NoDouble,
    Double,
    Take,
    Beaver,
    Drop,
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
        };
        loss.max(0.0)
    }

    pub fn grade(&self) -> Grade {
        Grade::of_loss(self.loss() as f32)
    }
}

/// Whether the record shows that the cube was in play, and that nobody misused it.
fn uses_cube(game: &Game) -> bool {
    let setup = &game.record.setup;
    (has_double(game) || setup.jacoby || setup.crawford.is_some()) && !is_cube_misused(game)
}

/// After that, who owns the cube and at what value is anyone's guess.
pub(crate) fn is_cube_misused(game: &Game) -> bool {
    let mut findings = game.judged.findings.iter();
    findings.any(|finding| finding.code() == Code::CubeMisuse && finding.is_error())
}

fn has_double(game: &Game) -> bool {
    game.record
        .events
        .iter()
        .any(|event| matches!(event.action, Action::Double(_)))
}

fn cube_state(game: &Game, state: &GameState, side: Side) -> CubeState<'static> {
    let setup = &game.record.setup;
    let mut cube = CubeState {
        stakes: Stakes::Money {
            jacoby: setup.jacoby,
        },
        value: state.cube.value.into(),
        holder: match state.cube.owner {
            None => Holder::Centre,
            Some(owner) if owner == side => Holder::Own,
            Some(_) => Holder::Opponent,
        },
    };
    if let Some(score) = game.judged.match_score
        && let Some(own) = score.needed_by(side)
        && let Some(other) = score.needed_by(side.opponent())
    {
        let has_crawford = setup.crawford != Some(false);
        cube.stakes = Stakes::of_match(own, other, has_crawford);
        // A game at match point that has no double may be the Crawford game, even if the file does not show it.
        if has_crawford && own.min(other) == 1 && !has_double(game) {
            cube.holder = Holder::Nobody;
        }
    }
    cube
}

/// In the order of play. A turn with no double is among them only if a double was right.
pub(super) fn review_cube(game: &Game, evaluator: &mut Evaluator) -> Vec<CubeReview> {
    let mut reviews: Vec<CubeReview> = Vec::new();
    if !uses_cube(game) {
        return reviews;
    }
    let mut state = GameState::new(game.judged.start, Side::White, game.judged.book);
    let mut turns = game.turns();
    let mut turn = 1;
    for (event, act) in game.events() {
        let side = act.side;
        if !state.is_open() || (game.judged.stopped && turn > game.judged.turns) {
            break;
        }
        let last = reviews
            .last()
            .filter(|last| last.turn == turn)
            .map(|last| last.decision);
        let cube = cube_state(game, &state, side);
        let [mine, theirs] = [side, side.opponent()].map(|side| state.position.of(side));
        let mut note = |made, decision| {
            reviews.push(CubeReview {
                turn,
                side,
                made,
                decision,
            })
        };
        match (&event.action, last) {
            (Action::Double(_), _) => {
                note(
                    CubeMove::Double,
                    evaluator.cube_decision(mine, theirs, state.book, cube),
                );
                state.double(side);
            }
            (Action::Take | Action::Beaver(_), Some(decision))
                if matches!(state.phase, Phase::Doubled(_)) =>
            {
                if event.action == Action::Take {
                    note(CubeMove::Take, decision);
                    state.take();
                } else {
                    note(CubeMove::Beaver, decision);
                    state.beaver();
                }
            }
            (Action::Drop, Some(decision)) if matches!(state.phase, Phase::Doubled(_)) => {
                note(CubeMove::Drop, decision);
                state.drop();
            }
            (Action::Turn(_), _) => {
                let is_for_money = matches!(cube.stakes, Stakes::Money { .. });
                let is_hopeless = is_for_money
                    && evaluator.chances(theirs, mine).flipped().win < LEAST_CHANCE_TO_DOUBLE;
                // Nobody may double before a game's first roll, but a given position is in the middle of one.
                let is_under_way = turn > 1 || game.judged.start != Position::START;
                if is_under_way && last.is_none() && cube.may_double() && !is_hopeless {
                    let decision = evaluator.cube_decision(mine, theirs, state.book, cube);
                    if decision.doubled() > decision.no_double + f64::from(NOTABLE_LOSS) {
                        note(CubeMove::NoDouble, decision);
                    }
                }
                let Some(after) = turns.next().and_then(|played| played.after) else {
                    break;
                };
                state.on_roll = side;
                state.play(after.of(side));
                turn += 1;
            }
            _ => {}
        }
    }
    reviews
}
