//! Ranks the plays of a roll, by their own chances or by the opponent's best replies.

use std::cmp::Ordering;

use super::bear_off;
use super::chances::Chances;
use super::network::{Activity, Base, Network, TRAINED};
use crate::rules::{Checkers, Dice, Play, RuleBook, Situation};

/// How many turns the evaluator looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// The position after the play.
    One,
    /// The opponent's best reply to each of its 21 rolls.
    Two,
}

/// Depth 2 looks again at no more than so many plays, within so much equity of the best.
const CANDIDATES: usize = 6;
const CANDIDATE_MARGIN: f32 = 0.12;

/// A play with the mover's chances after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rated {
    pub play: Play,
    pub chances: Chances,
}

impl Rated {
    /// Best first. A settled race gives every play the same equity, and the one that finishes soonest should lead.
    fn order(&self, other: &Rated) -> Ordering {
        let by_equity = other.chances.equity().total_cmp(&self.chances.equity());
        by_equity.then_with(|| order_by_progress(self.play.after, other.play.after))
    }
}

/// The checkers that are nearer to finishing come first.
fn order_by_progress(left: Checkers, right: Checkers) -> Ordering {
    if left.all_home() && right.all_home() {
        bear_off::mean_rolls(left).total_cmp(&bear_off::mean_rolls(right))
    } else {
        left.away().cmp(&right.away())
    }
}

/// A network with the buffers that it works in. Each thread needs its own.
pub(crate) struct Evaluator<'a> {
    network: &'a Network,
    activity: Activity,
}

impl Default for Evaluator<'static> {
    fn default() -> Self {
        Evaluator::new(&TRAINED)
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network) -> Self {
        Evaluator {
            network,
            activity: Activity::default(),
        }
    }

    /// The chances of `waiting`, with the other side about to roll.
    pub fn chances(&mut self, waiting: Checkers, on_roll: Checkers) -> Chances {
        self.chances_near(&self.network.blank(), waiting, on_roll)
    }

    /// The same as [`Self::chances`], and quicker the less the position differs from `base`.
    #[inline]
    fn chances_near(&mut self, base: &Base, waiting: Checkers, on_roll: Checkers) -> Chances {
        if on_roll.finished() {
            Chances::won_against(waiting).flipped()
        } else if waiting.finished() {
            Chances::won_against(on_roll)
        } else if waiting.all_home() && on_roll.all_home() {
            bear_off::chances(waiting, on_roll)
        } else {
            self.network
                .chances(base, waiting, on_roll, &mut self.activity)
        }
    }

    fn best_near(&mut self, base: &Base, situation: &Situation) -> Rated {
        let mut best: Option<Rated> = None;
        situation.each_play(|play| {
            let rated = Rated {
                play,
                chances: self.chances_near(base, play.after, situation.theirs),
            };
            if best.is_none_or(|best| rated.order(&best).is_lt()) {
                best = Some(rated);
            }
        });
        best.expect("a roll has at least one play, if only a pass")
    }

    /// The first choice at depth 1.
    pub fn best(&mut self, situation: &Situation) -> Rated {
        let base = self
            .network
            .base(situation.mine, situation.theirs, &mut self.activity);
        self.best_near(&base, situation)
    }

    /// The mover's chances after its best play of each of [`Dice::ROLLS`].
    pub fn after_each_roll(
        &mut self,
        mine: Checkers,
        theirs: Checkers,
        book: RuleBook,
    ) -> [Chances; 21] {
        let base = self.network.base(mine, theirs, &mut self.activity);
        Dice::ROLLS.map(|dice| {
            let situation = Situation {
                mine,
                theirs,
                dice,
                book,
            };
            self.best_near(&base, &situation).chances
        })
    }

    /// The plays, best first. At depth 2 these are only the likely ones, and the play that ends in `keep`.
    pub fn rank(
        &mut self,
        situation: &Situation,
        depth: Depth,
        keep: Option<Checkers>,
    ) -> Vec<Rated> {
        let base = self
            .network
            .base(situation.mine, situation.theirs, &mut self.activity);
        let mut plays = Vec::new();
        situation.each_play(|play| {
            let chances = self.chances_near(&base, play.after, situation.theirs);
            plays.push(Rated { play, chances });
        });
        plays.sort_by(Rated::order);
        if depth == Depth::One {
            return plays;
        }
        let mut candidates = candidates(&plays, keep);
        for rated in &mut candidates {
            if !rated.play.after.finished() {
                rated.chances = self.after_best_replies(situation, rated.play.after);
            }
        }
        candidates.sort_by(Rated::order);
        candidates
    }

    /// The mover's chances after a play that leaves `after`, as the mean over the opponent's best reply to each roll.
    fn after_best_replies(&mut self, situation: &Situation, after: Checkers) -> Chances {
        let replies = self.after_each_roll(situation.theirs, after, situation.book);
        let weights = Dice::ROLLS.map(|dice| f32::from(dice.ways()));
        Chances::mean(replies.into_iter().zip(weights)).flipped()
    }
}

/// The plays that are worth a second look, out of all the plays with the best first.
fn candidates(plays: &[Rated], keep: Option<Checkers>) -> Vec<Rated> {
    let least_equity = plays[0].chances.equity() - CANDIDATE_MARGIN;
    let mut candidates = Vec::new();
    for (place, rated) in plays.iter().enumerate() {
        let is_likely = place < CANDIDATES && rated.chances.equity() >= least_equity;
        if is_likely || Some(rated.play.after) == keep {
            candidates.push(*rated);
        }
    }
    candidates
}
