//! `analyze --turn`: the candidates of one turn of each game.

use std::io;

use super::plays::{self, Settings};
use super::rollouts::Rollouts;
use super::session::Session;
use crate::analysis::cube_state;
use crate::evaluator::{CubeState, Depth};
use crate::replay::Game;
use crate::report::board::Board;
use crate::report::document::{ReportBlock, text};
use crate::report::json::{self, TurnAnswer, TurnPlace};
use crate::report::labels::{game_heading, no_such_turn};
use crate::report::moves;
use crate::rules::{Checkers, Side, Situation, written};
use crate::words::Language;

/// Text shows so many plays, and the one that was made.
const PLAYS_SHOWN: usize = 10;

/// All that is needed of a turn once its game is gone. A rollout has all the threads, so it cannot be a worker's job.
pub(super) struct TurnQuestion {
    place: TurnPlace,
    heading: String,
    board: Board,
    side: Side,
    situation: Situation,
    cube: CubeState<'static>,
    made: Option<Checkers>,
}

impl TurnQuestion {
    /// The error says that the game has no such turn.
    pub fn of(game: &Game, number: u32, language: Language) -> Result<TurnQuestion, String> {
        let mut turns = game.turns().zip(game.states());
        let Some((turn, (state, _))) = turns.find(|(turn, _)| turn.number == number) else {
            return Err(no_such_turn(game, number, language));
        };
        let is_legal = turn.finding.is_none_or(|finding| !finding.is_error());
        Ok(TurnQuestion {
            place: TurnPlace {
                file: game.file.into(),
                game: game.number,
                id: json::Id::of(game).and_then(|id| serde_json::to_value(id).ok()),
                turn: number,
                side: turn.side.key(),
                dice: turn.dice.faces(),
                position: turn.before.to_string(),
                written: written(&turn.steps),
            },
            heading: game_heading(game, language),
            board: Board::new(game, turn.before, turn.side, language),
            side: turn.side,
            situation: Situation::new(&turn.before, turn.side, turn.dice, game.judged.book),
            cube: cube_state(game, state.cube, turn.side),
            made: if is_legal {
                turn.after.map(|after| after.of(turn.side))
            } else {
                None
            },
        })
    }

    pub fn answer(
        self,
        depth: Depth,
        rollouts: &Rollouts,
        is_json: bool,
        session: &mut Session,
    ) -> io::Result<()> {
        let position = self.board.position;
        let notation = self.board.notation;
        let dice = self.situation.dice;
        let settings = Settings {
            side: self.side,
            book: self.situation.book,
            rank: Some(depth),
            cube: self.cube,
        };
        let mut plays = plays::list(&position, dice, settings, self.made);
        rollouts.improve(&mut plays, &self.situation, self.cube, session)?;
        if is_json {
            return session.print_json(&TurnAnswer::new(self.place, &plays));
        }
        let mut blocks = vec![ReportBlock::Board(Box::new(self.board))];
        blocks.extend(moves::blocks(
            &plays,
            self.side,
            dice,
            notation,
            Some(PLAYS_SHOWN),
        ));
        let answer = text::render(&blocks, session.colour);
        session.print(format!("{}\n\n{answer}\n", self.heading))
    }
}
