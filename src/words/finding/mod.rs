//! Words for a finding. They are made only when it is shown.

mod illegal_move;
mod kinds;
mod notation;
mod result;
mod slip;
mod syntax;
mod text;

pub(crate) use illegal_move::Attempt;
pub(crate) use kinds::wording;
pub(crate) use notation::Notation;
pub(crate) use result::outcome;
pub(crate) use slip::{MendWords, with_other_rolls};
pub(crate) use syntax::no_layout_cause;
pub(crate) use text::Wording;
