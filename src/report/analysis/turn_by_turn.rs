//! An analysed game turn by turn: as rows of a table, and in the viewer.

use super::grade::{cube_move_key, grade_key};
use crate::analysis::{CubeReview, Grade, Review, TurnReview};
use crate::replay::Game;
use crate::report::document::Graph;
use crate::report::finding::Notation;
use crate::report::labels::who;
use crate::report::moves::{CHANCES_COLUMNS, chances_row};
use crate::report::viewer::{Viewer, on_whites_board};
use crate::report::words::{Language, say};
use crate::rules::Side;

/// Losses are shown to three places, and a smaller one would read as zero.
const SMALLEST_LOSS: f32 = 0.0005;

/// The headings over [`row`].
pub(super) const COLUMNS: [&str; 6] = ["turn", "play", "best", "loss", "luck", "white-wins"];

pub(super) fn row(game: &Game, review: &TurnReview, language: Language) -> Vec<String> {
    let notation = Notation::of(game, review.turn.side, language);
    let turn = &review.turn;
    let initial = say!(language, "initial", side = turn.side.key());
    let [first, second] = turn.dice.faces();
    // With a hyphen between the dice, a narrow column would break them in two.
    let label = format!("{}. {initial} {first}:{second}", turn.number);
    // The space before a mark does not break, so that the mark stays with its move.
    let mark = match review.grade {
        Grade::Mistake => "\u{a0}?",
        Grade::Blunder => "\u{a0}??",
        _ => "",
    };
    let mut best = String::new();
    let mut loss = String::new();
    if review.grade == Grade::Illegal {
        best = say!(language, "analysis-not-rated");
    } else if let Some(lost) = review.loss()
        && lost >= SMALLEST_LOSS
    {
        best = notation.steps(&review.best.play.steps);
        loss = language.decimal(lost.into(), 3);
    }
    let luck = language.signed(review.luck().into(), 2);
    let white_wins = match review.played {
        Some(played) => language.percent(review.seen_by(Side::White, played).win.into(), 0),
        None => String::new(),
    };
    vec![
        label,
        notation.steps(&turn.steps) + mark,
        best,
        loss,
        luck,
        white_wins,
    ]
}

/// What was done with the cube, what that cost, and the equities.
pub(super) fn cube_sentence(game: &Game, review: &CubeReview, language: Language) -> String {
    let decision = &review.decision;
    let is_right = review.loss() < f64::from(SMALLEST_LOSS);
    let grade = if is_right {
        "right"
    } else {
        grade_key(review.grade())
    };
    say!(
        language,
        "analysis-cube-move",
        turn = review.turn,
        who = who(review.side, game.player(review.side), language),
        made = cube_move_key(review.made),
        grade = grade,
        loss = language.decimal(review.loss(), 3),
        no_double = language.signed(decision.no_double, 3),
        double_take = language.signed(decision.double_take, 3)
    )
}

pub(super) fn viewer(game: &Game, review: &Review, graph: Graph, language: Language) -> Viewer {
    let heading = |id: &&str| say!(language, &format!("column-{id}"));
    let mut viewer = Viewer::of(game, Side::White, language);
    viewer.graph = Some(graph);
    viewer.header = COLUMNS.iter().map(heading).collect();
    viewer.candidate_header = CHANCES_COLUMNS.iter().map(heading).collect();
    for (frame, review) in viewer.frames.iter_mut().zip(&review.turns) {
        let turn = &review.turn;
        let notation = Notation::of(game, turn.side, language);
        frame.row = row(game, review, language);
        frame.is_mistake = review.grade.is_marked() || review.grade == Grade::Illegal;
        if review.loss().is_none_or(|loss| loss >= SMALLEST_LOSS) {
            frame.best = on_whites_board(&review.best.play.steps, turn.side);
        }
        for (place, rated) in review.candidates.iter().enumerate() {
            frame.candidates.push(chances_row(
                notation.steps(&rated.play.steps),
                rated.chances,
                language,
            ));
            if review.grade != Grade::Illegal
                && turn
                    .after
                    .is_some_and(|after| after.of(turn.side) == rated.play.after)
            {
                frame.made_candidate = Some(place);
            }
        }
    }
    for review in &review.cube {
        if let Some(frame) = viewer.frames.get_mut(review.turn as usize - 1) {
            frame.is_mistake |= review.grade().is_marked();
            frame.notes.push(cube_sentence(game, review, language));
        }
    }
    viewer
}
