//! Words for a finding. They are made only when it is shown.

mod assumed;
mod attempt;
mod illegal_move;
mod kinds;
mod notation;
mod result;
mod syntax;
mod text;

pub(crate) use attempt::Attempt;
pub(crate) use kinds::wording;
pub(crate) use notation::Notation;
pub(crate) use result::outcome;
pub(crate) use text::Wording;
