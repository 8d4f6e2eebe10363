//! A board as `show` presents it, under a heading and a caption.

use super::view::{Board, MarkedMove};
use crate::replay::{Game, PlayedTurn};
use crate::report::labels::{game_heading, result_sentence};
use crate::report::style::{TEXT_WIDTH, wrapped};
use crate::rules::Side;
use crate::words::finding::Notation;
use crate::words::{Language, say};

/// A board with the words above it.
pub(crate) struct Panel {
    /// Which game it is.
    pub heading: String,
    /// What has just happened in it.
    pub caption: String,
    pub board: Board,
}

impl Panel {
    /// The board before a game's first turn.
    pub fn at_start(game: &Game, viewer: Side, language: Language) -> Panel {
        Panel {
            heading: game_heading(game, language),
            caption: say!(language, "board-start"),
            board: Board::new(game, game.judged.start, viewer, language),
        }
    }

    /// The board after a turn, or before it if the written move leaves no possible position.
    pub fn after(game: &Game, turn: &PlayedTurn, viewer: Side, language: Language) -> Panel {
        let mut board = Board::new(game, turn.after.unwrap_or(turn.before), viewer, language);
        board.marked = Some(MarkedMove {
            side: turn.side,
            dice: turn.dice,
            steps: turn.steps.clone(),
            made: turn.after.is_some(),
            is_advice: false,
        });
        Panel {
            heading: game_heading(game, language),
            caption: caption(game, turn, viewer, language),
            board,
        }
    }

    pub fn text(&self, colour: bool) -> String {
        let caption = wrapped(&self.caption, TEXT_WIDTH);
        let board = self.board.stacked_text(colour);
        format!("{}\n{caption}\n\n{board}\n", self.heading)
    }
}

fn caption(game: &Game, turn: &PlayedTurn, viewer: Side, language: Language) -> String {
    let as_recorded = Notation::of(game, turn.side, language).steps(&turn.steps);
    let mut on_board = turn.steps.clone();
    if turn.side != viewer {
        for step in &mut on_board {
            step.from = step.from.opposite();
            step.to = step.to.opposite();
        }
    }
    let written = Notation::of(game, viewer, language).steps(&on_board);
    let mut sentences = vec![say!(
        language,
        "board-turn",
        turn = turn.number,
        side = turn.side.key(),
        dice = turn.dice.to_string(),
        written = written.as_str()
    )];
    if let Some(finding) = turn.finding
        && finding.is_error()
    {
        sentences.push(say!(
            language,
            "board-illegal",
            code = finding.code().name()
        ));
    }
    if turn.after.is_none() {
        sentences.push(say!(language, "board-impossible"));
    }
    if let Some(result) = game.judged.result
        && turn.number == game.judged.turns
    {
        sentences.push(result_sentence(result, language));
    }
    if written != as_recorded {
        sentences.push(say!(
            language,
            "board-numbering",
            side = viewer.key(),
            written = as_recorded
        ));
    }
    sentences.join(" ")
}
