//! Rates every turn of a game, and sums up how well and how luckily each side played, in one game or in many.

use super::cube::{CubeReview, review_cube};
use super::grade::{Grade, NOTABLE_LOSS};
use super::second_look::second_look;
use super::stakes::cube_state;
use crate::evaluator::{Chances, CubeState, Depth, Evaluator, Rated};
use crate::replay::{Finding, Game, PlayedTurn};
use crate::rules::{
    BySide, Checkers, Cube, Dice, OpeningRule, Point, Position, RuleBook, Side, Situation,
};
use crate::shares::Z_95;

/// Backgammon players know an error rate as this many times the loss in a decision.
pub(crate) const RATING_SCALE: f64 = 500.0;
const LEAST_ON_HEAD_IN_OPENING: u8 = 10;
const FURTHEST_POINT_IN_ENDING: u8 = 12;

const CANDIDATES_KEPT: usize = 3;

/// The evaluator's view of one turn. All chances are the mover's.
pub(crate) struct TurnReview<'a> {
    pub turn: PlayedTurn<'a>,
    pub best: Rated,
    /// The leading plays, best first, and the one that was made. Empty if there was no choice.
    pub candidates: Vec<Rated>,
    /// Of the luck of all the rolls that could have come.
    pub luck_variance: f32,
    /// After the move as written, if that position can exist.
    pub played: Option<Chances>,
    /// The value of a legal move, on the scale of [`Rated::value`].
    pub value: Option<f32>,
    /// Before the roll, and after it with the best play, both at depth 1.
    pub before_roll: Chances,
    pub after_roll: Chances,
    pub grade: Grade,
}

impl TurnReview<'_> {
    /// The value given up against the best play, for a legal move.
    pub fn loss(&self) -> Option<f32> {
        Some((self.best.value - self.value?).max(0.0))
    }

    /// The equity that the roll gave, compared with the average roll.
    pub fn luck(&self) -> f32 {
        self.after_roll.equity() - self.before_roll.equity()
    }

    /// The mover's chances as one of the sides sees them.
    pub fn seen_by(&self, side: Side, chances: Chances) -> Chances {
        if side == self.turn.side {
            chances
        } else {
            chances.flipped()
        }
    }
}

/// How closely plays are looked at.
#[derive(Clone, Copy)]
pub(crate) enum Scrutiny {
    Every(Depth),
    /// At depth 1, and more deeply where that would mark the play.
    SecondLook,
}

/// The evaluator's view of a whole game.
pub(crate) struct Review<'a> {
    pub turns: Vec<TurnReview<'a>>,
    pub cube: Vec<CubeReview>,
    pub sides: BySide<Performance>,
    /// The plays are rated by their equities, as the game has no cube, no match and no Jacoby rule.
    pub is_plain: bool,
}

impl<'a> Review<'a> {
    pub fn of(game: &Game<'a>, scrutiny: Scrutiny) -> Review<'a> {
        let mut evaluator = Evaluator::default();
        let book = game.judged.book;
        let mut turns = Vec::new();
        let mut rolls = Vec::new();
        for (turn, (state, _)) in game.turns().zip(game.states()) {
            let [mine, theirs] = [turn.side, turn.side.opponent()].map(|side| turn.before.of(side));
            let by_roll = evaluator.after_each_roll(mine, theirs, book);
            let cube = cube_state(game, state.cube, turn.side);
            turns.push(rate(turn, &by_roll, (book, cube), scrutiny, &mut evaluator));
            rolls.push(by_roll);
        }
        let cube = review_cube(game, &rolls, &mut evaluator);
        let sides = BySide::from_fn(|side| Performance::of_side(side, &turns, &cube));
        Review {
            turns,
            cube,
            sides,
            is_plain: cube_state(game, Cube::CENTRED, Side::White).is_plain(),
        }
    }

    /// A side's chances at the start, which is turn 0, and after each turn that leaves a possible position.
    pub fn history(&self, side: Side) -> Vec<(u32, Chances)> {
        let mut history = Vec::new();
        if let Some(first) = self.turns.first() {
            history.push((0, first.seen_by(side, first.before_roll)));
        }
        for review in &self.turns {
            if let Some(played) = review.played {
                history.push((review.turn.number, review.seen_by(side, played)));
            }
        }
        history
    }

    /// The plays that lost most, worst first.
    pub fn costliest(&self, count: usize) -> Vec<&TurnReview<'a>> {
        let loss = |review: &TurnReview| review.loss().unwrap_or(0.0);
        let mut turns: Vec<&TurnReview> = self
            .turns
            .iter()
            .filter(|review| loss(review) >= NOTABLE_LOSS)
            .collect();
        turns.sort_by(|left, right| loss(right).total_cmp(&loss(left)));
        turns.truncate(count);
        turns
    }
}

fn rate<'a>(
    turn: PlayedTurn<'a>,
    by_roll: &[Chances; 21],
    (book, cube): (RuleBook, CubeState),
    scrutiny: Scrutiny,
    evaluator: &mut Evaluator,
) -> TurnReview<'a> {
    let situation = Situation::new(&turn.before, turn.side, turn.dice, book);
    let weighted = by_roll.iter().copied().zip(roll_weights(&turn, book));
    let before_roll = Chances::mean(weighted.clone());
    let squares = weighted
        .clone()
        .map(|(chances, weight)| weight * (chances.equity() - before_roll.equity()).powi(2));
    let luck_variance = squares.sum::<f32>() / weighted.map(|(_, weight)| weight).sum::<f32>();

    let after = turn.after.map(|after| after.of(turn.side));
    let made = after.filter(|_| !turn.finding.is_some_and(Finding::is_error));
    let mut ranked = match scrutiny {
        Scrutiny::Every(depth) => evaluator.rank(&situation, depth, after, cube),
        Scrutiny::SecondLook => second_look(&situation, made, cube, evaluator),
    };
    let mut review = TurnReview {
        best: ranked[0],
        candidates: Vec::new(),
        luck_variance,
        played: None,
        value: None,
        before_roll,
        after_roll: by_roll[turn.dice.index()],
        grade: Grade::Illegal,
        turn,
    };
    let place = ranked
        .iter()
        .position(|rated| Some(rated.play.after) == made);
    if let Some(place) = place {
        let played = ranked[place];
        let loss = review.best.value - played.value;
        review.value = Some(played.value);
        review.played = Some(played.chances);
        review.grade = if has_choice(&situation) {
            Grade::of_loss(loss)
        } else {
            Grade::Forced
        };
        // If the play that was made is as good as any, no other is suggested in its place.
        if loss <= 0.0 {
            review.best = played;
            ranked[..=place].rotate_right(1);
        }
    } else {
        review.played = after.map(|after| evaluator.chances(after, situation.theirs));
    }
    if review.grade != Grade::Forced {
        let is_kept = |(place, rated): &(usize, Rated)| {
            *place < CANDIDATES_KEPT || Some(rated.play.after) == made
        };
        review.candidates = ranked
            .into_iter()
            .enumerate()
            .filter(is_kept)
            .map(|(_, rated)| rated)
            .collect();
    }
    review
}

/// How likely each of [`Dice::ROLLS`] was. A first turn that is played with the opening dice cannot be a double.
fn roll_weights(turn: &PlayedTurn, book: RuleBook) -> [f32; 21] {
    let uses_opening_dice = book.opening == OpeningRule::Play
        && turn.before == Position::START
        && !turn.dice.is_double();
    Dice::ROLLS.map(|dice| {
        if uses_opening_dice && dice.is_double() {
            0.0
        } else {
            f32::from(dice.ways())
        }
    })
}

fn has_choice(situation: &Situation) -> bool {
    let mut plays = 0;
    situation.each_play(|_| plays += 1);
    plays > 1
}

/// How far the mover's own checkers have got.
#[derive(Clone, Copy)]
enum Stage {
    Opening,
    Middle,
    Ending,
}

impl Stage {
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
    /// Legal moves that were one of several, and the same for the opening, the middle and the ending.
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
