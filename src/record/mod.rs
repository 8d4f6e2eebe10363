//! A game as it was written: plain data with source spans, numbers as typed, and sides optional.

mod assumption;
mod date;
mod event;
mod game;
mod locator;
mod mend;
mod names;
mod numbering;
mod place;
mod remarks;
mod segment;
mod setup;
mod syntax;
mod tags;
mod written_turn;

pub(crate) use assumption::{Assumed, Assumption};
pub(crate) use date::{Undated, date, month};
pub(crate) use event::{Action, BLOT, Claim, Event, NumberGap, PassedOver, Smudge, Turn};
pub(crate) use game::{Form, MAX_GAME_BYTES, MAX_TURNS, Record, has_unread};
pub(crate) use locator::Locator;
pub(crate) use mend::{MeantTurn, Mend, SlipKind};
pub(crate) use names::{AliasFault, Naming, folded, name_key, nearest_name};
pub(crate) use numbering::Numbering;
pub(crate) use place::{Place, Span};
pub(crate) use remarks::Remark;
pub(crate) use segment::{Segment, SegmentForm};
pub(crate) use setup::{BadSetting, Round, Setup, Variant};
pub(crate) use syntax::{NoLayout, SyntaxError};
pub(crate) use tags::{Key, Tags};
pub(crate) use written_turn::WrittenTurn;
