//! Rates every turn of a game.

use crate::evaluator::{Chances, Depth, Evaluator, Rated};
use crate::replay::{Finding, Game, PlayedTurn};
use crate::rules::{BySide, Dice, OpeningRule, Position, RuleBook, Side, Situation};

/// The least equity that a mistake and a blunder give up.
const MISTAKE: f32 = 0.04;
const BLUNDER: f32 = 0.08;
/// A play that loses less than this is never listed among the costliest.
const NOTABLE_LOSS: f32 = 0.001;

/// How good a play was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    /// The only legal play.
    Forced,
    Good,
    Mistake,
    Blunder,
    /// Not rated.
    Illegal,
}

/// The evaluator's view of one turn. All chances are the mover's.
pub(crate) struct TurnReview<'a> {
    pub turn: PlayedTurn<'a>,
    pub best: Rated,
    /// After the move as written, if that position can exist.
    pub played: Option<Chances>,
    /// Before the roll, and after it with the best play, both at depth 1.
    pub before_roll: Chances,
    pub after_roll: Chances,
    pub grade: Grade,
}

impl TurnReview<'_> {
    /// The equity given up against the best play, for a legal move.
    pub fn loss(&self) -> Option<f32> {
        if self.grade == Grade::Illegal {
            return None;
        }
        let loss = self.best.chances.equity() - self.played?.equity();
        Some(loss.max(0.0))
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

/// One side's sums, over a game or over many.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Performance {
    pub games: u64,
    /// Legal moves that were one of several.
    pub decisions: u64,
    pub loss: f64,
    pub mistakes: u64,
    pub blunders: u64,
    pub luck: f64,
}

impl Performance {
    /// The mean loss for each unforced turn.
    pub fn error_rate(&self) -> f64 {
        self.loss / self.decisions.max(1) as f64
    }

    fn of_side(side: Side, turns: &[TurnReview]) -> Performance {
        let mut performance = Performance {
            games: 1,
            ..Performance::default()
        };
        for review in turns {
            if review.turn.side == side {
                performance.add_turn(review);
            }
        }
        performance
    }

    fn add_turn(&mut self, review: &TurnReview) {
        if !matches!(review.grade, Grade::Forced | Grade::Illegal) {
            self.decisions += 1;
        }
        match review.grade {
            Grade::Mistake => self.mistakes += 1,
            Grade::Blunder => self.blunders += 1,
            Grade::Forced | Grade::Good | Grade::Illegal => {}
        }
        self.loss += f64::from(review.loss().unwrap_or(0.0));
        self.luck += f64::from(review.luck());
    }
}

/// The evaluator's view of a whole game.
pub(crate) struct Review<'a> {
    pub turns: Vec<TurnReview<'a>>,
    pub sides: BySide<Performance>,
}

impl<'a> Review<'a> {
    pub fn of(game: &Game<'a>, depth: Depth) -> Review<'a> {
        let mut evaluator = Evaluator::default();
        let turns: Vec<TurnReview> = game
            .turns()
            .map(|turn| rate(turn, game.judged.book, depth, &mut evaluator))
            .collect();
        let sides = BySide::from_fn(|side| Performance::of_side(side, &turns));
        Review { turns, sides }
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
    book: RuleBook,
    depth: Depth,
    evaluator: &mut Evaluator,
) -> TurnReview<'a> {
    let situation = Situation::new(&turn.before, turn.side, turn.dice, book);
    let by_roll = evaluator.after_each_roll(situation.mine, situation.theirs, book);
    let before_roll = Chances::mean(by_roll.into_iter().zip(roll_weights(&turn, book)));

    let after = turn.after.map(|after| after.of(turn.side));
    let ranked = evaluator.rank(&situation, depth, after);
    let mut review = TurnReview {
        best: ranked[0],
        played: None,
        before_roll,
        after_roll: by_roll[turn.dice.index()],
        grade: Grade::Illegal,
        turn,
    };
    let Some(after) = after else {
        return review;
    };
    let is_faulty = review.turn.finding.is_some_and(Finding::is_error);
    match ranked.iter().find(|rated| rated.play.after == after) {
        Some(played) if !is_faulty => {
            let loss = review.best.chances.equity() - played.chances.equity();
            review.played = Some(played.chances);
            review.grade = grade(&situation, loss);
            // If the play that was made is as good as any, no other is suggested in its place.
            if loss <= 0.0 {
                review.best = *played;
            }
        }
        _ => review.played = Some(evaluator.chances(after, situation.theirs)),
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

/// The grade of a legal play that gives up so much equity.
fn grade(situation: &Situation, loss: f32) -> Grade {
    let mut plays = 0;
    situation.each_play(|_| plays += 1);
    if plays == 1 {
        Grade::Forced
    } else if loss >= BLUNDER {
        Grade::Blunder
    } else if loss >= MISTAKE {
        Grade::Mistake
    } else {
        Grade::Good
    }
}
