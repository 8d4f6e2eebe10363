//! Where a mars was lost, or let slip: how much of the swing in its chance was play, and how much was dice.

use super::grade::Grade;
use super::review::{Review, TurnReview};
use crate::evaluator::Chances;
use crate::rules::{Ending, Outcome, ResultKind, Side};

/// A mars that was ever this likely, and did not come, was let slip.
const WITHIN_GRASP: f32 = 0.5;
/// A play that moves the chance of the mars by no more than this is never named as the costliest.
const NOTABLE_HARM: f32 = 0.005;

/// How the chance of a mars went from `from` to `to`. The plays, the dice and `other` add up to that change.
pub(crate) struct MarsStory<'r, 'a> {
    /// The side that suffered the mars, or that let it slip.
    pub side: Side,
    pub suffered: bool,
    /// The turn after which the story begins: 0, or where the chance was highest.
    pub since_turn: u32,
    pub from: f32,
    pub to: f32,
    pub own_plays: f32,
    pub opponent_plays: f32,
    pub dice: f32,
    /// Illegal moves, and the model's own corrections from one turn to the next.
    pub other: f32,
    /// The side's play that did it most harm, with the chance after the best play and after that one.
    pub costliest: Option<(&'r TurnReview<'a>, f32, f32)>,
}

/// The chance of a mars at one moment of a game.
struct Moment {
    /// The side that a story beginning here is about.
    side: Side,
    /// The turn that has just been played, or 0 at the start.
    turn: u32,
    chance: f32,
}

impl<'r, 'a> MarsStory<'r, 'a> {
    /// The story of a game that ended in a mars or nearly did.
    pub fn of(review: &'r Review<'a>, result: Outcome) -> Option<Self> {
        let turns = &review.turns;
        if result.kind == ResultKind::Mars {
            let first = turns.first()?;
            let victim = result.winner?.opponent();
            let start = Moment {
                side: victim,
                turn: 0,
                chance: first.seen_by(victim, first.before_roll).lose_mars,
            };
            return Some(Self::told(turns, start, true));
        }
        // A resignation or a dropped double ends the game before a mars can come.
        if result.end != Ending::BearOff {
            return None;
        }
        let peak = peak(review)?;
        if peak.chance < WITHIN_GRASP {
            return None;
        }
        Some(Self::told(turns, peak, false))
    }

    fn told(turns: &'r [TurnReview<'a>], start: Moment, suffered: bool) -> Self {
        let mut story = MarsStory {
            side: start.side,
            suffered,
            since_turn: start.turn,
            from: start.chance,
            to: start.chance,
            own_plays: 0.0,
            opponent_plays: 0.0,
            dice: 0.0,
            other: 0.0,
            costliest: None,
        };
        for review in &turns[start.turn as usize..] {
            story.add_turn(review);
        }
        story.other = story.to - story.from - story.dice - story.own_plays - story.opponent_plays;
        story
    }

    fn add_turn(&mut self, review: &'r TurnReview<'a>) {
        let victim = if self.suffered {
            self.side
        } else {
            self.side.opponent()
        };
        let mars_chance = |chances: Chances| review.seen_by(victim, chances).lose_mars;
        self.dice += mars_chance(review.after_roll) - mars_chance(review.before_roll);
        let Some(played) = review.played.map(mars_chance) else {
            return;
        };
        self.to = played;
        if review.grade == Grade::Illegal {
            return;
        }
        let best = mars_chance(review.best.chances);
        if review.turn.side != self.side {
            self.opponent_plays += played - best;
            return;
        }
        self.own_plays += played - best;
        if self.harm(best, played) > self.most_harm() {
            self.costliest = Some((review, best, played));
        }
    }

    /// How far a play moved the chance of the mars the wrong way for the story's side.
    fn harm(&self, best: f32, played: f32) -> f32 {
        if self.suffered {
            played - best
        } else {
            best - played
        }
    }

    /// The harm that a play must exceed to be the costliest so far.
    fn most_harm(&self) -> f32 {
        match self.costliest {
            Some((_, best, played)) => self.harm(best, played),
            None => NOTABLE_HARM,
        }
    }
}

/// The moment at which either side was likeliest to win a mars. Of equal ones, it is that side's last.
fn peak(review: &Review) -> Option<Moment> {
    let mut moments = Vec::new();
    for side in Side::BOTH {
        for (turn, chances) in review.history(side) {
            let chance = chances.win_mars;
            moments.push(Moment { side, turn, chance });
        }
    }
    moments
        .into_iter()
        .max_by(|left, right| left.chance.total_cmp(&right.chance))
}
