//! Holds back the games of a match until it is known whether the match has a cube, as its first double may come late.

use super::piece::Games;
use crate::record::Record;
use crate::replay::Judged;

/// At most this many games are held back. They are then handed on as games of a match with no cube, and a later double
/// changes only the games that have not been handed on.
const MAX_GAMES_HELD: usize = 200;

struct HeldGame {
    record: Record,
    judged: Judged,
    number: Option<u64>,
}

#[derive(Default)]
pub(super) struct CubeWatch {
    /// The last games of the match that is open, if it has not shown a cube.
    held: Vec<HeldGame>,
    /// The open match has shown a cube.
    uses_cube: bool,
}

impl CubeWatch {
    /// Takes the games of `first` and then those of `second`, and leaves `second` empty. The games that need not be
    /// held back any longer, including those held from earlier calls, are put in `first`. If `is_last`, none is held
    /// back.
    pub fn sift(&mut self, first: &mut Games, second: &mut Games, is_last: bool) {
        let mut arrivals = Vec::new();
        for games in [&mut *first, second] {
            let all = games
                .records
                .iter_mut()
                .zip(&mut games.judged)
                .zip(&games.numbers);
            arrivals.extend(all.map(|((record, judged), &number)| HeldGame {
                record: std::mem::take(record),
                judged: std::mem::take(judged),
                number,
            }));
            *games = Games::default();
        }
        for game in arrivals {
            let score = game.judged.match_score;
            if !score.is_some_and(|score| score.continues) {
                self.release(first);
                self.uses_cube = false;
            }
            self.uses_cube |= game.record.shows_cube();
            let is_decided =
                self.uses_cube || score.is_none() || game.judged.final_score().is_some();
            self.held.push(game);
            if is_decided || self.held.len() == MAX_GAMES_HELD {
                self.release(first);
            }
        }
        if is_last {
            self.release(first);
        }
    }

    fn release(&mut self, out: &mut Games) {
        for mut game in self.held.drain(..) {
            if let Some(score) = &mut game.judged.match_score {
                score.uses_cube = self.uses_cube;
            }
            out.records.take(&mut game.record);
            out.judged.push(game.judged);
            out.numbers.push(game.number);
        }
    }
}
