//! The list of plays with which `moves` answers, once or in a batch.

use crate::evaluator::{CubeState, Depth, Evaluator, Rated};
use crate::report::moves::ListedPlay;
use crate::rules::{Checkers, Dice, Play, Position, RuleBook, Side, Situation};

/// All that a list of plays depends on, other than the position and the dice.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub side: Side,
    pub book: RuleBook,
    /// How far to look, if the plays are to be ranked.
    pub rank: Option<Depth>,
    /// What they are then ranked by.
    pub cube: CubeState<'static>,
}

/// All the legal plays. If they are to be ranked, they come best first and with their chances.
/// `made` is the play of a game, which is rated as deeply as the leading ones.
pub(super) fn list(
    position: &Position,
    dice: Dice,
    settings: Settings,
    made: Option<Checkers>,
) -> Vec<ListedPlay> {
    let situation = Situation::new(position, settings.side, dice, settings.book);
    let listed = |play: Play, rated: Option<Rated>| ListedPlay {
        play,
        position: position.with(settings.side, play.after),
        chances: rated.map(|rated| rated.chances),
        value: rated
            .filter(|_| !settings.cube.is_plain())
            .map(|rated| rated.value),
        rollout: None,
        is_passed_over: false,
        was_made: Some(play.after) == made,
    };
    let Some(depth) = settings.rank else {
        let plays = situation.plays().into_iter();
        return plays.map(|play| listed(play, None)).collect();
    };
    let mut evaluator = Evaluator::default();
    let mut plays = Vec::new();
    for rated in evaluator.rank(&situation, depth, made, settings.cube) {
        plays.push(listed(rated.play, Some(rated)));
    }
    if depth == Depth::Two {
        // Depth 2 rates only the leading plays, so the others follow with their chances at depth 1.
        let mut others = evaluator.rank(&situation, Depth::One, None, settings.cube);
        others.retain(|other| plays.iter().all(|listed| listed.play != other.play));
        plays.extend(others.into_iter().map(|rated| ListedPlay {
            is_passed_over: true,
            ..listed(rated.play, Some(rated))
        }));
    }
    plays
}
