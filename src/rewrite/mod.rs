//! Writes mends into the file that a record came from, in its own spelling, and leaves every other byte as it is.
//!
//! `turn_text` finds the parts of a turn in its line, and `spelling` learns how the record writes a move. `edits` makes
//! changes of text from a mend, with `grid` and `step_rows` for tables. `change` gives those their places in the file,
//! and `splice` makes them in its bytes. No layout is trusted to have been understood: `file` reads the new text back,
//! and keeps a game's changes only if they give exactly the mended game.
//!
//! The file is never held in memory. It is read several times, and what is known of its faulty games waits in a
//! `disk_list`.

mod cells;
mod change;
mod disk_list;
mod edits;
mod file;
mod grid;
mod spelling;
mod splice;
mod step_rows;
mod step_shape;
mod turn_text;

pub(crate) use change::Change;
pub(crate) use disk_list::DiskList;
pub(crate) use file::{Census, Changes, TextFile};
