//! Files of no known form, read by a layout: one that the user gives, or one that `search` finds by the rules.
//!
//! ```text
//! text ── marks, spelling ──┐
//!                           ├─ drafts ─ cuts ─ turns, labels, doubts, cast ─ game ─ the builder
//! rows ── walker, fields ───┘
//! ```
//!
//! A line or a row first becomes *marks*: rolls, steps, and whatever else stands in it. These are gathered in a *draft*
//! for each game, and only a whole game is turned into items. So who plays, and what is talk, is settled with all of
//! the game in view.

mod across;
mod boards;
mod cast;
mod counting;
mod cuts;
mod description;
mod doubts;
mod drafts;
mod fields;
#[cfg(feature = "cli")]
mod file;
mod game;
#[cfg(feature = "cli")]
mod inspection;
mod labels;
mod leftovers;
mod marks;
mod pattern;
mod reader;
mod search;
mod sheet;
mod spelling;
mod turns;
mod walker;
mod wrapping;

pub(crate) use description::Layout;
#[cfg(feature = "cli")]
pub(crate) use file::{LayoutFault, LayoutMistake};
pub(super) use reader::LayoutReader;
pub(super) use search::{Merit, Sample, has_id_for_name, may_hide_moves, unread_parts};
#[cfg(feature = "cli")]
pub(super) use sheet::joined_sheets;
#[cfg(feature = "cli")]
pub(crate) use {
    description::Structure,
    inspection::{Inspection, Method, Usage},
};
