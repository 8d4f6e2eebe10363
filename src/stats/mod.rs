//! Tallies over judged games that can be merged, and the figures and tests that come of them.

mod dice;
mod figures;
mod merge;
mod money;
mod tally;

pub(crate) use dice::{Bias, DiceFigures, DiceVerdict, MIN_ROLLS, RollFigures};
pub(crate) use figures::{
    Figures, LeftOut, Mars, Opening, Overview, Pair, PlayerFigures, Reason, Violations, ratio,
};
pub(crate) use money::Money;
pub(crate) use tally::{Counting, Tally};
