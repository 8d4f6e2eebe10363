//! How well the evaluator plays, how true its chances are, and how fast `analyze` runs, with 95% intervals.
//!
//! `cargo bench --features training --bench strength` takes a few minutes.

use std::path::Path;

fn main() {
    nardy::measure_strength(Path::new(env!("CARGO_BIN_EXE_nardy")));
}
