//! Deals the input out as tasks: a block of a large file or a pipe, or a handful of small files.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::sync::{Arc, Mutex};

use super::Plan;
use super::ledger::Piece;
use crate::read::Context;
use crate::read::input::{Block, Entry, Source, entries};

const MAX_FILES_A_TASK: usize = 64;

/// What all the blocks of one file share.
pub(super) struct File {
    pub name: String,
    pub found: bool,
    /// As the last settled block left it: the best guess for a block further on.
    pub context: Mutex<Context>,
}

/// Files that are being read one after another.
#[derive(Default)]
struct FileQueue {
    waiting: VecDeque<Entry>,
    open: Option<(Arc<File>, Source)>,
}

impl FileQueue {
    fn is_done(&self) -> bool {
        self.open.is_none() && self.waiting.is_empty()
    }

    fn next(&mut self, spare: String, plan: &Plan) -> Option<(Arc<File>, Block)> {
        let (file, mut source) = match self.open.take() {
            Some(open) => open,
            None => {
                let mut entry = self.waiting.pop_front()?;
                let file = Arc::new(File {
                    name: entry.name(),
                    found: entry.found,
                    context: Mutex::default(),
                });
                match entry
                    .refusal
                    .take()
                    .map_or_else(|| Source::open(&entry, &plan.options), Err)
                {
                    Ok(source) => (file, source),
                    Err(error) => return Some((file, Block::failed(error))),
                }
            }
        };
        let block = source.next(spare);
        self.open = block.end.is_none().then(|| (file.clone(), source));
        Some((file, block))
    }
}

/// A block that has been read, or small files that the worker opens itself, so that opening them is shared too.
#[derive(Default)]
pub(super) struct Task {
    block: Option<(Arc<File>, Block)>,
    files: FileQueue,
}

impl Task {
    pub fn is_done(&self) -> bool {
        self.block.is_none() && self.files.is_done()
    }

    /// Loads pieces with about a block of text in all, and says how many.
    pub fn fill(&mut self, pieces: &mut Vec<Piece>, plan: &Plan) -> usize {
        let (mut count, mut bytes) = (0, 0);
        while !self.is_done() && bytes < plan.options.block_bytes && count < MAX_FILES_A_TASK {
            if count == pieces.len() {
                pieces.push(Piece::default());
            } else if count > 0 && pieces[count].is_bulky() {
                pieces[count] = Piece::default();
            }
            let Some((file, block)) = self
                .block
                .take()
                .or_else(|| self.files.next(pieces[count].spare_text(), plan))
            else {
                break;
            };
            bytes += block.text.len();
            pieces[count].load(file, block);
            count += 1;
        }
        count
    }
}

pub(super) struct Feed<'a> {
    plan: &'a Plan<'a>,
    entries: Peekable<Box<dyn Iterator<Item = Entry> + Send + 'a>>,
    large: FileQueue,
    tickets: u64,
}

impl<'a> Feed<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let entries: Box<dyn Iterator<Item = Entry> + Send> = Box::new(entries(plan.paths));
        Feed {
            plan,
            entries: entries.peekable(),
            large: FileQueue::default(),
            tickets: 0,
        }
    }

    pub fn next(&mut self, spare: String) -> Option<(u64, Task)> {
        let (mut task, mut room) = (Task::default(), self.plan.options.block_bytes as u64);
        if self.large.is_done() {
            while task.files.waiting.len() < MAX_FILES_A_TASK
                && let Some(entry) = self
                    .entries
                    .next_if(|entry| entry.size.is_some_and(|size| size < room))
            {
                room -= entry.size.unwrap_or(0);
                task.files.waiting.push_back(entry);
            }
            if task.is_done() {
                self.large.waiting.push_back(self.entries.next()?);
            }
        }
        task.block = self.large.next(spare, self.plan);
        self.tickets += 1;
        Some((self.tickets - 1, task))
    }
}
