//! The limit on the search for one game's slips. It counts steps and not time, so the answer is the same on any machine.

/// A step is one candidate move that is held against the board.
const STEPS_A_GAME: u64 = 4_000_000;

/// Work that takes the time or the memory of several steps.
#[derive(Clone, Copy)]
pub(super) enum Work {
    Candidate = 1,
    /// A position is kept, to be played on from.
    Position = 16,
    /// A move is held against all the rules.
    Verdict = 32,
    Mend = 48,
}

#[derive(Default)]
pub(super) struct Budget {
    spent: u64,
}

impl Budget {
    pub fn spend(&mut self, work: Work) {
        self.spent += work as u64;
    }

    pub fn is_spent(&self) -> bool {
        self.spent > STEPS_A_GAME
    }
}
