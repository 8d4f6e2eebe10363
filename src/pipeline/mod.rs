//! Threads and order, for every command that reads games.
//!
//! Each worker takes the next task and does four things with it. It parses and judges alone. It waits its turn to settle
//! what crosses games. It does the command's job alone. It waits its turn to hand the results over. No task is taken
//! before a worker is free, so memory does not grow with the input, and the order never depends on the threads.

mod cube_watch;
mod feed;
mod filter;
mod notice;
mod ordered_stage;
mod piece;
mod plan;
mod run;
mod turnstile;

pub(crate) use filter::{Filter, FilterReport, MAX_GAMES_COMPARED};
pub(crate) use notice::{InputError, Notice};
pub(crate) use plan::Plan;
pub(crate) use run::{FULL_BATCH_BYTES, Flush, generate, run, run_on};
