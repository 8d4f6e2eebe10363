//! A board to be drawn, its caption, and its drawing in text.

mod panel;
mod text;
mod view;

pub(crate) use panel::Panel;
pub(crate) use view::{Board, DrawnStack, MarkedMove, STACK_HEIGHT};
