//! Games for money between two ways to handle the cube. Both sides move their checkers alike, so each game is played
//! once, and then scored with each way in each seat.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::arena::roll;
use crate::evaluator::cube::CubeAction;
use crate::evaluator::{CubeState, Evaluator, Holder, Stakes};
use crate::rules::{BySide, GameState, Position, RuleBook, Side};

/// With a smaller chance to win, the model is not asked whether to double. That saves most of the time.
const LEAST_CHANCE_TO_ASK: f32 = 0.5;
const DOUBLES_FROM: f32 = 0.7;
const DROPS_UNDER: f32 = 0.25;

#[derive(Clone, Copy)]
pub(super) enum CubePlayer {
    Model,
    NeverDoubles,
    /// By its chance to win alone.
    RuleOfThumb,
}

/// The state before each turn of one game without the cube, and after the last.
pub(super) fn game(seed: u64, number: u64, evaluator: &mut Evaluator) -> Vec<GameState> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(number);
    let mut state = GameState::new(Position::START, Side::White, RuleBook::CLASSIC);
    let mut states = vec![state];
    while state.is_open() {
        let situation = state.situation(roll(&mut random));
        state.play(evaluator.best(&situation).play.after);
        states.push(state);
    }
    states
}

/// The model's mean points over its two seats in a game.
pub(super) fn models_points(
    states: &[GameState],
    opponent: CubePlayer,
    evaluator: &mut Evaluator,
) -> f64 {
    let as_white = whites_points(states, BySide([CubePlayer::Model, opponent]), evaluator);
    let as_black = -whites_points(states, BySide([opponent, CubePlayer::Model]), evaluator);
    (as_white + as_black) / 2.0
}

fn whites_points(
    states: &[GameState],
    players: BySide<CubePlayer>,
    evaluator: &mut Evaluator,
) -> f64 {
    let mut value = 1.0;
    let mut owner = None;
    let for_white = |winner, points: f64| {
        if winner == Some(Side::White) {
            points
        } else {
            -points
        }
    };
    for state in &states[1..] {
        if let Some(outcome) = state.outcome() {
            return for_white(outcome.winner, value * f64::from(outcome.points));
        }
        let side = state.on_roll;
        if owner == Some(side.opponent()) {
            continue;
        }
        let [mine, theirs] = [side, side.opponent()].map(|side| state.position.of(side));
        let win = evaluator.chances(theirs, mine).flipped().win;
        let cube = CubeState {
            stakes: Stakes::Money { jacoby: false },
            value: 1,
            holder: if owner.is_some() {
                Holder::Own
            } else {
                Holder::Centre
            },
        };
        let mut action = || {
            evaluator
                .cube_decision(mine, theirs, state.book, cube)
                .action()
        };
        let doubles = match players[side] {
            CubePlayer::Model => {
                win >= LEAST_CHANCE_TO_ASK
                    && matches!(action(), CubeAction::DoubleTake | CubeAction::DoublePass)
            }
            CubePlayer::NeverDoubles => false,
            CubePlayer::RuleOfThumb => win >= DOUBLES_FROM,
        };
        if !doubles {
            continue;
        }
        let drops = match players[side.opponent()] {
            CubePlayer::Model => matches!(action(), CubeAction::DoublePass | CubeAction::TooGood),
            CubePlayer::NeverDoubles => false,
            CubePlayer::RuleOfThumb => 1.0 - win < DROPS_UNDER,
        };
        if drops {
            return for_white(Some(side), value);
        }
        value *= 2.0;
        owner = Some(side.opponent());
    }
    unreachable!("a game's last state has its outcome")
}
