//! Ranks the plays of a roll, by their own chances or by the opponent's best replies.

use std::cmp::Ordering;

use super::bear_off;
use super::chances::{Chances, MarsPrices};
use super::mars_race::{self, have_passed};
use super::network::{Activity, Base, Network, TRAINED};
use super::stakes::CubeState;
use crate::rules::{CHECKERS, Checkers, Dice, Die, Play, Point, RuleBook, Situation, Step};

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
    /// By what the game is played for, where an oin is 1. With no cube and no match it is the equity of the chances.
    pub value: f32,
}

impl Rated {
    pub fn new(play: Play, chances: Chances, situation: &Situation, cube: CubeState) -> Rated {
        Rated {
            play,
            chances,
            value: cube.value_of_play(chances, play.after, situation.theirs),
        }
    }

    /// Best first. A settled race gives every play the same equity, and the one that finishes soonest should lead.
    pub fn order(&self, other: &Rated) -> Ordering {
        let by_equity = || other.chances.equity().total_cmp(&self.chances.equity());
        other
            .value
            .total_cmp(&self.value)
            .then_with(by_equity)
            .then_with(|| order_by_progress(self.play.after, other.play.after))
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
    /// Without this the network guesses at mars races, as it did in the games that it learnt from.
    computes_races: bool,
}

impl Default for Evaluator<'static> {
    fn default() -> Self {
        Evaluator {
            computes_races: true,
            ..Evaluator::new(&TRAINED)
        }
    }
}

impl Evaluator<'static> {
    /// The player of generated games, whose plays for a seed must never change.
    pub fn of_simulations() -> Self {
        Evaluator::new(&TRAINED)
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network) -> Self {
        Evaluator {
            network,
            activity: Activity::default(),
            computes_races: false,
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
            let guess = self
                .network
                .chances(base, waiting, on_roll, &mut self.activity);
            if !self.computes_races || !have_passed(waiting, on_roll) {
                guess
            } else if waiting.all_home() {
                with_mars_race(guess, waiting, on_roll, false)
            } else if on_roll.all_home() {
                with_mars_race(guess.flipped(), on_roll, waiting, true).flipped()
            } else {
                guess
            }
        }
    }

    /// It goes by the prices of a mars, as valuing the cube after every play of every reply would take too long.
    fn best_near(&mut self, base: &Base, situation: &Situation, prices: MarsPrices) -> Rated {
        let mut best: Option<Rated> = None;
        situation.each_play(|play| {
            let chances = self.chances_near(base, play.after, situation.theirs);
            let rated = Rated {
                play,
                chances,
                value: prices.equity(chances),
            };
            if best.is_none_or(|best| rated.order(&best).is_lt()) {
                best = Some(rated);
            }
        });
        best.expect("a roll has at least one play, if only a pass")
    }

    /// The first choice at depth 1, for money.
    pub fn best(&mut self, situation: &Situation) -> Rated {
        self.best_at(situation, MarsPrices::FOR_MONEY)
    }

    pub(super) fn best_at(&mut self, situation: &Situation, prices: MarsPrices) -> Rated {
        let base = self
            .network
            .base(situation.mine, situation.theirs, &mut self.activity);
        self.best_near(&base, situation, prices)
    }

    /// The mover's chances after its best play of each of [`Dice::ROLLS`].
    pub fn after_each_roll(
        &mut self,
        mine: Checkers,
        theirs: Checkers,
        book: RuleBook,
    ) -> [Chances; 21] {
        self.after_each_roll_at(mine, theirs, book, MarsPrices::FOR_MONEY)
    }

    fn after_each_roll_at(
        &mut self,
        mine: Checkers,
        theirs: Checkers,
        book: RuleBook,
        prices: MarsPrices,
    ) -> [Chances; 21] {
        let base = self.network.base(mine, theirs, &mut self.activity);
        Dice::ROLLS.map(|dice| {
            let situation = Situation {
                mine,
                theirs,
                dice,
                book,
            };
            self.best_near(&base, &situation, prices).chances
        })
    }

    /// Roughly what [`Self::after_each_roll`] gives, in a fraction of the time: each die is played by itself, for the
    /// best position that it alone can make.
    pub fn roughly_after_each_roll(
        &mut self,
        mine: Checkers,
        theirs: Checkers,
        book: RuleBook,
    ) -> [Chances; 21] {
        let base = self.network.base(mine, theirs, &mut self.activity);
        let unmoved = (mine, self.chances_near(&base, mine, theirs));
        let situation = Situation {
            mine,
            theirs,
            dice: Dice::ROLLS[0],
            book,
        };
        let first_steps = Die::ALL.map(|die| self.best_step(&base, &situation, unmoved, die));
        Dice::ROLLS.map(|dice| {
            let after = |die: Die| first_steps[usize::from(die.pips()) - 1];
            if dice.is_double() {
                let mut reached = after(dice.high());
                for _ in 1..dice.steps() {
                    reached = self.best_step(&base, &situation, reached, dice.high());
                }
                return reached.1;
            }
            let one = self
                .best_step(&base, &situation, after(dice.high()), dice.low())
                .1;
            let other = self
                .best_step(&base, &situation, after(dice.low()), dice.high())
                .1;
            if one.equity() > other.equity() {
                one
            } else {
                other
            }
        })
    }

    /// The checkers after the best step of a die, with their chances. If it cannot be played, they are as before.
    fn best_step(
        &mut self,
        base: &Base,
        situation: &Situation,
        before: (Checkers, Chances),
        die: Die,
    ) -> (Checkers, Chances) {
        let (checkers, _) = before;
        let has_left_head = checkers.on(Point::HEAD) < situation.mine.on(Point::HEAD);
        let closed = if has_left_head { Point::HEAD.bit() } else { 0 };
        let mut best: Option<(Checkers, Chances)> = None;
        for from in Point::each(situation.sources(checkers, die) & !closed) {
            let after = checkers.moved(Step::by(from, die));
            if situation.block(after).is_none() {
                let chances = self.chances_near(base, after, situation.theirs);
                if best.is_none_or(|(_, best)| chances.equity() > best.equity()) {
                    best = Some((after, chances));
                }
            }
        }
        best.unwrap_or(before)
    }

    /// The plays, best first. At depth 2 these are only the likely ones, and the play that ends in `keep`.
    pub fn rank(
        &mut self,
        situation: &Situation,
        depth: Depth,
        keep: Option<Checkers>,
        cube: CubeState,
    ) -> Vec<Rated> {
        let base = self
            .network
            .base(situation.mine, situation.theirs, &mut self.activity);
        let mut plays = Vec::new();
        situation.each_play(|play| {
            let chances = self.chances_near(&base, play.after, situation.theirs);
            plays.push(Rated::new(play, chances, situation, cube));
        });
        plays.sort_by(Rated::order);
        if depth == Depth::One {
            return plays;
        }
        self.rank_deeply(situation, &plays, keep, cube)
    }

    /// Depth 2, for plays that have been ranked at depth 1.
    pub fn rank_deeply(
        &mut self,
        situation: &Situation,
        plays: &[Rated],
        keep: Option<Checkers>,
        cube: CubeState,
    ) -> Vec<Rated> {
        let mut candidates = candidates(plays, keep);
        for rated in &mut candidates {
            if !rated.play.after.finished() {
                let chances = self.after_best_replies(situation, rated.play.after, cube);
                *rated = Rated::new(rated.play, chances, situation, cube);
            }
        }
        candidates.sort_by(Rated::order);
        candidates
    }

    /// The mover's chances after a play that leaves `after`, as the mean over the opponent's best reply to each roll.
    fn after_best_replies(
        &mut self,
        situation: &Situation,
        after: Checkers,
        cube: CubeState,
    ) -> Chances {
        let prices = cube.mars_prices().flipped();
        let replies = self.after_each_roll_at(situation.theirs, after, situation.book, prices);
        Chances::over_rolls(replies).flipped()
    }
}

/// The chances of a side that is home, with what can be computed of its race put in the place of a guess.
#[inline(never)]
fn with_mars_race(
    mut guess: Chances,
    leader: Checkers,
    trailer: Checkers,
    is_leader_on_roll: bool,
) -> Chances {
    const STEPS_A_ROLL: usize = 4;
    // Each of the trailer's checkers needs a step to go off, and one more if it is outside.
    let steps = usize::from(CHECKERS - trailer.off() + trailer.away());
    let cannot_finish = [0.0; bear_off::MOST_ROLLS];
    let sure_win = bear_off::finishes_before(
        leader,
        &cannot_finish[..steps.div_ceil(STEPS_A_ROLL)],
        is_leader_on_roll,
    );
    if trailer.off() == 0
        && let Some(within) = mars_race::first_off_within(trailer)
    {
        guess.win_mars = bear_off::finishes_before(leader, &within, is_leader_on_roll);
    }
    guess.win = guess.win.max(sure_win).max(guess.win_mars);
    guess.lose_mars = guess.lose_mars.min(1.0 - guess.win);
    guess
}

/// The plays that are worth a second look, out of all the plays with the best first.
fn candidates(plays: &[Rated], keep: Option<Checkers>) -> Vec<Rated> {
    let least_value = plays[0].value - CANDIDATE_MARGIN;
    let mut candidates = Vec::new();
    for (place, rated) in plays.iter().enumerate() {
        let is_likely = place < CANDIDATES && rated.value >= least_value;
        if is_likely || Some(rated.play.after) == keep {
            candidates.push(*rated);
        }
    }
    candidates
}
