//! Games between two players, and a rule-of-thumb player to measure the network against.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::evaluator::Evaluator;
use crate::rules::{
    Checkers, Dice, Die, GameState, Play, Point, Position, RuleBook, Side, Situation,
};

// What the rule of thumb gives for each feature of a position.
const EACH_HINDRANCE: i32 = 10;
const EACH_CHECKER_OFF: i32 = 35;
const EACH_CHECKER_ON_HEAD: i32 = -4;
const EACH_CHECKER_AWAY: i32 = -5;
const EACH_PIP_TO_HOME: i32 = -9;

const HIGHEST_HOME_POINT: i32 = 6;

/// Draws the dice one by one, unlike `nardy simulate`. Drawing them in any other way would change the trained weights.
pub(super) fn roll(rng: &mut ChaCha8Rng) -> Dice {
    Dice::new(rng.random_range(1..=6), rng.random_range(1..=6)).expect("both faces are 1 to 6")
}

/// White's points in each game, negative for a loss. Each run of dice is played twice, with each side starting once.
pub(super) fn contest(
    seed: u64,
    games: u64,
    mut white: impl FnMut(&Situation) -> Play,
    mut black: impl FnMut(&Situation) -> Play,
) -> Vec<i32> {
    let mut points = Vec::new();
    for game in 0..games {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(game / 2);
        let starter = if game.is_multiple_of(2) {
            Side::White
        } else {
            Side::Black
        };
        points.push(whites_points(starter, &mut rng, &mut white, &mut black));
    }
    points
}

/// The points of an evaluator's first choices in each game against the rule of thumb.
pub(super) fn against_rule_of_thumb(seed: u64, games: u64, mut evaluator: Evaluator) -> Vec<i32> {
    let best = |situation: &Situation| evaluator.best(situation).play;
    contest(seed, games, best, rule_of_thumb)
}

/// Plays one game.
fn whites_points(
    starter: Side,
    rng: &mut ChaCha8Rng,
    white: &mut impl FnMut(&Situation) -> Play,
    black: &mut impl FnMut(&Situation) -> Play,
) -> i32 {
    let mut state = GameState::new(Position::START, starter, RuleBook::CLASSIC);
    loop {
        let situation = state.situation(roll(rng));
        let play = match state.on_roll {
            Side::White => white(&situation),
            Side::Black => black(&situation),
        };
        state.play(play.after);
        if let Some(outcome) = state.outcome() {
            let points = outcome.points as i32;
            return if outcome.winner == Some(Side::White) {
                points
            } else {
                -points
            };
        }
    }
}

/// Holds points ahead of the opponent, prefers them side by side and within its reach, and hurries home.
fn rule_of_thumb(situation: &Situation) -> Play {
    situation
        .plays()
        .into_iter()
        .max_by_key(|play| rule_of_thumb_score(play.after, situation.theirs))
        .expect("a roll has a play")
}

fn rule_of_thumb_score(mine: Checkers, theirs: Checkers) -> i32 {
    let mut score = EACH_HINDRANCE * hindrances(mine, theirs) as i32;
    score += EACH_CHECKER_OFF * i32::from(mine.off());
    score += EACH_CHECKER_ON_HEAD * i32::from(mine.on(Point::HEAD));
    for (point, count) in mine.stacks() {
        let to_home = i32::from(point.number()) - HIGHEST_HOME_POINT;
        if to_home > 0 {
            score += i32::from(count) * (EACH_CHECKER_AWAY + EACH_PIP_TO_HOME * to_home);
        }
    }
    score
}

/// A held point that the opponent has yet to pass counts once, once more if the point below it is held too, and once
/// more if it is within one die of an opposing checker.
fn hindrances(mine: Checkers, theirs: Checkers) -> u32 {
    let wall = mine.held() & theirs.rearmost().below();
    let side_by_side = wall & (wall << 1);
    let mut within_reach = 0;
    for die in Die::ALL {
        within_reach |= theirs.occupied() >> die.pips();
    }
    wall.count_ones() + side_by_side.count_ones() + (wall & within_reach).count_ones()
}
