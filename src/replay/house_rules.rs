//! Which other rule books would clear a game's errors. A house rule must not look like cheating.

use super::code::Code;
use super::finding::Finding;
use super::judged::{Game, Judged};
use crate::rules::RuleBook;

/// A faulty game, judged again by the other named book and by each change of one option.
/// Each verdict keeps only its errors, in the order of their turns.
pub(crate) struct HouseRules(Vec<Judged>);

fn depends_on_book(finding: &Finding) -> bool {
    matches!(
        finding.code(),
        Code::HeadLimit
            | Code::SixBlock
            | Code::IncompleteMove
            | Code::SmallerDie
            | Code::OpeningDice
            | Code::OutOfTurn
            | Code::PlayAfterEnd
            | Code::WrongResult
    )
}

impl HouseRules {
    pub fn of(game: &Game) -> HouseRules {
        let mut verdicts = Vec::new();
        if game.judged.errors().any(depends_on_book) {
            for book in game.judged.book.neighbours() {
                let mut judged = Judged::default();
                judged.judge_in_match(game.record, Some(book), game.judged.match_score);
                judged.findings.retain(Finding::is_error);
                judged.findings.sort_by_key(|error| error.turn);
                verdicts.push(judged);
            }
        }
        HouseRules(verdicts)
    }

    /// The books under which the replay gets as far as this error, and finds none there.
    pub fn clearing(&self, finding: &Finding) -> Vec<RuleBook> {
        if !finding.is_error() || !depends_on_book(finding) {
            return Vec::new();
        }
        self.books(|other| match finding.turn {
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
        })
    }

    /// The books under which the game has no error at all.
    pub fn clearing_all(&self, game: &Game) -> Vec<RuleBook> {
        if game.judged.errors().all(depends_on_book) {
            self.books(Judged::is_valid)
        } else {
            Vec::new()
        }
    }

    fn books(&self, clears: impl Fn(&Judged) -> bool) -> Vec<RuleBook> {
        self.0
            .iter()
            .filter(|other| clears(other))
            .map(|other| other.book)
            .collect()
    }
}
