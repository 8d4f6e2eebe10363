//! Whether what the evaluator gives a chance of 70% happens 70% of the time, and so on.

use super::arena;
use crate::evaluator::Evaluator;
use crate::rules::{ResultKind, Situation};

const BINS: usize = 10;

/// Sums over forecasts that gave about the same chance.
#[derive(Clone, Copy, Default)]
struct Bin {
    said: f64,
    happened: f64,
    count: f64,
}

/// Forecasts of one kind of event, sorted by the chance that they gave it.
#[derive(Default)]
pub(super) struct Forecasts([Bin; BINS]);

impl Forecasts {
    fn add(&mut self, chance: f32, happened: bool) {
        let index = (chance * BINS as f32) as usize;
        let bin = &mut self.0[index.min(BINS - 1)];
        bin.said += f64::from(chance);
        bin.count += 1.0;
        if happened {
            bin.happened += 1.0;
        }
    }

    /// The largest gap in any bin between what was said and what happened, in percentage points.
    pub fn worst_gap(&self) -> f64 {
        self.0
            .iter()
            .map(|bin| 100.0 * (bin.said - bin.happened).abs() / bin.count)
            .fold(0.0, f64::max)
    }
}

/// The chances of both sides after each of the starter's plays in self-play, against how the games ended.
#[derive(Default)]
pub(super) struct Calibration {
    pub win: Forecasts,
    pub mars: Forecasts,
}

impl Calibration {
    /// Each game has a seed of its own, counting up from `first_seed`.
    pub fn measure(first_seed: u64, games: u64) -> Calibration {
        let mut calibration = Calibration::default();
        for seed in first_seed..first_seed + games {
            calibration.add_game(seed);
        }
        calibration
    }

    fn add_game(&mut self, seed: u64) {
        let mut starter = Evaluator::default();
        let mut opponent = Evaluator::default();
        let mut said = Vec::new();
        let play_and_note = |situation: &Situation| {
            let best = starter.best(situation);
            said.push(best.chances);
            best.play
        };
        let points = arena::contest(seed, 1, play_and_note, |situation| {
            opponent.best(situation).play
        })[0];
        let mars = ResultKind::Mars.points() as i32;
        for chances in said {
            self.win.add(chances.win, points > 0);
            self.win.add(1.0 - chances.win, points < 0);
            self.mars.add(chances.win_mars, points == mars);
            self.mars.add(chances.lose_mars, points == -mars);
        }
    }
}
