//! `moves --perft`, which says first if it will take long.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::error::{CommandError, Done};
use super::session::Session;
use crate::rules::{Dice, Position, RuleBook, Side, Situation};
use crate::words::say;

const PROBES: u32 = 200;
/// About ten seconds of counting, and about a day.
const LEAVES_WORTH_A_NOTE: f64 = 1e9;
const MAX_LEAVES: f64 = 1e13;

pub(super) fn run(
    position: Position,
    side: Side,
    book: RuleBook,
    turns: u32,
    session: &mut Session,
) -> Done {
    let estimate = estimated_leaves(position, side, book, turns);
    let power = estimate.log10().round() as u32;
    if estimate > MAX_LEAVES {
        return Err(CommandError::Usage(say!(
            session.language,
            "perft-too-many",
            power = power
        )));
    }
    if estimate > LEAVES_WORTH_A_NOTE {
        session.note(&say!(session.language, "perft-many", power = power));
    }
    session.print(format!("{}\n", position.perft(side, book, turns)))?;
    Ok(())
}

/// Knuth's estimate of a tree's size: the mean, over random ways down, of the product of the choices on the way.
fn estimated_leaves(start: Position, first: Side, book: RuleBook, turns: u32) -> f64 {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut sum = 0.0;
    for _ in 0..PROBES {
        let mut position = start;
        let mut side = first;
        let mut leaves = 1.0;
        for _ in 0..turns {
            if position.finisher().is_some() {
                break;
            }
            let plays: Vec<_> = Dice::ROLLS
                .into_iter()
                .flat_map(|dice| Situation::new(&position, side, dice, book).plays())
                .collect();
            leaves *= plays.len() as f64;
            position = position.with(side, plays[random.random_range(0..plays.len())].after);
            side = side.opponent();
        }
        sum += leaves;
    }
    sum / f64::from(PROBES)
}
