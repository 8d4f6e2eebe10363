//! Nobody is blamed on a glance: a play that looks like a mistake is looked at again, and a blunder a third time.

use super::grade::Grade;
use crate::evaluator::{Chances, CubeState, Depth, Evaluator, Rated, Rollout, Trial};
use crate::rules::{Checkers, Situation};

/// A play that loses more than this at depth 2 is a blunder beyond doubt.
const SURE_LOSS: f32 = 0.2;
/// A doubtful blunder and the best play are each played on for so many turns, in so many games.
const TURNS: u32 = 4;
const GAMES: u64 = 8;

/// The plays, best first, at the depth that it takes to be fair to the one that ends in `made`.
pub(super) fn second_look(
    situation: &Situation,
    made: Option<Checkers>,
    cube: CubeState,
    evaluator: &mut Evaluator,
) -> Vec<Rated> {
    let place_in = |ranked: &[Rated]| {
        ranked
            .iter()
            .position(|rated| Some(rated.play.after) == made)
    };
    let loss_in = |ranked: &[Rated]| {
        place_in(ranked).map_or(0.0, |place| ranked[0].value - ranked[place].value)
    };
    let glance = evaluator.rank(situation, Depth::One, None, cube);
    if !Grade::of_loss(loss_in(&glance)).is_marked() {
        return glance;
    }
    let deeper = evaluator.rank_deeply(situation, &glance, made, cube);
    let loss = loss_in(&deeper);
    let (Grade::Blunder, Some(place)) = (Grade::of_loss(loss), place_in(&deeper)) else {
        return deeper;
    };
    if loss > SURE_LOSS {
        return deeper;
    }
    let mut played_on = vec![deeper[0], deeper[place]];
    for rated in &mut played_on {
        let chances = short_rollout(situation, rated.play.after, cube, evaluator);
        *rated = Rated::new(rated.play, chances, situation, cube);
    }
    played_on.sort_by(Rated::order);
    // So few games are too rough to add to the blame, and can only take from it.
    if Grade::of_loss(loss_in(&played_on)) == Grade::Blunder {
        deeper
    } else {
        played_on
    }
}

fn short_rollout(
    situation: &Situation,
    after: Checkers,
    cube: CubeState,
    evaluator: &mut Evaluator,
) -> Chances {
    let game = |number| {
        evaluator.play_out(
            situation,
            after,
            Trial {
                seed: 0,
                number,
                turns: TURNS,
                prices: cube.mars_prices(),
            },
        )
    };
    Rollout((0..GAMES).map(game).collect()).chances()
}
