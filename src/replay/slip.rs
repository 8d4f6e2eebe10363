//! What the search for slips of the pen adds to a verdict. The search itself is in `mend`.

use crate::record::Mend;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slip {
    /// The smallest mends after which the game can be replayed. There are several if they tie.
    pub mends: Vec<Mend>,
    /// The game can have gone on as it is written, so this may be a foul and no slip.
    pub may_have_stood: bool,
}

impl Slip {
    pub fn is_proved(&self) -> bool {
        !self.may_have_stood && self.mends.len() == 1
    }
}

/// How the search for a game's slips ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Mending {
    #[default]
    NotTried,
    /// Each error has its slip, or stood on the board.
    Explained,
    NoMend,
    OutOfSteps,
}
