//! A game to step through in a browser. `frames` has what is shown at each turn, `markup` the page that reads without
//! scripts, and `viewer.js` the stepping.

mod frames;
mod markup;
mod remarks;

pub(crate) use frames::{Viewer, on_whites_board};
pub(crate) use markup::{markup, page_end, page_start};
