//! The result of a game that could not be replayed to its end, from what its record says.

use crate::record::{Action, Claim};
use crate::replay::Game;
use crate::rules::{Cube, Ending, Outcome, ResultKind};

/// The result that the record states, if it names a winner or a draw. Its size and points follow from each other and
/// the cube.
pub(super) fn stated_outcome(game: &Game) -> Option<Outcome> {
    let claim = game
        .judged
        .claim
        .unwrap_or_default()
        .or(concession(game).unwrap_or_default());
    let cube = last_cube(game);
    let kind = match claim.kind {
        Some(ResultKind::Draw) => return Some(Outcome::DRAW),
        Some(kind) => kind,
        None if claim.points == Some(cube.worth(ResultKind::Mars)) => ResultKind::Mars,
        None => ResultKind::Oin,
    };
    let end = claim.end.unwrap_or(Ending::BearOff);
    let mut outcome = Outcome::win(claim.winner?, kind, cube, end);
    let setup = &game.record.setup;
    let has_jacoby = setup.jacoby && setup.match_length.unwrap_or(0) == 0;
    if let Some(points) = claim.points {
        outcome.points = points;
    } else if has_jacoby && cube == Cube::CENTRED {
        outcome.points = ResultKind::Oin.points();
    }
    Some(outcome)
}

/// What the first resignation or forfeit says.
fn concession(game: &Game) -> Option<Claim> {
    for event in &game.record.events {
        if let Action::Concede(end, claim) = event.action {
            return Some(Claim {
                end: Some(end),
                ..claim
            });
        }
    }
    None
}

/// The cube after every take and beaver in the record, whether or not the rules allowed it.
fn last_cube(game: &Game) -> Cube {
    let mut cube = Cube::CENTRED;
    let mut follows_beaver = false;
    for (event, act) in game.events() {
        match event.action {
            Action::Take if !follows_beaver => cube = cube.taken_by(act.side),
            Action::Beaver(_) => cube = cube.taken_by(act.side).taken_by(act.side),
            _ => {}
        }
        follows_beaver = matches!(event.action, Action::Beaver(_));
    }
    cube
}
