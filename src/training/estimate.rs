//! Means and shares with their 95% intervals.

use crate::shares::{Z_95, interval};

/// The mean of a sample.
pub(super) struct Estimate {
    pub mean: f64,
    /// Half the width of the interval.
    pub margin: f64,
}

impl Estimate {
    pub fn of(values: &[f64]) -> Estimate {
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let variance = squares / (count - 1.0);
        Estimate {
            mean,
            margin: Z_95 * (variance / count).sqrt(),
        }
    }
}

/// The share of the items that pass a test, in words. The interval is Wilson's, which still means something at 100%.
pub(super) fn share<T>(items: &[T], passes: impl Fn(&T) -> bool) -> String {
    let count = items.len() as u64;
    let hits = items.iter().filter(|item| passes(item)).count() as u64;
    let [low, high] = interval(hits, count)
        .unwrap_or([0.0, 1.0])
        .map(|end| 100.0 * end);
    format!(
        "{:.1}% ({low:.1} to {high:.1})",
        100.0 * hits as f64 / count as f64
    )
}
