//! Workers, and the places where they pass one at a time in the order of their tickets.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Waking a sleeping thread takes longer than most waits last.
const SPINNING: Duration = Duration::from_micros(300);

/// A worker that panics stops the others, so what it left behind is never used.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub(super) struct Crew {
    stopped: AtomicBool,
    sleep: Mutex<()>,
    changed: Condvar,
}

/// Stops the crew unless its worker ends well.
struct Watch<'a>(&'a Crew, bool);

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        if !self.1 {
            self.0.stopped.store(true, Ordering::Release);
            self.0.wake();
        }
    }
}

impl Crew {
    /// Runs `worker` on so many threads, this one among them, and gives the first error.
    pub fn work(
        &self,
        threads: usize,
        worker: impl Fn() -> io::Result<()> + Sync,
    ) -> io::Result<()> {
        let watched = || {
            let mut watch = Watch(self, false);
            worker().inspect(|()| watch.1 = true)
        };
        std::thread::scope(|scope| {
            // If the system has no more threads to give, fewer do the same work.
            let others: Vec<_> = (1..threads)
                .map_while(|_| {
                    std::thread::Builder::new()
                        .spawn_scoped(scope, watched)
                        .ok()
                })
                .collect();
            let own = watched();
            others
                .into_iter()
                .map(|other| {
                    other
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .fold(own, Result::and)
        })
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Acquire)
    }

    fn wake(&self) {
        drop(lock(&self.sleep));
        self.changed.notify_all();
    }

    fn wait_for(&self, ready: impl Fn() -> bool) {
        let (waiting, start) = (|| !ready() && !self.is_stopped(), Instant::now());
        while waiting() && start.elapsed() < SPINNING {
            std::thread::yield_now();
        }
        if waiting() {
            drop(self.changed.wait_while(lock(&self.sleep), |()| waiting()));
        }
    }
}

pub(super) struct Turnstile<'a, T> {
    crew: &'a Crew,
    next: AtomicU64,
    inside: Mutex<T>,
}

impl<'a, T> Turnstile<'a, T> {
    pub fn new(inside: T, crew: &'a Crew) -> Self {
        Turnstile {
            crew,
            next: AtomicU64::new(0),
            inside: Mutex::new(inside),
        }
    }

    /// Waits for the ticket's turn and does `work`. Unless it is the ticket's `last` visit, the turn stays with it.
    /// `None` if the crew has been stopped.
    pub fn pass<R>(&self, ticket: u64, last: bool, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.crew
            .wait_for(|| self.next.load(Ordering::Acquire) == ticket);
        if self.crew.is_stopped() {
            return None;
        }
        let result = work(&mut lock(&self.inside));
        if last {
            self.next.store(ticket + 1, Ordering::Release);
            self.crew.wake();
        }
        Some(result)
    }

    pub fn into_inner(self) -> T {
        self.inside
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
