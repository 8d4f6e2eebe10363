//! Threads and order, for every command that reads games.
//!
//! The input is cut into blocks of lines, and a task is one block of a large file or several small files. A worker
//! takes the next task and does four things with it:
//!
//! 1. In parallel with the others, it reads and judges the games that do not depend on earlier blocks (`piece`).
//! 2. In input order, it reads the remaining games and settles what depends on earlier ones (`ordered_stage`).
//! 3. In parallel, it looks for slips of the pen and does the command's job for each game.
//! 4. In input order, it hands the job's output to the command.
//!
//! No task is taken before a worker is free, so memory does not grow with the input, and the order never depends on the
//! threads.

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
pub(crate) use run::{FULL_BATCH_BYTES, Flush, generate, run};
