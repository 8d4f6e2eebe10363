//! How the parts of a record are spelt: nom parsers over the bytes of UTF-8 text, in English and Russian.
//!
//! ```text
//! line         = { [turn_number] ( turn | piece ) }                   line.rs
//! turn         = [side] roll written_move                             turn.rs
//! roll         = die [divider] die [":"]                              roll.rs
//! written_move = { chain } | pass | "???"                             moves.rs
//! piece        = remark | tag | event | heading | ...                 piece.rs
//! tag          = "[" name quoted_value "]" | name ":" value           tag.rs
//! event        = { side | verb | size | score }                       event.rs
//! heading      = game_heading | match_length | score_line             heading.rs
//! players_line = name ( versus name [result] | score name )           players.rs
//! ```
//!
//! `routine` reads a line that has only turns in their commonest spellings, at several times the speed.
//! The tokens that every turn needs match their common spelling as bytes, and leave the rest to combinators in a
//! function that is not inlined. Text that nothing reads goes to `diagnose`.

mod blot;
pub(super) mod cells;
pub(super) mod chat;
pub(super) mod context;
pub(super) mod diagnose;
pub(super) mod event;
pub(super) mod heading;
mod input;
pub(super) mod json;
pub(super) mod line;
pub(super) mod moves;
pub(super) mod names;
pub(super) mod piece;
pub(super) mod players;
pub(super) mod prose;
pub(super) mod roll;
pub(super) mod routine;
mod segment_table;
pub(super) mod tag;
pub(super) mod tokens;
pub(super) mod turn;
mod vocabulary;
pub(super) mod words;

pub(super) use input::{BlockText, Input, Mistake, Parsed, fail};
