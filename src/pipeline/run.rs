//! The loop that each worker runs.

use std::io;
use std::sync::Mutex;

use super::feed::Feed;
use super::filter::FilterReport;
use super::notice::Notice;
use super::ordered_stage::OrderedStage;
use super::piece::Piece;
use super::plan::Plan;
use super::turnstile::{Crew, Turnstile, lock};
use crate::input::FileEntry;
use crate::replay::Game;

/// Hands a job's batch to the sink before its block is done, and waits for its turn to do so.
pub(crate) type Flush<'a, B> = &'a mut dyn FnMut(&mut B);

/// A little text can give a lot of output, so a job flushes a batch that has grown past this.
pub(crate) const FULL_BATCH_BYTES: usize = 1 << 20;

/// Does `job` for every game of `files` that passes the filter, and gives the batches to `sink` in input order. `sink`
/// must empty them.
pub(crate) fn run<B: Default>(
    files: impl Iterator<Item = FileEntry> + Send,
    plan: &Plan,
    job: impl Fn(&Game, &mut B, Flush<B>) + Sync,
    sink: impl FnMut(&mut B, Vec<Notice>) -> io::Result<()> + Send,
) -> io::Result<FilterReport> {
    let crew = Crew::default();
    let feed = Mutex::new(Feed::new(files, plan));
    let ordered_stage = Turnstile::new(OrderedStage::default(), &crew);
    let sink = Turnstile::new(sink, &crew);
    crew.work(plan.threads, &|| {
        let mut pieces = vec![Piece::default()];
        let mut batch = B::default();
        while !crew.is_stopped() {
            let Some(mut task) = lock(&feed).next() else {
                break;
            };
            // A small packed file may unpack to many blocks, so one task can take several rounds of this loop. It keeps
            // its turn at both turnstiles until its last round.
            while !task.is_done() {
                let count = task.fill(&mut pieces, plan);
                let pieces = &mut pieces[..count];
                for piece in pieces.iter_mut() {
                    piece.judge_alone(plan);
                }
                let settle = |stage: &mut OrderedStage| {
                    let mut notices = Vec::new();
                    for piece in pieces.iter_mut() {
                        stage.settle(piece, plan, &mut notices);
                    }
                    notices
                };
                let Some(notices) = ordered_stage.pass(task.ticket, task.is_done(), settle) else {
                    return Ok(());
                };
                for piece in pieces.iter_mut() {
                    piece.find_slips(plan);
                }
                for game in pieces.iter().flat_map(Piece::games) {
                    let mut flushed = Some(Ok(()));
                    job(&game, &mut batch, &mut |batch| {
                        if let Some(Ok(())) = flushed {
                            flushed = sink.pass(task.ticket, false, |sink| sink(batch, Vec::new()));
                        } else {
                            *batch = B::default();
                        }
                    });
                    if flushed.transpose()?.is_none() {
                        return Ok(());
                    }
                }
                sink.pass(task.ticket, task.is_done(), |sink| {
                    sink(&mut batch, notices)
                })
                .transpose()?;
            }
            // The next block then gets the same memory, which is still in the cache.
            pieces[0].loaded = None;
        }
        Ok(())
    })?;
    Ok(ordered_stage.into_inner().filter_report)
}

/// Does `job` for the numbers below `tasks`, and gives the batches to `sink` in order. `sink` must empty them.
pub(crate) fn generate<B: Default>(
    tasks: u64,
    threads: usize,
    job: impl Fn(u64, &mut B) + Sync,
    sink: impl FnMut(&mut B) -> io::Result<()> + Send,
) -> io::Result<()> {
    let crew = Crew::default();
    let tickets = Mutex::new(0..tasks);
    let sink = Turnstile::new(sink, &crew);
    crew.work(threads, &|| {
        let mut batch = B::default();
        while !crew.is_stopped() {
            let Some(ticket) = lock(&tickets).next() else {
                break;
            };
            job(ticket, &mut batch);
            sink.pass(ticket, true, |sink| sink(&mut batch))
                .transpose()?;
        }
        Ok(())
    })
}
