//! Plays the network against itself, and turns each game into targets by temporal differences.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::arena::roll;
use crate::evaluator::{Chances, Evaluator};
use crate::rules::{Checkers, RuleBook, Situation};

/// A position, and what its chances should have been for the side that had just played.
pub struct Sample {
    pub waiting: Checkers,
    pub on_roll: Checkers,
    pub target: Chances,
}

struct Turn {
    mine: Checkers,
    theirs: Checkers,
    /// The chances after the best play.
    best: Chances,
    strayed: bool,
}

/// How often a side plays at random. People reach positions that good play never does, and those need estimates too.
const STRAYING: [f64; 24] = {
    let mut rates = [0.0; 24];
    (rates[0], rates[1], rates[2], rates[3], rates[4], rates[5]) = (1.0, 0.5, 0.2, 0.1, 0.05, 0.05);
    rates
};

pub fn game(
    evaluator: &mut Evaluator,
    lambda: f32,
    rng: &mut ChaCha8Rng,
    samples: &mut Vec<Sample>,
) {
    let straying = [(); 2].map(|()| STRAYING[rng.random_range(0..STRAYING.len())]);
    let (mut mine, mut theirs) = (Checkers::START, Checkers::START);
    let mut turns: Vec<Turn> = Vec::new();
    // The bear-off table takes over once both sides are home.
    while !(theirs.finished() || (mine.all_home() && theirs.all_home())) {
        let situation = Situation {
            mine,
            theirs,
            dice: roll(rng),
            book: RuleBook::CLASSIC,
        };
        let best = evaluator.best(&situation);
        let mut after = best.play.after;
        if rng.random_bool(straying[turns.len() % 2]) {
            let plays = situation.plays();
            after = plays[rng.random_range(0..plays.len())].after;
        }
        turns.push(Turn {
            mine,
            theirs,
            best: best.chances,
            strayed: after != best.play.after,
        });
        (mine, theirs) = (theirs, after);
    }
    let mut later: Option<Chances> = None;
    for turn in turns.iter().rev() {
        // What followed a random play says nothing about best play.
        let mover = match later {
            Some(later) if !turn.strayed => {
                Chances::mean([(turn.best, 1.0 - lambda), (later, lambda)])
            }
            _ => turn.best,
        };
        samples.push(Sample {
            waiting: turn.theirs,
            on_roll: turn.mine,
            target: mover.flipped(),
        });
        later = Some(mover.flipped());
    }
}
