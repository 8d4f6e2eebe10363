//! The neural network: two hidden layers of rectified units, and a softmax over the four ends of a game.

use std::sync::LazyLock;

use multiversion::multiversion;

use super::chances::Chances;
use super::inputs::{INPUTS, NetworkInputs, SignalChanges};
use super::layer::{Active, Layer, weigh};
use crate::rules::Checkers;

/// How many units the two hidden layers have.
pub(crate) const FIRST: usize = 256;
pub(crate) const SECOND: usize = 32;
/// The outputs are, in order: win a mars, win an oin, lose an oin, lose a mars.
pub(crate) const OUTPUTS: usize = 4;
const WIN_MARS: usize = 0;
const LOSE_MARS: usize = 3;

/// How many of the first layer's sums fit in the vector registers at once.
const FIRST_BLOCK: usize = 64;

#[derive(Clone)]
pub(crate) struct Network {
    pub first: Box<Layer<FIRST, { INPUTS + 1 }>>,
    pub second: Box<Layer<SECOND, { FIRST + 1 }>>,
    pub output: Box<Layer<OUTPUTS, { SECOND + 1 }>>,
}

/// The weights that come with the program.
pub(crate) static TRAINED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));

/// What one evaluation leaves behind. Training reads it; play only reuses it.
#[derive(Default)]
pub(crate) struct Activity {
    pub changes: SignalChanges,
    pub first: Active<FIRST>,
    pub second: Active<SECOND>,
}

/// The first layer's sums for one position, from which near positions are cheap to reach.
pub(crate) struct Base {
    inputs: NetworkInputs,
    sums: [f32; FIRST],
}

/// The outputs before the softmax.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn scores(
    network: &Network,
    base: &Base,
    waiting: Checkers,
    on_roll: Checkers,
    activity: &mut Activity,
) -> [f32; OUTPUTS] {
    let Activity {
        changes,
        first,
        second,
    } = activity;
    NetworkInputs::new(waiting, on_roll).changes_from(&base.inputs, changes);
    weigh::<FIRST, FIRST_BLOCK>(
        &base.sums,
        &network.first,
        changes.signals(),
        &mut first.sums,
    );
    weigh::<SECOND, SECOND>(
        network.second.biases(),
        &network.second,
        first.rectify(),
        &mut second.sums,
    );
    let mut scores = [0.0; OUTPUTS];
    weigh::<OUTPUTS, OUTPUTS>(
        network.output.biases(),
        &network.output,
        second.rectify(),
        &mut scores,
    );
    scores
}

impl Network {
    pub fn zeroed() -> Network {
        Network {
            first: Layer::zeroed(),
            second: Layer::zeroed(),
            output: Layer::zeroed(),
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
        let weights = network.weights_mut().into_iter().flatten();
        for (weight, bytes) in weights.zip(bytes.as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
        }
        network
    }

    /// The base from which every input is a change.
    pub fn blank(&self) -> Base {
        Base {
            inputs: NetworkInputs::ZERO,
            sums: *self.first.biases(),
        }
    }

    /// The base for the positions that one turn can make of this one.
    pub fn base(&self, waiting: Checkers, on_roll: Checkers, activity: &mut Activity) -> Base {
        let inputs = NetworkInputs::new(waiting, on_roll);
        inputs.changes_from(&NetworkInputs::ZERO, &mut activity.changes);
        let mut sums = [0.0; FIRST];
        weigh::<FIRST, FIRST_BLOCK>(
            self.first.biases(),
            &self.first,
            activity.changes.signals(),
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
        if on_roll.off() > 0 {
            scores[WIN_MARS] = f32::NEG_INFINITY;
        }
        if waiting.off() > 0 {
            scores[LOSE_MARS] = f32::NEG_INFINITY;
        }
        // Taking the top score from all changes no share, and keeps the powers from overflowing.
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
