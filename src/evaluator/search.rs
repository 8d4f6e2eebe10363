//! Ranks the plays of a roll, by their own chances or by the opponent's best replies.

use std::cmp::Ordering;

use super::network::{Activity, Base, Network, TRAINED};
use super::{Chances, bear_off};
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
        let (mine, others) = (self.play.after, other.play.after);
        other
            .chances
            .equity()
            .total_cmp(&self.chances.equity())
            .then_with(|| {
                if mine.all_home() && others.all_home() {
                    bear_off::mean_rolls(mine).total_cmp(&bear_off::mean_rolls(others))
                } else {
                    mine.away().cmp(&others.away())
                }
            })
    }
}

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
            self.best_near(
                &base,
                &Situation {
                    mine,
                    theirs,
                    dice,
                    book,
                },
            )
            .chances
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
            plays.push(Rated {
                play,
                chances: self.chances_near(&base, play.after, situation.theirs),
            })
        });
        plays.sort_by(Rated::order);
        if depth == Depth::Two {
            let (floor, mut place) = (plays[0].chances.equity() - CANDIDATE_MARGIN, 0);
            plays.retain(|rated| {
                place += 1;
                (place <= CANDIDATES && rated.chances.equity() >= floor)
                    || Some(rated.play.after) == keep
            });
            for rated in plays
                .iter_mut()
                .filter(|rated| !rated.play.after.finished())
            {
                let replies =
                    self.after_each_roll(situation.theirs, rated.play.after, situation.book);
                rated.chances = Chances::mean(
                    replies
                        .into_iter()
                        .zip(Dice::ROLLS.map(|dice| dice.ways().into())),
                )
                .flipped();
            }
            plays.sort_by(Rated::order);
        }
        plays
    }
}
