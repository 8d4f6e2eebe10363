//! A block on its way through, and the one ordered stage that settles what crosses games and blocks.

use std::sync::Arc;

use super::feed::File;
use super::turnstile::lock;
use super::{FilterReport, InputError, Plan};
use crate::read::input::Block;
use crate::read::{Checkpoint, More, Parser, ReadError, Records};
use crate::record::{Action, Event, Record, SyntaxError};
use crate::replay::{Game, Judged, Series};

/// Records with their verdicts. The lists are kept from block to block, for their memory.
#[derive(Default)]
struct Games {
    records: Records,
    judged: Vec<Judged>,
    /// Each game's place in its file, or `None` if the filter drops it.
    numbers: Vec<Option<u64>>,
}

impl Games {
    fn judge(&mut self, plan: &Plan) {
        self.judged
            .resize_with(self.judged.len().max(self.records.len()), Judged::default);
        self.records
            .iter()
            .zip(&mut self.judged)
            .for_each(|(record, judged)| judged.judge(record, plan.book));
    }
}

#[derive(Default)]
enum Reading {
    #[default]
    NotBegun,
    /// The block begins its file, so there was nothing to guess.
    Exact(Parser),
    Speculative(Parser, Box<Checkpoint>),
}

#[derive(Default)]
pub(super) struct Piece {
    loaded: Option<(Arc<File>, Block)>,
    reading: Reading,
    /// The games that had to wait for the block before, then those that the worker read alone.
    games: [Games; 2],
}

impl Piece {
    pub fn load(&mut self, file: Arc<File>, block: Block) {
        self.loaded = Some((file, block));
    }

    pub fn spare_text(&mut self) -> String {
        self.loaded
            .take()
            .map(|(_, block)| block.text)
            .unwrap_or_default()
    }

    /// Whether it holds more memory than one of many small files should keep.
    pub fn is_bulky(&self) -> bool {
        self.loaded
            .as_ref()
            .is_some_and(|(_, block)| block.text.capacity() > 16 << 10)
    }

    pub fn judge(&mut self, plan: &Plan) {
        let Some((file, block)) = &self.loaded else {
            return;
        };
        self.games
            .iter_mut()
            .for_each(|games| games.records.clear());
        let own = &mut self.games[1];
        self.reading = if block.begins {
            let mut parser = Parser::default();
            parser.feed(&block.text, block.more, &mut own.records);
            // A folder may have JSON of other programs in it.
            let is_foreign = |record: &Record| {
                matches!(
                    record.events[..],
                    [Event {
                        action: Action::Unreadable(SyntaxError::Json),
                        ..
                    }]
                )
            };
            if file.found
                && block.end.is_some()
                && own.records.iter().all(is_foreign)
                && !block.text.to_ascii_lowercase().contains("\"moves\"")
            {
                own.records.clear();
            }
            Reading::Exact(parser)
        } else if plan.threads > 1 {
            let context = lock(&file.context).clone();
            let speculation = Parser::speculate(context, &block.text, block.more, &mut own.records);
            speculation.map_or(Reading::NotBegun, |(parser, checkpoint)| {
                Reading::Speculative(parser, Box::new(checkpoint))
            })
        } else {
            Reading::NotBegun
        };
        own.judge(plan);
    }

    pub fn games(&self) -> impl Iterator<Item = Game<'_>> {
        self.loaded.iter().flat_map(|(file, block)| {
            let all = self
                .games
                .iter()
                .flat_map(|games| games.records.iter().zip(&games.judged).zip(&games.numbers));
            all.filter_map(|((record, judged), number)| {
                Some(Game {
                    file: &file.name,
                    sheet: block.sheet.as_deref(),
                    number: (*number)?,
                    record,
                    judged,
                })
            })
        })
    }
}

#[derive(Default)]
pub(super) struct OrderedStage {
    /// As the last block left it.
    parser: Parser,
    games_in_file: u64,
    series: Series,
    pub filter_report: FilterReport,
}

impl OrderedStage {
    pub fn settle(&mut self, piece: &mut Piece, plan: &Plan) -> Option<InputError> {
        let (file, block) = piece.loaded.as_mut()?;
        let [waited, own] = &mut piece.games;
        match std::mem::take(&mut piece.reading) {
            Reading::NotBegun => self
                .parser
                .feed(&block.text, block.more, &mut waited.records),
            Reading::Exact(parser) => self.parser = parser,
            Reading::Speculative(ahead, checkpoint) => {
                self.parser.catch_up(
                    ahead,
                    &checkpoint,
                    (&block.text, block.more),
                    &mut waited.records,
                    &mut own.records,
                );
            }
        }
        if block.more != More::None && plan.threads > 1 {
            lock(&file.context).clone_from(self.parser.context());
        }
        waited.judge(plan);
        for games in [waited, own] {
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
                games.numbers.push(
                    self.filter_report
                        .keeps(&plan.filter, &game)
                        .then_some(game.number),
                );
            }
        }
        let end = block.end.take()?;
        let (games, line) = (std::mem::take(&mut self.games_in_file), self.parser.line());
        self.series = Series::default();
        let error = end.err().or((games == 0).then_some(ReadError::NoGames))?;
        let holds_no_games = matches!(
            error,
            ReadError::Empty | ReadError::NoGames | ReadError::Hidden | ReadError::Foreign(_)
        );
        let skipped =
            file.found && (holds_no_games || (games == 0 && matches!(error, ReadError::LongLine)));
        Some(InputError {
            file: file.name.clone(),
            line,
            error,
            skipped,
        })
    }
}
