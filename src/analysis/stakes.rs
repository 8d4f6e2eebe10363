//! What a recorded game is played for.

use crate::evaluator::{CubeRule, CubeState, Holder, Stakes};
use crate::replay::{Code, Game, MatchScore};
use crate::rules::{Cube, Side};

/// Whether the record or its match shows that the cube was in play.
fn has_cube(game: &Game) -> bool {
    game.record.shows_cube() || game.judged.match_score.is_some_and(|score| score.uses_cube)
}

/// After that, who owns the cube and at what value is anyone's guess.
pub(crate) fn is_cube_misused(game: &Game) -> bool {
    let mut findings = game.judged.findings.iter();
    findings.any(|finding| finding.code() == Code::CubeMisuse && finding.is_error())
}

pub(super) fn grades_cube(game: &Game) -> bool {
    has_cube(game) && !is_cube_misused(game)
}

/// A match with a cube is taken to have the Crawford rule, unless it says otherwise.
fn cube_rule(game: &Game) -> CubeRule {
    match game.record.setup.crawford {
        _ if !has_cube(game) => CubeRule::NoCube,
        Some(false) => CubeRule::NoCrawford,
        _ => CubeRule::Crawford,
    }
}

/// Whether the Crawford rule holds, and no double shows that the game is past it.
fn fits_crawford_rule(game: &Game) -> bool {
    cube_rule(game) == CubeRule::Crawford && !game.record.has_double()
}

/// Whether the match shows this to be its Crawford game.
pub(crate) fn is_crawford_game(game: &Game) -> bool {
    let score = game.judged.match_score;
    score.is_some_and(|score| score.crawford_game) && fits_crawford_rule(game)
}

/// With no earlier game of its match at hand, one at match point may be the Crawford game, unless it has a double.
fn may_be_crawford_game(game: &Game, score: MatchScore) -> bool {
    let is_unknown = !score.continues && score.is_at_match_point();
    (score.crawford_game || is_unknown) && fits_crawford_rule(game)
}

/// The cube and the stakes as a side sees them.
pub(crate) fn cube_state(game: &Game, cube: Cube, side: Side) -> CubeState<'static> {
    let mut state = CubeState {
        stakes: Stakes::Money {
            jacoby: game.record.setup.jacoby,
        },
        value: cube.value.into(),
        holder: match cube.owner {
            _ if !grades_cube(game) => Holder::Nobody,
            None => Holder::Centre,
            Some(owner) if owner == side => Holder::Own,
            Some(_) => Holder::Opponent,
        },
    };
    if let Some(score) = game.judged.match_score
        && let Some(own) = score.needed_by(side)
        && let Some(other) = score.needed_by(side.opponent())
    {
        state.stakes = Stakes::of_match(own, other, cube_rule(game));
        if may_be_crawford_game(game, score) {
            state.holder = Holder::Nobody;
        }
    }
    state
}
