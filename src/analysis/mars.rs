//! Where a mars was lost, or let slip: how much of the swing in its chance was play, and how much was dice.

use super::{Grade, Review, TurnReview};
use crate::evaluator::Chances;
use crate::rules::{Ending, Outcome, ResultKind, Side};

/// A mars that was ever this likely, and did not come, was let slip.
const WITHIN_GRASP: f32 = 0.5;

/// All figures are changes in the chance of the mars. With `other`, they lead from `from` to `to`.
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

impl<'r, 'a> MarsStory<'r, 'a> {
    pub fn of(review: &'r Review<'a>, result: Outcome) -> Option<Self> {
        if result.kind == ResultKind::Mars {
            let first = review.turns.first()?;
            let victim = result.winner?.opponent();
            return Some(Self::told(
                &review.turns,
                victim,
                true,
                (0, first.seen_by(victim, first.before_roll).lose_mars),
            ));
        }
        let chance_after = |side: Side, turn: &TurnReview| {
            turn.played
                .map(|played| turn.seen_by(side, played).win_mars)
        };
        let peaks = Side::BOTH.into_iter().flat_map(|side| {
            let start = review
                .turns
                .first()
                .map(|first| (side, 0, first.seen_by(side, first.before_roll).win_mars));
            start.into_iter().chain(
                review.turns.iter().filter_map(move |turn| {
                    Some((side, turn.turn.number, chance_after(side, turn)?))
                }),
            )
        });
        let (side, turn, peak) = peaks.max_by(|left, right| left.2.total_cmp(&right.2))?;
        // A dropped double ends the game before a mars can come.
        let slipped = peak >= WITHIN_GRASP && result.end == Ending::BearOff;
        slipped.then(|| Self::told(&review.turns[turn as usize..], side, false, (turn, peak)))
    }

    fn told(
        turns: &'r [TurnReview<'a>],
        side: Side,
        suffered: bool,
        (since_turn, from): (u32, f32),
    ) -> Self {
        let victim = if suffered { side } else { side.opponent() };
        let (mut to, mut dice, mut plays, mut costliest, mut most_harm) =
            (from, 0.0, [0.0; 2], None, 0.005);
        for turn in turns {
            let chance = |chances: Chances| turn.seen_by(victim, chances).lose_mars;
            dice += chance(turn.after_roll) - chance(turn.before_roll);
            let Some(played) = turn.played.map(chance) else {
                continue;
            };
            to = played;
            if turn.grade != Grade::Illegal {
                let (best, is_own) = (chance(turn.best.chances), turn.turn.side == side);
                plays[usize::from(!is_own)] += played - best;
                let harm = if suffered {
                    played - best
                } else {
                    best - played
                };
                if is_own && harm > most_harm {
                    (costliest, most_harm) = (Some((turn, best, played)), harm);
                }
            }
        }
        let [own_plays, opponent_plays] = plays;
        let other = to - from - dice - own_plays - opponent_plays;
        MarsStory {
            side,
            suffered,
            since_turn,
            from,
            to,
            own_plays,
            opponent_plays,
            dice,
            other,
            costliest,
        }
    }
}
