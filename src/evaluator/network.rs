//! The neural network: two hidden layers of rectified units, and a softmax over the four ends of a game.
//!
//! Sums are taken in a fixed order and never fused, so every processor gives the same bits.

use std::sync::LazyLock;

use multiversion::multiversion;

use super::Chances;
use super::inputs::{Changes, INPUTS, Inputs};
use crate::rules::Checkers;

pub(crate) const FIRST: usize = 256;
pub(crate) const SECOND: usize = 32;
/// Win a mars, win an oin, lose an oin, lose a mars.
pub(crate) const OUTPUTS: usize = 4;

/// A layer's weights: a row for each input, then a row of biases.
#[derive(Clone)]
// A row that straddles cache lines takes twice the loads.
#[repr(align(64))]
pub(crate) struct Layer<const WIDTH: usize, const ROWS: usize>([[f32; WIDTH]; ROWS]);

impl<const WIDTH: usize, const ROWS: usize> std::ops::Deref for Layer<WIDTH, ROWS> {
    type Target = [[f32; WIDTH]];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<const WIDTH: usize, const ROWS: usize> std::ops::DerefMut for Layer<WIDTH, ROWS> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

#[derive(Clone)]
pub(crate) struct Network {
    pub first: Box<Layer<FIRST, { INPUTS + 1 }>>,
    pub second: Box<Layer<SECOND, { FIRST + 1 }>>,
    pub output: Box<Layer<OUTPUTS, { SECOND + 1 }>>,
}

pub(crate) static TRAINED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));

/// What one evaluation leaves behind. Training reads it; play only reuses it.
pub(crate) struct Activity {
    pub changes: Changes,
    pub first: Active<FIRST>,
    pub second: Active<SECOND>,
}

impl Default for Activity {
    fn default() -> Self {
        Activity {
            changes: Changes::default(),
            first: Active {
                sums: [0.0; FIRST],
                items: [(0, 0.0); FIRST],
                len: 0,
            },
            second: Active {
                sums: [0.0; SECOND],
                items: [(0, 0.0); SECOND],
                len: 0,
            },
        }
    }
}

/// A layer's sums, and a list of the units that are above zero. Most are not.
#[repr(C, align(32))]
pub(crate) struct Active<const WIDTH: usize> {
    sums: [f32; WIDTH],
    items: [(u16, f32); WIDTH],
    len: usize,
}

impl<const WIDTH: usize> Active<WIDTH> {
    #[inline(always)]
    fn rectify(&mut self) -> &[(u16, f32)] {
        let mut len = 0;
        for (block, sums) in self.sums.as_chunks::<32>().0.iter().enumerate() {
            // This becomes a few vector comparisons, where a test of each unit would be mispredicted.
            let mut active = sums.iter().enumerate().fold(0u32, |mask, (unit, &sum)| {
                mask | u32::from(sum > 0.0) << unit
            });
            while active != 0 {
                let unit = active.trailing_zeros() as usize % 32;
                self.items[len % WIDTH] = ((32 * block + unit) as u16, sums[unit]);
                (len, active) = (len + 1, active & (active - 1));
            }
        }
        self.len = len;
        self.items()
    }

    pub fn items(&self) -> &[(u16, f32)] {
        &self.items[..self.len]
    }
}

/// The first layer's sums for one position, from which near positions are cheap to reach.
pub(crate) struct Base {
    inputs: Inputs,
    sums: [f32; FIRST],
}

/// `start` plus the weighted rows, `BLOCK` columns at a time so that the sums stay in registers. Inlined into its
/// caller, the compiler scatters them.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn weigh<const WIDTH: usize, const BLOCK: usize>(
    start: &[f32; WIDTH],
    layer: &[[f32; WIDTH]],
    inputs: &[(u16, f32)],
    out: &mut [f32; WIDTH],
) {
    for (block, out) in out.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let mut sums = start.as_chunks::<BLOCK>().0[block];
        for &(input, value) in inputs {
            let row = &layer[usize::from(input)].as_chunks::<BLOCK>().0[block];
            for column in 0..BLOCK {
                sums[column] += value * row[column];
            }
        }
        *out = sums;
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn scores(
    network: &Network,
    base: &Base,
    waiting: Checkers,
    on_roll: Checkers,
    activity: &mut Activity,
) -> [f32; OUTPUTS] {
    let (
        Activity {
            changes,
            first,
            second,
        },
        mut scores,
    ) = (activity, [0.0; OUTPUTS]);
    Inputs::new(waiting, on_roll).changes_from(&base.inputs, changes);
    weigh::<FIRST, 64>(&base.sums, &network.first, changes.items(), &mut first.sums);
    weigh::<SECOND, SECOND>(
        &network.second[FIRST],
        &network.second,
        first.rectify(),
        &mut second.sums,
    );
    weigh::<OUTPUTS, OUTPUTS>(
        &network.output[SECOND],
        &network.output,
        second.rectify(),
        &mut scores,
    );
    scores
}

impl Network {
    pub fn zeroed() -> Network {
        Network {
            first: Box::new(Layer([[0.0; FIRST]; INPUTS + 1])),
            second: Box::new(Layer([[0.0; SECOND]; FIRST + 1])),
            output: Box::new(Layer([[0.0; OUTPUTS]; SECOND + 1])),
        }
    }

    /// All weights, in the order in which they are stored.
    pub fn weights_mut(&mut self) -> [&mut [f32]; 3] {
        [
            self.first.as_flattened_mut(),
            self.second.as_flattened_mut(),
            self.output.as_flattened_mut(),
        ]
    }

    /// Reads little-endian `f32`s.
    pub fn from_bytes(bytes: &[u8]) -> Network {
        let mut network = Network::zeroed();
        for (weight, bytes) in network
            .weights_mut()
            .into_iter()
            .flatten()
            .zip(bytes.as_chunks().0)
        {
            *weight = f32::from_le_bytes(*bytes);
        }
        network
    }

    /// The base from which every input is a change.
    pub fn blank(&self) -> Base {
        Base {
            inputs: Inputs::ZERO,
            sums: self.first[INPUTS],
        }
    }

    pub fn base(&self, waiting: Checkers, on_roll: Checkers, activity: &mut Activity) -> Base {
        let inputs = Inputs::new(waiting, on_roll);
        inputs.changes_from(&Inputs::ZERO, &mut activity.changes);
        let mut sums = [0.0; FIRST];
        weigh::<FIRST, 64>(
            &self.first[INPUTS],
            &self.first,
            activity.changes.items(),
            &mut sums,
        );
        Base { inputs, sums }
    }

    /// The chances of the side that has just played.
    #[inline]
    pub fn chances(
        &self,
        base: &Base,
        waiting: Checkers,
        on_roll: Checkers,
        activity: &mut Activity,
    ) -> Chances {
        let mut scores = scores(self, base, waiting, on_roll, activity);
        // A side that has borne off a checker cannot lose a mars.
        for (output, checkers) in [(0, on_roll), (3, waiting)] {
            if checkers.off() > 0 {
                scores[output] = f32::NEG_INFINITY;
            }
        }
        let top = scores.into_iter().fold(f32::MIN, f32::max);
        let [win_mars, win_oin, lose_oin, lose_mars] = scores.map(|score| libm::expf(score - top));
        let total = (win_mars + win_oin) + (lose_oin + lose_mars);
        Chances {
            win: (win_mars + win_oin) / total,
            win_mars: win_mars / total,
            lose_mars: lose_mars / total,
        }
    }
}
