//! Threads and order, for every command that reads games.
//!
//! Each worker takes the next task and does four things with it. It parses and judges alone. It waits its turn to settle
//! what crosses games. It does the command's job alone. It waits its turn to hand the results over. No task is taken
//! before a worker is free, so memory does not grow with the input, and the order never depends on the threads.

mod feed;
mod filter;
mod ledger;
mod turnstile;

use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use crate::read::ReadError;
use crate::read::input::Options;
use crate::replay::Game;
use crate::rules::RuleBook;
use feed::Feed;
pub(crate) use filter::{Filter, FilterReport};
use ledger::{OrderedStage, Piece};
use turnstile::{Crew, Turnstile, lock};

pub(crate) struct Plan<'a> {
    pub paths: &'a [PathBuf],
    pub options: Options,
    pub threads: usize,
    /// Overrides the records' `Rules` tags.
    pub book: Option<RuleBook>,
    pub filter: Filter,
}

/// A file that could not be read, or not to its end.
pub(crate) struct InputError {
    pub file: String,
    /// The line at which reading stopped.
    pub line: u64,
    pub error: ReadError,
    /// It lay in a folder and holds no games, which is no failure.
    pub skipped: bool,
}

/// Does `job` for every game that passes the filter, and gives the batches to `sink` in input order. `sink` must empty them.
pub(crate) fn run<B: Default>(
    plan: &Plan,
    job: impl Fn(&Game, &mut B) + Sync,
    sink: impl FnMut(&mut B, Vec<InputError>) -> io::Result<()> + Send,
) -> io::Result<FilterReport> {
    let (crew, feed) = (Crew::default(), Mutex::new(Feed::new(plan)));
    let (ledger, sink) = (
        Turnstile::new(OrderedStage::default(), &crew),
        Turnstile::new(sink, &crew),
    );
    crew.work(plan.threads, || {
        let (mut pieces, mut batch) = (vec![Piece::default()], B::default());
        while !crew.is_stopped() {
            let Some((ticket, mut task)) = lock(&feed).next(pieces[0].spare_text()) else {
                break;
            };
            // A small packed file can be a large text. The ticket then holds both turnstiles until it is through.
            while !task.is_done() {
                let count = task.fill(&mut pieces, plan);
                let pieces = &mut pieces[..count];
                pieces.iter_mut().for_each(|piece| piece.judge(plan));
                let settle = |ledger: &mut OrderedStage| {
                    pieces
                        .iter_mut()
                        .filter_map(|piece| ledger.settle(piece, plan))
                        .collect()
                };
                let Some(problems) = ledger.pass(ticket, task.is_done(), settle) else {
                    return Ok(());
                };
                pieces
                    .iter()
                    .flat_map(Piece::games)
                    .for_each(|game| job(&game, &mut batch));
                sink.pass(ticket, task.is_done(), |sink| sink(&mut batch, problems))
                    .unwrap_or(Ok(()))?;
            }
        }
        Ok(())
    })?;
    Ok(ledger.into_inner().filter_report)
}

/// Does `job` for the numbers below `tasks`, and gives the batches to `sink` in order. `sink` must empty them.
pub(crate) fn generate<B: Default>(
    tasks: u64,
    threads: usize,
    job: impl Fn(u64, &mut B) + Sync,
    sink: impl FnMut(&mut B) -> io::Result<()> + Send,
) -> io::Result<()> {
    let (crew, tickets) = (Crew::default(), Mutex::new(0..tasks));
    let sink = Turnstile::new(sink, &crew);
    crew.work(threads, || {
        let mut batch = B::default();
        loop {
            let Some(ticket) = lock(&tickets).next().filter(|_| !crew.is_stopped()) else {
                return Ok(());
            };
            job(ticket, &mut batch);
            sink.pass(ticket, true, |sink| sink(&mut batch))
                .unwrap_or(Ok(()))?;
        }
    })
}
