//! An analysed game turn by turn: as rows of a table, and in the viewer.

use super::cube::{SMALLEST_LOSS, cube_sentences};
use crate::analysis::{CubeMove, Grade, Review, TurnReview};
use crate::replay::Game;
use crate::report::document::ChancesGraph;
use crate::report::labels::grade_key;
use crate::report::moves::{chances_columns, chances_row};
use crate::report::viewer::{Frame, Happening, Note, Shown, Viewer, on_whites_board};
use crate::rules::Side;
use crate::words::finding::Notation;
use crate::words::{Language, say};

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

pub(super) fn viewer(
    shown: &Shown,
    review: &Review,
    graph: ChancesGraph,
    language: Language,
) -> Viewer {
    let game = &shown.game();
    let heading = |id: &&str| say!(language, &format!("column-{id}"));
    let mut viewer = Viewer::of(shown, Side::White, language);
    viewer.graph = Some(graph);
    viewer.header = COLUMNS.iter().map(heading).collect();
    viewer.candidate_header = chances_columns(!review.is_plain)
        .iter()
        .map(heading)
        .collect();
    let turns = viewer
        .frames
        .iter_mut()
        .filter(|frame| frame.happening == Happening::Turn);
    for (frame, turn) in turns.zip(&review.turns) {
        add_rating(frame, game, turn, review.is_plain, language);
    }
    for frame in viewer
        .frames
        .iter_mut()
        .filter(|frame| frame.happening == Happening::Unjudged)
    {
        frame.row.resize(COLUMNS.len(), String::new());
    }
    for (decision, sentence) in cube_sentences(game, &review.cube, language) {
        let happening = match decision.made {
            CubeMove::NoDouble => Happening::Turn,
            CubeMove::Double => Happening::Double,
            CubeMove::Take | CubeMove::Beaver | CubeMove::Drop => Happening::Answer,
            CubeMove::Resign { .. } => Happening::Concession,
        };
        // A resignation in `.mat` has no line of its own.
        let is_its_row = |frame: &&mut Frame| {
            (frame.turn == decision.turn && frame.happening == happening)
                || frame.happening == Happening::End
        };
        if let Some(frame) = viewer.frames.iter_mut().find(is_its_row) {
            frame.is_mistake |= decision.grade().is_marked();
            frame.loss = frame.loss.max(thousandths(decision.loss()));
            frame.notes.push(Note::Text(sentence));
        }
    }
    viewer
}

fn thousandths(loss: f64) -> u32 {
    (1000.0 * loss).round() as u32
}

fn add_rating(
    frame: &mut Frame,
    game: &Game,
    review: &TurnReview,
    is_plain: bool,
    language: Language,
) {
    let turn = &review.turn;
    let notation = Notation::of(game, turn.side, language);
    let loss = review.loss().unwrap_or(0.0);
    frame.row = row(game, review, language);
    frame.is_mistake |= review.grade.is_marked();
    frame.loss = thousandths(loss.into());
    let grade = match review.grade {
        Grade::Good if loss < SMALLEST_LOSS => "best",
        grade => grade_key(grade),
    };
    frame.verdict = say!(
        language,
        "viewer-verdict",
        grade = grade,
        loss = language.decimal(loss.into(), 3)
    );
    if review.loss().is_none_or(|loss| loss >= SMALLEST_LOSS) {
        frame.best = on_whites_board(&review.best.play.steps, turn.side);
    }
    for (place, rated) in review.candidates.iter().enumerate() {
        let value = Some(rated.value).filter(|_| !is_plain);
        frame.candidates.push(chances_row(
            notation.steps(&rated.play.steps),
            rated.chances,
            value,
            language,
        ));
        let was_made = turn
            .after
            .is_some_and(|after| after.of(turn.side) == rated.play.after);
        if was_made && review.grade != Grade::Illegal {
            frame.made_candidate = Some(place);
        }
    }
}
