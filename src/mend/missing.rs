//! The turns that may have been played where a record has none.

use super::budget::{Budget, Work};
use crate::record::MeantTurn;
use crate::rules::{Checkers, Dice, GameState, Play};

/// A turn, and the mover's checkers after it.
pub(super) struct Candidate {
    pub turn: MeantTurn,
    pub after: Checkers,
}

/// One turn for each position that the side on roll can reach with one of these rolls, and that `is_wanted`.
pub(super) fn possible_turns(
    state: &GameState,
    rolls: &[Dice],
    budget: &mut Budget,
    is_wanted: impl Fn(Checkers) -> bool,
) -> Vec<Candidate> {
    let mut plays: Vec<(Dice, Play)> = Vec::new();
    for &dice in rolls {
        state.situation(dice).each_play(|play| {
            budget.spend(Work::Candidate);
            if is_wanted(play.after) {
                plays.push((dice, play));
            }
        });
    }
    // Of the rolls that make one move, the first is the one that gets written, and a double is the rarer.
    plays.sort_by_key(|(dice, play)| (play.after, dice.is_double(), play.steps.len()));
    let mut candidates = Vec::new();
    for alike in plays.chunk_by(|(_, left), (_, right)| left.after == right.after) {
        budget.spend(Work::Position);
        let (dice, play) = alike[0];
        let other_rolls = alike[1..].iter().map(|&(dice, _)| dice).collect();
        let turn = MeantTurn {
            side: state.on_roll,
            dice,
            steps: play.steps.to_vec(),
            other_rolls,
        };
        candidates.push(Candidate {
            turn,
            after: play.after,
        });
    }
    candidates
}
