//! The *cast* of a game is its two players, with their names and colours. This module finds that, and whatever else the
//! rules cannot confirm: the tags, the cube and the stated result.
//!
//! `labels` has found what each mover is called. `facts` looks for what the fields of a log say of those labels, and
//! `header` for what the text above a game says, both in the terms of `talk`. `outcome` reads what follows the turns.

mod facts;
mod header;
mod labelled;
mod outcome;
mod players;
mod senses;
mod talk;

pub(super) use facts::{People, take_facts};
pub(super) use header::{header_tags, take_footer, take_header};
pub(super) use outcome::{LineKind, Statement, cube_actions, line_kind, may_have_cube, outcome};
pub(super) use players::Cast;
pub(super) use senses::{Senses, Topic, is_type_wrapper};
pub(super) use talk::colour_of;
