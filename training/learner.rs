//! Gradient descent on the cross-entropy between the network's chances and the targets, by Adam.

use multiversion::multiversion;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::evaluator::Chances;
use crate::evaluator::network::{Activity, FIRST, Network, OUTPUTS, SECOND};
use crate::self_play::Sample;

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.999;

pub struct Learner {
    pub network: Network,
    gradient: Network,
    mean: Network,
    mean_square: Network,
    /// The share of `mean_square` that is still its starting zero.
    unwarmed: f32,
}

fn outcomes(chances: Chances) -> [f32; OUTPUTS] {
    let Chances {
        win,
        win_mars,
        lose_mars,
    } = chances;
    [win_mars, win - win_mars, 1.0 - win - lose_mars, lose_mars]
}

/// Adds one sample's gradient to a layer's rows and its biases.
#[inline(always)]
fn blame<const WIDTH: usize>(
    gradient: &mut [[f32; WIDTH]],
    inputs: &[(u16, f32)],
    error: &[f32; WIDTH],
) {
    let biases = (gradient.len() as u16 - 1, 1.0);
    for &(input, value) in inputs.iter().chain([&biases]) {
        gradient[usize::from(input)]
            .iter_mut()
            .zip(error)
            .for_each(|(sum, error)| *sum += value * error);
    }
}

/// The error of the layer below. Units that were not active have none.
#[inline(always)]
fn pass_back<const BELOW: usize, const WIDTH: usize>(
    layer: &[[f32; WIDTH]],
    active: &[(u16, f32)],
    error: &[f32; WIDTH],
) -> [f32; BELOW] {
    let mut below = [0.0; BELOW];
    for &(unit, _) in active {
        let mut lanes = [0.0; 4];
        for (weights, errors) in layer[usize::from(unit)]
            .as_chunks::<4>()
            .0
            .iter()
            .zip(error.as_chunks::<4>().0)
        {
            (0..4).for_each(|lane| lanes[lane] += weights[lane] * errors[lane]);
        }
        below[usize::from(unit)] = lanes.iter().sum();
    }
    below
}

#[multiversion(targets("x86_64+avx2"))]
fn add_gradient(network: &Network, batch: &[Sample], gradient: &mut Network) {
    let (blank, mut activity) = (network.blank(), Activity::default());
    for sample in batch {
        let said = outcomes(network.chances(&blank, sample.waiting, sample.on_roll, &mut activity));
        let wanted = outcomes(sample.target);
        let output: [f32; OUTPUTS] = std::array::from_fn(|index| said[index] - wanted[index]);
        let second: [f32; SECOND] = pass_back(&network.output, activity.second.items(), &output);
        let first: [f32; FIRST] = pass_back(&network.second, activity.first.items(), &second);
        blame(&mut gradient.output, activity.second.items(), &output);
        blame(&mut gradient.second, activity.first.items(), &second);
        blame(&mut gradient.first, activity.changes.items(), &first);
    }
}

impl Learner {
    pub fn new(rng: &mut ChaCha8Rng) -> Learner {
        let mut network = Network::zeroed();
        for (layer, spread) in network.weights_mut().into_iter().zip([0.15, 0.15, 0.1]) {
            layer.fill_with(|| rng.random_range(-spread..spread));
        }
        let zeroed = Network::zeroed;
        Learner {
            network,
            gradient: zeroed(),
            mean: zeroed(),
            mean_square: zeroed(),
            unwarmed: 1.0,
        }
    }

    pub fn learn(&mut self, batch: &[Sample], rate: f32) {
        add_gradient(&self.network, batch, &mut self.gradient);
        self.unwarmed = (self.unwarmed * SQUARE_MOMENTUM).max(1e-9);
        let rate = rate * (1.0 - self.unwarmed).sqrt();
        let moments = self
            .mean
            .weights_mut()
            .into_iter()
            .zip(self.mean_square.weights_mut());
        let layers = self
            .network
            .weights_mut()
            .into_iter()
            .zip(self.gradient.weights_mut());
        for ((weights, gradients), (means, squares)) in layers.zip(moments) {
            for ((weight, gradient), (mean, square)) in weights
                .iter_mut()
                .zip(gradients)
                .zip(means.iter_mut().zip(squares))
            {
                // The tiny terms keep the moments of unused weights clear of subnormal numbers, which are slow.
                *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * *gradient + 1e-25;
                *square = SQUARE_MOMENTUM * *square
                    + (1.0 - SQUARE_MOMENTUM) * *gradient * *gradient
                    + 1e-25;
                *weight -= rate * *mean / (square.sqrt() + 1e-5);
                *gradient = 0.0;
            }
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.network
            .clone()
            .weights_mut()
            .into_iter()
            .flatten()
            .flat_map(|weight| weight.to_le_bytes())
            .collect()
    }
}
