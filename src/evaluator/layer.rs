//! One layer of the network: its weights, its weighted sums, and which of its units are active.
//!
//! Sums are taken in a fixed order and never fused, so every processor gives the same bits.

use std::ops::{Deref, DerefMut};

use multiversion::multiversion;

/// The units of a layer are compared with zero in groups of as many as a `u32` has bits.
const GROUP: usize = u32::BITS as usize;

/// The value of one input or unit. Most are zero, so a layer is given a list of only the others.
#[derive(Clone, Copy, Default)]
pub(crate) struct Signal {
    pub index: u16,
    pub value: f32,
}

/// A layer's weights: a row for each input, then a row of biases.
#[derive(Clone)]
// A row that straddles cache lines takes twice the loads.
#[repr(align(64))]
pub(crate) struct Layer<const WIDTH: usize, const ROWS: usize>([[f32; WIDTH]; ROWS]);

impl<const WIDTH: usize, const ROWS: usize> Layer<WIDTH, ROWS> {
    pub(super) fn zeroed() -> Box<Self> {
        Box::new(Layer([[0.0; WIDTH]; ROWS]))
    }

    #[inline(always)]
    pub(super) fn biases(&self) -> &[f32; WIDTH] {
        &self.0[ROWS - 1]
    }
}

impl<const WIDTH: usize, const ROWS: usize> Deref for Layer<WIDTH, ROWS> {
    type Target = [[f32; WIDTH]];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<const WIDTH: usize, const ROWS: usize> DerefMut for Layer<WIDTH, ROWS> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// A layer's sums, and a list of the units that are above zero. Most are not.
#[repr(C, align(32))]
pub(crate) struct Active<const WIDTH: usize> {
    pub(super) sums: [f32; WIDTH],
    signals: [Signal; WIDTH],
    len: usize,
}

impl<const WIDTH: usize> Default for Active<WIDTH> {
    fn default() -> Self {
        Active {
            sums: [0.0; WIDTH],
            signals: [Signal::default(); WIDTH],
            len: 0,
        }
    }
}

impl<const WIDTH: usize> Active<WIDTH> {
    /// Lists the units whose sums are above zero.
    #[inline(always)]
    pub(super) fn rectify(&mut self) -> &[Signal] {
        let mut len = 0;
        for (group, sums) in self.sums.as_chunks::<GROUP>().0.iter().enumerate() {
            // This becomes a few vector comparisons, where a test of each unit would be mispredicted.
            let mut active = 0_u32;
            for (unit, &sum) in sums.iter().enumerate() {
                active |= u32::from(sum > 0.0) << unit;
            }
            while active != 0 {
                // The two remainders change nothing, but spare bounds checks.
                let unit = active.trailing_zeros() as usize % GROUP;
                self.signals[len % WIDTH] = Signal {
                    index: (GROUP * group + unit) as u16,
                    value: sums[unit],
                };
                len += 1;
                // This clears the lowest bit that is set.
                active &= active - 1;
            }
        }
        self.len = len;
        self.signals()
    }

    pub fn signals(&self) -> &[Signal] {
        &self.signals[..self.len]
    }
}

/// Sets `out` to `start` plus the rows of the inputs, each times its value.
///
/// It takes `BLOCK` columns at a time, so that the sums stay in registers. If it is inlined, the compiler scatters them.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub(super) fn weigh<const WIDTH: usize, const BLOCK: usize>(
    start: &[f32; WIDTH],
    layer: &[[f32; WIDTH]],
    inputs: &[Signal],
    out: &mut [f32; WIDTH],
) {
    for (block, out) in out.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let mut sums = start.as_chunks::<BLOCK>().0[block];
        for &Signal { index, value } in inputs {
            let row = &layer[usize::from(index)].as_chunks::<BLOCK>().0[block];
            for column in 0..BLOCK {
                sums[column] += value * row[column];
            }
        }
        *out = sums;
    }
}
