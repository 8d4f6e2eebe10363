//! One side's sums, over a game or over many.

use super::cube::CubeReview;
use super::grade::{Grade, NOTABLE_LOSS};
use super::review::TurnReview;
use crate::rules::{Checkers, Point, Side};
use crate::shares::Z_95;

/// Backgammon players know an error rate as this many times the loss in a decision.
pub(crate) const RATING_SCALE: f64 = 500.0;
const LEAST_ON_HEAD_IN_OPENING: u8 = 10;
const FURTHEST_POINT_IN_ENDING: u8 = 12;

/// How far the mover's own checkers have got.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Opening,
    Middle,
    Ending,
}

impl Stage {
    pub const ALL: [Stage; 3] = [Stage::Opening, Stage::Middle, Stage::Ending];

    fn of(checkers: Checkers) -> Stage {
        if checkers.on(Point::HEAD) >= LEAST_ON_HEAD_IN_OPENING {
            Stage::Opening
        } else if checkers.rearmost().number() > FURTHEST_POINT_IN_ENDING {
            Stage::Middle
        } else {
            Stage::Ending
        }
    }
}

/// Some decisions, and what they lost.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Decisions {
    pub count: u64,
    /// Those that lost next to nothing.
    pub best: u64,
    pub mistakes: u64,
    pub blunders: u64,
    pub loss: f64,
    squared_loss: f64,
}

impl Decisions {
    fn of_one(loss: f64, grade: Grade) -> Decisions {
        Decisions {
            count: 1,
            best: (loss < NOTABLE_LOSS.into()).into(),
            mistakes: (grade == Grade::Mistake).into(),
            blunders: (grade == Grade::Blunder).into(),
            loss,
            squared_loss: loss * loss,
        }
    }

    fn add(&mut self, other: Decisions) {
        self.count += other.count;
        self.best += other.best;
        self.mistakes += other.mistakes;
        self.blunders += other.blunders;
        self.loss += other.loss;
        self.squared_loss += other.squared_loss;
    }

    /// The mean loss.
    pub fn error_rate(&self) -> f64 {
        self.loss / self.count.max(1) as f64
    }

    /// Half the width of the 95% interval of the mean loss.
    pub fn margin(&self) -> Option<f64> {
        if self.count < 2 {
            return None;
        }
        let count = self.count as f64;
        let variance = (self.squared_loss - self.loss * self.loss / count).max(0.0) / (count - 1.0);
        Some(Z_95 * (variance / count).sqrt())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Performance {
    pub games: u64,
    /// Legal moves that were one of several, and the same by [`Stage`].
    pub plays: Decisions,
    pub by_stage: [Decisions; 3],
    pub cube: Decisions,
    pub rolls: u64,
    pub luck: f64,
    /// What fair dice would give the sum of luck.
    pub luck_variance: f64,
}

impl Performance {
    pub(super) fn of_side(side: Side, turns: &[TurnReview], cube: &[CubeReview]) -> Performance {
        let mut total = Performance {
            games: 1,
            ..Performance::default()
        };
        for review in turns.iter().filter(|review| review.turn.side == side) {
            if let Some(loss) = review.loss()
                && review.grade != Grade::Forced
            {
                let decision = Decisions::of_one(loss.into(), review.grade);
                total.plays.add(decision);
                total.by_stage[Stage::of(review.turn.before.of(side)) as usize].add(decision);
            }
            total.rolls += 1;
            total.luck += f64::from(review.luck());
            total.luck_variance += f64::from(review.luck_variance);
        }
        for review in cube.iter().filter(|review| review.side == side) {
            total
                .cube
                .add(Decisions::of_one(review.loss(), review.grade()));
        }
        total
    }

    pub(super) fn add(&mut self, other: &Performance) {
        self.games += other.games;
        self.plays.add(other.plays);
        for (own, other) in self.by_stage.iter_mut().zip(other.by_stage) {
            own.add(other);
        }
        self.cube.add(other.cube);
        self.rolls += other.rolls;
        self.luck += other.luck;
        self.luck_variance += other.luck_variance;
    }
}
