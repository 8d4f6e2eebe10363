//! Which other rule books would clear a game's errors. A house rule must not look like cheating.

use super::{Code, Finding, Game, Judged};
use crate::rules::RuleBook;

/// A faulty game, judged again by the other named book and by each change of one option.
pub(crate) struct HouseRules(Vec<Judged>);

fn depends_on_book(code: Code) -> bool {
    use Code::{
        HeadLimit, IncompleteMove, OpeningDice, OutOfTurn, PlayAfterEnd, SixBlock, SmallerDie,
        WrongResult,
    };
    matches!(
        code,
        HeadLimit
            | SixBlock
            | IncompleteMove
            | SmallerDie
            | OpeningDice
            | OutOfTurn
            | PlayAfterEnd
            | WrongResult
    )
}

impl HouseRules {
    pub fn of(game: &Game) -> HouseRules {
        let may_help = game
            .judged
            .findings
            .iter()
            .any(|finding| finding.is_error() && depends_on_book(finding.code()));
        let books = if may_help {
            game.judged.book.neighbours()
        } else {
            Vec::new()
        };
        let judge = |book| {
            let mut judged = Judged::default();
            judged.judge_in_match(game.record, Some(book), game.judged.match_score);
            judged.findings.retain(Finding::is_error);
            judged.findings.sort_by_key(|error| error.turn);
            judged
        };
        HouseRules(books.into_iter().map(judge).collect())
    }

    /// The books under which the replay gets as far as this error, and finds none there.
    pub fn clearing(&self, finding: &Finding) -> Vec<RuleBook> {
        let clears = |other: &&Judged| match finding.turn {
            Some(turn) => {
                other.turns >= turn
                    && other
                        .findings
                        .binary_search_by_key(&Some(turn), |error| error.turn)
                        .is_err()
            }
            None => {
                other.result.is_some()
                    && other
                        .findings
                        .iter()
                        .all(|error| error.code() != finding.code())
            }
        };
        let helped = finding.is_error() && depends_on_book(finding.code());
        self.0
            .iter()
            .filter(|_| helped)
            .filter(clears)
            .map(|other| other.book)
            .collect()
    }

    /// The books under which the game has no error at all.
    pub fn clearing_all(&self, game: &Game) -> Vec<RuleBook> {
        let by_book = game
            .judged
            .findings
            .iter()
            .all(|finding| !finding.is_error() || depends_on_book(finding.code()));
        self.0
            .iter()
            .filter(|other| by_book && other.is_valid())
            .map(|other| other.book)
            .collect()
    }
}
