//! Writes mends into the file that a record came from, in its own spelling, and leaves every other byte as it is.
//!
//! `turn_text` finds the parts of a turn in its line, and `spelling` learns how the record writes a move. `edits` makes
//! changes of text from a mend, with `grid` for rows and columns, and `original` makes them in the file's bytes. No layout is trusted to have been
//! understood: `file` reads the new text back, and keeps a game's changes only if they give exactly the mended game.

mod cells;
mod edits;
mod file;
mod grid;
mod original;
mod spelling;
mod step_shape;
mod turn_text;

pub(crate) use file::{Rewritten, rewrite};
