//! Plays the network against itself, and turns each game into targets by temporal differences.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::arena::roll;
use crate::evaluator::{Chances, Evaluator};
use crate::rules::{BySide, Checkers, GameState, Position, RuleBook, Side};

/// People reach positions that good play never does, and those need estimates too. So in one game of four a side
/// strays: it makes one of these shares of its plays at random.
const STRAYING_RATES: [f64; 6] = [1.0, 0.5, 0.2, 0.1, 0.05, 0.05];
const GAMES_FOR_EACH_STRAYING: usize = 4;

/// A position, and what its chances should have been for the side that had just played.
pub(super) struct Example {
    pub waiting: Checkers,
    pub on_roll: Checkers,
    pub target: Chances,
}

/// One turn of a game, with the checkers as they stood before it.
struct TrainingTurn {
    mine: Checkers,
    theirs: Checkers,
    /// The chances after the best play.
    best: Chances,
    /// Another play was made, at random.
    strayed: bool,
}

/// Plays a game, and adds a sample for each turn. `lambda` is how much of a target comes from the later turns.
pub(super) fn game(
    evaluator: &mut Evaluator,
    lambda: f32,
    rng: &mut ChaCha8Rng,
    samples: &mut Vec<Example>,
) {
    let turns = play(evaluator, rng);
    let mut later: Option<Chances> = None;
    for turn in turns.iter().rev() {
        let mut movers_chances = turn.best;
        // What followed a random play says nothing about best play.
        if let Some(later) = later
            && !turn.strayed
        {
            movers_chances = Chances::mean([(turn.best, 1.0 - lambda), (later, lambda)]);
        }
        let target = movers_chances.flipped();
        samples.push(Example {
            waiting: turn.theirs,
            on_roll: turn.mine,
            target,
        });
        later = Some(target);
    }
}

/// The turns of one game, until it ends or the bear-off table takes over from the network.
fn play(evaluator: &mut Evaluator, rng: &mut ChaCha8Rng) -> Vec<TrainingTurn> {
    let straying = BySide::from_fn(|_| straying_rate(rng));
    let mut state = GameState::new(Position::START, Side::White, RuleBook::CLASSIC);
    let mut turns = Vec::new();
    while state.is_open() && !both_are_home(&state.position) {
        let situation = state.situation(roll(rng));
        let best = evaluator.best(&situation);
        let mut after = best.play.after;
        if rng.random_bool(straying[state.on_roll]) {
            let plays = situation.plays();
            after = plays[rng.random_range(0..plays.len())].after;
        }
        turns.push(TrainingTurn {
            mine: situation.mine,
            theirs: situation.theirs,
            best: best.chances,
            strayed: after != best.play.after,
        });
        state.play(after);
    }
    turns
}

fn straying_rate(rng: &mut ChaCha8Rng) -> f64 {
    let choice = rng.random_range(0..GAMES_FOR_EACH_STRAYING * STRAYING_RATES.len());
    STRAYING_RATES.get(choice).copied().unwrap_or(0.0)
}

fn both_are_home(position: &Position) -> bool {
    position.of(Side::White).all_home() && position.of(Side::Black).all_home()
}
