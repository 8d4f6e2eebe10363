//! Writes the changes of one text file, and confirms each by reading the new file back.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::iter::once;
use std::ops::AddAssign;
use std::path::Path;

use encoding_rs::UTF_8;

use super::change::{Change, FileEdit, digest};
use super::disk_list::DiskList;
use super::splice::LineRun;
use crate::input::{FileEntry, Opened, Options, RawLines, ReadError, open};
use crate::mend::Offers;
use crate::pipeline::{self, Flush, Plan};
use crate::read::Encoding;
use crate::replay::Game;

/// Each round reads the whole file, and finds all the games that came out wrong unless one has changed their number.
const MAX_ROUNDS: usize = 20;

/// A plain text on the disk, which can be read again and again.
#[derive(Clone, Copy)]
pub(crate) struct TextFile<'a> {
    pub path: &'a Path,
    pub options: &'a Options,
}

impl TextFile<'_> {
    /// Gives the decoded text, block by block, and then the encoding.
    pub fn decode(&self, mut take: impl FnMut(&str) -> io::Result<()>) -> io::Result<Encoding> {
        let entry = FileEntry::of(self.path.to_owned(), false);
        let Opened::File(mut source) = open(entry, self.options).map_err(changed)? else {
            return Err(changed(ReadError::NoGames));
        };
        loop {
            let block = source.next();
            take(&block.text)?;
            if let Some(end) = block.end {
                end.map_err(changed)?;
                return Ok(source.encoding());
            }
        }
    }

    fn lines(&self) -> io::Result<RawLines> {
        RawLines::open(self.path, self.options.encoding)?.ok_or(changed(ReadError::NoGames))
    }
}

/// The file has been read as text before, so either the system fails or the file is no longer what it was.
fn changed(error: ReadError) -> io::Error {
    match error {
        ReadError::Io(error) => error,
        _ => io::ErrorKind::InvalidData.into(),
    }
}

/// How much was read in a file.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Census {
    pub games: u64,
    pub invalid: u64,
    turns: u64,
}

impl Census {
    pub fn of(game: &Game) -> Census {
        Census {
            games: 1,
            invalid: u64::from(!game.judged.is_valid()),
            turns: game.record.turns().count() as u64,
        }
    }

    /// Reads a file, and gives `visit` the number and the digest of each game.
    pub fn of_file(
        path: &Path,
        plan: &Plan,
        mut visit: impl FnMut(u64, u64) -> io::Result<()> + Send,
    ) -> io::Result<Census> {
        let plan = Plan {
            offers: Offers::Unwanted,
            ..plan.clone()
        };
        type Batch = Vec<(u64, u64, Census)>;
        let job = |game: &Game, batch: &mut Batch, _: Flush<Batch>| {
            batch.push((
                game.number,
                digest(game.record, game.judged),
                Census::of(game),
            ));
        };
        let mut total = Census::default();
        let entry = FileEntry::of(path.to_owned(), false);
        pipeline::run(once(entry), &plan, job, |batch, _| {
            for (number, digest, census) in batch.drain(..) {
                total += census;
                visit(number, digest)?;
            }
            Ok(())
        })?;
        Ok(total)
    }
}

impl AddAssign for Census {
    fn add_assign(&mut self, other: Census) {
        self.games += other.games;
        self.invalid += other.invalid;
        self.turns += other.turns;
    }
}

/// The changes to the games of one file.
#[derive(Default)]
pub(crate) struct Changes {
    /// In the order of the games.
    all: DiskList<Change>,
    count: usize,
    /// The latest line on which a change has begun, and how far above it a later game's change has begun at most. Only
    /// games that are interleaved have changes out of order.
    latest_line: u64,
    disorder: u64,
    /// For each game, how many of its attempts have been found wrong.
    failures: HashMap<u64, usize>,
    /// The games that have no attempt left.
    given_up: HashSet<u64>,
}

impl Changes {
    pub fn add(&mut self, change: &Change) -> io::Result<()> {
        self.count += 1;
        self.latest_line = self.latest_line.max(change.first_line);
        self.disorder = self.disorder.max(self.latest_line - change.first_line);
        self.all.push(change)
    }

    pub fn is_empty(&self) -> bool {
        self.count == self.given_up.len()
    }

    pub fn has_given_up(&self, game: u64) -> bool {
        self.given_up.contains(&game)
    }

    /// Writes the mended file to `new_file`, which is at `new_path`. It drops each attempt that does not read back as its
    /// mended game. Gives what the new file has, or `None` if no change is left.
    pub fn write_confirmed(
        &mut self,
        (source, games): (TextFile, u64),
        (mut new_file, new_path): (&File, &Path),
        plan: &Plan,
    ) -> io::Result<Option<Census>> {
        for _ in 0..MAX_ROUNDS {
            new_file.set_len(0)?;
            new_file.rewind()?;
            let mut out = BufWriter::new(new_file);
            self.each_passage(source, |_, new, _| out.write_all(new))?;
            out.flush()?;
            let (census, mut wrong) = self.read_back(new_path, plan)?;
            if wrong.is_empty() {
                return Ok(Some(census).filter(|census| census.games == games));
            }
            // The games after one that was split or joined have other numbers, and cannot be compared.
            if census.games != games {
                wrong.truncate(1);
            }
            for (game, attempts) in wrong {
                let failures = self.failures.entry(game).or_default();
                *failures += 1;
                if *failures == attempts {
                    self.given_up.insert(game);
                }
            }
            if self.is_empty() {
                break;
            }
        }
        Ok(None)
    }

    /// Also gives the games that are not as expected, each with its number of attempts.
    fn read_back(&mut self, path: &Path, plan: &Plan) -> io::Result<(Census, Vec<(u64, usize)>)> {
        let given_up = &self.given_up;
        let mut changes = self.all.items()?;
        let mut next = changes.next().transpose()?;
        let mut wrong = Vec::new();
        let census = Census::of_file(path, plan, |game, digest| {
            if let Some(change) = next.take_if(|change| change.game == game) {
                if digest != change.expected && !given_up.contains(&game) {
                    wrong.push((game, change.attempts.len()));
                }
                next = changes.next().transpose()?;
            }
            Ok(())
        })?;
        // These games are not there at all.
        while let Some(change) = next {
            if !given_up.contains(&change.game) {
                wrong.push((change.game, change.attempts.len()));
            }
            next = changes.next().transpose()?;
        }
        Ok((census, wrong))
    }

    /// Gives `take` the whole file, a line or a few at a time: the old bytes, the new ones, and their encoding.
    pub fn each_passage(
        &mut self,
        source: TextFile,
        mut take: impl FnMut(&[u8], &[u8], Encoding) -> io::Result<()>,
    ) -> io::Result<()> {
        let of_file = source.decode(|_| Ok(()))?;
        let may_be_mixed = source.options.encoding.is_none() && of_file.is_ascii_compatible();
        let mut encoding = of_file;
        let mut lines = source.lines()?;
        let mut queue = EditQueue {
            changes: self.all.items()?,
            failures: &self.failures,
            disorder: self.disorder,
            latest_line: 0,
            edits: BTreeSet::new(),
        };
        let mut passage = LineRun::default();
        passage.begin_at(1);
        loop {
            passage.begin_at(passage.end_line());
            let mut edits = Vec::new();
            let mut last_line = passage.first_line;
            while passage.end_line() <= last_line {
                while let Some(edit) = queue.next_on(passage.end_line())? {
                    last_line = last_line.max(edit.last_line());
                    edits.push(edit);
                }
                passage.add_line(lines.next_line()?);
            }
            let old = &passage.bytes;
            if old.is_empty() {
                return Ok(());
            }
            // A file in UTF-8 may have been joined to one in another encoding, so the nearest line above decides.
            if may_be_mixed && !old.is_ascii() {
                encoding = if str::from_utf8(old).is_ok() {
                    UTF_8
                } else {
                    of_file
                };
            }
            // An edit that cannot be made is left out, and its game then fails to read back.
            let new = match &edits[..] {
                [] => None,
                edits => passage.edited(edits, encoding),
            };
            take(old, new.as_ref().unwrap_or(old), encoding)?;
        }
    }
}

/// The edits of each game's present attempt, in the order of the file. Only those near the line at hand are in memory.
struct EditQueue<'a, I> {
    changes: I,
    failures: &'a HashMap<u64, usize>,
    disorder: u64,
    /// The latest line on which a loaded change begins.
    latest_line: u64,
    edits: BTreeSet<FileEdit>,
}

impl<I: Iterator<Item = io::Result<Change>>> EditQueue<'_, I> {
    /// The next edit that begins on a line. The lines are asked for in order.
    fn next_on(&mut self, line: u64) -> io::Result<Option<FileEdit>> {
        while self.latest_line <= line.saturating_add(self.disorder) {
            let Some(change) = self.changes.next().transpose()? else {
                self.latest_line = u64::MAX;
                break;
            };
            self.latest_line = self.latest_line.max(change.first_line);
            let failures = self.failures.get(&change.game).copied().unwrap_or(0);
            self.edits.extend(
                change
                    .attempts
                    .into_iter()
                    .nth(failures)
                    .unwrap_or_default(),
            );
        }
        if self.edits.first().is_some_and(|edit| edit.line <= line) {
            return Ok(self.edits.pop_first());
        }
        Ok(None)
    }
}
