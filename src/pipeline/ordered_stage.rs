//! The one stage that sees every block in order, and settles what crosses games and blocks.

use super::filter::FilterReport;
use super::piece::{File, Games, HeadStart, Piece};
use super::plan::Plan;
use super::turnstile::lock;
use crate::read::{More, ReadError, Reader};
use crate::replay::{Game, Series};

/// A file that could not be read, or not to its end.
pub(crate) struct InputError {
    pub file: String,
    /// The line at which reading stopped.
    pub line: u64,
    pub error: ReadError,
    /// It lay in a folder and holds no games, which is no failure.
    pub skipped: bool,
}

#[derive(Default)]
pub(super) struct OrderedStage {
    /// As the last block left it.
    reader: Reader,
    games_in_file: u64,
    series: Series,
    pub filter_report: FilterReport,
}

impl OrderedStage {
    pub fn settle(&mut self, piece: &mut Piece, plan: &Plan) -> Option<InputError> {
        let (file, block) = piece.loaded.as_mut()?;
        let waiting = &mut piece.waiting.records;
        match std::mem::take(&mut piece.head_start) {
            HeadStart::None => self.reader.feed(&block.text, block.more, waiting),
            HeadStart::Exact(reader) => self.reader = *reader,
            HeadStart::Guessed(speculation) => {
                self.reader.catch_up(
                    *speculation,
                    &block.text,
                    block.more,
                    waiting,
                    &mut piece.own.records,
                );
            }
        }
        if block.more != More::None && plan.threads > 1 {
            *lock(&file.context) = self.reader.context();
        }
        piece.waiting.judge(plan);
        self.number_and_filter(&mut piece.waiting, file, plan);
        self.number_and_filter(&mut piece.own, file, plan);
        let end = block.end.take()?;
        self.end_file(file, end)
    }

    fn number_and_filter(&mut self, games: &mut Games, file: &File, plan: &Plan) {
        games.numbers.clear();
        for (record, judged) in games.records.iter().zip(&mut games.judged) {
            self.games_in_file += 1;
            self.series.settle(record, judged, plan.book);
            let game = Game {
                file: &file.name,
                sheet: None,
                number: self.games_in_file,
                record,
                judged,
            };
            let is_kept = self.filter_report.keeps(&plan.filter, &game);
            games
                .numbers
                .push(if is_kept { Some(game.number) } else { None });
        }
    }

    fn end_file(&mut self, file: &File, end: Result<(), ReadError>) -> Option<InputError> {
        let games = std::mem::take(&mut self.games_in_file);
        self.series = Series::default();
        let error = match end {
            Ok(()) if games > 0 => return None,
            Ok(()) => ReadError::NoGames,
            Err(error) => error,
        };
        let holds_no_games = match error {
            ReadError::Empty | ReadError::NoGames | ReadError::Hidden | ReadError::Foreign(_) => {
                true
            }
            ReadError::LongLine => games == 0,
            _ => false,
        };
        Some(InputError {
            file: file.name.clone(),
            line: self.reader.line(),
            error,
            skipped: file.found && holds_no_games,
        })
    }
}
