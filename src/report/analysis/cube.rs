//! Decisions about the cube, and resignations, in words.

use crate::analysis::{CubeMove, CubeReview};
use crate::replay::Game;
use crate::report::labels::{cube_move_key, grade_key, who};
use crate::words::{Language, say};

/// Losses are shown to three places, and a smaller one would read as zero.
pub(super) const SMALLEST_LOSS: f32 = 0.0005;

/// A sentence for each decision that is worth one. A double that a side misses turn after turn is one decision, and is
/// given with the turn on which that cost most.
pub(super) fn cube_sentences<'r>(
    game: &Game,
    reviews: &'r [CubeReview],
    language: Language,
) -> Vec<(&'r CubeReview, String)> {
    let is_one_miss = |left: &CubeReview, right: &CubeReview| {
        left.made == CubeMove::NoDouble
            && right.made == CubeMove::NoDouble
            && left.side == right.side
    };
    let mut sentences = Vec::new();
    for run in reviews.chunk_by(is_one_miss) {
        let Some(worst) = run
            .iter()
            .max_by(|left, right| left.loss().total_cmp(&right.loss()))
        else {
            continue;
        };
        if worst.made == CubeMove::NoDouble && !worst.grade().is_marked() {
            continue;
        }
        let mut sentence = sentence(game, worst, language);
        if let [first, .., last] = run {
            let more = say!(
                language,
                "analysis-cube-run",
                count = run.len(),
                first = first.turn,
                last = last.turn
            );
            sentence = format!("{sentence} {more}");
        }
        sentences.push((worst, sentence));
    }
    sentences
}

/// What was done, what that cost, and the equities.
fn sentence(game: &Game, review: &CubeReview, language: Language) -> String {
    let who = who(review.side, game.player(review.side), language);
    let grade = if review.loss() < f64::from(SMALLEST_LOSS) {
        "right"
    } else {
        grade_key(review.grade())
    };
    let loss = language.decimal(review.loss(), 3);
    let figure = |equity| language.signed(equity, 3);
    if let CubeMove::Resign { play_on, conceded } = review.made {
        return say!(
            language,
            "analysis-resigned",
            who = who,
            grade = grade,
            loss = loss,
            play_on = figure(play_on),
            conceded = figure(conceded)
        );
    }
    say!(
        language,
        "analysis-cube-move",
        turn = review.turn,
        who = who,
        made = cube_move_key(review.made),
        grade = grade,
        loss = loss,
        no_double = figure(review.decision.no_double),
        double_take = figure(review.decision.double_take)
    )
}
