//! A block of a file on its way through, with the games that are read from it.

use std::sync::{Arc, Mutex};

use super::plan::Plan;
use super::turnstile::lock;
use crate::input::Block;
use crate::mend;
use crate::read::{Context, Reader, Records, Speculation, is_foreign_json};
use crate::replay::{Act, Finding, Game, Judged};

/// A task of small files uses many pieces. Any but the first is replaced, and not reused, if its last block was larger
/// than this.
const MAX_KEPT_BYTES: usize = 16 << 10;
/// The buffers of earlier games are reused only while they hold at most this many bytes for each byte of the new block.
const KEPT_BYTES_A_BYTE: usize = 24;

/// What all the blocks of one file share.
pub(super) struct File {
    pub name: String,
    /// It was found in a folder or an archive, and not named.
    pub found: bool,
    /// What the reader knew at the end of the last block that was read in order, such as the form and the players'
    /// names. A worker that starts on a later block guesses that it still holds.
    pub context: Mutex<Context>,
}

/// Records with their verdicts. The lists are kept from block to block, for their memory.
#[derive(Default)]
pub(super) struct Games {
    pub records: Records,
    pub judged: Vec<Judged>,
    /// Each game's number in its file, or `None` if the command is not to get it: the filter drops it, it is an
    /// unwanted bye, or its verdict has been given already.
    pub numbers: Vec<Option<u64>>,
}

impl Games {
    /// Empties the list of records. Each buffer grows to the largest game that it has held, so all are freed if
    /// together they hold more than `max_kept_bytes`.
    fn clear(&mut self, max_kept_bytes: usize) {
        let of_verdict = |judged: &Judged| {
            judged.acts.capacity() * size_of::<Act>()
                + judged.findings.capacity() * size_of::<Finding>()
        };
        if self.records.capacity() + self.judged.iter().map(of_verdict).sum::<usize>()
            > max_kept_bytes
        {
            *self = Games::default();
        }
        self.records.clear();
    }

    pub fn last_verdict(&self) -> Option<&Judged> {
        self.judged[..self.records.count()].last()
    }

    pub fn judge(&mut self, plan: &Plan) {
        if self.judged.len() < self.records.len() {
            self.judged.resize_with(self.records.len(), Judged::default);
        }
        for (record, judged) in self.records.iter_mut().zip(&mut self.judged) {
            plan.filter.naming.rename(record);
            mend::judge(record, judged, plan.book);
            plan.applying.apply(record, judged, plan.book);
        }
    }

    fn find_slips(&mut self, plan: &Plan) {
        let all = self
            .records
            .iter_mut()
            .zip(&mut self.judged)
            .zip(&self.numbers);
        for ((record, judged), number) in all {
            if number.is_some() {
                mend::find_slips(record, judged, plan.offers);
            }
        }
    }

    fn kept<'a>(&'a self, file: &'a File, block: &'a Block) -> impl Iterator<Item = Game<'a>> {
        let all = self.records.iter().zip(&self.judged).zip(&self.numbers);
        all.filter_map(|((record, judged), number)| {
            Some(Game {
                file: &file.name,
                sheet: block.sheet.as_ref().map(|sheet| sheet.name.as_str()),
                number: (*number)?,
                record,
                judged,
            })
        })
    }
}

/// How far a worker could read its block without the blocks before it.
#[derive(Default)]
pub(super) enum HeadStart {
    #[default]
    None,
    /// The block begins its file, so there was nothing to guess.
    Exact(Box<Reader>),
    Guessed(Box<Speculation>),
}

#[derive(Default)]
pub(super) struct Piece {
    pub loaded: Option<(Arc<File>, Block)>,
    pub head_start: HeadStart,
    /// The games that the ordered stage reads, because they depend on the block before. They are the block's first few,
    /// or all of them if the worker made no guess or a wrong one.
    pub waiting: Games,
    /// The games that the worker read alone.
    pub own: Games,
}

impl Piece {
    pub fn is_bulky(&self) -> bool {
        self.loaded
            .as_ref()
            .is_some_and(|(_, block)| block.text.len() > MAX_KEPT_BYTES)
    }

    /// Reads and judges as much as can be without the blocks before this one.
    pub fn judge_alone(&mut self, plan: &Plan) {
        let Some((file, block)) = &self.loaded else {
            return;
        };
        let max_kept_bytes = KEPT_BYTES_A_BYTE * block.text.len().max(MAX_KEPT_BYTES / 4);
        self.waiting.clear(max_kept_bytes);
        self.own.clear(max_kept_bytes);
        let records = &mut self.own.records;
        if block.begins {
            let mut reader = Reader::new(plan.options.layout.as_ref(), records);
            reader.feed(&block.text, block.more, records);
            // A folder may have JSON of other programs in it.
            if file.found && block.end.is_some() && is_foreign_json(records, &block.text) {
                records.clear();
            }
            self.head_start = HeadStart::Exact(reader);
        } else if plan.threads > 1 && !block.splits_line {
            // `Reader::catch_up` corrects the line numbers of guessed records, but not their columns. So no guess is
            // made for a block that begins or ends inside a line.
            let context = lock(&file.context).clone();
            if let Some(speculation) = Reader::speculate(context, &block.text, block.more, records)
            {
                self.head_start = HeadStart::Guessed(Box::new(speculation));
            }
        }
        self.own.judge(plan);
    }

    /// Looks for slips of the pen in the games that have passed the filter. Call it after the ordered stage, which may
    /// judge a game again.
    pub fn find_slips(&mut self, plan: &Plan) {
        self.waiting.find_slips(plan);
        self.own.find_slips(plan);
    }

    /// The games that have passed the filter, in order.
    pub fn games(&self) -> impl Iterator<Item = Game<'_>> {
        self.loaded.iter().flat_map(|(file, block)| {
            self.waiting
                .kept(file, block)
                .chain(self.own.kept(file, block))
        })
    }
}
