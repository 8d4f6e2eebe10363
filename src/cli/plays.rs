//! The list of plays with which `moves` answers, once or in a batch.

use crate::evaluator::{Chances, Depth, Evaluator, Rated};
use crate::report::moves::ListedPlay;
use crate::rules::{Dice, Play, Position, RuleBook, Side, Situation};

/// All that a list of plays depends on, other than the position and the dice.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub side: Side,
    pub book: RuleBook,
    /// How far to look, if the plays are to be ranked.
    pub rank: Option<Depth>,
}

/// All the legal plays. If they are to be ranked, they come best first and with their chances.
pub(super) fn list(position: &Position, dice: Dice, settings: Settings) -> Vec<ListedPlay> {
    let situation = Situation::new(position, settings.side, dice, settings.book);
    let listed = |play: Play, chances: Option<Chances>| ListedPlay {
        play,
        position: position.with(settings.side, play.after),
        chances,
    };
    match settings.rank {
        Some(depth) => {
            let plays = ranked(&situation, depth).into_iter();
            plays
                .map(|rated| listed(rated.play, Some(rated.chances)))
                .collect()
        }
        None => {
            let plays = situation.plays().into_iter();
            plays.map(|play| listed(play, None)).collect()
        }
    }
}

fn ranked(situation: &Situation, depth: Depth) -> Vec<Rated> {
    let mut evaluator = Evaluator::default();
    let mut ranked = evaluator.rank(situation, depth, None);
    if depth == Depth::Two {
        // Depth 2 rates only the leading plays, so the others follow with their chances at depth 1.
        let all = evaluator.rank(situation, Depth::One, None);
        ranked.extend(all.into_iter().skip(ranked.len()));
    }
    ranked
}
