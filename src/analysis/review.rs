//! Rates every turn of a game.

use super::cube::{CubeReview, review_cube};
use super::grade::{Grade, NOTABLE_LOSS};
use super::performance::Performance;
use super::second_look::second_look;
use super::stakes::cube_state;
use crate::evaluator::{Chances, CubeState, Depth, Evaluator, Rated};
use crate::replay::{Finding, Game, PlayedTurn};
use crate::rules::{BySide, Cube, Dice, OpeningRule, Position, RuleBook, Side, Situation};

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
