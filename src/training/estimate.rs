//! Means and shares with their 95% intervals.

/// A normal value lies within this many standard deviations of its mean 95% of the time.
const Z: f64 = 1.96;
const Z_SQUARED: f64 = 3.84;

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
            margin: Z * (variance / count).sqrt(),
        }
    }
}

/// The share of the items that pass a test, in words. The interval is Wilson's, which still means something at 100%.
pub(super) fn share<T>(items: &[T], passes: impl Fn(&T) -> bool) -> String {
    let count = items.len() as f64;
    let hits = items.iter().filter(|item| passes(item)).count() as f64;
    let centre = hits + Z_SQUARED / 2.0;
    let spread = Z * (hits * (count - hits) / count + Z_SQUARED / 4.0).sqrt();
    let low = 100.0 * (centre - spread) / (count + Z_SQUARED);
    let high = 100.0 * (centre + spread) / (count + Z_SQUARED);
    format!("{:.1}% ({low:.1} to {high:.1})", 100.0 * hits / count)
}
