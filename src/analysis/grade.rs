//! How good a play or a decision about the cube was.

/// The least equity that a mistake and a blunder give up.
pub(crate) const MISTAKE: f32 = 0.04;
const BLUNDER: f32 = 0.08;
/// A play that loses less than this is never listed among the costliest.
pub(super) const NOTABLE_LOSS: f32 = 0.001;

/// How good a play was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    /// The only legal play.
    Forced,
    Good,
    Mistake,
    Blunder,
    /// Not rated.
    Illegal,
}

impl Grade {
    pub(super) fn of_loss(loss: f32) -> Grade {
        if loss >= BLUNDER {
            Grade::Blunder
        } else if loss >= MISTAKE {
            Grade::Mistake
        } else {
            Grade::Good
        }
    }

    pub fn is_marked(self) -> bool {
        matches!(self, Grade::Mistake | Grade::Blunder)
    }
}
