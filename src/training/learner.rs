//! Gradient descent on the cross-entropy between the network's chances and the targets, by Adam.

use multiversion::multiversion;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::self_play::Example;
use crate::evaluator::Chances;
use crate::evaluator::layer::Signal;
use crate::evaluator::network::{Activity, FIRST, Network, OUTPUTS, SECOND};

/// How far from zero the weights of each layer start.
const STARTING_SPREADS: [f32; 3] = [0.15, 0.15, 0.1];

/// How much of its old value each of Adam's two running means keeps at every step.
const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.999;
/// This keeps a step finite where the gradient has always been zero.
const EPSILON: f32 = 1e-5;
/// These keep numbers that decay towards zero from becoming subnormal, which is slow.
const LEAST_MEAN: f32 = 1e-25;
const LEAST_UNWARMED: f32 = 1e-9;

/// A dot product is kept as this many separate sums, so that it can use vector instructions.
const LANES: usize = 4;

/// A network in training. The other three networks hold a number for each of its weights.
pub(super) struct Learner {
    pub network: Network,
    gradient: Network,
    mean: Network,
    mean_square: Network,
    /// The share of `mean_square` that is still its starting zero.
    unwarmed: f32,
}

impl Learner {
    pub fn new(rng: &mut ChaCha8Rng) -> Learner {
        let mut network = Network::zeroed();
        for (layer, spread) in network.weights_mut().into_iter().zip(STARTING_SPREADS) {
            layer.fill_with(|| rng.random_range(-spread..spread));
        }
        Learner {
            network,
            gradient: Network::zeroed(),
            mean: Network::zeroed(),
            mean_square: Network::zeroed(),
            unwarmed: 1.0,
        }
    }

    /// Takes one step towards the targets of a batch.
    pub fn learn(&mut self, batch: &[Example], rate: f32) {
        add_gradient(&self.network, batch, &mut self.gradient);
        self.unwarmed = (self.unwarmed * SQUARE_MOMENTUM).max(LEAST_UNWARMED);
        let rate = rate * (1.0 - self.unwarmed).sqrt();
        let weights = self.network.weights_mut();
        let gradients = self.gradient.weights_mut();
        let means = self.mean.weights_mut();
        let squares = self.mean_square.weights_mut();
        for layer in 0..weights.len() {
            step(
                weights[layer],
                gradients[layer],
                means[layer],
                squares[layer],
                rate,
            );
        }
    }

    /// The weights as [`Network::from_bytes`] reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut network = self.network.clone();
        let mut bytes = Vec::new();
        for weight in network.weights_mut().into_iter().flatten() {
            bytes.extend(weight.to_le_bytes());
        }
        bytes
    }
}

/// Moves one layer's weights by Adam's rule, and clears its gradients for the next batch.
fn step(
    weights: &mut [f32],
    gradients: &mut [f32],
    means: &mut [f32],
    squares: &mut [f32],
    rate: f32,
) {
    // Zipped slices need no bounds checks, so the loop can use vector instructions.
    let moments = means.iter_mut().zip(squares);
    for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradients).zip(moments) {
        let gradient = std::mem::take(gradient);
        *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * gradient + LEAST_MEAN;
        *square =
            SQUARE_MOMENTUM * *square + (1.0 - SQUARE_MOMENTUM) * gradient * gradient + LEAST_MEAN;
        *weight -= rate * *mean / (square.sqrt() + EPSILON);
    }
}

/// Adds the gradient of every sample in a batch, by back-propagation.
#[multiversion(targets("x86_64+avx2"))]
fn add_gradient(network: &Network, batch: &[Example], gradient: &mut Network) {
    let blank = network.blank();
    let mut activity = Activity::default();
    for sample in batch {
        let said = outcomes(network.chances(&blank, sample.waiting, sample.on_roll, &mut activity));
        let wanted = outcomes(sample.target);
        let output: [f32; OUTPUTS] = std::array::from_fn(|index| said[index] - wanted[index]);
        let second: [f32; SECOND] = pass_back(&network.output, activity.second.signals(), &output);
        let first: [f32; FIRST] = pass_back(&network.second, activity.first.signals(), &second);
        blame(&mut gradient.output, activity.second.signals(), &output);
        blame(&mut gradient.second, activity.first.signals(), &second);
        blame(&mut gradient.first, activity.changes.signals(), &first);
    }
}

/// The chances of the four ends of a game, in the order of the network's outputs.
fn outcomes(chances: Chances) -> [f32; OUTPUTS] {
    let win_oin = chances.win - chances.win_mars;
    let lose_oin = 1.0 - chances.win - chances.lose_mars;
    [chances.win_mars, win_oin, lose_oin, chances.lose_mars]
}

/// Adds one sample's gradient to a layer's rows and its biases.
#[inline(always)]
fn blame<const WIDTH: usize>(
    gradient: &mut [[f32; WIDTH]],
    inputs: &[Signal],
    errors: &[f32; WIDTH],
) {
    // The biases are the last row, whose input is always 1.
    let biases = Signal {
        index: gradient.len() as u16 - 1,
        value: 1.0,
    };
    for &Signal { index, value } in inputs.iter().chain([&biases]) {
        for (sum, error) in gradient[usize::from(index)].iter_mut().zip(errors) {
            *sum += value * error;
        }
    }
}

/// The errors of the layer below. Units that were not active have none.
#[inline(always)]
fn pass_back<const BELOW: usize, const WIDTH: usize>(
    layer: &[[f32; WIDTH]],
    active: &[Signal],
    errors: &[f32; WIDTH],
) -> [f32; BELOW] {
    let mut below = [0.0; BELOW];
    for signal in active {
        let unit = usize::from(signal.index);
        below[unit] = dot_product(&layer[unit], errors);
    }
    below
}

#[inline(always)]
fn dot_product<const WIDTH: usize>(left: &[f32; WIDTH], right: &[f32; WIDTH]) -> f32 {
    let left = left.as_chunks::<LANES>().0;
    let right = right.as_chunks::<LANES>().0;
    let mut sums = [0.0; LANES];
    for (left, right) in left.iter().zip(right) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum()
}
