//! Shares of a whole, and how sure they are.

/// A normal value lies within this many standard deviations of its mean 95% of the time.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// The share that a part is of a whole, or `None` if the whole is zero.
pub(crate) fn ratio(part: u64, whole: u64) -> Option<f64> {
    if whole == 0 {
        return None;
    }
    Some(part as f64 / whole as f64)
}

/// Wilson's 95% interval of a share, which stays inside 0 to 1 for few games.
pub(crate) fn interval(part: u64, whole: u64) -> Option<[f64; 2]> {
    let rate = ratio(part, whole)?;
    let n = whole as f64;
    let centre = rate + Z_95 * Z_95 / (2.0 * n);
    let spread = Z_95 * (rate * (1.0 - rate) / n + Z_95 * Z_95 / (4.0 * n * n)).sqrt();
    let scale = 1.0 + Z_95 * Z_95 / n;
    let low = (centre - spread) / scale;
    let high = (centre + spread) / scale;
    Some([low.clamp(0.0, 1.0), high.clamp(0.0, 1.0)])
}

/// Holm's step-down correction of the p-values of some tests, so that they can be judged together. The least comes first.
pub(crate) fn holm<T>(mut tests: Vec<(T, f64)>) -> Vec<(T, f64)> {
    tests.sort_by(|(_, left), (_, right)| left.total_cmp(right));
    let count = tests.len();
    let mut corrected: f64 = 0.0;
    for (rank, (_, p_value)) in tests.iter_mut().enumerate() {
        corrected = corrected.max(*p_value * (count - rank) as f64).min(1.0);
        *p_value = corrected;
    }
    tests
}
