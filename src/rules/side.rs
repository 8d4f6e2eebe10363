//! The two sides, and values that each side has one of.

use std::ops::{Index, IndexMut};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The side written first in a position and in a score.
    White,
    /// The other side.
    Black,
}

impl Side {
    pub(crate) const BOTH: [Side; 2] = [Side::White, Side::Black];

    /// The other side.
    #[must_use]
    pub fn opponent(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }

    /// The side's name in JSON and CSV.
    pub(crate) fn key(self) -> &'static str {
        BySide(["white", "black"])[self]
    }

    /// The side's name in a transcript.
    pub(crate) fn title(self) -> &'static str {
        BySide(["White", "Black"])[self]
    }
}

/// White's value, then Black's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct BySide<T>(pub [T; 2]);

impl<T> BySide<T> {
    pub fn from_fn(value: impl FnMut(Side) -> T) -> Self {
        BySide(Side::BOTH.map(value))
    }
}

impl BySide<u32> {
    /// The side with more points, unless the score is level.
    pub fn leader(self) -> Option<Side> {
        let leads = |&side: &Side| self[side] > self[side.opponent()];
        Side::BOTH.into_iter().find(leads)
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
