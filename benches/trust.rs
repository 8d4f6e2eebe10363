//! How far the grades, the rollouts, the cube and the test of luck can be trusted, and how fast they are.
//!
//! `cargo bench --features training --bench trust` takes about a quarter of an hour on two cores.

use std::path::Path;

fn main() {
    nardy::measure_trust(Path::new(env!("CARGO_BIN_EXE_nardy")));
}
