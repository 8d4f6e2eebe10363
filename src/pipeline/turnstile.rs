//! Workers, and the places where they pass one at a time in the order of their tickets.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// A waiting worker polls for this long before it sleeps, because waking a thread takes longer than most waits last.
const SPINNING: Duration = Duration::from_micros(300);

/// Locks a mutex even if it is poisoned. A worker that panics stops the others, so what it left behind is never used.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The worker threads. If one fails or panics, all stop, so that none waits for a turn that will never come.
#[derive(Default)]
pub(super) struct Crew {
    stopped: AtomicBool,
    sleep: Mutex<()>,
    changed: Condvar,
}

/// Stops the crew when it is dropped, unless its worker has ended well. A panic drops it too.
struct Watch<'a> {
    crew: &'a Crew,
    ended_well: bool,
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        if !self.ended_well {
            self.crew.stopped.store(true, Ordering::Release);
            self.crew.wake();
        }
    }
}

impl Crew {
    /// Runs `worker` on so many threads, this one among them, and gives the first error.
    pub fn work(
        &self,
        threads: usize,
        worker: &(dyn Fn() -> io::Result<()> + Sync),
    ) -> io::Result<()> {
        thread::scope(|scope| {
            let mut others = Vec::new();
            for _ in 1..threads {
                match thread::Builder::new().spawn_scoped(scope, || self.watched(worker)) {
                    Ok(other) => others.push(other),
                    // If the system has no more threads to give, fewer do the same work.
                    Err(_) => break,
                }
            }
            let mut result = self.watched(worker);
            for other in others {
                match other.join() {
                    Ok(its_result) => result = result.and(its_result),
                    Err(panic) => std::panic::resume_unwind(panic),
                }
            }
            result
        })
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Acquire)
    }

    fn watched(&self, worker: &dyn Fn() -> io::Result<()>) -> io::Result<()> {
        let mut watch = Watch {
            crew: self,
            ended_well: false,
        };
        let result = worker();
        watch.ended_well = result.is_ok();
        result
    }

    fn wake(&self) {
        // A worker holds this lock from its last look at what it waits for until it sleeps, so none misses the call.
        drop(lock(&self.sleep));
        self.changed.notify_all();
    }

    /// Returns once `ready` holds or the crew has been stopped.
    fn wait_for(&self, ready: &dyn Fn() -> bool) {
        let must_wait = || !ready() && !self.is_stopped();
        let start = Instant::now();
        while must_wait() && start.elapsed() < SPINNING {
            thread::yield_now();
        }
        if must_wait() {
            drop(self.changed.wait_while(lock(&self.sleep), |()| must_wait()));
        }
    }
}

/// A value that workers use one at a time, in the order of their tickets.
pub(super) struct Turnstile<'a, T> {
    crew: &'a Crew,
    /// The ticket whose turn it is.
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
    /// The result is `None` if the crew has been stopped.
    pub fn pass<R>(&self, ticket: u64, last: bool, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.crew
            .wait_for(&|| self.next.load(Ordering::Acquire) == ticket);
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
