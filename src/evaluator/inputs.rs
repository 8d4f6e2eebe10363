//! What the network is told about a position. Changing anything here needs new weights.

use super::layer::Signal;
use super::traits::{self, TRAITS};
use crate::rules::{Checkers, Point};

const POINTS: usize = Point::HEAD.number() as usize;
/// A point has a unit each for its first, second and third checker, and one for the rest.
const UNITS: usize = 4;
const POINT_INPUTS: usize = 2 * POINTS * UNITS;
/// The points of both sides come first, and then the traits of both.
pub(crate) const INPUTS: usize = POINT_INPUTS + 2 * TRAITS;

/// Every input can change, and a power of two makes the index cheap to keep in bounds.
const MAX_CHANGES: usize = INPUTS.next_power_of_two();

/// The inputs that differ between two positions, and by how much.
pub(crate) struct SignalChanges {
    signals: [Signal; MAX_CHANGES],
    len: usize,
}

impl Default for SignalChanges {
    fn default() -> Self {
        SignalChanges {
            signals: [Signal::default(); MAX_CHANGES],
            len: 0,
        }
    }
}

impl SignalChanges {
    /// Whether an input changed cannot be predicted. So it is always written, and kept only if it did, with no branch.
    #[inline(always)]
    fn push(&mut self, input: usize, change: f32) {
        self.signals[self.len % MAX_CHANGES] = Signal {
            index: input as u16,
            value: change,
        };
        self.len += usize::from(change != 0.0);
    }

    #[inline(always)]
    pub fn signals(&self) -> &[Signal] {
        &self.signals[..self.len]
    }
}

/// A position as the network sees it: the side that has just played, then the side on roll.
pub(crate) struct NetworkInputs {
    sides: [Checkers; 2],
    traits: [[f32; TRAITS]; 2],
}

impl NetworkInputs {
    /// The position in which every input is zero.
    pub const ZERO: NetworkInputs = NetworkInputs {
        sides: [Checkers::ALL_OFF; 2],
        traits: [[0.0; TRAITS]; 2],
    };

    #[inline(always)]
    pub fn new(waiting: Checkers, on_roll: Checkers) -> NetworkInputs {
        NetworkInputs {
            sides: [waiting, on_roll],
            traits: traits::of_both(waiting, on_roll),
        }
    }

    /// The plays of one roll differ from their start in few inputs, so the network adds only those.
    #[inline(always)]
    pub fn changes_from(&self, base: &NetworkInputs, changes: &mut SignalChanges) {
        changes.len = 0;
        for side in 0..2 {
            for point in self.sides[side].differences(base.sides[side]) {
                let first_unit = (side * POINTS + usize::from(point.number()) - 1) * UNITS;
                let now = units(self.sides[side].on(point));
                let before = units(base.sides[side].on(point));
                for unit in 0..UNITS {
                    changes.push(first_unit + unit, now[unit] - before[unit]);
                }
            }
            let first_trait = POINT_INPUTS + side * TRAITS;
            for index in 0..TRAITS {
                let change = self.traits[side][index] - base.traits[side][index];
                changes.push(first_trait + index, change);
            }
        }
    }
}

/// The inputs of a point with so many checkers.
#[inline(always)]
fn units(count: u8) -> [f32; UNITS] {
    [
        f32::from(count > 0),
        f32::from(count > 1),
        f32::from(count > 2),
        f32::from(count.saturating_sub(3)) * 0.25,
    ]
}
