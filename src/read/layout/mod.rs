//! Files of no known form, read by a layout: one that the user gives, or one that `search` finds by the rules.
//!
//! ```text
//! text ── marks, spelling ──┐
//!                           ├─ drafts ─ cuts ─ turns, labels, doubts, cast ─ game ─ the builder
//! rows ── walker, fields ───┘
//! ```
//!
//! A line or a row first becomes *marks*: rolls, steps, and whatever else stands in it. These are gathered in a *draft*
//! for each game, and only a whole game is turned into items. So who plays, and what is *talk* (text that is no part of
//! the play), is settled with all of the game in view.
//!
//! `reader` drives these stages. `cuts` finds where a draft's games begin, and `turns` puts each step with its roll.
//! `labels` finds the words that say who moves, and `doubts` decides which unread text matters. `cast` finds the
//! players' names and colours and the result, and `game` hands all of it to the builder.

mod across;
mod boards;
mod cast;
mod counting;
mod cuts;
mod description;
mod doubts;
mod drafts;
mod fields;
mod game;
mod inspection;
mod labels;
mod marks;
mod mistakes;
mod pattern;
mod reader;
mod search;
mod sheet;
mod spelling;
mod turns;
mod walker;
mod wrapping;

pub(crate) use description::{Layout, Structure};
pub(crate) use inspection::{Inspection, Method, Usage};
pub(crate) use mistakes::{LayoutFault, LayoutMistake};
pub(super) use reader::LayoutReader;
pub(crate) use search::Sample;
pub(super) use search::{Merit, has_id_for_name, may_hide_moves, unread_parts};
pub(crate) use sheet::joined_sheets;
