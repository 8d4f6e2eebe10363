//! A game to step through in a browser. `frames` has what is shown and said at each turn.
//! `markup` is the part that reads without scripts, `viewer.js` does the stepping, and `page` puts games together.

mod frames;
mod markup;
mod mended;
mod page;

pub(crate) use frames::{Frame, Happening, Note, Viewer, on_whites_board};
pub(crate) use markup::markup;
pub(crate) use mended::Shown;
pub(crate) use page::{GameSection, ViewerPage, introduction};
