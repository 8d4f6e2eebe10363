//! Tells a game whose moves cannot be read from a protocol: `4-1: a-b, b-f` has the shape of a result.

use std::ops::RangeInclusive;

use super::tokens::{TokenKind, each_token};
use crate::read::grammar::BlockText;

const FACES: RangeInclusive<u32> = 1..=6;
/// Among this many scores, a protocol would show a zero, a number above six, or the same winning total in most matches.
const MANY_SCORES: usize = 20;
const FEW_SCORES: usize = 3;

/// The first score of a line.
struct Score {
    low: u32,
    high: u32,
    /// Whether no word stands before it on its line. That is usual for a roll and rare for a score.
    opens_line: bool,
}

/// Whether the scores of a text are more like the rolls of a game than like results.
pub(super) fn scores_are_rolls(text: &str) -> bool {
    let scores: Vec<Score> = text.lines().filter_map(first_score).collect();
    let most_scores = |test: &dyn Fn(&Score) -> bool| {
        2 * scores.iter().filter(|score| test(score)).count() > scores.len()
    };
    let is_no_roll = |score: &&Score| !FACES.contains(&score.low) || !FACES.contains(&score.high);
    // A game's record may have a score in its title and in its last line.
    let are_all_rolls = scores.iter().filter(is_no_roll).count() <= scores.len() / 10;
    // The winner of each match has as many points as the match is long.
    let have_one_length = FACES
        .into_iter()
        .any(|length| most_scores(&|score| score.high == length));
    let has_double = scores.iter().any(|score| score.low == score.high);
    let are_enough = (scores.len() >= MANY_SCORES && has_double)
        || (scores.len() >= FEW_SCORES && most_scores(&|score| score.opens_line));
    are_all_rolls && are_enough && !have_one_length
}

fn first_score(line: &str) -> Option<Score> {
    let mut opens_line = true;
    for token in each_token(line, BlockText(line)) {
        match token.kind {
            TokenKind::Score(points) => {
                let [first, second] = points.0;
                return Some(Score {
                    low: first.min(second),
                    high: first.max(second),
                    opens_line,
                });
            }
            TokenKind::Word => opens_line = false,
            _ => {}
        }
    }
    None
}
