//! Deals the input out as tasks: a block of a large file or a pipe, or a handful of small files.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::sync::{Arc, Mutex};

use super::piece::{File, Piece};
use super::plan::Plan;
use crate::input::{Archive, Block, FileEntry, OpenFile, Opened, ReadError, open};

const MAX_FILES_A_TASK: usize = 64;

/// Files that are being read one after another.
#[derive(Default)]
struct FileQueue {
    waiting: VecDeque<FileEntry>,
    /// The archives that have members left to read, innermost last. These come before the files that wait.
    archives: Vec<Archive>,
    open: Option<(Arc<File>, OpenFile)>,
}

impl FileQueue {
    fn is_done(&self) -> bool {
        self.open.is_none() && self.archives.is_empty() && self.waiting.is_empty()
    }

    fn next_entry(&mut self) -> Option<FileEntry> {
        let Some(archive) = self.archives.last_mut() else {
            return self.waiting.pop_front();
        };
        let entry = archive.next();
        if archive.is_done() {
            self.archives.pop();
        }
        entry
    }

    /// The next block and the file that it is from, or `None` when the queue is done. A file that cannot be opened
    /// gives one block with the error.
    fn next_block(&mut self, plan: &Plan) -> Option<(Arc<File>, Block)> {
        while self.open.is_none() {
            let entry = self.next_entry()?;
            let file = Arc::new(File {
                name: entry.name(),
                found: entry.found,
                context: Mutex::default(),
            });
            match open(entry, &plan.options) {
                Ok(Opened::File(source)) => self.open = Some((file, source)),
                Ok(Opened::Archive(archive)) => self.archives.push(archive),
                Err(error) => return Some((file, Block::failed(error))),
            }
        }
        let (file, source) = self.open.as_mut()?;
        let file = file.clone();
        let mut block = source.next();
        let begins_found_text = file.found && block.begins && block.sheet.is_none();
        if begins_found_text && (plan.is_report)(&block.text) {
            block = Block::failed(ReadError::NoGames);
        }
        if block.end.is_some() {
            self.open = None;
        }
        Some((file, block))
    }
}

/// A block that has been read, or small files that the worker opens itself, so that opening them is shared too.
pub(super) struct Task {
    /// Its place in the order of the input.
    pub ticket: u64,
    block: Option<(Arc<File>, Block)>,
    files: FileQueue,
}

impl Task {
    pub fn is_done(&self) -> bool {
        self.block.is_none() && self.files.is_done()
    }

    /// Loads the task's next blocks into `pieces`, one in each, until they hold about `block_bytes` of text in all.
    /// Returns how many pieces were loaded.
    pub fn fill(&mut self, pieces: &mut Vec<Piece>, plan: &Plan) -> usize {
        let mut count = 0;
        let mut bytes = 0;
        while !self.is_done() && bytes < plan.options.block_bytes && count < MAX_FILES_A_TASK {
            if count == pieces.len() {
                pieces.push(Piece::default());
            }
            let piece = &mut pieces[count];
            if count > 0 && piece.is_bulky() {
                *piece = Piece::default();
            }
            piece.loaded = self.block.take().or_else(|| self.files.next_block(plan));
            let Some((_, block)) = &piece.loaded else {
                break;
            };
            bytes += block.text.len();
            count += 1;
        }
        count
    }
}

pub(super) struct Feed<'a> {
    plan: &'a Plan<'a>,
    entries: Peekable<Box<dyn Iterator<Item = FileEntry> + Send + 'a>>,
    /// The file that is being dealt out block by block.
    large: FileQueue,
    tickets: u64,
}

impl<'a> Feed<'a> {
    pub fn new(entries: impl Iterator<Item = FileEntry> + Send + 'a, plan: &'a Plan) -> Self {
        let entries: Box<dyn Iterator<Item = FileEntry> + Send> = Box::new(entries);
        Feed {
            plan,
            entries: entries.peekable(),
            large: FileQueue::default(),
            tickets: 0,
        }
    }

    pub fn next(&mut self) -> Option<Task> {
        let mut files = FileQueue::default();
        if self.large.is_done() {
            files.waiting = self.small_files();
            if files.is_done() {
                self.large.waiting.push_back(self.entries.next()?);
            }
        }
        let task = Task {
            ticket: self.tickets,
            block: self.large.next_block(self.plan),
            files,
        };
        self.tickets += 1;
        Some(task)
    }

    /// The next files, as many as fit in one block.
    fn small_files(&mut self) -> VecDeque<FileEntry> {
        let mut files = VecDeque::new();
        let mut room = self.plan.options.block_bytes as u64;
        while files.len() < MAX_FILES_A_TASK
            && let Some(entry) = self
                .entries
                .next_if(|entry| entry.size.is_some_and(|size| size < room))
        {
            room -= entry.size.unwrap_or(0);
            files.push_back(entry);
        }
        files
    }
}
