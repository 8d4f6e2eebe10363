//! A costly play: the board before it with the best play marked, and the chances after each of the two.

use crate::analysis::TurnReview;
use crate::replay::Game;
use crate::report::board::Board;
use crate::report::document::{ReportBlock, ReportBuilder};
use crate::report::labels::{grade_key, who};
use crate::report::moves::{chances_columns, chances_row};
use crate::words::finding::Notation;
use crate::words::{Language, say};

pub(super) struct CostlyPlay {
    /// The turn, the side, the dice, the grade and the loss.
    pub title: String,
    pub board: Board,
    is_plain: bool,
    rows: Vec<Vec<String>>,
}

impl CostlyPlay {
    pub fn of(game: &Game, review: &TurnReview, is_plain: bool, language: Language) -> CostlyPlay {
        let turn = &review.turn;
        let title = say!(
            language,
            "analysis-costly",
            turn = turn.number,
            who = who(turn.side, game.player(turn.side), language),
            dice = turn.dice.to_string(),
            loss = language.decimal(review.loss().unwrap_or(0.0).into(), 3),
            grade = grade_key(review.grade)
        );
        let notation = Notation::of(game, turn.side, language);
        let made = say!(
            language,
            "analysis-played",
            play = notation.steps(&turn.steps)
        );
        let best = say!(
            language,
            "analysis-best",
            play = notation.steps(&review.best.play.steps)
        );
        let shown = |value: Option<f32>| value.filter(|_| !is_plain);
        let rows = vec![
            chances_row(
                made,
                review.played.unwrap_or_default(),
                shown(review.value),
                language,
            ),
            chances_row(
                best,
                review.best.chances,
                shown(Some(review.best.value)),
                language,
            ),
        ];
        CostlyPlay {
            title,
            board: Board::before(game, turn, Some(&review.best.play.steps), language),
            is_plain,
            rows,
        }
    }

    /// All but the title.
    pub fn into_blocks(self) -> Vec<ReportBlock> {
        let mut page = ReportBuilder::new(self.board.notation.language, None);
        page.push(ReportBlock::Board(Box::new(self.board)));
        page.table(&chances_columns(!self.is_plain), 1, self.rows);
        page.blocks
    }
}
