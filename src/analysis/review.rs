//! Rates every turn of a game.

use crate::evaluator::{Chances, Depth, Evaluator, Rated};
use crate::replay::{Finding, Game, PlayedTurn};
use crate::rules::{BySide, Dice, OpeningRule, Position, Side, Situation};

const MISTAKE: f32 = 0.04;
const BLUNDER: f32 = 0.08;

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

/// All chances are the mover's.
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
        self.played
            .filter(|_| self.grade != Grade::Illegal)
            .map(|played| (self.best.chances.equity() - played.equity()).max(0.0))
    }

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
}

pub(crate) struct Review<'a> {
    pub turns: Vec<TurnReview<'a>>,
    pub sides: BySide<Performance>,
}

impl<'a> Review<'a> {
    pub fn of(game: &Game<'a>, depth: Depth) -> Review<'a> {
        let mut evaluator = Evaluator::default();
        let turns: Vec<TurnReview> = game
            .turns()
            .map(|turn| rate(turn, game, depth, &mut evaluator))
            .collect();
        let mut sides = BySide(
            [Performance {
                games: 1,
                ..Performance::default()
            }; 2],
        );
        for review in &turns {
            let side = &mut sides[review.turn.side];
            side.decisions += u64::from(!matches!(review.grade, Grade::Forced | Grade::Illegal));
            side.loss += f64::from(review.loss().unwrap_or(0.0));
            side.mistakes += u64::from(review.grade == Grade::Mistake);
            side.blunders += u64::from(review.grade == Grade::Blunder);
            side.luck += f64::from(review.luck());
        }
        Review { turns, sides }
    }

    /// The plays that lost most, worst first.
    pub fn costliest(&self, count: usize) -> Vec<&TurnReview<'a>> {
        let loss = |review: &TurnReview| review.loss().unwrap_or(0.0);
        let mut turns: Vec<&TurnReview> = self
            .turns
            .iter()
            .filter(|review| loss(review) >= 0.001)
            .collect();
        turns.sort_by(|left, right| loss(right).total_cmp(&loss(left)));
        turns.truncate(count);
        turns
    }
}

fn rate<'a>(
    turn: PlayedTurn<'a>,
    game: &Game,
    depth: Depth,
    evaluator: &mut Evaluator,
) -> TurnReview<'a> {
    let (book, after) = (
        game.judged.book,
        turn.after.map(|after| after.of(turn.side)),
    );
    let situation = Situation::new(&turn.before, turn.side, turn.dice, book);
    let by_roll = evaluator.after_each_roll(situation.mine, situation.theirs, book);
    let cannot_be_double = book.opening == OpeningRule::Play
        && turn.before == Position::START
        && !turn.dice.is_double();
    let weight = |dice: Dice| {
        if cannot_be_double && dice.is_double() {
            0.0
        } else {
            dice.ways().into()
        }
    };
    let before_roll = Chances::mean(by_roll.into_iter().zip(Dice::ROLLS.map(weight)));

    let ranked = evaluator.rank(&situation, depth, after);
    let legal = ranked
        .iter()
        .find(|rated| Some(rated.play.after) == after)
        .filter(|_| !turn.finding.is_some_and(Finding::is_error));
    let mut plays = 0;
    situation.each_play(|_| plays += 1);
    let grade = match legal.map(|played| ranked[0].chances.equity() - played.chances.equity()) {
        None => Grade::Illegal,
        Some(_) if plays == 1 => Grade::Forced,
        Some(BLUNDER..) => Grade::Blunder,
        Some(MISTAKE..) => Grade::Mistake,
        Some(_) => Grade::Good,
    };
    let played = legal
        .map(|rated| rated.chances)
        .or_else(|| after.map(|after| evaluator.chances(after, situation.theirs)));
    // Of equal plays, the one that was made is not to be corrected.
    let best = *legal
        .filter(|played| played.chances.equity() >= ranked[0].chances.equity())
        .unwrap_or(&ranked[0]);
    TurnReview {
        best,
        played,
        before_roll,
        after_roll: by_roll[turn.dice.index()],
        grade,
        turn,
    }
}
