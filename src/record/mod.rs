//! A game as it was written: plain data with source spans, numbers as typed, and sides optional.

mod assumption;
mod claim;
mod date;
mod event;
mod game;
mod locator;
mod mend;
mod month;
mod names;
mod numbering;
mod place;
#[cfg(feature = "cli")]
mod remarks;
mod round;
mod segment;
mod setup;
mod smudge;
mod syntax;
mod tags;
mod written_turn;

pub(crate) use assumption::{Assumed, Assumption};
pub(crate) use claim::Claim;
#[cfg(feature = "cli")]
pub(crate) use date::Undated;
pub(crate) use date::date;
pub(crate) use event::{Action, Event, Turn};
pub(crate) use game::{Form, MAX_GAME_BYTES, MAX_TURNS, Record};
pub(crate) use locator::Locator;
pub(crate) use mend::{MeantTurn, Mend, SlipKind};
pub(crate) use month::month;
pub(crate) use names::{folded, name_key};
pub(crate) use numbering::Numbering;
pub(crate) use place::{Place, Span};
pub(crate) use round::Round;
pub(crate) use segment::{Segment, SegmentForm};
pub(crate) use setup::{BadSetting, Setup, Variant};
pub(crate) use smudge::{BLOT, NumberGap, PassedOver, Smudge};
pub(crate) use syntax::{NoLayout, SyntaxError};
pub(crate) use tags::{Key, Tags};
pub(crate) use written_turn::WrittenTurn;
#[cfg(feature = "cli")]
mod naming;
#[cfg(feature = "cli")]
pub(crate) use naming::{AliasFault, Naming};
#[cfg(feature = "cli")]
pub(crate) use remarks::Remark;
