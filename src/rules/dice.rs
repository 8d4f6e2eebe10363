//! Dice, and the 21 distinct rolls.

use std::fmt;

use super::Side;

/// One face, 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Die(u8);

impl Die {
    pub const ALL: [Die; 6] = [Die(1), Die(2), Die(3), Die(4), Die(5), Die(6)];

    pub const fn new(pips: u8) -> Option<Die> {
        if pips >= 1 && pips <= 6 {
            Some(Die(pips))
        } else {
            None
        }
    }

    pub const fn pips(self) -> u8 {
        self.0
    }
}

/// A roll of two dice, in the order in which they were written.
///
/// ```
/// let dice: nardy::Dice = "3-3".parse()?;
/// assert_eq!(Some(dice), nardy::Dice::new(3, 3));
/// assert!(dice.is_double());
/// # Ok::<(), nardy::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice(pub(crate) Die, pub(crate) Die);

impl Dice {
    /// How many equally likely ways two dice can fall.
    pub(crate) const THROWS: u8 = 36;

    /// The distinct rolls, higher die first: 1-1, 2-1, 2-2, 3-1 and so on.
    pub(crate) const ROLLS: [Dice; 21] = {
        let mut rolls = [Dice(Die(1), Die(1)); 21];
        let mut index = 1;
        while index < rolls.len() {
            let Dice(Die(high), Die(low)) = rolls[index - 1];
            rolls[index] = if low == high {
                Dice(Die(high + 1), Die(1))
            } else {
                Dice(Die(high), Die(low + 1))
            };
            index += 1;
        }
        rolls
    };

    /// The roll with these faces, or `None` if one is outside 1 to 6.
    pub fn new(first: u8, second: u8) -> Option<Dice> {
        Some(Dice(Die::new(first)?, Die::new(second)?))
    }

    /// The two faces.
    pub fn faces(self) -> [u8; 2] {
        [self.0.pips(), self.1.pips()]
    }

    /// Whether both dice show the same face, which gives four steps instead of two.
    pub fn is_double(self) -> bool {
        self.0 == self.1
    }

    pub(crate) fn high(self) -> Die {
        self.0.max(self.1)
    }

    pub(crate) fn low(self) -> Die {
        self.0.min(self.1)
    }

    /// The side that this opening throw, with White's die first, puts on roll. A tie leaves White there.
    pub(crate) fn starter(self) -> Side {
        if self.1 > self.0 {
            Side::Black
        } else {
            Side::White
        }
    }

    /// Whether one checker can go exactly so far with one die or more.
    pub(crate) fn can_move(self, distance: u8) -> bool {
        let [first, second] = self.faces();
        let is_several_steps = self.is_double() && distance.is_multiple_of(first);
        (1..=self.pips()).contains(&distance)
            && (is_several_steps || [first, second, first + second].contains(&distance))
    }

    /// How many steps the roll gives.
    pub(crate) fn steps(self) -> usize {
        if self.is_double() { 4 } else { 2 }
    }

    /// The pips of all the roll's steps.
    pub(crate) fn pips(self) -> u8 {
        let sum = self.0.pips() + self.1.pips();
        if self.is_double() { 2 * sum } else { sum }
    }

    /// How many of the 36 throws give this roll.
    pub(crate) fn ways(self) -> u8 {
        if self.is_double() { 1 } else { 2 }
    }

    /// The roll's place in [`Dice::ROLLS`].
    pub(crate) fn index(self) -> usize {
        let high = usize::from(self.high().pips());
        let low = usize::from(self.low().pips());
        // There are 1 + 2 + ... + (high - 1) rolls with a lower high die.
        high * (high - 1) / 2 + low - 1
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.0.pips(), self.1.pips())
    }
}
